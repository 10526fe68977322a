"""Readiness: the price of all that a character is, and what they have yet to spend."""

from collections.abc import Sequence
from typing import Any

from characters.rules.catalogue import give
from characters.rules.modifiers import Derived, Modifier
from characters.rules.pools import add_to, left_in
from characters.rules.rows import Pool, Skill, Stat, Trait
from characters.rules.rulesets.birg.content import (
    ABILITIES,
    ABILITY,
    DRAWBACK,
    DRAWBACKS,
    describe,
    is_extraordinary,
)
from characters.rules.rulesets.birg.numbers import MOST_RANKS
from characters.rules.scene import Play, Scene
from characters.rules.shared.levels import Levels, record_level
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Choices, Input, Number, Option
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import budgeted

HUMAN_LEAST, HUMAN_MOST = 8, 18
A_POINT = 2

UNSPENT = Pool(slug="unspent-readiness")


def attribute_cost(score: int) -> int:
    return A_POINT * max(0, score - HUMAN_LEAST)


def skill_cost(skill: Skill, ranks: int) -> int:
    return ranks + is_extraordinary(skill) if ranks else 0


def readiness(sheet: Sheet) -> Derived:
    parts = {
        "attributes": sum(attribute_cost(each.score) for each in sheet.all(Stat)),
        "skills": sum(skill_cost(each, each.ranks) for each in sheet.all(Skill)),
        "abilities": sum(each.count for each in sheet.marked(Trait, ABILITY)),
        "drawbacks": -sum(each.count for each in sheet.marked(Trait, DRAWBACK)),
        "unspent": left_in(sheet, UNSPENT),
    }
    return Derived().plus(Modifier(*part) for part in parts.items())


def next_rank(skill: Skill) -> str:
    return f"{skill.name} +{skill.ranks}" if skill.ranks else skill.name


def improvable(sheet: Sheet) -> list[Skill]:
    skills = (skill for skill in sheet.all(Skill) if skill.ranks < MOST_RANKS)
    return sorted(skills, key=lambda skill: (is_extraordinary(skill), skill.name.casefold()))


def skill_option(skill: Skill) -> Option:
    return Option(skill.key, next_rank(skill), f"{describe(skill)}. {skill.text}")


def improve(play: Play, skill: Skill) -> None:
    play.add(skill, "ranks", 1, wording=f"Learns {next_rank(skill)}")


def _wares(scene: Scene, character: Character) -> Sequence[Input]:
    sheet = scene.sheet_of(character)
    attributes = (each for each in sheet.all(Stat) if each.score < HUMAN_MOST)
    ability = ABILITIES.picker(scene, ABILITY, "Ability", owner=sheet.key)
    options = [
        *map(skill_option, improvable(sheet)),
        *(Option(each.key, f"{each.name} {each.score + 1}", each.text) for each in attributes),
        Option(ABILITY, "A special ability", inputs=[ability]),
    ]
    return [Choice("ware", "On", options=options)]


def _price(scene: Scene, choices: Choices) -> int:
    match scene.find(choices["ware"]):
        case Skill() as skill:
            return skill_cost(skill, skill.ranks + 1) - skill_cost(skill, skill.ranks)
        case Stat():
            return A_POINT
    return ABILITIES.blank.count


def _tally(scene: Scene, character: Character, choices: Choices) -> str:
    unspent = left_in(scene.sheet_of(character), UNSPENT)
    return budgeted(_price(scene, choices), unspent, "readiness")


def _has_some(scene: Scene, character: Character) -> str | None:
    has_some = left_in(scene.sheet_of(character), UNSPENT)
    return None if has_some else f"{character.name} has no readiness to spend."


@move(
    "birg.spend", "Spend readiness", on=Character, inputs=_wares, guards=[_has_some], tally=_tally
)
def spend(play: Play, character: Character, **choices: Any) -> None:
    price, unspent = _price(play.scene, choices), left_in(play.scene.sheet_of(character), UNSPENT)
    if price > unspent:
        raise Refusal(f"That costs {price} readiness, and you have {unspent}.", field="ware")
    play.title = f"spends {price} readiness"
    match play.scene.find(choices["ware"]):
        case Skill() as skill:
            improve(play, skill)
        case Stat() as attribute:
            play.add(attribute, "score", 1, label=attribute.name)
        case _:
            give(play, ABILITIES.checked(play.scene, choices, ABILITY, character.key))
    add_to(play, character.key, UNSPENT, -price)


@move(
    "birg.award",
    "Award readiness",
    on=Character,
    by=By.GM,
    inputs=[Number("amount", "Readiness", least=1, most=20, initial=1)],
)
def award(play: Play, character: Character, *, amount: int) -> None:
    play.title = f"is awarded {amount} readiness"
    _grant(play, character, amount)


def _grant(play: Play, character: Character, amount: int) -> None:
    play.say(f"{add_to(play, character.key, UNSPENT, amount)} readiness to spend")


@move(
    "birg.drawback",
    "Add a drawback",
    on=Character,
    inputs=lambda scene, character: [
        DRAWBACKS.picker(scene, DRAWBACK, "Drawback", owner=character.key)
    ],
)
def suffer(play: Play, character: Character, **choices: Any) -> None:
    play.title = "has a new drawback"
    give(play, DRAWBACKS.checked(play.scene, choices, DRAWBACK, character.key))


def _gain_level(play: Play, character: Character) -> None:
    record_level(play, character)
    _grant(play, character, 1)


LEVELS = Levels("birg", question="It brings 3 HP, and 1 readiness to spend.", gain=_gain_level)

MOVES = (spend, award, suffer, *LEVELS.moves)
