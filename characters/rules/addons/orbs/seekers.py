"""Orbseekers: their templates, and what those let them do with an orb."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from characters.rules import rows
from characters.rules.addons.orbs.orb import (
    MADNESS,
    POWERS,
    Orb,
    awake_orbs,
    is_built_in,
    must_be_awake,
    must_be_held,
)
from characters.rules.catalogue import give
from characters.rules.events import Rested
from characters.rules.rows import Condition, Skill, Template, lettered_template
from characters.rules.scene import Play, Scene
from characters.rules.shared.rolls import Chance
from characters.rules.sheet import Character, Sheet
from characters.rules.steps import Step
from sessions.engine.audience import GM_ONLY
from sessions.engine.calendar import moment
from sessions.engine.inputs import Choices, Input, Text
from sessions.engine.moves import By, Guard, move
from sessions.engine.refusals import Refusal

TRACK = "orbseeker"
# Each ability comes with this number of templates.
WAKER, CONSULTER, INVENTOR = 1, 2, 3
_ABILITIES = (
    "Orb Waker. You smell dormant orbs nearby, and can wake or quiet one in your hand.",
    "Domain. An awake orb will answer a question within its domain, in three words.",
    "Invention. Each week with an awake orb may bring you a prototype.",
)

_GOING_MAD = Chance("madness", "it takes hold", "still sane")
_ANSWER_HINT = "Three words at most. Leave it empty if the question is outside the orb's domain."


def templates_of(sheet: Sheet) -> list[Template]:
    return sheet.marked(Template, TRACK)


def next_template(held: int, **skills: Any) -> Template:
    """Return the template that follows the given number of them."""
    return replace(lettered_template("Orbseeker", held, _ABILITIES), track=TRACK, bonus=1, **skills)


def _gain_template(play: Play, sheet: Sheet) -> None:
    play.withdraw_prompts(sheet.character, become_seeker)
    held = {template.name for template in templates_of(sheet)}
    lacking = next(each for each in map(next_template, count()) if each.name not in held)
    template = give(play, lacking, to=sheet.key)
    question = f"{sheet.name} is now {template.name}. Which two skills gain 1?"
    if sheet.all(Skill):
        play.ask(question, raise_skills, template, seats=[sheet.character.seat])


def _skill_inputs(scene: Scene, record: Character | Template) -> list[Input]:
    return [*rows.skill_choices(scene, scene.sheet_of(record).key, required=True)]


@move("orbs.raise-skills", "Choose skills", by=By.ANSWER, is_reward=True, inputs=_skill_inputs)
def raise_skills(play: Play, template: Template, **skills: Any) -> None:
    raised = next_template(0, **skills)
    raised.check(play.scene)
    play.title = f"trains as {template.name}"
    play.set(template, raised.summary(play.scene.sheet_of(template).all(Skill)), **skills)


@move("orbs.take-up", "Become an orbseeker", by=By.ANSWER, is_reward=True, inputs=_skill_inputs)
def become_seeker(play: Play, character: Character, **skills: Any) -> None:
    template = next_template(0, **skills)
    template.check(play.scene)
    play.title = "becomes an orbseeker"
    give(play, template, to=character.key)


@move("orbs.award-template", "Award a template", by=By.GM)
def award_template(play: Play, character: Character) -> None:
    play.title = "is awarded a template"
    _gain_template(play, play.scene.sheet_of(character))


def _must_have_templates(needed: int) -> Guard:
    def guard(scene: Scene, orb: Orb) -> str | None:
        enough = len(templates_of(scene.sheet_of(orb))) >= needed
        return None if enough else f"That takes {next_template(needed - 1).name}."

    return guard


def _must_be_wakeable(scene: Scene, orb: Orb) -> str | None:
    if orb.wakes_at is not None:
        return f"{orb.name} sleeps until {moment(orb.wakes_at)}, and nothing can wake it sooner."
    if scene.open_prompts(name_power, orb):
        return "The GM is still deciding what this orb does."
    return f"{orb.name} is already awake." if orb.awake else None


@move(
    "orbs.awaken",
    "Awaken",
    guards=[must_be_held, _must_have_templates(WAKER), _must_be_wakeable],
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
            # The die would tell the players which orb lies hidden in the world.
            audience = None if taken[rolled.power].owner else GM_ONLY
            play.say("That power is taken: roll again", to=audience)
        play.say(f"It is the {rolled.name}")
        _wake(play, orb, rolled.for_ruleset(play.scene))


@move(
    "orbs.name-power",
    "Write the orb",
    by=By.ANSWER,
    inputs=lambda scene, orb: POWERS.blank.inputs(scene),
)
def name_power(play: Play, orb: Orb, **written: Any) -> None:
    play.title = "awakens an orb"
    _wake(play, orb, replace(POWERS.blank, **written))


def _wake(play: Play, orb: Orb, like: Orb) -> None:
    """Wake the orb with the power of `like`. An orbseeker gains a template, once for each orb."""
    fields = ("power", "name", "text", "domain", "origin", "effects", "pack")
    power = {field: getattr(like, field) for field in fields}
    play.set(orb, f"{like.name} is awake", awake=True, **power)
    bearer = play.scene.sheets.get(orb.owner or "")
    if bearer and templates_of(bearer) and bearer.key not in orb.taught:
        play.set(orb, "", taught=(*orb.taught, bearer.key))
        _gain_template(play, bearer)


@move(
    "orbs.quiet",
    "Return to dormancy",
    guards=[must_be_held, _must_have_templates(WAKER), must_be_awake],
)
def quiet(play: Play, orb: Orb) -> None:
    play.title = f"quiets {orb.name}"
    orb.put_to_sleep(play)


def _risk_madness(play: Play, sheet: Sheet, orbs: Sequence[Orb]) -> None:
    """Roll for madness at 1 in 20 for each orb, and pick one of them as its cause."""
    if not _GOING_MAD.happens(play, len(orbs), 20):
        return
    orb = play.dice.pick(orbs)
    play.say(f"It comes from {orb.name}")
    if not orb.causes(MADNESS, sheet):
        text = (
            f"You rave about {orb.domain}, and will fight to keep {orb.name}. "
            "It ends when that orb is dormant."
        )
        madness = Condition(name="Orb Madness", text=text, effect=MADNESS, source=orb.key)
        give(play, replace(madness, origin=orb.origin), to=sheet.key)


@move(
    "orbs.consult",
    "Consult",
    inputs=lambda scene, orb: [
        Text("question", "Question", longest=200, hint=f"Its domain: {orb.domain}.")
    ],
    guards=[must_be_held, _must_have_templates(CONSULTER), must_be_awake],
    sight=None,
    search_label="Consult an orb",
)
def consult(play: Play, orb: Orb, *, question: str) -> None:
    bearer = play.scene.sheet_of(orb)
    play.title = f"consults {orb.name}"
    play.say(f"“{question}”")
    _risk_madness(play, bearer, [orb])
    asked = f"{bearer.name} asks {orb.name} ({orb.domain}): “{question}”"
    play.ask(asked, answer, orb, carrying={"question": question})


@move(
    "orbs.answer",
    "Answer",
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


def on_rested(play: Play, event: Rested) -> None:
    """Risk madness for more awake orbs than templates, and invite a bearer to be an orbseeker."""
    sheet = play.scene.sheet_of(event.character)
    if len(awake := awake_orbs(sheet)) > len(templates_of(sheet)):
        _risk_madness(play, sheet, awake)
    may_join = event.is_night and sheet.all(Orb) and not templates_of(sheet)
    is_asked = play.scene.open_prompts(become_seeker, sheet.character)
    if may_join and not (is_built_in(play.scene) or is_asked):
        question = f"{sheet.name} has spent a night with an orb, and may become an orbseeker."
        seats = [sheet.character.seat]
        play.ask(question, become_seeker, sheet.character, seats=seats, optional=True)


class OrbGift(Step):
    """The starting gift of the first orbseeker template, with a dormant orb."""

    id = "orb"
    title = "Orbseeker A, with a dormant orb"
    hint = "An orb that you can awaken, and +1 on two skills."

    def inputs(self, scene: Scene) -> list[Input]:
        return [*rows.skill_choices(scene, None, required=True)]

    def roll(self, play: Play) -> Choices:
        skills = play.scene.rules.ruleset.skills.rows_in(play.scene)
        if not skills:
            return {}
        first, second = play.dice.sample(skills, 2)
        return {"first_skill": first.id, "second_skill": second.id}

    def check(self, scene: Scene, choices: Choices) -> None:
        _first_template(choices).check(scene)
        rows.require_listed_skills(scene, _first_template(choices).skills)

    def summary(self, scene: Scene, choices: Choices) -> str:
        raised = _first_template(choices).summary(scene.rules.ruleset.skills.rows_in(scene))
        return f"{self.title} ({raised})" if raised else self.title

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for row in (_first_template(choices), Orb()):
            give(play, row, to=character.key, quietly=True)


def _first_template(choices: Choices) -> Template:
    skills = {name: choices.get(name, "") for name in ("first_skill", "second_skill")}
    return next_template(0, **skills)
