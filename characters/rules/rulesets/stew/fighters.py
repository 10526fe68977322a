"""Fighters: their templates, and the Bronze Body that the first of those teaches."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from characters.rules.basics.roster import is_a_person
from characters.rules.catalogue import Catalogue, give, need_room
from characters.rules.combat.aiming import can_act
from characters.rules.conditions import conditions_with, give_condition
from characters.rules.rows import Ability, Condition, Template, lettered
from characters.rules.rulesets.stew import golden_core
from characters.rules.rulesets.stew.approach import DEFENSE_OPTIONS
from characters.rules.rulesets.stew.content import TECHNIQUES
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin

TRACK = "fighter"
BRACED = "bronze-body"
GOLDEN_CORE = 2
_ABILITIES = (
    "Bronze Body. Do nothing but resist, and an attack deals less by the defense that it beat.",
    "Golden Core. You have a qi die for each fighter template.",
    "You learn a technique.",
)


def templates(sheet: Sheet) -> list[Template]:
    return sheet.marked(Template, TRACK)


def nth_template(held: int) -> Template:
    """The template that follows the given number of them."""
    return replace(lettered("Fighter", held, _ABILITIES), track=TRACK, bonus=0, hp=1)


def gain_template(play: Play, key: str, defense: str, *, quietly: bool = False) -> Template:
    held = [template.name for template in templates(play.scene.sheets[key])]
    lacking = next(each for each in map(nth_template, count()) if each.name not in held)
    template = give(play, replace(lacking, stat=defense), to=key, quietly=quietly)
    fit_pool(play, play.scene.sheets[key], len(held) + 1)
    return template


def fit_pool(play: Play, sheet: Sheet, held: int) -> None:
    golden_core.resize(play, sheet, held if held >= GOLDEN_CORE else 0)


def _unlearned(sheet: Sheet) -> Catalogue[Ability]:
    known = {technique.slug for technique in sheet.all(Ability)}
    return TECHNIQUES.where(lambda technique: technique.slug not in known)


def _technique_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    unlearned = _unlearned(scene.sheet_of(character))
    return [unlearned.picker(scene, "technique", "Technique", owner=character.key)]


def _template_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    learns = len(templates(scene.sheet_of(character))) >= GOLDEN_CORE
    defense = Choice("defense", "Defense to raise", options=DEFENSE_OPTIONS)
    return [defense, *(_technique_inputs(scene, character) if learns else ())]


@move(
    "stew.template.award", "Award a fighter template", on=Character, by=By.GM, guards=[is_a_person]
)
def award_template(play: Play, character: Character) -> None:
    play.title = "has beaten a stronger foe"
    question = f"{character.name} has earned a fighter template."
    play.ask(question, take_template, character, seats=[character.seat])


@move(
    "stew.template.take", "Take the template", on=Character, by=By.ANSWER, inputs=_template_inputs
)
def take_template(play: Play, character: Character, *, defense: str, **technique: Any) -> None:
    need_room(play.scene, character.key)
    if technique:
        learn.rule(play, character, **technique)
    play.title = f"is now {gain_template(play, character.key, defense).name}"


@move(
    "stew.technique.add",
    "Teach a technique",
    on=Character,
    by=By.GM,
    inputs=_technique_inputs,
    guards=[is_a_person],
)
def learn(play: Play, character: Character, **choices: Any) -> None:
    play.title = "learns a technique"
    give(play, TECHNIQUES.checked(play.scene, choices, "technique", character.key))


def _can_brace(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if not templates(sheet):
        return f"That takes {nth_template(0).name}."
    return f"{sheet.name} is already braced." if conditions_with(sheet, BRACED) else None


@move("stew.bronze-body", "Bronze Body", on=Character, guards=[_can_brace, can_act])
def brace(play: Play, character: Character) -> None:
    play.title = "does nothing but resist"
    text = "Until you act or your next turn begins, an attack deals less by the defense it beat."
    braced = Condition(name=brace.label, text=text, origin=Origin.POST, effect=BRACED)
    give_condition(play, character.key, braced, rounds=1)


MOVES = (award_template, take_template, learn, brace)
