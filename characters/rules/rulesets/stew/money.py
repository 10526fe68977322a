"""Zorkmids: spending them, and winning them."""

from msgspec.structs import replace

from characters.rules.catalogue import give, need_room
from characters.rules.rows import NONE, Bulk
from characters.rules.rulesets.stew import numbers
from characters.rules.rulesets.stew.bodies import is_a_person
from characters.rules.rulesets.stew.content import WARES, Ware
from characters.rules.scene import Play
from characters.rules.sheet import MONEY, Character
from sessions.engine.inputs import Choice, Flag, Number, Option
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal

PRIZES_STACK = Flag("stew-prizes-stack", "A tournament's finalists also get the three-win prize")
PRIZES = {"first": 7_500_000, "second": 2_500_000, "three-wins": 1_000_000}
BY_NAME = {ware.name: ware for ware in WARES.rows}

_EFFECTS = {numbers.HELMET: "A helmet", numbers.ARMOR: "Body armor", numbers.GUN: "A gun"}
ITEM_INPUTS = [
    Choice("bulk", "Load", options=[Option(bulk, bulk.label) for bulk in Bulk]),
    Choice(
        "effect",
        "Counts as",
        options=[NONE, *(Option(*each) for each in _EFFECTS.items())],
        required=False,
    ),
]


def zorkmids(amount: int) -> str:
    return f"{amount:,} zm"


def priced(ware: Ware) -> Option:
    return Option(ware.name, f"{ware.name}, {zorkmids(ware.price)}", ware.text)


@move(
    "stew.buy",
    "Go shopping",
    on=Character,
    inputs=[
        Choice("ware", "What", options=[priced(ware) for ware in WARES.rows]),
        Number("quantity", "How many", least=1, most=99, initial=1),
    ],
    guards=[is_a_person],
    button="Buy",
)
def buy(play: Play, character: Character, *, ware: str, quantity: int) -> None:
    bought = BY_NAME[ware]
    if (cost := bought.price * quantity) > character.money:
        short = (
            f"That costs {zorkmids(cost)}, and {character.name} has {zorkmids(character.money)}."
        )
        raise Refusal(short, field="ware")
    play.title = f"pays for {bought.name}" + (f" × {quantity}" if quantity > 1 else "")
    play.add(character, "money", -cost, label="Money")
    if not bought.is_service:
        need_room(play.scene, character.key)
        give(play, replace(bought.item, quantity=quantity), to=character.key)


_PLACES = [
    Option("first", "First place"),
    Option("second", "Second place"),
    Option("three-wins", "Three matches won"),
]


@move(
    "stew.prize",
    "Award a tournament prize",
    on=Character,
    by=By.GM,
    inputs=[Choice("place", "For", options=_PLACES)],
    guards=[is_a_person],
)
def award_prize(play: Play, character: Character, *, place: str) -> None:
    earned = {place, "three-wins"} if play.scene.option(PRIZES_STACK) else {place}
    prize = sum(PRIZES[each] for each in earned)
    play.title = f"wins {zorkmids(prize)} at the tournament"
    play.add(character, "money", prize, label="Money", most=MONEY.most)


MOVES = (buy, award_prize)
