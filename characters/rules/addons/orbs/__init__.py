"""Orbs: twelve powers that anyone can invoke, and the seekers who wake them."""

from dataclasses import replace
from fractions import Fraction

from characters.rules import events
from characters.rules.acting.using import use_inputs
from characters.rules.addons.orbs import attacks, inventions, moves, powers, seekers
from characters.rules.addons.orbs.inventions import Invention
from characters.rules.addons.orbs.orb import MADNESS, POWERS, Orb, awake_orbs
from characters.rules.attacks import Stage
from characters.rules.basics.panels import card, training_card
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import elsewhere_if, hindered_if
from characters.rules.conditions import conditions_with
from characters.rules.modifiers import Target
from characters.rules.modules import Activity, AddOn
from characters.rules.scene import Play, Scene
from characters.rules.shared.rolls import qi
from characters.rules.sheet import Sheet
from sessions.engine.audience import GM_ONLY
from sessions.engine.calendar import moment, week_turns
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Panel, Shape, Token
from sessions.engine.rolls import Tone
from sessions.engine.text import counted, percent

_UNKNOWN = "Nobody knows what it does until an orbseeker awakens it."


def panel(scene: Scene, sheet: Sheet) -> Panel:
    templates = (training_card(sheet, each) for each in seekers.templates_of(sheet))
    return Panel(
        id="orbs",
        title="Orbs",
        cards=[*(_orb_card(scene, orb) for orb in sheet.all(Orb)), *templates],
        offers=[
            Offer(moves.summon_the_dragon, sheet.character, asks=True, icon="sparkles"),
            Offer(moves.grant, sheet.character, asks=True),
            Offer(seekers.award_template, sheet.character),
        ],
    )


def inventions_panel(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="inventions",
        title="Inventions",
        cards=[_invention_card(scene, invention) for invention in sheet.all(Invention)],
        offers=[Offer(inventions.grant, sheet.character, asks=True)],
    )


def attack_offers(scene: Scene, sheet: Sheet) -> list[Offer]:
    aimed = (orb for orb in sheet.all(Orb) if callable(powers.power_of(orb).asks))
    return [Offer(moves.invoke, it, it.name, asks=it.power in ("lion", "sting")) for it in aimed]


def overview(scene: Scene) -> Panel:
    cards = []
    for orb in scene.every(Orb):
        own = _orb_card(scene, orb)
        where = f"Held by {scene.sheet_of(orb).name}" if orb.owner else "Out in the world"
        note = where if orb.wakes_at is None else f"{own.note} · {where}"
        cards.append(replace(own, note=note, text="", facts={}, offers=[]))
    return Panel(
        id="all-orbs",
        title="Orbs",
        empty="None yet. Place one out in the world, or give one from a character's sheet.",
        cards=cards,
        offers=[Offer(moves.place, scene.table, asks=True)],
    )


def _orb_card(scene: Scene, orb: Orb) -> Card:
    if orb.awake:
        tag, note = "Awake", f"{percent(Fraction(*moves.SLEEPS))} it sleeps after"
    elif orb.wakes_at is not None:
        tag, note = "Asleep", f"Wakes {moment(orb.wakes_at)}"
    else:
        tag, note = "Dormant", "An orbseeker can wake it"
    bearers = (each for each in scene.party if orb.awake and orb.owner and each.key != orb.owner)
    facts = {
        "Domain": orb.domain,
        "Calls you to": ", ".join(each.name for each in bearers if awake_orbs(each)),
        "It pulls": orb.direction,
        "Half caught": ", ".join(orb.gripped),
        "Imprisoned": ", ".join(orb.prisoners),
    }
    asks = bool(powers.power_of(orb).asks or (orb.owner and use_inputs(scene, orb)))
    return card(
        orb,
        token=Token(Shape.ORB if orb.awake else Shape.STONE),
        icon="" if orb.wakes_at is None else "moon",
        tag=tag,
        tone=Tone.PLAIN if orb.wakes_at is None else Tone.OPEN,
        note=note,
        text=orb.for_ruleset(scene).text or _UNKNOWN,
        facts={label: fact for label, fact in facts.items() if fact},
        offers=[
            Offer(seekers.awaken, orb, is_main=True),
            Offer(moves.invoke, orb, asks=asks, is_main=True, shows_odds=False),
            Offer(seekers.consult, orb, asks=True),
            Offer(moves.free, orb, asks=True),
            Offer(powers.tattoo, orb, asks=True),
        ],
        more=[
            Offer(seekers.quiet, orb),
            Offer(moves.give_a_direction, orb, asks=True),
            Offer(moves.relocate, orb, asks=True),
            Offer(moves.destroy, orb),
        ],
    )


