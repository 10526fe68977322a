"""Rush: HP is Stamina, which danger turns into a pool of adrenaline."""

from dataclasses import replace

from characters.rules.addons.rush import injuries, pool
from characters.rules.attacks import Stage
from characters.rules.basics.panels import card
from characters.rules.catalogue import Brewable
from characters.rules.chapters import read_rules
from characters.rules.creation.classes import choose_class, class_offers, class_row
from characters.rules.events import FightEnding, Joined, Rested, TimePassed, TurnEnded, WentDown
from characters.rules.modules import AddOn
from characters.rules.rows import Pool
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Pane, Panel


def panel(scene: Scene, sheet: Sheet) -> Panel:
    # A ruleset that has classes shows them itself.
    shows_class = scene.option(pool.BY_CLASS) and choose_class not in scene.rules.ruleset.moves
    chosen = class_row(sheet) if shows_class else None
    return Panel(
        id="rush",
        title="Rush",
        pane=Pane.SHEET,
        cards=[*_rush_cards(sheet), *([card(chosen)] if chosen else [])],
        offers=class_offers(sheet) if shows_class else [],
    )


def overview(scene: Scene) -> Panel:
    return Panel(
        id="rush",
        title="Rush",
        empty="Nobody has a Rush. A fight offers one, and so does any danger that you bring.",
        cards=[replace(it, note=sheet.name) for sheet in scene.party for it in _rush_cards(sheet)],
        offers=[Offer(pool.new_danger, scene.table)],
    )


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(pool.take_care, sheet.character)]


def _rush_cards(sheet: Sheet) -> list[Card]:
    offers = [Offer(pool.take_care, sheet.character), Offer(pool.lose_rush, sheet.character)]
    return [
        Card(record=each, title=f"Rush {each.count}", icon="zap", origin=each.origin, offers=offers)
        for each in sheet.marked(Pool, pool.POOL.slug)
        if each.count
    ]


RUSH = AddOn(
    id="rush",
    name="Rush",
    summary="Spend Stamina on adrenaline, which goes first and takes the blows. Any wound may "
    "drop you.",
    credit="“HP as adrenaline”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[injuries.injury],
    brewables=[Brewable(injuries.CRITICALS, "Critical injuries", "an injury")],
    keeps=[pool.POOL.slug, pool.FADING],
    spends_hp=True,
    moves=[*moves_in(pool, injuries), choose_class],
    options=[pool.BY_CLASS],
    panels=[panel],
    overviews=[overview],
    manoeuvres=manoeuvres,
    initiative=pool.initiative,
    stages={Stage.ABSORB: injuries.offer_to_absorb, Stage.AFTERMATH: injuries.roll_for_injury},
    listeners={
        Joined: pool.on_joined,
        TurnEnded: pool.withdraw_offer,
        WentDown: pool.withdraw_offer,
        FightEnding: pool.begin_to_fade,
        TimePassed: pool.on_time_passed,
        Rested: pool.on_rested,
    },
)
