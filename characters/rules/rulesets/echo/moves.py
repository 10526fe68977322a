"""Rolling in a situation, and then assigning the dice."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from characters.rules.attacks import Attack
from characters.rules.combat.aiming import can_act
from characters.rules.combat.waiting import paused
from characters.rules.modifiers import Target
from characters.rules.pauses import pause, resume
from characters.rules.rulesets.echo import dangers, felling, hands
from characters.rules.rulesets.echo.hands import Hand, Result
from characters.rules.rulesets.echo.rolls import MOST_GOALS, Band
from characters.rules.rulesets.echo.situations import (
    HARM,
    INCAPACITATED,
    SITUATIONS,
    SUFFERING,
    Situation,
)
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Choices, Input, Option
from sessions.engine.moves import By, Move, move
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import same_name

NOTE = "echo"


def has_a_free_hand(scene: Scene, character: Character) -> str | None:
    is_busy = scene.open_prompts(assign, character)
    return f"{character.name} has dice to assign first." if is_busy else None


def _rolling(situation: Situation) -> Move:
    def inputs(scene: Scene, character: Character) -> Sequence[Input]:
        options = [Option(each, each) for each in situation.goals]
        first = [options[0].value]
        goals = Choice(
            "goals", "Goals", options=options, most=MOST_GOALS - 1, initial=first, required=False
        )
        sheet = scene.sheet_of(character)
        foe, extras = felling.which_foe(scene, sheet, situation), hands.extras(sheet, situation)
        return [goals, *foe, *hands.which_danger(situation), *extras]

    @move(
        f"echo.{situation.id}",
        situation.name,
        on=Character,
        inputs=inputs,
        guards=[has_a_free_hand, *([] if situation is SUFFERING else [can_act])],
        sight=None,
        button="Roll",
    )
    def roll(play: Play, character: Character, *, is_answer: bool = False, **asked: Any) -> None:
        play.title = situation.title
        # A roll from the sheet stands for one of those that are owed, as an answer does.
        for owed in [] if is_answer else play.scene.open_prompts(roll, character)[:1]:
            play.close(owed)
        _roll_in(play, play.scene.sheet_of(character), situation, **asked)

    return roll


def _roll_in(
    play: Play, sheet: Sheet, situation: Situation, *, goals: Sequence[str], **asked: Any
) -> None:
    if situation.goals[0] in goals and felling.foes_for(play.scene, sheet, situation):
        others = [goal for goal in goals if goal != situation.goals[0]]
        felling.attack(play, sheet, situation, goals=others, **asked)
        return
    armour = play.scene.modifiers(sheet, Target.ARMOUR) if situation is SUFFERING else []
    hand = hands.gather(sheet, situation, goals, asked, *hands.edges_and_dangers(armour))
    if not hand.goals:
        raise Refusal("Pick a goal, or write your own.", field="goals")
    throw_and_ask(play, sheet, hand)


ROLLS = {situation: _rolling(situation) for situation in SITUATIONS.values()}


def throw_and_ask(play: Play, sheet: Sheet, hand: Hand, attack: Attack | None = None) -> None:
    hand = hands.throw(play, hand)
    question = f"{sheet.name} threw {', '.join(map(str, hand.faces))}. What goes where?"
    if attack:
        in_order = hand.deal.choices(range(len(hand.faces)))
        noted = attack.noting(NOTE, to_builtins(hand))
        pause(play, noted, question, assign, sheet, otherwise=in_order)
    else:
        seats, carried = play.scene.seats_of(sheet.character), {"hand": to_builtins(hand)}
        play.ask(question, assign, sheet.character, seats=seats, carrying=carried)


def _hand_in(carried: Mapping[str, Any]) -> Hand:
    return convert(carried.get("hand") or paused(carried["attack"]).notes[NOTE], Hand)


def _slots(scene: Scene, character: Character) -> Sequence[Input]:
    return _hand_in(scene.open_prompts(assign, character)[0].carried).deal.inputs


def _preview(scene: Scene, character: Character, choices: Choices) -> str:
    return " ".join(f"{result}." for result in _hand_in(choices).dealt(choices))


def _holds_one_hand(scene: Scene, character: Character) -> str | None:
    """An undo can bring back an old hand beside a new one, and a form can show only one."""
    hands_held = len(scene.open_prompts(assign, character))
    return "Two throws are open. Undo or decline one." if hands_held > 1 else None


@move(
    "echo.assign",
    "Assign the dice",
    on=Character,
    by=By.ANSWER,
    inputs=_slots,
    guards=[_holds_one_hand],
    tally=_preview,
    button="Assign",
)
def assign(play: Play, character: Character, **choices: Any) -> None:
    play.title = "assigns the dice"
    results = _hand_in(choices).dealt(choices)
    for result in results:
        play.say(str(result), result.band.tone)
        if not result.is_goal:
            settle = dangers.linger if result.band is Band.MIXED else dangers.resolve
            settle(play, character.key, result.name)
    is_harmed = _comes_true(HARM, results)
    if "attack" in choices:
        attack = paused(choices["attack"])
        is_defending = attack.target == character.key
        hit = is_harmed if is_defending else results[0].band is Band.HIGH
        resume(play, replace(attack, hit=hit))
        is_harmed = is_harmed and not is_defending
    if _comes_true(INCAPACITATED, results):
        dangers.incapacitate(play, character)
    elif is_harmed:
        offer_suffering(play, character)


def _comes_true(danger: str, results: Sequence[Result]) -> bool:
    low = (each for each in results if not each.is_goal and each.band is Band.LOW)
    return any(same_name(each.name, danger) for each in low)


def offer_suffering(play: Play, character: Character) -> None:
    question, seats = f"{character.name} is hurt. How badly?", play.scene.seats_of(character)
    carried = {"is_answer": True}
    play.ask(question, ROLLS[SUFFERING], character, seats=seats, optional=True, carrying=carried)


MOVES = (*ROLLS.values(), assign)
