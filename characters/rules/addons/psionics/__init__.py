"""Psionics: powers of the mind, for the few who have them."""

from characters.rules.acting.using import use_inputs
from characters.rules.addons.psionics import cards, powers
from characters.rules.basics.panels import card
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import why_not_act
from characters.rules.modules import AddOn
from characters.rules.rows import Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone


def panel(scene: Scene, sheet: Sheet) -> Panel:
    hint = "You are psychic. Describe a power, then guess a card to use it."
    return Panel(
        id="psionics",
        title="Psionics",
        empty=hint if powers.is_psychic(sheet) else "",
        cards=[_card(scene, power) for power in sheet.marked(Trait, powers.POWER)],
        offers=[
            Offer(powers.test, sheet.character),
            Offer(powers.grant, sheet.character),
            Offer(powers.describe, sheet.character, asks=True, icon="plus"),
        ],
    )


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(powers.use, it, it.name, asks=True) for it in sheet.marked(Trait, powers.POWER)]


def _card(scene: Scene, power: Trait) -> Card:
    is_practised = powers.is_practised(power)
    progress = f"{power.count} of {powers.USES_TO_PRACTISE} uses toward"
    asks = bool(use_inputs(scene, power))
    guesses = [
        Offer(powers.use, power, sign, asks=asks, choices=made)
        for sign, made in powers.guesses(scene)
    ]
    note = "Tap your guess, and draw two" if is_practised else "Tap your guess"
    return card(
        power,
        icon="brain",
        progress=None if is_practised else (power.count, powers.USES_TO_PRACTISE),
        note=why_not_act(scene, power) or note,
        facts={} if is_practised else {progress: "A second card."},
        tag="Practised" if is_practised else "",
        tone=Tone.GOOD,
        offers=[*guesses, Offer(powers.ask_for_stakes, power)],
        more=[Offer(powers.practise, power)],
    )


PSIONICS = AddOn(
    id="psionics",
    name="Psionics",
    summary="A few are born psychic. Guess the next card, or pay with a nosebleed.",
    credit="“A Psionics Sytem Using Playing Cards for Old School D&Ds and BRPs”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[powers.psychic, cards.zener_card, cards.playing_card],
    content={"powers": Listing(powers.POWERS)},
    brewables=[Brewable(powers.POWERS, "Psionic powers", "a power")],
    keeps=powers.MARKS,
    moves=moves_in(powers),
    options=[powers.PLAYING_CARDS, powers.WRONG_FAILS],
    panels=[panel],
    manoeuvres=manoeuvres,
    spends_hp=True,
)
