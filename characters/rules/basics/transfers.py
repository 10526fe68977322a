"""Moving things, parts of stacks and money from one holder to another."""

from msgspec.structs import replace

from characters.rules.catalogue import need_room
from characters.rules.events import discard, pass_on
from characters.rules.items import Item
from characters.rules.scene import Play
from characters.rules.sheet import MONEY, Character, Sheet, Thing
from sessions.engine.inputs import Number
from sessions.engine.refusals import Refusal

HOW_MANY = Number(
    "count", "How many", least=1, most=9999, required=False, hint="Left empty, it is all of them."
)


def quantity(thing: Thing) -> int:
    return thing.quantity if isinstance(thing, Item) else 1


def is_a_stack(thing: Thing) -> bool:
    return quantity(thing) > 1


def called(thing: Thing, count: int | None = None) -> str:
    """Return the thing's name, with its quantity if it is a stack."""
    return f"{thing.name} × {count or quantity(thing)}" if is_a_stack(thing) else thing.name


def transfer(play: Play, thing: Thing, taker: str, count: int | None = None) -> str:
    """Move a thing, or `count` of a stack, to `taker`, and return the name of what moved.

    A whole thing keeps its key, and so its history, unless it joins a stack.
    """
    held, moved = quantity(thing), called(thing, count)
    if count and count > held:
        raise Refusal(f"That is more {thing.name} than the {held} to hand.", field="count")
    count = count or held
    if stack := _stack_for(play.scene.sheets[taker], thing, count):
        play.add(stack, "quantity", count, label=stack.name)
    else:
        need_room(play.scene, taker)
        if count == held:
            pass_on(play, thing, taker, f"{play.scene.sheets[taker].name} now has {moved}")
            return moved
        play.create(replace(thing, owner=taker, quantity=count), f"Gains {moved}")
    if count == held:
        discard(play, thing, "")
    else:
        play.add(thing, "quantity", -count, label=thing.name)
    return moved


def _stack_for(taker: Sheet, thing: Thing, count: int) -> Item | None:
    """Return the taker's stack that the thing would join. Two single things stay apart."""
    for item in taker.all(Item):
        as_given = replace(item, key=thing.key, owner=thing.owner, quantity=quantity(thing))
        has_room = item.quantity + count <= HOW_MANY.most
        if as_given == thing and has_room and (is_a_stack(item) or is_a_stack(thing)):
            return item
    return None


def pay(play: Play, giver: Character, taker: Character, amount: int) -> None:
    if amount > (held := play.current(giver).money):
        raise Refusal(f"{giver.name} has only {held:,}.", field="amount")
    play.add(giver, "money", -amount, label=MONEY.label)
    enrich(play, taker, amount)


def enrich(play: Play, taker: Character, amount: int, *, field: str | None = "amount") -> None:
    if play.current(taker).money + amount > MONEY.most:
        raise Refusal(f"{taker.name} can hold no more than {MONEY.most:,}.", field=field)
    play.add(taker, "money", amount, label=MONEY.label)
