"""Rush on the sheet, on the dashboard and beside the turn order."""

from dataclasses import replace

from characters.rules.addons.rush import classes, dangers, fading
from characters.rules.addons.rush.pool import POOL
from characters.rules.basics.panels import card
from characters.rules.creation.classes import choose_class, class_offers, class_row
from characters.rules.rows import Pool
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel


def rush(scene: Scene, sheet: Sheet) -> Panel:
    """A ruleset that has classes shows them itself."""
    shows_class = scene.option(classes.BY_CLASS) and choose_class not in scene.rules.ruleset.moves
    chosen = class_row(sheet) if shows_class else None
    return Panel(
        id="rush",
        title="Rush",
        cards=[*_rush_cards(sheet), *([card(chosen)] if chosen else [])],
        offers=class_offers(sheet) if shows_class else [],
    )


def everyones_rush(scene: Scene) -> Panel:
    return Panel(
        id="rush",
        title="Rush",
        empty="Nobody has a Rush. A fight offers one, and so does any danger that you bring.",
        cards=[
            replace(each, note=sheet.name) for sheet in scene.party for each in _rush_cards(sheet)
        ],
        offers=[Offer(dangers.new_danger, scene.table)],
    )


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(dangers.take_care, sheet.character)]


def _rush_cards(sheet: Sheet) -> list[Card]:
    offers = [Offer(dangers.take_care, sheet.character), Offer(fading.lose, sheet.character)]
    return [
        Card(record=pool, title=f"Rush {pool.count}", origin=pool.origin, offers=offers)
        for pool in sheet.all(Pool)
        if pool.slug == POOL.slug and pool.count
    ]
