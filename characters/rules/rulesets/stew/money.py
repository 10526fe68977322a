"""Zorkmids, and spending them."""

from msgspec.structs import replace

from characters.rules.basics.roster import is_a_person
from characters.rules.catalogue import give, need_room
from characters.rules.items import Bulk
from characters.rules.rows import NONE
from characters.rules.rulesets.stew import numbers
from characters.rules.rulesets.stew.content import WARES, Ware
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.inputs import Choice, Number, Option
from sessions.engine.moves import move
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import budgeted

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


def _is_stocked(scene: Scene, character: Character) -> str | None:
    return None if WARES.rows_in(scene) else "The shop has nothing to sell."


@move(
    "stew.buy",
    "Go shopping",
    on=Character,
    inputs=lambda scene, character: [
        Choice("ware", "What", options=[priced(ware) for ware in WARES.rows_in(scene)]),
        Number("quantity", "How many", least=1, most=99, initial=1),
    ],
    guards=[is_a_person, _is_stocked],
    button="Buy",
    tally=lambda scene, character, chosen: budgeted(
        WARES.by_name(scene)[chosen["ware"]].price * chosen["quantity"], character.money, "zorkmids"
    ),
)
def buy(play: Play, character: Character, *, ware: str, quantity: int) -> None:
    bought = WARES.by_name(play.scene)[ware]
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


MOVES = (buy,)
