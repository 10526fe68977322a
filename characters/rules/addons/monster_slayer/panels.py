"""A slayer's templates on the sheet, and their switch beside the turn order."""

from dataclasses import replace

from characters.rules.addons.monster_slayer import protecting, rescue, templates
from characters.rules.basics.panels import card
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Offer, Panel
from sessions.engine.rolls import Tone


def monster_slayer(scene: Scene, sheet: Sheet) -> Panel:
    cards = [card(each, note=f"+{each.hp} HP · +1 on saves") for each in templates.templates(sheet)]
    if len(cards) >= templates.RESCUER:
        tag, tone = ("Ready", Tone.GOOD) if rescue.is_ready(sheet) else ("Needs a flip", Tone.OPEN)
        cards[templates.RESCUER - 1] = replace(cards[templates.RESCUER - 1], tag=tag, tone=tone)
    asks = templates.lacks_a_first_weapon(sheet)
    return Panel(
        id="monster-slayer",
        title="Monster Slayer",
        cards=cards,
        offers=[*manoeuvres(scene, sheet), Offer(templates.award, sheet.character, asks=asks)],
    )


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(move, sheet.character) for move in protecting.MOVES]
