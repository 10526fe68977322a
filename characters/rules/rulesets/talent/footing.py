"""How two fighters stand toward each other: holds, pins and the advantage of reach."""

from msgspec.structs import replace

from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.events import CharacterEvent, FightEnding, end_conditions
from characters.rules.rows import Condition
from characters.rules.rulesets.talent.weapons import CLAWS, DISARMED, UNARMED, guard_of
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.rolls import Origin


def _state(name: str, effect: str, text: str) -> Condition:
    return Condition(name=name, effect=f"talent-{effect}", text=text, origin=Origin.RULING)


HELD = _state("Held by", "held", "A success against them reverses the hold.")
PINNED = _state("Pinned by", "pinned", "You have no tools, and attackers have time.")
SEIZED = _state("Advantage over", "seized", "+1 to your attacks on them.")
THROWN = _state("Thrown", "thrown", "Attackers have time until you are up.")
SURPRISED = _state("Surprised", "surprised", "Attackers have time.")
GRIPS = (HELD, PINNED)
STATES = (*GRIPS, SEIZED, THROWN, SURPRISED)


def under(state: Condition, bearer: Sheet, other: Sheet) -> list[Condition]:
    return [each for each in conditions_with(bearer, state.effect) if each.source == other.key]


def grips_between(one: Sheet, other: Sheet) -> list[Condition]:
    return [each for grip in GRIPS for each in (*under(grip, one, other), *under(grip, other, one))]


def is_off_guard(sheet: Sheet) -> bool:
    is_helpless = any(each.helpless for each in sheet.all(Condition))
    return is_helpless or any(
        conditions_with(sheet, each.effect) for each in (SURPRISED, PINNED, THROWN)
    )


def has_advantage(one: Sheet, length: int, other: Sheet, others_length: int) -> bool:
    """The longer weapon has it, until it is seized."""
    if under(SEIZED, other, one):
        return False
    return bool(under(SEIZED, one, other)) or length > others_length


def put(play: Play, state: Condition, bearer: Sheet, other: Sheet) -> None:
    """It takes the place of the same state the other way round."""
    bearer, other = play.scene.sheets[bearer.key], play.scene.sheets[other.key]
    end_conditions(play, under(state, other, bearer))
    if not under(state, bearer, other):
        name = f"{state.name} {other.name}"[:60]
        give_condition(play, bearer.key, replace(state, name=name, source=other.key))


def disarm(play: Play, attacker: Sheet, target: Sheet) -> None:
    if guard_of(play.scene, target) in (UNARMED, CLAWS):
        play.say(f"{target.name} has no weapon to lose")
    else:
        give_condition(play, target.key, DISARMED)


def pin(play: Play, attacker: Sheet, target: Sheet) -> None:
    put(play, PINNED, target, attacker)


def throw(play: Play, attacker: Sheet, target: Sheet) -> None:
    end_conditions(play, grips_between(attacker, target))
    end_effect(play, target.key, THROWN.effect)
    give_condition(play, target.key, THROWN, rounds=1)


def on_dropping_out(play: Play, event: CharacterEvent) -> None:
    key = event.character.key
    paired = {state.effect for state in (*GRIPS, SEIZED)}
    states = [each for each in play.scene.every(Condition) if each.effect in paired]
    end_conditions(play, [each for each in states if key in (each.owner, each.source)])


def on_fight_ending(play: Play, event: FightEnding) -> None:
    for sheet in play.scene.party:
        for state in (*GRIPS, SEIZED, DISARMED):
            end_effect(play, sheet.key, state.effect)
