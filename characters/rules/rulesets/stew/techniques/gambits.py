"""Techniques that attack, but whose qi dice must be chosen before anything is rolled."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

from characters.rules.attacks import MODIFIER, Attack, Weapon
from characters.rules.combat.aiming import attacks_at, targets_input
from characters.rules.combat.stages import PAST_THE_ROLL, strike
from characters.rules.items import Damage
from characters.rules.modifiers import Modifier
from characters.rules.rows import Ability
from characters.rules.rulesets.stew.approach import Approach, approach_inputs, skill_input
from characters.rules.rulesets.stew.blows import DEFENSE, Blow, dealing
from characters.rules.rulesets.stew.checks import THEIR_TOTAL, contend
from characters.rules.rulesets.stew.golden_core import dice_input, throw_qi
from characters.rules.rulesets.stew.techniques.using import technique
from characters.rules.scene import Play, Scene
from characters.rules.shared.contests import DEADLOCK, FIRST
from characters.rules.sheet import Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Input
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import counted


def _reaching(scene: Scene, ability: Ability) -> Sequence[Input]:
    sheet = scene.sheet_of(ability)
    aim = targets_input(scene, sheet) or [DEFENSE]
    return [*aim, dice_input(scene, ability), skill_input(sheet, "striking"), MODIFIER]


@technique("monkey-arms", inputs=_reaching, sight=None)
def monkey_arms(play: Play, sheet: Sheet, *, dice: int, skill: str, **aim: Any) -> None:
    """The attacks go round the targets in turn, and spare one who has fallen."""
    attacks = attacks_at(sheet.key, Weapon("Monkey Arms", Damage.AWKWARD), **aim)
    if len(attacks) > dice:
        raise Refusal(f"{len(attacks)} targets take {len(attacks)} qi dice.", field="targets")
    play.say(f"The arms reach {counted(throw_qi(play, sheet, dice).throw, 'pace')}")
    blow = Blow.by(Approach.chosen("dexterity", skill))
    for number, attack in enumerate(islice(cycle(attacks), dice)):
        victim = attack.victim(play.scene)
        if number < len(attacks) or not (victim and is_down(victim)):
            strike(play, blow.noted_on(attack))


def _duelling(scene: Scene, ability: Ability) -> Sequence[Input]:
    sheet = scene.sheet_of(ability)
    aim = targets_input(scene, sheet, "Target", many=False) or [THEIR_TOTAL]
    return [*aim, dice_input(scene, ability), *approach_inputs(sheet, "wits", "striking")]


@technique("devil-feint", inputs=_duelling, sight=None)
def devil_feint(
    play: Play, sheet: Sheet, *, dice: int, targets: Sequence[str] = (), theirs: int = 0, **how: Any
) -> None:
    approach, rival = Approach.chosen(**how), play.scene.sheets[targets[0]] if targets else None
    outcome = contend(play, sheet, rival or theirs, approach, Modifier("qi", dice)).outcome
    if outcome == DEADLOCK:
        return
    damage, loser = throw_qi(play, sheet, dice).throw, rival if outcome == FIRST else sheet
    play.say(f"{loser.name if loser else 'The other side'} takes {damage} damage")
    if loser:
        winner = rival if rival and loser is sheet else sheet
        # The opposed roll has stood in for the first step, which is the roll to hit.
        won = Attack(winner.key, Weapon("Devil Feint"), loser.key, hit=True, reached=PAST_THE_ROLL)
        strike(play, Blow.by(approach).noted_on(dealing(won, damage)))


MOVES = (monkey_arms, devil_feint)
