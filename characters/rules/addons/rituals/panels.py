"""Rituals and cults, on the sheet and in a fight."""

from dataclasses import replace

from characters.rules.addons.rituals import initiation, performing
from characters.rules.addons.rituals.cults import INITIATE
from characters.rules.addons.rituals.ritual import Ritual
from characters.rules.basics.panels import card
from characters.rules.rows import Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.calendar import span
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone


def rituals(scene: Scene, sheet: Sheet) -> Panel:
    cards = [
        *(_initiate_card(scene, sheet, cult) for cult in sheet.marked(Trait, INITIATE)),
        *(_novice_card(cult) for cult in sheet.marked(Trait, initiation.NOVICE)),
        *(_ritual_card(ritual) for ritual in sheet.all(Ritual)),
    ]
    moves = [performing.learn, initiation.join] if cards else [performing.learn]
    offers = [Offer(move, sheet.character, asks=True) for move in moves]
    return Panel(id="rituals", title="Rituals", cards=cards, offers=offers)


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(performing.perform, each, each.name, asks=True) for each in sheet.all(Ritual)]


def _initiate_card(scene: Scene, sheet: Sheet, cult: Trait) -> Card:
    sensed = [each.name for each in initiation.sensed_by(scene, sheet)]
    note = f"You sense {', '.join([*sensed, 'any talented magician'])} and any powerful spirit"
    speak = Offer(initiation.speak, cult, asks=True)
    return replace(card(cult, note=note), tag="Initiate", tone=Tone.GOOD, offers=[speak])


def _novice_card(cult: Trait) -> Card:
    note = "No talent until you are initiated. Ask the GM what that will take"
    initiate = Offer(initiation.initiate, cult)
    return replace(card(cult, note=note), tag="Novice", tone=Tone.OPEN, offers=[initiate])


def _ritual_card(ritual: Ritual) -> Card:
    perform = Offer(performing.perform, ritual, asks=True)
    return replace(card(ritual, note=ritual.outline), tag=span(ritual.minutes()), offers=[perform])
