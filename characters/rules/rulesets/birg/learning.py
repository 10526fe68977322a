"""Learning a skill, which takes longer the readier one is, and ends by the calendar."""

from collections.abc import Sequence
from typing import Any

from characters.rules.catalogue import OWN, give, need_room
from characters.rules.events import Removing, TimePassed
from characters.rules.rows import BREWED, Skill, Trait
from characters.rules.rulesets.birg import readiness
from characters.rules.rulesets.birg.content import (
    ATTRIBUTES,
    EXTRAORDINARY,
    SKILLS,
    Effect,
    effects_on,
    is_extraordinary,
)
from characters.rules.rulesets.birg.numbers import MOST_RANKS, skill_of
from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Character, Sheet
from sessions.engine.calendar import DAY, WEEK, moment
from sessions.engine.inputs import Choice, Choices, Flag, Input, Option
from sessions.engine.moves import move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin, Tone
from sessions.engine.text.wording import counted

# A trait of this group has the id of the skill as its slug.
STUDY = "study"

ATTRIBUTE = Choice(
    "first_stat",
    "Attribute",
    options=[Option(each.id, each.name) for each in ATTRIBUTES.rows],
    initial="dx",
    spread=True,
)
_OWN_SKILL = [NAME, ATTRIBUTE, Flag("extraordinary", "Extraordinary")]
_PACES = [Option("day", "Frequent"), Option("week", "Now and then")]
_MINUTES = {"day": DAY, "week": WEEK}


def _inputs(scene: Scene, character: Character) -> Sequence[Input]:
    skills = map(readiness.skill_option, readiness.improvable(scene.sheet_of(character)))
    return [
        Choice("skill", "Skill", options=[*skills, Option(OWN, "Write your own", "", _OWN_SKILL)]),
        Choice("pace", "Practice", options=_PACES, initial="day", spread=True),
        Flag("teacher", "I have a teacher", hint="An extraordinary skill needs one."),
    ]


def _chosen(sheet: Sheet, choices: Choices) -> Skill:
    if choices["skill"] != OWN:
        return next(skill for skill in sheet.all(Skill) if skill.key == choices["skill"])
    rare = sum(map(is_extraordinary, sheet.all(Skill)))
    slug = f"{EXTRAORDINARY}{rare}" if choices["extraordinary"] else ""
    return Skill(owner=sheet.key, name=choices["name"], first_stat=choices["first_stat"], slug=slug)


def _length(sheet: Sheet, skill: Skill) -> int:
    """In days or in weeks, by the pace."""
    length = readiness.readiness(sheet).total
    if is_extraordinary(skill):
        length = length * 3 // 2
    return max(1, length // 2 if effects_on(sheet, Effect.STUDY_SPEED) else length)


def _due_at(scene: Scene, length: int, pace: str) -> int:
    return scene.table.minute + length * _MINUTES[pace]


def _forecast(scene: Scene, character: Character, choices: Choices) -> str:
    sheet, pace = scene.sheet_of(character), choices["pace"]
    length = _length(sheet, _chosen(sheet, choices))
    return f"It takes {counted(length, pace)}, until {moment(_due_at(scene, length, pace))}"


def _is_free(scene: Scene, character: Character) -> str | None:
    studies = scene.sheet_of(character).marked(Trait, STUDY)
    return f"{character.name} is still learning {studies[0].name}." if studies else None


@move(
    "birg.study",
    "Learn or raise a skill",
    on=Character,
    inputs=_inputs,
    guards=[_is_free],
    tally=_forecast,
    button="Start learning",
)
def begin(play: Play, character: Character, **choices: Any) -> None:
    sheet = play.scene.sheet_of(character)
    skill = _chosen(sheet, choices)
    need_room(play.scene, sheet.key)
    skill.check(play.scene)
    if is_extraordinary(skill) and not choices["teacher"]:
        raise Refusal(f"{skill.name} is extraordinary, so it needs a teacher.", field="teacher")
    name = readiness.next_rank(skill)
    play.title = f"starts to learn {name}"
    play.say(_forecast(play.scene, character, choices))
    due_at = _due_at(play.scene, _length(sheet, skill), choices["pace"])
    skill = skill if skill.key else give(play, skill, quietly=True)
    study = Trait(name=name, group=STUDY, slug=skill.id, due_at=due_at, origin=Origin.POST)
    give(play, study, to=sheet.key, quietly=True)


def on_removing(play: Play, event: Removing) -> None:
    """A skill that was written only to be studied goes when the study is given up."""
    study = event.row
    if isinstance(study, Trait) and study.group == STUDY:
        skill = skill_of(play.scene.sheet_of(study), study.slug)
        # The GM may have hidden or deleted it since, which takes nothing from a sheet.
        is_printed = any(each.id == study.slug for each in SKILLS.rows)
        if skill and not (skill.ranks or is_printed or skill.slug.startswith(BREWED)):
            play.remove(skill, "")


def on_time_passing(play: Play, event: TimePassed) -> None:
    for sheet in play.scene.party:
        for study in sheet.marked(Trait, STUDY):
            if study.due_at is not None and study.due_at <= event.end:
                _finish(play, sheet, study)


def _finish(play: Play, sheet: Sheet, study: Trait) -> None:
    """The skill may have been bought up to its limit in the meantime, or removed."""
    play.remove(study, "")
    play.say(f"{sheet.name} has finished practising {study.name}", Tone.GOOD)
    if (skill := skill_of(sheet, study.slug)) and skill.ranks < MOST_RANKS:
        readiness.improve(play, skill)


MOVES = (begin,)
