"""Orbseekers: their templates, and what those let them do with an orb."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from characters.rules.addons.orbs.orb import (
    POWERS,
    Orb,
    as_played,
    must_be_awake,
    must_be_held,
    put_to_sleep,
    risk_madness,
)
from characters.rules.catalogue import give
from characters.rules.rows import Skill, Template, lettered, skill_choices
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.audience import GM_ONLY
from sessions.engine.calendar import moment
from sessions.engine.inputs import Input, Text
from sessions.engine.moves import By, Guard, move
from sessions.engine.refusals import Refusal

TRACK = "orbseeker"
WAKER, CONSULTER, INVENTOR = 1, 2, 3
_ABILITIES = (
    "Orb Waker. You smell dormant orbs nearby, and can wake or quiet one in your hand.",
    "Domain. An awake orb will answer a question within its domain, in three words.",
    "Invention. Each week with an awake orb may bring you a prototype.",
)


def templates(sheet: Sheet) -> list[Template]:
    return sheet.marked(Template, TRACK)


def nth_template(held: int, **skills: Any) -> Template:
    """The template that follows the given number of them."""
    return replace(lettered("Orbseeker", held, _ABILITIES), track=TRACK, bonus=1, **skills)


def _gain_template(play: Play, sheet: Sheet) -> None:
    play.withdraw_prompts(sheet.character, take_up_the_search)
    held = {template.name for template in templates(sheet)}
    lacking = next(each for each in map(nth_template, count()) if each.name not in held)
    template = give(play, lacking, to=sheet.key)
    question = f"{sheet.name} is now {template.name}. Which two skills gain 1?"
    if sheet.all(Skill):
        play.ask(question, raise_skills, template, seats=[sheet.character.seat])


def _two_skills(scene: Scene, record: Character | Template) -> Sequence[Input]:
    return skill_choices(scene, scene.sheet_of(record).key, required=True)


@move("orbs.raise-skills", "Choose skills", on=Template, by=By.ANSWER, inputs=_two_skills)
def raise_skills(play: Play, template: Template, **skills: Any) -> None:
    raised = nth_template(0, **skills)
    raised.check(play.scene)
    play.title = f"trains as {template.name}"
    play.set(template, raised.summary(play.scene.sheet_of(template).all(Skill)), **skills)


@move("orbs.take-up", "Become an orbseeker", on=Character, by=By.ANSWER, inputs=_two_skills)
def take_up_the_search(play: Play, character: Character, **skills: Any) -> None:
    template = nth_template(0, **skills)
    template.check(play.scene)
    play.title = "becomes an orbseeker"
    give(play, template, to=character.key)


@move("orbs.award-template", "Award a template", on=Character, by=By.GM)
def award_template(play: Play, character: Character) -> None:
    play.title = "is awarded a template"
    _gain_template(play, play.scene.sheet_of(character))


def _bearer_has(needed: int) -> Guard:
    def guard(scene: Scene, orb: Orb) -> str | None:
        enough = len(templates(scene.sheet_of(orb))) >= needed
        return None if enough else f"That takes {nth_template(needed - 1).name}."

    return guard


def _can_wake(scene: Scene, orb: Orb) -> str | None:
    if orb.wakes_at is not None:
        return f"{orb.name} sleeps until {moment(orb.wakes_at)}, and nothing can wake it sooner."
    if scene.open_prompts(name_power, orb):
        return "The GM is still deciding what this orb does."
    return f"{orb.name} is already awake." if orb.awake else None


@move(
    "orbs.awaken",
    "Awaken",
    on=Orb,
    guards=[must_be_held, _bearer_has(WAKER), _can_wake],
    search_label="Awaken an orb",
)
def awaken(play: Play, orb: Orb) -> None:
    play.title = "awakens an orb"
    taken = {each.power: each for each in play.scene.every(Orb)}
    powers = POWERS.rows_in(play.scene)
    if orb.power:
        _wake(play, orb, orb)
    elif all(each.power in taken for each in powers):
        play.say("This orb is none of those known, and the GM will say what it is")
        play.ask("An unknown orb is waking. What is it?", name_power, orb)
    else:
        while (rolled := play.dice.pick(powers)).power in taken:
            # That face would tell the players which orb lies hidden in the world.
            audience = None if taken[rolled.power].owner else GM_ONLY
            play.say("That power is taken: roll again", to=audience)
        play.say(f"It is the {rolled.name}")
        _wake(play, orb, as_played(play.scene, rolled))


@move(
    "orbs.name-power",
    "Write the orb",
    on=Orb,
    by=By.ANSWER,
    inputs=lambda scene, orb: POWERS.blank.inputs(scene),
)
def name_power(play: Play, orb: Orb, **written: Any) -> None:
    play.title = "awakens an orb"
    _wake(play, orb, replace(POWERS.blank, **written))


def _wake(play: Play, orb: Orb, like: Orb) -> None:
    """An orb gives each orbseeker who wakes it a template, once."""
    power = {field: getattr(like, field) for field in ("power", "name", "text", "domain", "origin")}
    play.set(orb, f"{like.name} is awake", awake=True, **power)
    bearer = play.scene.sheets.get(orb.owner or "")
    if bearer and templates(bearer) and bearer.key not in orb.taught:
        play.set(orb, "", taught=(*orb.taught, bearer.key))
        _gain_template(play, bearer)


@move(
    "orbs.quiet",
    "Return to dormancy",
    on=Orb,
    guards=[must_be_held, _bearer_has(WAKER), must_be_awake],
)
def quiet(play: Play, orb: Orb) -> None:
    play.title = f"quiets {orb.name}"
    put_to_sleep(play, orb)


@move(
    "orbs.consult",
    "Consult",
    on=Orb,
    inputs=lambda scene, orb: [
        Text("question", "Question", longest=200, hint=f"Its domain: {orb.domain}.")
    ],
    guards=[must_be_held, _bearer_has(CONSULTER), must_be_awake],
    sight=None,
    search_label="Consult an orb",
)
def consult(play: Play, orb: Orb, *, question: str) -> None:
    bearer = play.scene.sheet_of(orb)
    play.title = f"consults {orb.name}"
    play.say(f"“{question}”")
    risk_madness(play, bearer, [orb])
    asked = f"{bearer.name} asks {orb.name} ({orb.domain}): “{question}”"
    play.ask(asked, answer, orb, carrying={"question": question})


_ANSWER_HINT = "Three words at most. Leave it empty if the question is outside the orb's domain."


@move(
    "orbs.answer",
    "Answer",
    on=Orb,
    by=By.ANSWER,
    inputs=[Text("words", "The orb says", required=False, hint=_ANSWER_HINT)],
    search_label=consult.search_label,
)
def answer(play: Play, orb: Orb, *, question: str, words: str) -> None:
    if len(words.split()) > 3:
        raise Refusal(f"An orb has three words, and that is {len(words.split())}.", field="words")
    play.title = f"hears from {orb.name}"
    play.say(f"“{question}”")
    play.say(f"The orb says: “{words}”" if words else "The orb is silent")


MOVES = (
    raise_skills,
    take_up_the_search,
    award_template,
    awaken,
    name_power,
    quiet,
    consult,
    answer,
)
