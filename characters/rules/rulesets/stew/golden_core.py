"""A fighter's pool of qi dice. Shadows have none of their own, and draw on their original's."""

from characters.rules import pools
from characters.rules.rows import Pool
from characters.rules.rulesets.stew.bodies import original
from characters.rules.scene import Play, Scene
from characters.rules.shared.qi import qi
from characters.rules.sheet import Character, Row, Sheet
from sessions.engine.dice import thrown_for
from sessions.engine.inputs import Number
from sessions.engine.moves import move
from sessions.engine.rolls import Origin, Verdict

QI = Pool(
    slug="qi",
    name="Qi dice",
    text="After a hit, you may throw these for damage. Each 6 drains one.",
    origin=Origin.POST,
    most=0,
)


def pool_of(scene: Scene, sheet: Sheet) -> Pool:
    return next((each for each in original(scene, sheet).all(Pool) if each.slug == QI.slug), QI)


def qi_left(scene: Scene, sheet: Sheet) -> int:
    return pool_of(scene, sheet).count


def has_qi(scene: Scene, record: Character | Row) -> str | None:
    sheet = scene.sheet_of(record)
    return None if qi_left(scene, sheet) else f"{sheet.name} has no qi dice left."


def dice_input(scene: Scene, record: Character | Row, *, least: int = 1) -> Number:
    sheet = scene.sheet_of(record)
    left = qi_left(scene, sheet)
    most, hint = max(least, left), f"Up to {max(least, left)}."

    def why_not(dice: int) -> str | None:
        only = f"{sheet.name} has only {left} qi {'die' if left == 1 else 'dice'} left."
        return (has_qi(scene, record) or only) if dice > most else None

    return Number(
        "dice", "Qi dice", least=least, most=most, initial=most, hint=hint, why_not=why_not
    )


def throw_qi(play: Play, sheet: Sheet, dice: int) -> Verdict:
    """Its `throw` is the [sum]. The pool loses a die for each reroll."""
    with thrown_for(f"{sheet.name}'s qi dice, and one more for each 6"):
        verdict = qi(play.dice, dice=dice)
    play.report(verdict, f"{sheet.name} throws {dice} QD: {verdict.throw}")
    pools.add_to(play, original(play.scene, sheet).key, QI, -verdict.facts["rerolls"])
    return verdict


def resize(play: Play, sheet: Sheet, most: int) -> None:
    """A die that the pool gains is ready to throw."""
    pools.add_to(play, sheet.key, QI, max(0, most - pool_of(play.scene, sheet).most), most=most)


def refill(play: Play, sheet: Sheet) -> None:
    pools.set_to(play, original(play.scene, sheet).key, QI, pool_of(play.scene, sheet).most)


def _can_recover(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    pool = pool_of(scene, sheet)
    if sheet.is_fighting:
        return "There is no time for that in a fight."
    return None if pool.count < pool.most else f"{sheet.name} has no qi dice to recover."


@move("stew.meditate", "Eat or meditate", on=Character, guards=[_can_recover])
def meditate(play: Play, character: Character) -> None:
    play.title = "gathers their qi"
    refill(play, play.scene.sheet_of(character))


MOVES = (meditate,)
