"""Earning talents. One that is still being earned is a trait in the group of its `Way`."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from characters.rules.basics.edits import BY_HAND
from characters.rules.catalogue import give
from characters.rules.events import TimePassed
from characters.rules.rows import Trait
from characters.rules.rulesets.talent import content
from characters.rules.rulesets.talent.content import FIGHTING, TALENT, TALENTS, TRAITS, WILDERNESS
from characters.rules.scene import Play, Scene
from characters.rules.shared.levels import Levels, record_level
from characters.rules.sheet import Character, Sheet
from sessions.engine.calendar import DAY, WEEK, moment
from sessions.engine.inputs import Choices, Flag, Input
from sessions.engine.moves import By, Guard, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.text.typed import same_name

SEASON = 13 * WEEK
SEASONS_ALONE = 3
KILLS = 3


class Way(StrEnum):
    TAUGHT = "taught"
    ALONE = "practising"
    BUSH = "in-the-bush"
    SLAYING = "slaying"


TAKES = {Way.TAUGHT: SEASON, Way.ALONE: SEASONS_ALONE * SEASON, Way.BUSH: 10 * DAY}
_FIGHTING = next(talent for talent in TALENTS.rows if talent.slug == FIGHTING)


def pursuits(sheet: Sheet) -> list[Trait]:
    return [trait for way in Way for trait in sheet.marked(Trait, way)]


def _picker(scene: Scene, character: Character) -> Sequence[Input]:
    return [TALENTS.picker(scene, "talent", "Talent", owner=character.key)]


def _chosen(scene: Scene, choices: Choices, character: Character) -> Trait:
    """One that is written out counts as the listed talent that it names, or as a wilderness."""
    talent = TALENTS.checked(scene, choices, "talent", character.key)
    talents = TALENTS.rows_in(scene)
    listed = next((each.slug for each in talents if same_name(each.name, talent.name)), "")
    is_wild = talent.name.casefold().startswith(WILDERNESS)
    return replace(talent, slug=talent.slug or listed or WILDERNESS * is_wild)


def _pursuing(scene: Scene, character: Character) -> Sequence[Input]:
    hint = "Practice takes one season instead of three. No help with fighting or the wilderness."
    return [*_picker(scene, character), Flag("teacher", "With a skilled teacher", hint=hint)]


@move("talent.pursue", "Work toward a talent", on=Character, inputs=_pursuing, button="Begin")
def pursue(play: Play, character: Character, *, teacher: bool, **choices: Any) -> None:
    talent = _chosen(play.scene, choices, character)
    if _pursuit_of(play.scene, talent):
        raise Refusal(f"{character.name} is already working toward that.", field="talent")
    practice = Way.TAUGHT if teacher else Way.ALONE
    way = {FIGHTING: Way.SLAYING, WILDERNESS: Way.BUSH}.get(talent.slug, practice)
    due_at = play.scene.table.from_now(TAKES.get(way))
    play.title = f"works toward {talent.name}"
    play.say(f"It will take until {moment(due_at)}" if due_at else "It will take three armed foes")
    give(play, replace(talent, group=way.value, due_at=due_at), quietly=True)


def _pursuit_of(scene: Scene, talent: Trait) -> Trait | None:
    begun = pursuits(scene.sheet_of(talent))
    return next((each for each in begun if same_name(each.name, talent.name)), None)


def _earned_by(*ways: Way) -> Guard:
    return lambda scene, trait: None if trait.group in ways else "That is not how it is earned."


@move("talent.teacher", "Change teacher", on=Trait, guards=[_earned_by(Way.TAUGHT, Way.ALONE)])
def change_teacher(play: Play, pursuit: Trait) -> None:
    was, now = Way(pursuit.group), play.scene.table.minute
    way = Way.ALONE if was is Way.TAUGHT else Way.TAUGHT
    due_at = now + ((pursuit.due_at or now) - now) * TAKES[way] // TAKES[was]
    play.title = "finds a teacher" if way is Way.TAUGHT else "goes on alone"
    wording = f"{pursuit.name} will take until {moment(due_at)}"
    play.set(pursuit, wording, group=way.value, due_at=due_at)


@move("talent.aid", "Took aid: start again", on=Trait, guards=[_earned_by(Way.BUSH)])
def take_aid(play: Play, pursuit: Trait) -> None:
    due_at = play.scene.table.minute + TAKES[Way.BUSH]
    play.title = "takes aid in the bush"
    play.say(f"{pursuit.name} will take until {moment(due_at)}")
    play.set(pursuit, "", due_at=due_at)


@move("talent.slay", "Slew an armed foe", on=Trait, guards=[_earned_by(Way.SLAYING)])
def slay(play: Play, pursuit: Trait) -> None:
    play.title = "has slain an armed foe"
    _count(play, pursuit)


def count_a_kill(play: Play, sheet: Sheet) -> None:
    if not content.has_talent(sheet, FIGHTING):
        first = replace(_FIGHTING, group=Way.SLAYING.value)
        begun = sheet.marked(Trait, Way.SLAYING) or [give(play, first, to=sheet.key, quietly=True)]
        _count(play, begun[0])


def _count(play: Play, pursuit: Trait) -> None:
    if play.add(pursuit, "count", 1, label="Armed foes slain").count >= KILLS:
        _earn(play, pursuit)


def on_time_passed(play: Play, event: TimePassed) -> None:
    for pursuit in [each for sheet in play.scene.party for each in pursuits(sheet)]:
        if pursuit.due_at is not None and pursuit.due_at <= event.end:
            _earn(play, pursuit)


def _earn(play: Play, pursuit: Trait) -> None:
    play.say(f"{play.scene.sheet_of(pursuit).name} has earned a talent", Tone.GOOD)
    play.remove(pursuit, "")
    give(play, replace(pursuit, group=TALENT, count=0, due_at=None))


@move("talent.grant", "Grant a talent", on=Character, by=By.GM, inputs=_picker)
def grant(play: Play, character: Character, **choices: Any) -> None:
    talent = _chosen(play.scene, choices, character)
    play.title = "is granted a talent"
    if pursuit := _pursuit_of(play.scene, talent):
        play.remove(pursuit, "")
    give(play, talent)


@move(
    "talent.trait.add",
    "Add a trait",
    on=Character,
    inputs=lambda scene, character: [TRAITS.picker(scene, "trait", "Trait", owner=character.key)],
)
def add_trait(play: Play, character: Character, **choices: Any) -> None:
    play.title = BY_HAND
    give(play, TRAITS.checked(play.scene, choices, "trait", character.key))


LEVELS = Levels("talent", gain=record_level)

MOVES = (pursue, change_teacher, take_aid, slay, grant, add_trait, *LEVELS.moves)
