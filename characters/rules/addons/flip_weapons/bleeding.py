"""BLADE's wounds. A victim with a sheet carries their own, and the weapon counts any others."""

from msgspec.structs import replace

from characters.rules.addons.flip_weapons import kills
from characters.rules.addons.flip_weapons.weapon import MOST_WOUNDS, FlipWeapon
from characters.rules.attacks import Attack
from characters.rules.combat.stages import harm
from characters.rules.combat.turns import takes_turns
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.events import end_conditions
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.moves import move
from sessions.engine.rolls import Origin, Outcome, Tone, Verdict, roll

BLEEDING = Outcome("bleeding", Tone.PLAIN)
CLOSED = Outcome("closed", Tone.PLAIN)

# Its `amount` counts the wounds, and its `source` is the weapon that dealt them.
WOUNDS = Condition(
    name="Bleeding",
    text="As your turn ends, each wound closes on a 5 or 6 or else deals 1 damage.",
    effect="bleeding",
    origin=Origin.POST,
)
COUNT = "Bleeding wounds"


@roll(
    "bleeding",
    Number("wounds", "Wounds", least=1, most=MOST_WOUNDS, initial=2),
    outcomes=[BLEEDING, CLOSED],
    prices={"damage": "Damage"},
)
def bleeding(dice: Dice, *, wounds: int) -> Verdict:
    """Each wound rolls by itself: a 5 or 6 closes it, and anything else is 1 damage."""
    damage = dice.hits(wounds, 6, at_most=4)
    return Verdict(BLEEDING if damage else CLOSED, damage, facts={"damage": damage})


def open_a_wound(play: Play, attack: Attack, weapon: FlipWeapon) -> None:
    victim = attack.victim(play.scene)
    if not attack.target:
        play.add(weapon, "wounds", 1, label=COUNT, most=MOST_WOUNDS)
    elif victim and takes_turns(victim) and attack.damage:
        earlier = (
            each for each in conditions_with(victim, WOUNDS.effect) if each.source == weapon.key
        )
        if wounds := next(earlier, None):
            play.add(wounds, "amount", 1, label=COUNT, most=MOST_WOUNDS)
        else:
            give_condition(play, victim.key, replace(WOUNDS, source=weapon.key, amount=1))


def as_a_turn_ends(play: Play, key: str) -> None:
    for wounds in conditions_with(play.scene.sheets[key], WOUNDS.effect):
        # An earlier blow may have finished them.
        victim = play.scene.sheets.get(key)
        if victim and takes_turns(victim) and play.scene.find(wounds.key):
            _bleed_from(play, victim, wounds)


def bind_wounds(play: Play, sheet: Sheet) -> None:
    if not sheet.is_foe:
        end_effect(play, sheet.key, WOUNDS.effect)


def _bleed_from(play: Play, victim: Sheet, wounds: Condition) -> None:
    if not (still_open := _throw_for(play, wounds.amount, f"{victim.name}'s wounds: ")):
        end_conditions(play, [wounds])
        return
    play.add(wounds, "amount", still_open - wounds.amount, label=COUNT)
    harm(play, victim.character, still_open, WOUNDS.name)
    kills.claim(play, wounds.source, victim.key)


def _throw_for(play: Play, wounds: int, whose: str = "") -> int:
    """Returns how many are still open, which is also their damage."""
    verdict = bleeding(play.dice, wounds=wounds)
    closed = wounds - verdict.throw
    play.report(verdict, f"{whose}{closed} closed, {verdict.throw} damage from bleeding")
    return verdict.throw


def _has_drawn_blood(scene: Scene, weapon: FlipWeapon) -> str | None:
    return None if weapon.wounds else "No wound is bleeding."


@move("flip.bleed", "Roll the wounds", on=FlipWeapon, guards=[_has_drawn_blood], sight=None)
def bleed(play: Play, weapon: FlipWeapon) -> None:
    play.title = "sees whether the wounds close"
    play.add(weapon, "wounds", _throw_for(play, weapon.wounds) - weapon.wounds, label=COUNT)
