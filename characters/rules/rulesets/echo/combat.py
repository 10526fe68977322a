"""Attacks. A character rolls for each one, whether they make it or face it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from characters.rules.attacks import SOFTENED, Attack, load_attack
from characters.rules.combat.aiming import hindrance
from characters.rules.items import Damage
from characters.rules.modifiers import A_SAVE, About, Modifier, Target, negated
from characters.rules.pauses import check_can_continue, pause, with_its_ticks
from characters.rules.rulesets.echo import hands, moves
from characters.rules.rulesets.echo.hands import build_hand
from characters.rules.rulesets.echo.numbers import CLOSE_COMBAT, MISSILES, PRESSURE, Situation
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Input
from sessions.engine.moves import By, move
from sessions.engine.panels import Offer

_TYPICAL_DAMAGE = 4  # No damage is rolled, so the modifiers to damage are asked about this much.


def attack_form(scene: Scene, sheet: Sheet, asked: Sequence[Input]) -> list[Input]:
    if sheet.is_foe:
        return [hands.OWN_DANGER, *asked]
    danger = hands.danger_inputs(MISSILES, "Danger, if shot or thrown")
    return [*danger, *hands.extra_inputs(sheet), *asked]


def _situation(attack: Attack) -> Situation:
    return MISSILES if attack.weapon.ranged else CLOSE_COMBAT


def attacks_with(scene: Scene, attack: Attack) -> About:
    return _situation(attack).about


def to_hit(play: Play, attack: Attack) -> Attack | None:
    attacker, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    # This game throws no damage dice, whatever the weapon has.
    attack = replace(attack, weapon=replace(attack.weapon, dice=""), is_rolled=True)
    if not attacker.is_foe:
        if play.scene.open_prompts(moves.assign, attacker.character):
            question = f"Next: {_goal(play.scene, attack)}."
            pause(play, attack, question, roll_attack, attacker, otherwise={})
        else:
            _throw(play, attack, attacker)
    elif victim and not (victim.is_foe or hindrance(play.scene, victim)):
        question = f"{attacker.name} comes at {victim.name}."
        pause(play, attack, question, roll_attack, victim, otherwise={})
    else:
        play.say(f"{victim.name} cannot stop it" if victim else "Nobody is in its way")
        return replace(attack, hit=bool(victim), backstab=False).with_note(moves.NOTE, {})
    return None


@move(
    "echo.meet",
    "Roll for it",
    by=By.ANSWER,
    inputs=lambda scene, character: hands.extra_inputs(scene.sheet_of(character)),
    guards=[moves.must_have_no_open_roll],
    button="Roll",
)
def roll_attack(
    play: Play, character: Character, *, attack: Mapping[str, Any], **asked: Any
) -> None:
    blow = load_attack(attack)
    play.title = PRESSURE.title if blow.target == character.key else "presses the attack"
    if check_can_continue(play, blow):
        blow = replace(blow, asked=hands.merge_answers(blow.asked, asked))
        with with_its_ticks(play, blow):
            _throw(play, blow, play.scene.sheet_of(character))


def _throw(play: Play, attack: Attack, roller: Sheet) -> None:
    """Throw the dice for an attack that the roller makes or faces, and ask where they go."""
    is_defending = roller.key == attack.target
    saving = hands.bonuses_to(play.scene, roller, A_SAVE) if is_defending else []
    modifiers = [*_modifiers(play.scene, attack), *negated(saving)]
    bonuses, penalties = hands.edges_and_dangers(modifiers)
    if is_defending:
        goal = f"Get out of {play.scene.sheets[attack.attacker].name}'s way"
        hand = build_hand(roller, PRESSURE, [goal], attack.asked, edges=penalties, risks=bonuses)
    else:
        helps = {
            attack.weapon.name: attack.weapon.damage is Damage.DANGEROUS,
            "backstab": attack.backstab,
            "a bonus": attack.modifier > 0,
        }
        edges = [name for name, does_help in helps.items() if does_help] + bonuses
        situation, goal = _situation(attack), _goal(play.scene, attack)
        hand = build_hand(roller, situation, [goal], attack.asked, edges=edges, risks=penalties)
    moves.throw_and_ask(play, roller, hand, replace(attack, backstab=False))


def _modifiers(scene: Scene, attack: Attack) -> list[Modifier]:
    """Collect the modifiers to hit and to damage, as seen from the attacker's side."""
    blow, victim = replace(attack, damage=_TYPICAL_DAMAGE), attack.victim(scene)
    return [
        *attack.bonuses(scene),
        *attack.edges(scene),
        *negated(attack.against(scene, Target.DEFENCE)),
        *scene.modifiers(scene.sheets[attack.attacker], Target.DAMAGE, blow),
        *scene.edges(scene.sheets[attack.attacker], Target.DAMAGE, blow),
        *(scene.modifiers(victim, Target.DAMAGE_TAKEN, blow) if victim else ()),
    ]


def _goal(scene: Scene, attack: Attack) -> str:
    name = victim.name if (victim := attack.victim(scene)) else "a foe"
    return f"Stop {name} short" if attack.weapon.ranged else f"Cut down {name}"


def as_a_hit(play: Play, attack: Attack) -> Attack:
    """Make a plain hit of a power's damage, in a campaign that shows no HP to take it from."""
    is_a_hit = moves.NOTE in attack.notes or (attack.role and attack.damage)
    if is_a_hit and not play.scene.rules.shows_hp:
        return replace(attack, damage=0, notes={moves.NOTE: {}} | attack.notes)
    return attack


def apply_hit(play: Play, attack: Attack) -> Attack:
    """Put a foe down, or have a character suffer harm. An add-on's power deals its own dice."""
    if moves.NOTE not in attack.notes or not (victim := attack.victim(play.scene)):
        return attack
    if not victim.is_foe:
        moves.offer_suffering(play, victim.character, attack.notes.get(SOFTENED, ()))
    elif not is_down(victim):
        hands.incapacitate(play, victim.character)
    return attack


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    offered = [hands.recover, hands.incapacitate_by_hand] if sheet.is_foe else [hands.recover]
    return [Offer(each, sheet.character) for each in offered]
