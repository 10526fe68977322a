"""Rolling in a situation, and then assigning the dice."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from characters.rules.attacks import FISTS, SOFTENED, Attack, Weapon, load_attack
from characters.rules.combat.aiming import (
    attack_each,
    foes_within_reach,
    why_not_act,
    why_not_melee,
)
from characters.rules.events import RollDecided, emit
from characters.rules.items import Damage, Item
from characters.rules.modifiers import Target
from characters.rules.pauses import pause, resume
from characters.rules.rulesets.echo import hands, numbers
from characters.rules.rulesets.echo.numbers import MISSILES, SUFFERING, Grade, Situation
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Choices, Input, Option
from sessions.engine.moves import By, Move, move
from sessions.engine.refusals import Refusal
from sessions.engine.text import same_name

_IMPROVISED = Weapon("Whatever is to hand", Damage.AWKWARD, ranged=True)

NOTE = "echo"  # An attack keeps its hand in its notes, under this key.


def foes_to_attack(scene: Scene, sheet: Sheet, situation: Situation) -> list[Sheet]:
    """Return the foes in reach, if the situation is one whose first goal is an attack."""
    return foes_within_reach(scene, sheet) if situation in (numbers.CLOSE_COMBAT, MISSILES) else []


def _foe_inputs(scene: Scene, sheet: Sheet, situation: Situation) -> list[Input]:
    options = [Option(each.key, each.name) for each in foes_to_attack(scene, sheet, situation)]
    label, first = f"{situation.goals[0]}: which?", [each.value for each in options[:1]]
    asked = Choice("targets", label, options=options, most=1, initial=first, required=False)
    return [asked] if options else []


def best_weapon(sheet: Sheet, situation: Situation) -> Item | None:
    is_ranged = situation is MISSILES
    items = [it for it in sheet.all(Item) if it.deals and it.quantity and it.ranged == is_ranged]
    return max(items, key=lambda item: item.damage is Damage.DANGEROUS, default=None)


def must_have_no_open_roll(scene: Scene, character: Character) -> str | None:
    is_busy = scene.open_prompts(assign, character)
    return f"{character.name} has dice to assign first." if is_busy else None


def _situation_move(situation: Situation) -> Move:
    def inputs(scene: Scene, character: Character) -> list[Input]:
        options = [Option(each, each) for each in situation.goals]
        first = [options[0].value]
        most = numbers.MOST_GOALS - 1  # This leaves room for a goal of the player's own.
        goals = Choice("goals", "Goals", options=options, most=most, initial=first, required=False)
        sheet = scene.sheet_of(character)
        foe, extras = _foe_inputs(scene, sheet, situation), hands.extra_inputs(sheet, situation)
        return [goals, *foe, *hands.danger_inputs(situation), *extras]

    @move(
        f"echo.{situation.id}",
        situation.name,
        inputs=inputs,
        guards=[
            must_have_no_open_roll,
            *([] if situation is SUFFERING else [why_not_act]),
            *([why_not_melee] if situation is numbers.CLOSE_COMBAT else []),
        ],
        sight=None,
        button="Roll",
    )
    def roll(play: Play, character: Character, *, is_answer: bool = False, **asked: Any) -> None:
        play.title = situation.title
        # A roll from the sheet also answers one waiting question that asks for this roll.
        for owed in [] if is_answer else play.scene.open_prompts(roll, character)[:1]:
            play.close(owed)
        _roll_situation(play, play.scene.sheet_of(character), situation, **asked)

    return roll


def _roll_situation(
    play: Play, sheet: Sheet, situation: Situation, *, goals: Sequence[str], **asked: Any
) -> None:
    if situation.goals[0] in goals and foes_to_attack(play.scene, sheet, situation):
        if not asked["targets"]:
            raise Refusal("Say which foe.", field="targets")
        item = best_weapon(sheet, situation)
        weapon = Weapon.of(item) if item else _IMPROVISED if situation is MISSILES else FISTS
        others = [goal for goal in goals if goal != situation.goals[0]]
        attack_each(play, sheet.key, weapon, goals=others, **asked)
        return
    armour = play.scene.modifiers(sheet, Target.ARMOUR) if situation is SUFFERING else []
    bonuses = [*armour, *hands.bonuses_to(play.scene, sheet, situation.about)]
    edges, risks = hands.edges_and_dangers(bonuses)
    edges += asked.get(SOFTENED, ())
    hand = hands.build_hand(sheet, situation, goals, asked, edges, risks)
    if not hand.goals:
        raise Refusal("Pick a goal, or write your own.", field="goals")
    throw_and_ask(play, sheet, hand)


ROLLS = {situation: _situation_move(situation) for situation in numbers.SITUATIONS.values()}


def throw_and_ask(play: Play, sheet: Sheet, hand: hands.Hand, attack: Attack | None = None) -> None:
    hand = hands.throw_hand(play, hand)
    question = f"{sheet.name} threw {', '.join(map(str, hand.faces))}. What goes where?"
    if attack:
        in_order = hand.deal.choices(range(len(hand.faces)))
        noted = attack.with_note(NOTE, to_builtins(hand))
        pause(play, noted, question, assign, sheet, otherwise=in_order)
    else:
        carried = {"hand": to_builtins(hand)}
        play.ask(question, assign, sheet.character, to_player=True, carrying=carried)


def _carried_hand(carried: Mapping[str, Any]) -> hands.Hand:
    return convert(carried.get("hand") or load_attack(carried["attack"]).notes[NOTE], hands.Hand)


def _assign_inputs(scene: Scene, character: Character) -> list[Input]:
    return [*_carried_hand(scene.open_prompts(assign, character)[0].carried).deal.inputs]


def _preview(scene: Scene, character: Character, choices: Choices) -> str:
    return " ".join(f"{result}." for result in _carried_hand(choices).dealt(choices))


def _has_one_open_roll(scene: Scene, character: Character) -> str | None:
    """Refuse while two rolls are open, as an undo can cause, because a form shows only one."""
    hands_held = len(scene.open_prompts(assign, character))
    return "Two throws are open. Undo or decline one." if hands_held > 1 else None


@move(
    "echo.assign",
    "Assign the dice",
    by=By.ANSWER,
    inputs=_assign_inputs,
    guards=[_has_one_open_roll],
    tally=_preview,
    button="Assign",
)
def assign(play: Play, character: Character, **choices: Any) -> None:
    play.title = "assigns the dice"
    results = _carried_hand(choices).dealt(choices)
    for result in results:
        working = f"gave a {result.face} to “{result.name}”"
        play.say_result(result.meaning.capitalize(), working, result.grade.tone)
        if not result.is_goal:
            settle = hands.keep_danger if result.grade is Grade.MIXED else hands.end_danger
            settle(play, character.key, result.name)
    emit(play, RollDecided(character, results[0].grade.tone))
    is_harmed = _comes_true(numbers.HARM, results)
    if "attack" in choices:
        attack = load_attack(choices["attack"])
        is_defending = attack.target == character.key
        hit = is_harmed if is_defending else results[0].grade is Grade.HIGH
        resume(play, replace(attack, hit=hit))
        is_harmed = is_harmed and not is_defending
    if _comes_true(numbers.INCAPACITATED, results):
        hands.incapacitate(play, character)
    elif is_harmed:
        offer_suffering(play, character)


def _comes_true(danger: str, results: Sequence[hands.Assignment]) -> bool:
    low = (each for each in results if not each.is_goal and each.grade is Grade.LOW)
    return any(same_name(each.name, danger) for each in low)


def offer_suffering(play: Play, character: Character, softened_by: Sequence[str] = ()) -> None:
    """Ask a hurt character's player to roll Suffer harm."""
    question = f"{character.name} is hurt. How badly?"
    carried = {"is_answer": True} | ({SOFTENED: softened_by} if softened_by else {})
    play.ask(question, ROLLS[SUFFERING], character, to_player=True, optional=True, carrying=carried)
