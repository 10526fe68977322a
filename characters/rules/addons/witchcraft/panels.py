"""Witchcraft on the sheet, on the dashboard and in a fight."""

from collections.abc import Iterator
from dataclasses import replace

from characters.rules.addons.witchcraft import demons, means, mesmerism, nerve
from characters.rules.addons.witchcraft.bewitching import bewitch
from characters.rules.basics.panels import card
from characters.rules.conditions import conditions_with
from characters.rules.rows import Pool, Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted


def witchcraft(scene: Scene, sheet: Sheet) -> Panel:
    witch = sheet.character
    return Panel(
        id="witchcraft",
        title="Witchcraft",
        cards=list(_cards(scene, sheet)),
        offers=[
            Offer(nerve.turn, witch),
            Offer(means.learn, witch, asks=True),
            Offer(means.gather, witch, asks=True),
            Offer(means.train, witch),
        ],
    )


def demons_at_large(scene: Scene) -> Panel:
    cards = [
        replace(_demon(scene, each), note=f"Let in by {scene.sheet_of(each).name}", text="")
        for each in demons.at_large(scene)
    ]
    empty = "None. What a witch's triple lets in waits here for a fight."
    return Panel(id="demons", title="Demons at large", empty=empty, cards=cards)


def arms(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(bewitch, sheet.character, asks=True)]


def manoeuvres(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    yield from _while_muttering(scene, sheet)
    for demon in sheet.marked(Trait, demons.DEMON):
        yield from _unleashing(scene, demon, f"Add {demons.called(demon)}")


def _cards(scene: Scene, sheet: Sheet) -> Iterator[Card]:
    for pool in sheet.marked(Pool, nerve.NERVE.slug):
        yield replace(
            card(pool, note="It pays for each 1 that you throw. A night brings back half."),
            tag=f"{nerve.nerve_of(scene, sheet)} of {nerve.full_nerve(scene, sheet)}",
            offers=[*arms(scene, sheet), *_while_muttering(scene, sheet)],
        )
    yield from map(card, sheet.marked(Trait, means.WITCHING.group))
    for words in sheet.marked(Trait, means.WORD):
        yield replace(card(words), tag="Words")
    for way in sheet.marked(Trait, means.WAY):
        yield replace(card(way), tag=f"Ways: {counted(way.count, 'use')}")
    for familiar in sheet.marked(Trait, means.FAMILIAR):
        yield replace(card(familiar), tag="Familiar" if familiar.count else "Familiar, resting")
    for demon in sheet.marked(Trait, demons.DEMON):
        yield _demon(scene, demon)


def _while_muttering(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    for muttering in conditions_with(sheet, mesmerism.MUTTERING.effect):
        victim = scene.sheets.get(muttering.source)
        label = f"Command {victim.name}" if victim else ""
        yield Offer(mesmerism.command, muttering, label, asks=True)
        yield Offer(mesmerism.release, muttering)


def _demon(scene: Scene, demon: Trait) -> Card:
    return replace(
        card(demon),
        title=demons.called(demon) if demon.count else demon.name,
        tag="At large",
        tone=Tone.BAD,
        offers=[*_unleashing(scene, demon), Offer(demons.bind, demon)],
    )


def _unleashing(scene: Scene, demon: Trait, label: str = "") -> list[Offer]:
    offer = Offer(demons.unleash, scene.table, label, choices={"demon": demon.key})
    return [offer] if demon.count else []
