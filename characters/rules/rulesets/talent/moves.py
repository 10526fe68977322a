"""Making attempts outside an attack, and earning talents."""

from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from characters.rules.attacks import MODIFIER
from characters.rules.catalogue import give
from characters.rules.events import TimePassed
from characters.rules.modifiers import About, Modifier, Sum
from characters.rules.roles import has_a_save_bonus
from characters.rules.rows import Trait
from characters.rules.rulesets.talent import numbers
from characters.rules.rulesets.talent.numbers import FIGHTING, TALENT, TRAIT, TRAITS, WILDERNESS
from characters.rules.scene import Play, Scene
from characters.rules.shared.careers import Levels, add_row_move, record_level
from characters.rules.shared.rolls import roll_attempt
from characters.rules.sheet import Character, Sheet
from sessions.engine.calendar import DAY, WEEK, moment
from sessions.engine.inputs import Choices, Flag, Input, with_initial
from sessions.engine.moves import By, Guard, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.text import same_name

_QUESTIONS = [
    Flag("talent", "I have the talent"),
    Flag("time", "I have the time"),
    Flag("tools", "I have the tools"),
    Flag("stress", "Under stress", hint="Anything short of clean comes at a cost."),
    MODIFIER,
]

SEASON = 13 * WEEK
SEASONS_ALONE = 3
KILLS = 3
_FIGHTING = next(talent for talent in numbers.TALENTS.rows if talent.slug == FIGHTING)

LEVELS = Levels("talent", gain=record_level)


def default_answers(scene: Scene, subject: Character | Trait) -> dict[str, bool]:
    """Return whether the sheet shows the talent, the time and the tools for an attempt."""
    sheet = scene.sheet_of(subject)
    return {
        "talent": isinstance(subject, Trait),
        "time": not sheet.is_fighting,
        "tools": not isinstance(subject, Trait) or numbers.has_tools_for(sheet, subject),
    }


def _questions(scene: Scene, subject: Character | Trait) -> list[Input]:
    return with_initial(_QUESTIONS, default_answers(scene, subject))


def _attempt(
    play: Play,
    subject: Character | Trait,
    *,
    stress: bool,
    modifier: int,
    is_save: bool = False,
    **has: bool,
) -> None:
    play.title = f"tries {subject.name}" if isinstance(subject, Trait) else "makes an attempt"
    sheet, bonus = play.scene.sheet_of(subject), Sum().plus([Modifier("", modifier)])
    verdict = roll_attempt(play, sheet, About(is_save=is_save), bonus, **has)
    if stress and verdict.succeeded:
        play.say("Under stress it works, but the GM names a cost", Tone.OPEN)


def _is_a_trait_or_talent(scene: Scene, trait: Trait) -> str | None:
    return None if trait.group in (TRAIT, TALENT) else f"{trait.name} is no talent or trait."


attempt = move("talent.attempt", "Attempt", on=Character, inputs=_questions, sight=None)(_attempt)
use = move(
    "talent.use", "Attempt", on=Trait, inputs=_questions, guards=[_is_a_trait_or_talent], sight=None
)(_attempt)


@move(
    "talent.save",
    "Attempt a save",
    inputs=_questions,
    guards=[has_a_save_bonus],
    sight=None,
    button="Attempt",
    search_label="Save",
)
def save(play: Play, character: Character, **answers: Any) -> None:
    _attempt(play, character, is_save=True, **answers)
    play.title = "attempts a save"


class Method(StrEnum):
    """How a talent is earned. One that is still being earned is a trait in this group."""

    TAUGHT = "taught"
    ALONE = "practising"
    BUSH = "in-the-bush"
    SLAYING = "slaying"


DURATIONS = {Method.TAUGHT: SEASON, Method.ALONE: SEASONS_ALONE * SEASON, Method.BUSH: 10 * DAY}


def pursuits(sheet: Sheet) -> list[Trait]:
    """Return the talents that are still being earned."""
    return [trait for method in Method for trait in sheet.marked(Trait, method)]


def _talent_inputs(scene: Scene, character: Character) -> list[Input]:
    return [numbers.TALENTS.picker(scene, "talent", "Talent", owner=character.key)]


def _chosen_talent(scene: Scene, choices: Choices, character: Character) -> Trait:
    """Return the pick. One that is typed gets the slug of the talent or wilderness it names."""
    talent = numbers.TALENTS.checked(scene, choices, "talent", character.key)
    talents = numbers.TALENTS.rows_in(scene)
    listed = next((each.slug for each in talents if same_name(each.name, talent.name)), "")
    is_wild = talent.name.casefold().startswith(WILDERNESS)
    return replace(talent, slug=talent.slug or listed or WILDERNESS * is_wild)


