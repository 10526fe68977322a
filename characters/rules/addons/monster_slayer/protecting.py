"""The fourth template: weapon damage explodes while someone else's safety is at stake."""

from msgspec.structs import replace

from characters.rules.addons.monster_slayer.templates import PROTECTOR, nth_template, templates
from characters.rules.attacks import Attack
from characters.rules.catalogue import give
from characters.rules.conditions import conditions_with, end_effect
from characters.rules.events import FightEnding
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.moves import move
from sessions.engine.rolls import Origin, Tone

PROTECTING = Condition(
    name="Protecting",
    text="Your foe will hurt someone else unless you stop it, so your weapon damage explodes.",
    origin=Origin.POST,
    effect="protecting",
)


def is_protecting(sheet: Sheet) -> bool:
    return len(templates(sheet)) >= PROTECTOR and bool(conditions_with(sheet, PROTECTING.effect))


def explode(play: Play, attack: Attack) -> Attack:
    """The natural die stays a 6, for the flip weapons that turn on it."""
    weapon = attack.weapon
    threw_a_six = attack.natural == 6 and not (attack.is_rolled or weapon.dice)
    if not (weapon.key and threw_a_six and is_protecting(play.scene.sheets[attack.attacker])):
        return attack
    extra = play.dice.exploding(1, 6).total
    play.say(f"The 6 explodes: {extra} more", Tone.GOOD)
    return replace(attack, damage=attack.damage + extra)


def _is_a_protector(scene: Scene, character: Character) -> str | None:
    enough = len(templates(scene.sheet_of(character))) >= PROTECTOR
    return None if enough else f"That takes {nth_template(PROTECTOR - 1).name}."


def _is_protecting(scene: Scene, character: Character) -> str | None:
    protects = is_protecting(scene.sheet_of(character))
    return None if protects else f"{character.name} is protecting nobody."


def _is_not_yet_protecting(scene: Scene, character: Character) -> str | None:
    protects = is_protecting(scene.sheet_of(character))
    return f"{character.name} is protecting someone already." if protects else None


# There are two moves, so that a player and the GM tapping at once do not cancel out.
@move(
    "slayer.protect",
    "Others are in danger",
    on=Character,
    guards=[_is_a_protector, _is_not_yet_protecting],
)
def protect(play: Play, character: Character) -> None:
    play.title = "fights to protect someone"
    play.say("Their weapon damage explodes")
    give(play, PROTECTING, to=character.key, quietly=True)


@move("slayer.stand-down", "Others are safe", on=Character, guards=[_is_protecting])
def stand_down(play: Play, character: Character) -> None:
    play.title = "has nobody left to protect"
    end_effect(play, character.key, PROTECTING.effect)


def on_fight_ending(play: Play, event: FightEnding) -> None:
    for sheet in play.scene.party:
        end_effect(play, sheet.key, PROTECTING.effect)


MOVES = (protect, stand_down)
