"""Money: into the stash and out of it, as a gift, and split evenly."""

from collections.abc import Sequence
from dataclasses import replace

from characters.rules.basics.roster import is_a_person
from characters.rules.basics.transfers import enrich, pay
from characters.rules.scene import Play, Scene
from characters.rules.sheet import MONEY, Character
from gmtools.rules.loot.stash import has_people, opened, partners, stash_of
from gmtools.rules.people import people, person_choice
from sessions.engine.inputs import Choices, Input, Number, Option
from sessions.engine.moves import By, move
from sessions.engine.records import Record, Table
from sessions.engine.refusals import Refusal

_STASH = "stash"
_AMOUNT = Number("amount", "How much", least=1, most=MONEY.most)


def kitty(scene: Scene) -> int:
    return stash.character.money if (stash := stash_of(scene)) else 0


def _has_money(scene: Scene, character: Character) -> str | None:
    return None if character.money else f"{character.name} has no money."


def _has_a_kitty(scene: Scene, subject: Record) -> str | None:
    return None if kitty(scene) else "There is no money left in the stash."


def _giving(scene: Scene, giver: Character) -> Sequence[Input]:
    others = (sheet for sheet in people(scene) if sheet.key != giver.key)
    return [
        replace(_AMOUNT, hint=f"{giver.name} has {giver.money:,}."),
        person_choice(scene, "taker", "To", others, also=[Option(_STASH, "The stash")]),
    ]


@move("money.give", "Give money", on=Character, inputs=_giving, guards=[is_a_person, _has_money])
def give(play: Play, giver: Character, *, amount: int, taker: str) -> None:
    to = opened(play) if taker == _STASH else play.scene.sheets[taker].character
    play.title = f"gives {amount:,} to {'the stash' if taker == _STASH else to.name}"
    pay(play, giver, to, amount)


def _from_the_kitty(scene: Scene) -> Number:
    return replace(_AMOUNT, hint=f"The stash has {kitty(scene):,}.")


@move(
    "stash.withdraw",
    "Take money",
    on=Character,
    inputs=lambda scene, character: [_from_the_kitty(scene)],
    guards=[is_a_person, _has_a_kitty],
)
def withdraw(play: Play, character: Character, *, amount: int) -> None:
    play.title = f"takes {amount:,} from the stash"
    pay(play, opened(play), character, amount)


@move(
    "stash.fund",
    "Add money",
    by=By.GM,
    inputs=[replace(_AMOUNT, least=-MONEY.most, initial=100, hint="Below 0, it is taken away.")],
    search_label="Fill the stash",
)
def fund(play: Play, table: Table, *, amount: int) -> None:
    if not amount:
        raise Refusal("Give an amount other than 0.", field="amount")
    if -amount > kitty(play.scene):
        raise Refusal(f"The stash has only {kitty(play.scene):,}.", field="amount")
    play.title = (
        f"adds {amount:,} to the stash" if amount > 0 else f"takes {-amount:,} from the stash"
    )
    enrich(play, opened(play), amount)


def _splitting(scene: Scene, table: Table) -> Sequence[Input]:
    everyone, sharers = people(scene), [sheet.key for sheet in partners(scene)]
    return [
        replace(_from_the_kitty(scene), initial=kitty(scene)),
        person_choice(scene, "among", "Among", everyone, most=len(everyone), initial=sharers),
    ]


def _flaw(scene: Scene, amount: int, among: Sequence[str]) -> str | None:
    if amount > kitty(scene):
        return f"The stash has only {kitty(scene):,}."
    return f"{amount} will not go round {len(among)} people." if amount < len(among) else None


def _shares(amount: int, among: Sequence[str]) -> str:
    share, remainder = divmod(amount, len(among))
    over = f"{remainder:,} left over for the stash" if remainder else "nothing left over"
    return f"{share:,} each, and {over}"


def _foreseen(scene: Scene, table: Table, choices: Choices) -> str:
    amount, among = choices["amount"], choices["among"]
    return _flaw(scene, amount, among) or _shares(amount, among)


@move(
    "stash.split",
    "Split money",
    by=By.ANYONE,
    inputs=_splitting,
    guards=[_has_a_kitty, has_people],
    tally=_foreseen,
)
def split(play: Play, table: Table, *, amount: int, among: list[str]) -> None:
    if reason := _flaw(play.scene, amount, among):
        raise Refusal(reason, field="amount")
    share = amount // len(among)
    play.title = f"splits {amount:,} from the stash"
    play.say(_shares(amount, among))
    play.add(opened(play), "money", -share * len(among), label=MONEY.label)
    for key in among:
        enrich(play, play.scene.sheets[key].character, share)


MOVES = (give, withdraw, fund, split)