def _pursue_inputs(scene: Scene, character: Character) -> list[Input]:
    hint = "Practice takes one season instead of three. No help with fighting or the wilderness."
    return [*_talent_inputs(scene, character), Flag("teacher", "With a skilled teacher", hint=hint)]


@move("talent.pursue", "Work toward a talent", inputs=_pursue_inputs, button="Begin")
def pursue(play: Play, character: Character, *, teacher: bool, **choices: Any) -> None:
    talent = _chosen_talent(play.scene, choices, character)
    if _pursuit_of(play.scene, talent):
        raise Refusal(f"{character.name} is already working toward that.", field="talent")
    practice = Method.TAUGHT if teacher else Method.ALONE
    method = {FIGHTING: Method.SLAYING, WILDERNESS: Method.BUSH}.get(talent.slug, practice)
    due_at = play.scene.table.from_now(DURATIONS.get(method))
    play.title = f"works toward {talent.name}"
    play.say(f"It will take until {moment(due_at)}" if due_at else "It will take three armed foes")
    give(play, replace(talent, group=method.value, due_at=due_at), quietly=True)


def _pursuit_of(scene: Scene, talent: Trait) -> Trait | None:
    begun = pursuits(scene.sheet_of(talent))
    return next((each for each in begun if same_name(each.name, talent.name)), None)


def _earned_by(*methods: Method) -> Guard:
    return lambda scene, trait: None if trait.group in methods else "That is not how it is earned."


@move("talent.teacher", "Change teacher", guards=[_earned_by(Method.TAUGHT, Method.ALONE)])
def change_teacher(play: Play, pursuit: Trait) -> None:
    was, now = Method(pursuit.group), play.scene.table.minute
    method = Method.ALONE if was is Method.TAUGHT else Method.TAUGHT
    due_at = now + ((pursuit.due_at or now) - now) * DURATIONS[method] // DURATIONS[was]
    play.title = "finds a teacher" if method is Method.TAUGHT else "goes on alone"
    wording = f"{pursuit.name} will take until {moment(due_at)}"
    play.set(pursuit, wording, group=method.value, due_at=due_at)


@move("talent.aid", "Took aid: start again", guards=[_earned_by(Method.BUSH)])
def take_aid(play: Play, pursuit: Trait) -> None:
    due_at = play.scene.table.minute + DURATIONS[Method.BUSH]
    play.title = "takes aid in the bush"
    play.say(f"{pursuit.name} will take until {moment(due_at)}")
    play.set(pursuit, "", due_at=due_at)


@move("talent.slay", "Slew an armed foe", guards=[_earned_by(Method.SLAYING)])
def slay(play: Play, pursuit: Trait) -> None:
    play.title = "has slain an armed foe"
    _add_kill(play, pursuit)


def count_a_kill(play: Play, sheet: Sheet) -> None:
    if not numbers.has_talent(sheet, FIGHTING):
        first = replace(_FIGHTING, group=Method.SLAYING.value)
        begun = sheet.marked(Trait, Method.SLAYING)
        _add_kill(play, begun[0] if begun else give(play, first, to=sheet.key, quietly=True))


def _add_kill(play: Play, pursuit: Trait) -> None:
    if play.add(pursuit, "count", 1, label="Armed foes slain").count >= KILLS:
        _earn(play, pursuit)


def earn_due_talents(play: Play, event: TimePassed) -> None:
    for pursuit in [each for sheet in play.scene.party for each in pursuits(sheet)]:
        if pursuit.due_at is not None and pursuit.due_at <= event.end:
            _earn(play, pursuit)


def _earn(play: Play, pursuit: Trait) -> None:
    play.say(f"{play.scene.sheet_of(pursuit).name} has earned a talent", Tone.GOOD)
    play.remove(pursuit, "")
    give(play, replace(pursuit, group=TALENT, count=0, due_at=None))


@move("talent.grant", "Grant a talent", by=By.GM, inputs=_talent_inputs)
def grant(play: Play, character: Character, **choices: Any) -> None:
    talent = _chosen_talent(play.scene, choices, character)
    play.title = f"is granted a talent: {talent.name}"
    if pursuit := _pursuit_of(play.scene, talent):
        play.remove(pursuit, "")
    give(play, talent)


add_trait = add_row_move("talent.trait.add", TRAITS)
