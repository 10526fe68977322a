"""What stunts leave behind them, and how that bears on later attacks."""

from characters.rules.attacks import Attack
from characters.rules.combat.damage import halved
from characters.rules.combat.stages import roll_to_hit
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.rows import Condition
from characters.rules.scene import Play
from sessions.engine.rolls import Origin


def _lasting(rounds: int, name: str, text: str) -> Condition:
    effect = f"stunt-{name.lower().replace(' ', '-')}"
    return Condition(name=name, text=text, effect=effect, rounds=rounds, origin=Origin.OURS)


WINGED = _lasting(1, "Winged", "Your arm is numb. Your attacks deal half damage.")
TRIPPED = _lasting(1, "Tripped", "You are on one knee. Throw each of your hits again.")
EXPOSED = _lasting(2, "Exposed", "Your guard is gone. Each miss against you is thrown again.")
IN_COVER = _lasting(1, "In cover", "Each hit on you is thrown again.")
EFFECTS = (WINGED, TRIPPED, EXPOSED, IN_COVER)


def leave(play: Play, key: str, effect: Condition) -> None:
    end_effect(play, key, effect.effect)
    give_condition(play, key, effect, rounds=effect.rounds)


def throw_again(play: Play, attack: Attack) -> Attack | None:
    """What hinders an attack and what helps it cancel out."""
    victim = attack.victim(play.scene)
    hinders = conditions_with(play.scene.sheets[attack.attacker], TRIPPED.effect)
    hinders += conditions_with(victim, IN_COVER.effect) if victim else []
    helps = conditions_with(victim, EXPOSED.effect) if victim else []
    causes = hinders if attack.hit else helps
    if not causes or (hinders and helps) or attack.role:
        return attack
    play.say(f"{causes[0].name}: once more")
    return roll_to_hit(play, attack)


def halve_if_winged(play: Play, attack: Attack) -> Attack:
    if conditions_with(play.scene.sheets[attack.attacker], WINGED.effect) and not attack.role:
        return halved(play, attack, WINGED.name)
    return attack
