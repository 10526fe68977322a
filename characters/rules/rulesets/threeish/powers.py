"""Feats that can be used only so often between one night's rest and the next."""

from collections.abc import Callable, Sequence
from typing import Any

from characters.rules.attacks import Attack, Weapon
from characters.rules.combat.aiming import targets_input, why_not_act
from characters.rules.combat.stages import PAST_THE_ROLL, run_attack
from characters.rules.conditions import ADVANTAGE, conditions_with, give_condition
from characters.rules.events import ReachedZero, Rested
from characters.rules.modifiers import Sum, rolled
from characters.rules.pools import add_to, left_in, set_to
from characters.rules.rows import Condition, Pool
from characters.rules.rulesets.threeish.numbers import RAGING, WARDED, SpecialFeat
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import regain_hp
from sessions.engine.calendar import HOUR
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import Move, move
from sessions.engine.rolls import Origin, Tone

USES = {
    SpecialFeat.RAGE: 1,
    SpecialFeat.SECOND_WIND: 1,
    SpecialFeat.DIEHARD: 1,
    SpecialFeat.FINEST_HOUR: 1,
    SpecialFeat.MAGIC_MISSILE: 3,
    SpecialFeat.MAGE_ARMOUR: 2,
    SpecialFeat.CURE_WOUNDS: 2,
}


def pool_of(feat: SpecialFeat) -> Pool:
    return Pool(slug=f"3eish-{feat.name.lower()}", count=USES[feat], most=USES[feat])


def uses_left(sheet: Sheet, feat: SpecialFeat) -> int:
    return left_in(sheet, pool_of(feat)) if feat.is_on(sheet) else 0


def _power(feat: SpecialFeat, title: str, effect: str = "", **declared: Any) -> Callable[..., Move]:
    """Make a move that spends a use of the feat. It is refused while `effect` still lasts."""

    def is_ready(scene: Scene, character: Character) -> str | None:
        sheet = scene.sheet_of(character)
        if not feat.is_on(sheet):
            return f"{sheet.name} does not have {feat}."
        name = feat.name_on(sheet)
        if effect and conditions_with(sheet, effect):
            return f"{name} has not worn off yet."
        return None if uses_left(sheet, feat) else f"{name} is spent until a night's rest."

    def declare(rule: Callable[..., None]) -> Move:
        def use(play: Play, character: Character, **choices: Any) -> None:
            name = feat.name_on(play.scene.sheet_of(character))
            play.title = title.replace(feat, name)
            add_to(play, character.key, pool_of(feat), -1)
            rule(play, character, **choices)

        name = f"3eish.{feat.lower().replace(' ', '-')}"
        return move(name, feat.value, on=Character, guards=[is_ready, why_not_act], **declared)(use)

    return declare


def _condition(name: str, text: str, effect: str) -> Condition:
    return Condition(name=name, text=text, effect=effect, origin=Origin.OURS)


@_power(SpecialFeat.RAGE, "flies into a rage", RAGING)
def rage(play: Play, character: Character) -> None:
    raging = _condition("Raging", "+2 damage hand to hand, and −2 Defence.", RAGING)
    give_condition(play, character.key, raging, rounds=5)


@_power(SpecialFeat.SECOND_WIND, "finds a second wind")
def second_wind(play: Play, character: Character) -> None:
    healed = play.dice.die(6) + character.level
    play.say_result(f"{healed} HP", rolled(healed, Sum.of("level", character.level)))
    regain_hp(play, character, healed)


@_power(SpecialFeat.FINEST_HOUR, "rises to the occasion")
def finest_hour(play: Play, character: Character) -> None:
    inspired = _condition("Finest Hour", "Throw a failed attack, check or save again.", ADVANTAGE)
    give_condition(play, character.key, inspired, rounds=2)


@_power(SpecialFeat.MAGE_ARMOUR, "casts Mage Armour", WARDED)
def mage_armour(play: Play, character: Character) -> None:
    warded = _condition("Mage Armour", "+2 Defence.", WARDED)
    give_condition(play, character.key, warded, minutes=HOUR)


@_power(
    SpecialFeat.MAGIC_MISSILE,
    "casts Magic Missile",
    inputs=lambda scene, caster: targets_input(scene, scene.sheet_of(caster), "At", many=False),
)
def magic_missile(play: Play, character: Character, *, targets: Sequence[str] = ()) -> None:
    name = SpecialFeat.MAGIC_MISSILE.name_on(play.scene.sheet_of(character))
    dart = Weapon(name, ranged=True, dice="1d4+1")
    target = next(iter(targets), "")
    run_attack(play, Attack(character.key, dart, target, hit=True, reached=PAST_THE_ROLL))


def _patients(scene: Scene, healer: Character) -> list[Input]:
    """Ask whom to heal, listing first whoever has lost the most HP."""
    party = sorted(scene.party, key=lambda each: each.character.hp - scene.max_hp(each).total)
    return [Choice("patient", "On", options=[Option(each.key, each.name) for each in party])]


@_power(SpecialFeat.CURE_WOUNDS, "casts Cure Wounds", inputs=_patients)
def cure_wounds(play: Play, character: Character, *, patient: str) -> None:
    sheet, healed = play.scene.sheets[patient], play.dice.die(8)
    play.say_result(f"{healed} HP for {sheet.name}", f"rolled {healed}")
    regain_hp(play, sheet.character, healed)


def die_hard(play: Play, event: ReachedZero) -> bool:
    sheet = play.scene.sheet_of(event.character)
    if not uses_left(sheet, SpecialFeat.DIEHARD):
        return False
    play.say(f"{SpecialFeat.DIEHARD.name_on(sheet)}: {sheet.name} stays up", Tone.GOOD)
    add_to(play, sheet.key, pool_of(SpecialFeat.DIEHARD), -1)
    play.add(sheet.character, "hp", 1, label="HP")
    return True


def on_rest(play: Play, event: Rested) -> None:
    if not event.is_night:
        return
    sheet = play.scene.sheet_of(event.character)
    for feat, uses in USES.items():
        set_to(play, sheet.key, pool_of(feat), uses)
    if SpecialFeat.SOUND_SLEEPER.is_on(sheet):
        play.say(f"{SpecialFeat.SOUND_SLEEPER.name_on(sheet)}: {sheet.character.level} HP more")
        regain_hp(play, sheet.character, sheet.character.level)


MOVES = (rage, second_wind, finest_hour, mage_armour, magic_missile, cure_wounds)
