"""A fighter's stunts, and the conditions that they leave."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from characters.rules.attacks import Attack, load_attack
from characters.rules.combat.aiming import foes_within_reach, targets_input, why_not_act
from characters.rules.combat.damage import halve_damage
from characters.rules.combat.stages import reroll, run_attack
from characters.rules.conditions import conditions_with, renew
from characters.rules.events import FightEnding, TurnEnded
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_standing
from sessions.engine.inputs import Choice, Choices, Input, Option, Text
from sessions.engine.moves import By, Move, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin

# This note marks an attack that a stunt has made, which earns no stunt of its own.
FOLLOWS_A_STUNT = "class-skills.follows"


def _effect(rounds: int, name: str, text: str) -> Condition:
    return Condition.define(name, text, Origin.OURS, prefix="stunt-", rounds=rounds)


WINGED = _effect(1, "Winged", "Your arm is numb. Your attacks deal half damage.")
TRIPPED = _effect(1, "Tripped", "You are on one knee. Throw each of your hits again.")
EXPOSED = _effect(2, "Exposed", "Your guard is gone. Each miss against you is thrown again.")
IN_COVER = _effect(1, "In cover", "Each hit on you is thrown again.")
EFFECTS = (WINGED, TRIPPED, EXPOSED, IN_COVER)


def throw_again(play: Play, attack: Attack) -> Attack | None:
    victim = attack.victim(play.scene)
    hinders = conditions_with(play.scene.sheets[attack.attacker], TRIPPED.effect)
    hinders += conditions_with(victim, IN_COVER.effect) if victim else []
    helps = conditions_with(victim, EXPOSED.effect) if victim else []
    return attack if attack.role else reroll(play, attack, hinders, helps)


def halve_if_winged(play: Play, attack: Attack) -> Attack:
    if conditions_with(play.scene.sheets[attack.attacker], WINGED.effect) and not attack.role:
        return halve_damage(play, attack, WINGED.name)
    return attack


class Stunt(NamedTuple):
    """Something that a fighter can do once the damage die has allowed a stunt."""

    label: str
    title: str  # What the log says that the fighter does.
    is_possible: Callable[[Scene, Attack], bool]
    apply: Callable[[Play, Attack], None]


def _has_landed(scene: Scene, blow: Attack) -> bool:
    return blow.hit and is_standing(blow.victim(scene))


def _is_melee(blow: Attack) -> bool:
    return blow.weapon.deals_damage and not blow.weapon.ranged


def _other_foes(scene: Scene, blow: Attack) -> list[Sheet]:
    near = foes_within_reach(scene, scene.sheets[blow.attacker])
    return [each for each in near if each.key != blow.target]


def _inflict(effect: Condition) -> Callable[[Play, Attack], None]:
    """Return a stunt's `apply` function that gives the effect to the blow's target."""
    return lambda play, blow: renew(play, blow.target, effect)


def _new_attack(blow: Attack, target: str) -> Attack:
    """Return an unrolled attack on the target, with the blow's weapon and modifiers."""
    return Attack(blow.attacker, blow.weapon, target, modifier=blow.modifier, asked=blow.asked)


def _strike_again(play: Play, blow: Attack, target: str) -> None:
    run_attack(play, _new_attack(blow, target).with_note(FOLLOWS_A_STUNT, True))


def _pull_the_shield(play: Play, blow: Attack) -> None:
    """Expose the target, and repeat the blow if it missed."""
    if not blow.hit:
        _strike_again(play, blow, blow.target)
    if is_standing(blow.victim(play.scene)):
        renew(play, blow.target, EXPOSED)


def _cleave(play: Play, blow: Attack) -> None:
    others = _other_foes(play.scene, blow)
    if len(others) == 1:
        _strike_again(play, blow, others[0].key)
        return
    answers = [(each.name, {"targets": [each.key]}) for each in others]
    _ask(play, blow, "Who takes the cleave?", cleave_into, answers)


def _ask(
    play: Play, blow: Attack, what: str, answer: Move, answers: Sequence[tuple[str, Choices]] = ()
) -> None:
    who = play.scene.sheets[blow.attacker].character
    # Players can read a prompt, and the whole attack would give away a foe's HP.
    outline = replace(_new_attack(blow, blow.target), hit=blow.hit)
    play.ask(
        f"{who.name} {'hits' if blow.hit else 'misses'}, and pulls off a stunt. {what}",
        answer,
        who,
        to_player=True,
        optional=True,
        carrying={"blow": to_builtins(outline)},
        answers=answers,
    )


