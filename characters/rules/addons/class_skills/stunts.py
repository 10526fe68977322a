"""A fighter's stunt, which is announced once the die has allowed it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import convert, to_builtins
from msgspec.structs import replace

from characters.rules.addons.class_skills import effects
from characters.rules.attacks import Attack
from characters.rules.combat.aiming import can_act, foes_within_reach, targets_input
from characters.rules.combat.stages import strike
from characters.rules.events import FightEnding, TurnEnded
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Choice, Choices, Option, Text
from sessions.engine.moves import By, Move, move
from sessions.engine.refusals import Refusal

# The note on an attack that a stunt has made, which earns no stunt of its own.
FOLLOWS_A_STUNT = "class-skills.follows"


class Stunt(NamedTuple):
    label: str
    told: str
    is_open: Callable[[Scene, Attack], bool]
    apply: Callable[[Play, Attack], None]


def _has_a_target(scene: Scene, blow: Attack) -> bool:
    victim = blow.victim(scene)
    return bool(victim and not (is_down(victim) or victim.character.retired))


def _has_landed(scene: Scene, blow: Attack) -> bool:
    return blow.hit and _has_a_target(scene, blow)


def _is_close(blow: Attack) -> bool:
    return blow.weapon.deals_damage and not blow.weapon.ranged


def _other_foes(scene: Scene, blow: Attack) -> list[Sheet]:
    near = foes_within_reach(scene, scene.sheets[blow.attacker])
    return [each for each in near if each.key != blow.target]


def _leaving(effect: Condition) -> Callable[[Play, Attack], None]:
    return lambda play, blow: effects.leave(play, blow.target, effect)


def _afresh(blow: Attack, target: str) -> Attack:
    return Attack(blow.attacker, blow.weapon, target, modifier=blow.modifier, asked=blow.asked)


def _strike_again(play: Play, blow: Attack, target: str) -> None:
    strike(play, _afresh(blow, target).noting(FOLLOWS_A_STUNT, True))


def _pull_the_shield(play: Play, blow: Attack) -> None:
    """It tells on the blow that has just missed, too."""
    if not blow.hit:
        _strike_again(play, blow, blow.target)
    if _has_a_target(play.scene, blow):
        effects.leave(play, blow.target, effects.EXPOSED)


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
    play.ask(
        f"{who.name} {'hits' if blow.hit else 'misses'}, and pulls off a stunt. {what}",
        answer,
        who,
        seats=play.scene.seats_of(who),
        optional=True,
        carrying={"blow": to_builtins(_in_outline(blow))},
        answers=answers,
    )


def _in_outline(blow: Attack) -> Attack:
    """All that a stunt needs. The player can read a prompt, and the rest tells of a foe's HP."""
    return replace(_afresh(blow, blow.target), hit=blow.hit)


def _improvise(play: Play, blow: Attack) -> None:
    _ask(play, blow, "What is it?", describe)


STUNTS = {
    "called-shot": Stunt("Called shot", "calls the shot", _has_landed, _leaving(effects.WINGED)),
    "trip": Stunt("Trip", "sweeps a leg", _has_landed, _leaving(effects.TRIPPED)),
    "cleave": Stunt(
        "Cleave",
        "cleaves",
        lambda scene, blow: blow.hit and _is_close(blow) and bool(_other_foes(scene, blow)),
        _cleave,
    ),
    "shield": Stunt(
        "Pull its shield away",
        "pulls a shield away",
        lambda scene, blow: _is_close(blow) and _has_a_target(scene, blow),
        _pull_the_shield,
    ),
    "cover": Stunt(
        "Make cover",
        "makes some cover",
        lambda scene, blow: True,
        lambda play, blow: effects.leave(play, blow.attacker, effects.IN_COVER),
    ),
    "other": Stunt(
        "Something else",
        "has an idea",
        lambda scene, blow: True,
        _improvise,
    ),
}


def offer(play: Play, blow: Attack) -> None:
    """It takes the place of any stunt that was never announced."""
    play.withdraw_prompts(play.scene.sheets[blow.attacker].character, *MOVES)
    answers = [(it.label, {"stunt": k}) for k, it in STUNTS.items() if it.is_open(play.scene, blow)]
    _ask(play, blow, "Which?", announce, answers)


@move(
    "class-skills.stunt",
    "Stunt",
    on=Character,
    by=By.ANSWER,
    inputs=[Choice("stunt", "Stunt", options=[Option(k, it.label) for k, it in STUNTS.items()])],
    guards=[can_act],
)
def announce(play: Play, character: Character, *, stunt: str, blow: Choices) -> None:
    chosen, attack = STUNTS[stunt], convert(blow, Attack)
    if not chosen.is_open(play.scene, attack):
        raise Refusal(f"That blow leaves no opening for “{chosen.label}”.")
    play.title = chosen.told
    chosen.apply(play, attack)


@move(
    "class-skills.cleave",
    "Cleave",
    on=Character,
    by=By.ANSWER,
    inputs=lambda scene, who: targets_input(scene, scene.sheet_of(who), "Into", many=False),
    guards=[can_act],
    search_label=announce.label,
)
def cleave_into(
    play: Play, character: Character, *, blow: Choices, targets: list[str] | None = None
) -> None:
    attack = convert(blow, Attack)
    foe = next((it for it in _other_foes(play.scene, attack) if [it.key] == targets), None)
    if not foe:
        raise Refusal("A cleave needs another foe who is still standing.")
    play.title = f"cleaves into {foe.name}"
    _strike_again(play, attack, foe.key)


@move(
    "class-skills.describe",
    "Describe it",
    on=Character,
    by=By.ANSWER,
    inputs=[Text("words", "The stunt", longest=200, hint="The GM says what comes of it.")],
    button="Announce it",
    search_label=announce.label,
)
def describe(play: Play, character: Character, *, words: str, blow: Choices) -> None:
    play.title = f"pulls off a stunt with {convert(blow, Attack).weapon.name}"
    play.say(words)


def on_turn_ending(play: Play, event: TurnEnded) -> None:
    play.withdraw_prompts(event.character, *MOVES)


def on_fight_ending(play: Play, event: FightEnding) -> None:
    for sheet in play.scene.party:
        play.withdraw_prompts(sheet.character, *MOVES)


MOVES = (announce, cleave_into, describe)