def _invention_card(scene: Scene, invention: Invention) -> Card:
    asks = bool(use_inputs(scene, invention))
    return card(
        invention,
        icon="cog",
        note=f"{counted(invention.uses, 'use')} so far" if invention.uses else "Not yet used",
        tag="Broken" if invention.broken else "",
        tone=Tone.BAD,
        offers=[Offer(inventions.use, invention, asks=asks, is_main=True)],
    )


def _is_held_off(scene: Scene, sheet: Sheet) -> bool:
    return bool(conditions_with(sheet, attacks.HELD_OFF))


def _on_time_passed(play: Play, event: events.TimePassed) -> None:
    # Inventing comes first, while each sleeping orb still shows in which week it woke.
    for week_ends in week_turns(event.start, event.end):
        for sheet in play.scene.party:
            inventions.tinker_for_a_week(play, sheet, week_ends)
    for orb in play.scene.every(Orb):
        if orb.wakes_at is not None and orb.wakes_at <= event.end:
            audience = None if orb.owner else GM_ONLY
            play.set(orb, f"{orb.name} wakes", to=audience, awake=True, wakes_at=None)


def _on_changing_owner(play: Play, event: events.ChangingOwner) -> None:
    if not isinstance(event.thing, Orb):
        return
    play.set(event.thing, "", direction="")
    if event.thing.power == "crab":
        powers.end_lasting_effect(play, event.thing)


def _on_retiring(play: Play, event: events.Retiring) -> None:
    for orb in play.scene.sheet_of(event.character).all(Orb):
        events.change_owner(play, orb, None, f"{orb.name} goes back out into the world")


ORBS = AddOn(
    id="orbs",
    name="Orbs",
    summary="Twelve mystic orbs that sleep, answer questions and drive their bearers mad.",
    credit="“reverse dragonball stew”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[qi],
    content={
        "powers": Listing(POWERS, note=lambda orb: f"Domain: {orb.domain}"),
        "inventions": Listing(inventions.ARCANA),
    },
    brewables=[
        Brewable(POWERS, "Orbs", "an orb"),
        Brewable(inventions.ARCANA, "Inventions", "an invention"),
    ],
    keeps=[
        Orb,
        Invention,
        seekers.TRACK,
        MADNESS,
        powers.LASTING,
        powers.OX_FORM,
        attacks.IMPRISONED,
        attacks.HELD_OFF,
        powers.BEAST,
    ],
    spends_hp=True,
    moves=moves_in(seekers, inventions, powers, moves),
    panels=[panel, inventions_panel],
    attacks=attack_offers,
    hindrances={
        Activity.MELEE: hindered_if(_is_held_off, "held off, and cannot attack in melee"),
        Activity.BEING_HERE: elsewhere_if(lambda sheet: conditions_with(sheet, attacks.IMPRISONED)),
    },
    overviews=[overview],
    stages={
        Stage.DAMAGE: powers.ox_damage,
        Stage.REDUCE: powers.crab_shell,
        Stage.ABSORB: powers.crab_shell_past_armour,
    },
    listeners={
        events.FightEnding: attacks.on_fight_ending,
        events.Joined: powers.on_joined,
        events.Rested: seekers.on_rested,
        events.TimePassed: _on_time_passed,
        events.Removing: powers.on_removing,
        events.ChangingOwner: _on_changing_owner,
        events.Retiring: _on_retiring,
    },
    modifiers={Target.MAX_HP: powers.ox_hp},
    gift=seekers.OrbGift(),
)
