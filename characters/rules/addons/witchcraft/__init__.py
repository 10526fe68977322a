"""Witchcraft: will, words and ways, and what they cost."""

from collections.abc import Iterator
from dataclasses import replace

from characters.rules import events
from characters.rules.addons.witchcraft import demons, victims, witches, witching
from characters.rules.attacks import Stage
from characters.rules.basics.panels import card
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import ACTS
from characters.rules.conditions import conditions_with
from characters.rules.modifiers import Target
from characters.rules.modules import AddOn
from characters.rules.rows import Pool, Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Panel, Shape, Token
from sessions.engine.rolls import Tone
from sessions.engine.text import counted


def panel(scene: Scene, sheet: Sheet) -> Panel:
    witch = sheet.character
    return Panel(
        id="witchcraft",
        title="Witchcraft",
        cards=list(_cards(scene, sheet)),
        offers=[
            Offer(witches.turn, witch),
            Offer(witches.learn, witch, asks=True, icon="plus"),
            Offer(witches.gather, witch, asks=True),
            Offer(witches.train, witch),
        ],
    )


def overview(scene: Scene) -> Panel:
    cards = [
        replace(_demon_card(scene, each), note=f"Let in by {scene.sheet_of(each).name}", text="")
        for each in demons.at_large(scene)
    ]
    empty = "None. What a witch's triple lets in waits here for a fight."
    return Panel(id="demons", title="Demons at large", empty=empty, cards=cards)


def attack_offers(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(witching.bewitch, sheet.character, asks=True)]


def manoeuvres(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    yield from _mesmerism_offers(scene, sheet)
    for demon in sheet.marked(Trait, demons.DEMON):
        yield from _unleash_offers(scene, demon, f"Add {demons.label_of(demon)}")


def _cards(scene: Scene, sheet: Sheet) -> Iterator[Card]:
    for pool in sheet.marked(Pool, witches.NERVE.slug):
        left, most = witches.nerve_of(scene, sheet), witches.full_nerve(scene, sheet)
        bewitch = Offer(witching.bewitch, sheet.character, asks=True, is_main=True)
        yield card(
            pool,
            icon="moon-star",
            text="It pays for each 1 that you throw. A night brings back half.",
            tag=f"{left} of {most}",
            progress=(left, most),
            offers=[bewitch, *_mesmerism_offers(scene, sheet)],
        )
    for known in sheet.marked(Trait, witches.WITCHING.group):
        yield card(known, icon="sparkles")
    for words in sheet.marked(Trait, witches.WORD):
        yield card(words, icon="speech", tag="Words")
    for way in sheet.marked(Trait, witches.WAY):
        yield card(way, icon="leaf", tag=f"Ways: {counted(way.count, 'use')}")
    for familiar in sheet.marked(Trait, witches.FAMILIAR):
        yield card(familiar, icon="cat", tag="Familiar" if familiar.count else "Familiar, resting")
    for demon in sheet.marked(Trait, demons.DEMON):
        yield _demon_card(scene, demon)


def _mesmerism_offers(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    for muttering in conditions_with(sheet, victims.MUTTERING.effect):
        victim = scene.sheets.get(muttering.source)
        label = f"Command {victim.name}" if victim else ""
        yield Offer(victims.command, muttering, label, asks=True)
        yield Offer(victims.release, muttering)


def _demon_card(scene: Scene, demon: Trait) -> Card:
    return card(
        demon,
        title=demons.label_of(demon) if demon.count else demon.name,
        token=Token(Shape.SEAL),
        icon="skull",
        tag="At large",
        tone=Tone.BAD,
        offers=[*_unleash_offers(scene, demon), Offer(demons.bind, demon)],
    )


def _unleash_offers(scene: Scene, demon: Trait, label: str = "") -> list[Offer]:
    offer = Offer(demons.unleash, scene.table, label, choices={"demon": demon.key})
    return [offer] if demon.count else []


def _on_rested(play: Play, event: events.Rested) -> None:
    sheet = play.scene.sheet_of(event.character)
    if event.is_night and witches.is_witch(sheet):
        victims.fall_silent(play, sheet.key)
        witches.add_nerve(play, sheet.key, witches.full_nerve(play.scene, sheet) // 2)
        for familiar in sheet.marked(Trait, witches.FAMILIAR):
            play.add(familiar, "count", 1, most=1, wording=f"{familiar.name} will fetch again")


def _on_expired(play: Play, event: events.Expired) -> None:
    """Let a slow curse or mesmerism take hold, now that its delay is over."""
    ended = event.condition
    bearer = play.scene.sheets.get(ended.owner or "")
    if bearer and ended.effect == victims.BREWING:
        victims.finish_brewing(play, bearer, ended)
    elif bearer and ended.effect == victims.DROWSY.effect:
        victims.finish_mesmerising(play, bearer, ended)


WITCHCRAFT = AddOn(
    id="witchcraft",
    name="Witchcraft",
    summary="Magic for the desperate. More dice work more often, and cost more.",
    credit="“witchcraft”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[witching.witching_roll],
    content={
        "words": Listing(witches.WORDS),
        "ways": Listing(witches.WAYS),
        "curses": Listing(victims.CURSES),
    },
    brewables=[
        Brewable(witches.WORDS, "Words of power", "words"),
        Brewable(witches.WAYS, "Ingredients", "an ingredient"),
        Brewable(victims.CURSES, "Curses", "a curse"),
    ],
    keeps=[
        witches.NERVE.slug,
        witches.WITCHING.group,
        witches.WORD,
        witches.WAY,
        witches.FAMILIAR,
        demons.DEMON,
        demons.SEIZED.effect,
        *victims.CURSE_EFFECTS,
        *victims.MESMERISM_EFFECTS,
    ],
    moves=moves_in(witches, demons, victims, witching),
    options=[witching.TRIPLES_TWIST],
    panels=[panel],
    overviews=[overview],
    stages={Stage.AFTERMATH: demons.seize},
    listeners={
        events.Rested: _on_rested,
        events.Expired: _on_expired,
        events.Removing: victims.on_removing,
        events.WentDown: victims.end_mesmerism,
        events.Died: victims.end_mesmerism,
        events.Retiring: victims.end_mesmerism,
        events.Leaving: victims.on_leaving,
        events.FightEnding: victims.on_fight_ending,
        events.TurnBegan: victims.end_broken_mesmerisms,
        events.TimePassed: victims.end_broken_mesmerisms,
        events.TurnEnded: victims.cough,
    },
    modifiers={
        Target.DAMAGE: victims.feeble_damage,
        Target.DAMAGE_TAKEN: victims.frail_damage_taken,
        Target.MAX_HP: victims.wasting_hp,
    },
    attacks=attack_offers,
    manoeuvres=manoeuvres,
    hindrances=dict.fromkeys(ACTS, victims.hindrance),
    spends_hp=True,
)
