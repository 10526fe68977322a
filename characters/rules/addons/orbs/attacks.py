"""The four orbs that attack: the Ram, the Lion, the Sting and the Jar.

Each is aimed at others in the fight or, outside one, at creatures that have no sheet.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.addons.orbs.orb import Orb
from characters.rules.attacks import Attack, Weapon
from characters.rules.combat import turns
from characters.rules.combat.aiming import targets_input
from characters.rules.combat.stages import PAST_THE_ROLL, resolve_hit, run_attack
from characters.rules.conditions import end_effect, give_condition, renew
from characters.rules.events import FightEnding
from characters.rules.roles import Role
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.shared.rolls import qi, qi_working
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Flag, Input, Number, Text
from sessions.engine.refusals import Refusal
from sessions.engine.text import clean_text, same_name

STING_DICE = 7
THUNDER_ROUNDS = 5
IMPRISONED = "imprisoned"
HELD_OFF = "held-off"  # The effect on those whom the Lion's roar hits.


def ram_inputs(scene: Scene, bearer: Sheet) -> list[Input]:
    struck = targets_input(scene, bearer, "It strikes", many=False, required=False)
    return struck or [Flag("at_a_creature", "It strikes a creature")]


def ram(
    play: Play, bearer: Sheet, orb: Orb, *, at_a_creature: bool = False, targets: Sequence[str] = ()
) -> None:
    """Smash a barrier, or strike a creature with no roll to hit."""
    if not (at_a_creature or targets):
        play.say("A hole is smashed through up to a foot of barrier")
        return
    blow = Attack(bearer.key, Weapon(orb.name), "".join(targets), hit=True, reached=PAST_THE_ROLL)
    if victim := blow.victim(play.scene):
        play.say(f"It strikes {victim.name}")
    _deal_qi(play, blow, 2)


def lion_inputs(scene: Scene, bearer: Sheet) -> list[Input]:
    hearers = Number("hearers", "Creatures in earshot", least=0, most=30, initial=1)
    return targets_input(scene, bearer, "In earshot") or [hearers]


def thunder(
    play: Play, bearer: Sheet, orb: Orb, *, hearers: int = 0, targets: Sequence[str] = ()
) -> None:
    """Attack everyone in earshot with the Lion's roar, and hold off those that it hits."""
    attacks = [resolve_hit(play, it) for it in _attacks(bearer, orb, targets, "Hearer", hearers)]
    hits = [attack for attack in attacks if attack.hit]
    play.say(f"{len(hits)} of {len(attacks)} cannot approach for thirty seconds")
    text = f"Cannot approach {orb.name}, or attack in melee."
    held_off = Condition(name="Held off", text=text, origin=orb.origin, effect=HELD_OFF)
    for attack in attacks:
        if attack.hit and attack.target:
            renew(play, attack.target, held_off, rounds=THUNDER_ROUNDS)
        run_attack(play, attack)


def sting_inputs(scene: Scene, bearer: Sheet) -> list[Input]:
    hint = "One number for each, seven dice in all at most: 4, 3."
    shares = Text("shares", "Dice for each eater", initial="7", hint=hint)
    return [*targets_input(scene, bearer, "Eaters"), shares]


def sting(play: Play, bearer: Sheet, orb: Orb, *, shares: str, targets: Sequence[str] = ()) -> None:
    """Share the Sting's dice of poison among the eaters, and attack each."""
    words = re.split(r"[\s,;+]+", clean_text(shares).strip(",; "))
    if not all(word.isdecimal() and int(word) for word in words):
        raise Refusal("Give each eater a whole number of dice, like 4, 3.", field="shares")
    doses = [int(word) for word in words]
    if sum(doses) > STING_DICE:
        raise Refusal(f"That is {sum(doses)} dice, and the Sting has {STING_DICE}.", field="shares")
    if targets and len(targets) != len(doses):
        raise Refusal(f"Give one number for each of the {len(targets)} eaters.", field="shares")
    attacks = _attacks(bearer, orb, targets, "Eater", len(doses))
    for attack, dose in zip(attacks, doses, strict=True):
        if attack.target_is_gone(play.scene):
            continue
        if (attack := resolve_hit(play, attack)).hit:
            _deal_qi(play, attack, dose)
        else:
            run_attack(play, attack)


def jar_inputs(scene: Scene, bearer: Sheet) -> list[Input]:
    return targets_input(scene, bearer, "Target", many=False) or [Text("target", "Target")]


def jar(
    play: Play, bearer: Sheet, orb: Orb, *, target: str = "", targets: Sequence[str] = ()
) -> None:
    """Attack with the Jar. The first hit half catches the target, and the second imprisons it."""
    victim = play.scene.sheets.get("".join(targets))
    name = victim.name if victim else target
    if not victim and any(same_name(name, prisoner) for prisoner in orb.prisoners):
        raise Refusal(f"{name} is already imprisoned.", field="target")
    (attack,) = _attacks(bearer, orb, targets, name, 1)
    if not (attack := resolve_hit(play, replace(attack, asked={"called": name}))).hit:
        run_attack(play, attack)
        return
    others = tuple(each for each in orb.gripped if not same_name(each, name))
    if others == orb.gripped:
        play.set(orb, f"{name} is half caught", gripped=(*others, name))
        return
    play.set(orb, f"{name} is imprisoned", gripped=others, prisoners=(*orb.prisoners, name))
    if victim:
        turns.leave(play, victim)
        held = Condition(name="Imprisoned", effect=IMPRISONED, source=orb.key, helpless=True)
        give_condition(play, victim.key, replace(held, origin=orb.origin))


def release(play: Play, orb: Orb, prisoner: str) -> None:
    """End the prisoner's imprisonment, and return them to the fight if there is one."""
    for sheet in play.scene.present:
        if sheet.name == prisoner and orb.causes(IMPRISONED, sheet):
            end_effect(play, sheet.key, IMPRISONED)
            if play.scene.fight and not sheet.is_fighting:
                turns.join(play, sheet)


def _attacks(
    bearer: Sheet, orb: Orb, targets: Sequence[str], label: str, count: int
) -> list[Attack]:
    """Return an attack on each target or, with none, on `count` creatures named for `label`."""
    attack = Attack(bearer.key, Weapon(orb.name), role=Role.INTELLECT)
    if targets:
        return [replace(attack, target=target) for target in targets]
    return [replace(attack, asked={"called": f"{label} {number + 1}"}) for number in range(count)]


def _deal_qi(play: Play, attack: Attack, dice: int) -> None:
    verdict = qi(play.dice, dice=dice)
    play.report(verdict, qi_working(verdict), headline=f"{verdict.throw} damage")
    run_attack(play, replace(attack, damage=verdict.throw, is_rolled=True))


def on_fight_ending(play: Play, event: FightEnding) -> None:
    """Forget half-caught foes, because the next fight's "Bandit 1" is somebody else."""
    foes = {sheet.name for sheet in play.scene.present if sheet.is_foe}
    for orb in play.scene.every(Orb):
        if foes & set(orb.gripped):
            play.set(orb, "", gripped=tuple(name for name in orb.gripped if name not in foes))
