"""The one action that is left to the berserk."""

from collections.abc import Sequence

from characters.rules.addons.dismemberment import ways
from characters.rules.attacks import FISTS, Weapon
from characters.rules.combat.aiming import strike_each, within_reach
from characters.rules.items import Item
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import move
from sessions.engine.rolls import Tone

UNARMED = "fists"


def weapons(sheet: Sheet) -> dict[str, Weapon]:
    held = {item.key: Weapon.of(item) for item in sheet.all(Item) if item.quantity and item.deals}
    return held | {UNARMED: FISTS}


def _in_the_way(scene: Scene, sheet: Sheet) -> list[Sheet]:
    others = within_reach(scene, sheet)
    return [other for other in others if not any(each.helpless for each in other.all(Condition))]


def _with_what(scene: Scene, character: Character) -> Sequence[Input]:
    held = weapons(scene.sheet_of(character))
    return [Choice("weapon", "With", options=[Option(key, held[key].name) for key in held])]


def _can_lash_out(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if not ways.lost_to(sheet, ways.BERSERK):
        return f"{sheet.name} is not berserk."
    if not _in_the_way(scene, sheet):
        return "There is nobody to lash out at."
    return ways.other_hindrance(scene, sheet)


@move(
    "dismemberment.lash-out",
    "Lash out",
    on=Character,
    inputs=_with_what,
    guards=[_can_lash_out],
    search_label="Attack",
)
def lash_out(play: Play, character: Character, *, weapon: str) -> None:
    sheet = play.scene.sheet_of(character)
    wielded, victim = weapons(sheet)[weapon], play.dice.pick(_in_the_way(play.scene, sheet))
    play.title = f"lashes out with {wielded.name}"
    play.say(f"{sheet.name} goes for {victim.name}", Tone.PLAIN if victim.is_foe else Tone.BAD)
    strike_each(play, sheet.key, wielded, targets=[victim.key])
