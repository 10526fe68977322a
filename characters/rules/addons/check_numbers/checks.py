"""Checks against a class's number, and what steps their die up."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from characters.rules.addons.check_numbers import rolls
from characters.rules.attacks import Attack
from characters.rules.catalogue import Catalogue, give
from characters.rules.combat.aiming import can_act
from characters.rules.creation.classes import Class, class_of
from characters.rules.rows import Trait
from characters.rules.scene import Play, Scene
from characters.rules.shared.fighters import steps_up_in_combat
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import move

KNACK = "check-knack"
KNACKS = Catalogue.load(Trait(group=KNACK), "characters.rules.addons.check_numbers", "knacks.toml")
AT_FIRST_LEVEL = {Class.THIEF: 12, Class.CLERIC: 13, Class.WIZARD: 14, Class.FIGHTER: 15}


def check_number(chosen: Class, level: int) -> int:
    return max(1, AT_FIRST_LEVEL[chosen] - (level - 1))


def speciality(scene: Scene, sheet: Sheet) -> str:
    """What their class gets +1d at, if anything."""
    if steps_up_in_combat(scene, sheet):
        return "Brawn"
    return "Thieving" if class_of(sheet) is Class.THIEF else ""


def _edges(scene: Scene, sheet: Sheet) -> dict[str, str]:
    """The name of each thing that can give them +1d: `class`, and their knacks by key."""
    own = {"class": name} if (name := speciality(scene, sheet)) else {}
    return own | {knack.key: knack.name for knack in sheet.marked(Trait, KNACK)}


def _check_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    options = [Option(*each) for each in _edges(scene, scene.sheet_of(character)).items()]
    most = len(rolls.DIE_CHAIN) - 1
    edges = Choice("edges", "+1d for", options=options, most=most, initial=[], required=False)
    return [edges] if options else []


def _has_a_class(scene: Scene, character: Character) -> str | None:
    return None if class_of(scene.sheet_of(character)) else f"{character.name} needs a class first."


@move(
    "check-numbers.check",
    "Check",
    on=Character,
    inputs=_check_inputs,
    guards=[_has_a_class, can_act],
    sight=None,
)
def check(play: Play, character: Character, *, edges: Sequence[str] = ()) -> None:
    sheet = play.scene.sheet_of(character)
    chosen, names = class_of(sheet), _edges(play.scene, sheet)
    assert chosen
    play.title = "makes a check"
    number = check_number(chosen, character.level)
    verdict = rolls.check(play.dice, number=number, steps=len(edges))
    why = f" (+{len(edges)}d: {', '.join(names[each] for each in edges)})" if edges else ""
    play.report(verdict, f"{verdict.against(f'check number {number}')}{why}: {verdict.outcome.id}")


@move(
    "check-numbers.knack",
    "Add a species or knack",
    on=Character,
    inputs=lambda scene, who: [KNACKS.picker(scene, "knack", "+1d for", owner=who.key)],
    button="Add it",
)
def add_knack(play: Play, character: Character, **choices: Any) -> None:
    play.title = "has a knack"
    give(play, KNACKS.checked(play.scene, choices, "knack", character.key))


def step_up(play: Play, attack: Attack) -> Attack:
    """The faces that a d24 has over a d20 all hit. Thrown apart, they help in any game."""
    if attack.hit or attack.role:
        return attack
    if not steps_up_in_combat(play.scene, play.scene.sheets[attack.attacker]):
        return attack
    beyond = rolls.DIE_CHAIN[0] + 1
    verdict = rolls.check(play.dice, number=beyond, steps=1)
    word = "a hit after all" if verdict.succeeded else "still a miss"
    play.report(verdict, f"A fighter's +1d: {verdict.against(str(beyond))}: {word}", stake="+1d")
    if not verdict.succeeded:
        return attack
    # Where damage is the margin of the roll to hit, a miss has left none.
    return replace(attack, hit=True, damage=max(attack.damage, int(attack.is_rolled)))


MOVES = (check, add_knack)
