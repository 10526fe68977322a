"""The old-school part of the sheet."""

from dataclasses import replace

from characters.rules.basics.panels import card, rollable, sheet_panel
from characters.rules.creation.classes import choose_class, class_row
from characters.rules.rows import Stat
from characters.rules.rulesets.oldschool import moves, numbers
from characters.rules.scene import Scene
from characters.rules.shared import six_stats
from characters.rules.shared.luck import luck_row, roll_luck
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Layout, Offer, Panel
from sessions.engine.text import signed

DCS = (9, 15, 18)


def stats(scene: Scene, sheet: Sheet) -> Panel:
    def tile(stat: Stat) -> Card:
        plain = six_stats.tile(sheet, stat, moves.roll_check, DCS)
        save = Offer(moves.roll_save, stat, "Save at another DC", asks=True)
        return replace(plain, more=[*plain.more, save])

    cards = [tile(stat) for stat in six_stats.stats_of(sheet)]
    note = f"Tap a name to check at DC {numbers.USUAL_DC}"
    return sheet_panel(id="stats", title="Scores", layout=Layout.TILES, note=note, cards=cards)


def saves(scene: Scene, sheet: Sheet) -> Panel:
    offers = [
        Offer(moves.roll_save, stat, f"{stat.name} save") for stat in six_stats.stats_of(sheet)
    ]
    return sheet_panel(id="saves", title="Saves", layout=Layout.ROLLS, offers=offers)


def luck(scene: Scene, sheet: Sheet) -> Panel:
    panel = sheet_panel(id="luck-score", title="Luck", layout=Layout.FIGURES)
    if not scene.option(moves.USES_LUCK):
        return panel
    if row := luck_row(sheet):
        return replace(panel, cards=[rollable(row, moves.try_luck, row.score)])
    return replace(panel, offers=[Offer(roll_luck, sheet.character)])


def character_class(scene: Scene, sheet: Sheet) -> Panel:
    if not (row := class_row(sheet)):
        offers = [Offer(choose_class, sheet.character, asks=True)]
        return Panel(id="classes", title="Class", offers=offers)
    close, far = (numbers.attack_bonus(scene, sheet, ranged=each).total for each in (False, True))
    note = f"Hit die d{numbers.hit_die(sheet)} · Melee {signed(close)} · Missile {signed(far)}"
    more = [
        Offer(moves.cast, sheet.character, "Cast at another DC", asks=True),
        Offer(choose_class, sheet.character, "Change class", asks=True),
    ]
    shown = card(row, note=note, offers=casting(scene, sheet), more=more)
    return Panel(id="classes", title="Class", cards=[shown])


def casting(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(moves.cast, sheet.character)]


def levels(scene: Scene, sheet: Sheet) -> Panel:
    return moves.LEVELS.panel(scene, sheet, empty="Each level that the GM awards brings a hit die.")
