"""Nerve, which marks a witch, and the price that is paid in it or in damage."""

from msgspec.structs import replace

from characters.rules.combat.stages import harm
from characters.rules.pools import add_to, left_in
from characters.rules.roles import Role, score
from characters.rules.rows import Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from sessions.engine.inputs import Flag
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin, Tone

NERVE = Pool(slug="nerve", name="Nerve", origin=Origin.OURS)


def full_nerve(scene: Scene, sheet: Sheet) -> int:
    return score(scene, sheet, Role.AWARENESS)


def nerve_of(scene: Scene, sheet: Sheet) -> int:
    return min(left_in(sheet, NERVE), full_nerve(scene, sheet))


def shift_nerve(play: Play, key: str, amount: int) -> None:
    sheet = play.scene.sheets[key]
    excess = left_in(sheet, NERVE) - nerve_of(play.scene, sheet)
    add_to(play, key, NERVE, amount - excess, most=full_nerve(play.scene, sheet))


def is_witch(sheet: Sheet) -> bool:
    return bool(sheet.marked(Pool, NERVE.slug))


def must_be_a_witch(scene: Scene, character: Character) -> str | None:
    is_one = is_witch(scene.sheet_of(character))
    return None if is_one else f"{character.name} has not turned to witchcraft."


def _could_turn(scene: Scene, character: Character) -> str | None:
    if character.nature is not Nature.PERSON:
        return f"{character.name} has no soul of their own to burn."
    return f"{character.name} is a witch already." if is_witch(scene.sheet_of(character)) else None


@move("witchcraft.turn", "Turn to witchcraft", on=Character, guards=[_could_turn])
def turn(play: Play, character: Character) -> None:
    play.title = "turns to witchcraft"
    full = full_nerve(play.scene, play.scene.sheet_of(character))
    play.create(replace(NERVE, owner=character.key, count=full, most=full), f"Nerve {full}")


def charge(play: Play, witch: Character, price: int, cause: str) -> None:
    """A witch with no nerve left has nothing to choose."""
    play.say(f"The price is {price}, in nerve or damage", Tone.BAD)
    if not (nerve := min(price, nerve_of(play.scene, play.scene.sheet_of(witch)))):
        harm(play, witch, price, cause)
        return
    rest = f", take {price - nerve} damage" if price > nerve else ""
    play.ask(
        f"How does {witch.name} pay the price?",
        pay,
        witch,
        seats=play.scene.seats_of(witch),
        carrying={"price": price, "cause": cause},
        answers=[(f"Lose {nerve} nerve{rest}", {"in_nerve": True}), (f"Take {price} damage", {})],
    )


@move(
    "witchcraft.pay",
    "Pay the price",
    on=Character,
    by=By.ANSWER,
    inputs=[Flag("in_nerve", "In nerve")],
)
def pay(play: Play, witch: Character, *, in_nerve: bool, price: int, cause: str) -> None:
    play.title = "pays the price"
    nerve = min(price, nerve_of(play.scene, play.scene.sheet_of(witch))) if in_nerve else 0
    shift_nerve(play, witch.key, -nerve)
    if damage := price - nerve:
        play.say(f"{damage} damage")
        harm(play, witch, damage, cause)


MOVES = (turn, pay)