def _improvise(play: Play, blow: Attack) -> None:
    _ask(play, blow, "What is it?", describe)


STUNTS = {
    "called-shot": Stunt("Called shot", "calls the shot", _has_landed, _inflict(WINGED)),
    "trip": Stunt("Trip", "sweeps a leg", _has_landed, _inflict(TRIPPED)),
    "cleave": Stunt(
        "Cleave",
        "cleaves",
        lambda scene, blow: blow.hit and _is_melee(blow) and bool(_other_foes(scene, blow)),
        _cleave,
    ),
    "shield": Stunt(
        "Pull its shield away",
        "pulls a shield away",
        lambda scene, blow: _is_melee(blow) and is_standing(blow.victim(scene)),
        _pull_the_shield,
    ),
    "cover": Stunt(
        "Make cover",
        "makes some cover",
        lambda scene, blow: True,
        lambda play, blow: renew(play, blow.attacker, IN_COVER),
    ),
    "other": Stunt("Something else", "has an idea", lambda scene, blow: True, _improvise),
}


def offer(play: Play, blow: Attack) -> None:
    """Ask the fighter which stunt they do, in place of any earlier offer that they ignored."""
    play.withdraw_prompts(play.scene.sheets[blow.attacker].character, *MOVES)
    keys = [key for key, stunt in STUNTS.items() if stunt.is_possible(play.scene, blow)]
    _ask(play, blow, "Which?", announce, [(STUNTS[key].label, {"stunt": key}) for key in keys])


def _stunt_inputs(scene: Scene, character: Character) -> list[Input]:
    """List the stunts that are still possible, since a target may fall while the question waits."""
    asked = (each for each in scene.prompts if each.subject == character.key)
    blows = [load_attack(it.carried["blow"]) for it in asked if it.move == "class-skills.stunt"]
    options = [
        Option(key, stunt.label)
        for key, stunt in STUNTS.items()
        if any(stunt.is_possible(scene, blow) for blow in blows)
    ]
    return [Choice("stunt", "Stunt", options=options, why_not=_no_opening)]


def _no_opening(key: str) -> str | None:
    return f"That blow leaves no opening for “{STUNTS[key].label}”." if key in STUNTS else None


@move(
    "class-skills.stunt",
    "Stunt",
    by=By.ANSWER,
    inputs=_stunt_inputs,
    guards=[why_not_act],
)
def announce(play: Play, character: Character, *, stunt: str, blow: Choices) -> None:
    chosen, attack = STUNTS[stunt], load_attack(blow)
    if not chosen.is_possible(play.scene, attack):
        raise Refusal(f"That blow leaves no opening for “{chosen.label}”.")
    play.title = chosen.title
    chosen.apply(play, attack)


@move(
    "class-skills.cleave",
    "Cleave",
    by=By.ANSWER,
    inputs=lambda scene, who: targets_input(scene, scene.sheet_of(who), "Into", many=False),
    guards=[why_not_act],
    search_label=announce.label,
)
def cleave_into(
    play: Play, character: Character, *, blow: Choices, targets: list[str] | None = None
) -> None:
    attack = load_attack(blow)
    foe = next((it for it in _other_foes(play.scene, attack) if [it.key] == targets), None)
    if not foe:
        raise Refusal("A cleave needs another foe who is still standing.")
    play.title = f"cleaves into {foe.name}"
    _strike_again(play, attack, foe.key)


@move(
    "class-skills.describe",
    "Describe it",
    by=By.ANSWER,
    inputs=[Text("words", "The stunt", longest=200, hint="The GM says what comes of it.")],
    button="Announce it",
    search_label=announce.label,
)
def describe(play: Play, character: Character, *, words: str, blow: Choices) -> None:
    play.title = f"pulls off a stunt with {load_attack(blow).weapon.name}"
    play.say(words)


def on_turn_ended(play: Play, event: TurnEnded) -> None:
    play.withdraw_prompts(event.character, *MOVES)


def on_fight_ending(play: Play, event: FightEnding) -> None:
    for sheet in play.scene.party:
        play.withdraw_prompts(sheet.character, *MOVES)


MOVES = (announce, cleave_into, describe)
