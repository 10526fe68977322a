"""Changing an earned pool, such as stress or XP, by hand."""

from characters.rules.acting.holdings import holdings
from characters.rules.acting.situations import LARGEST_POOL, is_earned, left_in_pool, pool_size
from characters.rules.acting.uses import add_to_pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import move
from sessions.engine.panels import Offer
from sessions.engine.refusals import Refusal

_BY = Number(
    "amount", "By", least=-LARGEST_POOL, most=LARGEST_POOL, initial=1, hint="Below 0, it falls."
)


def _earned(scene: Scene, character: Character) -> list[Option]:
    sheet = scene.sheet_of(character)
    pools = holdings(scene, sheet).pools.items()
    return [Option(key, it[0].effect.name) for key, it in pools if is_earned(scene, sheet, key)]


def _inputs(scene: Scene, character: Character) -> list[Input]:
    return [Choice("pool", "Which", options=_earned(scene, character)), _BY]


def _must_have_one(scene: Scene, character: Character) -> str | None:
    return None if _earned(scene, character) else f"{character.name} has no pool that is earned."


@move("effects.track", "Change a pool", inputs=_inputs, guards=[_must_have_one], allows_foes=True)
def change(play: Play, character: Character, *, pool: str, amount: int) -> None:
    sheet = play.scene.sheet_of(character)
    name = holdings(play.scene, sheet).pools[pool][0].effect.name
    play.title = "changes a pool" if character.is_hidden else f"changes {name}"
    add_to_pool(play, sheet.key, pool, amount)
    if not play.changes:
        now = f"{left_in_pool(play.scene, sheet, pool)} of {pool_size(play.scene, sheet, pool)}"
        raise Refusal(f"{name} is at {now}, and that would not change it.", field="amount")


def offer_of(sheet: Sheet, pool: str) -> Offer:
    choices = {"pool": pool.casefold()}
    return Offer(change, sheet.character, f"Change {pool}", asks=True, choices=choices)
