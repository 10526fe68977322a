"""Psionics on the sheet and in a fight."""

from dataclasses import replace

from characters.rules.addons.psionics import minds, using
from characters.rules.basics.panels import card
from characters.rules.combat.aiming import can_act
from characters.rules.rows import Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone


def psionics(scene: Scene, sheet: Sheet) -> Panel:
    hint = "You are psychic. Describe a power, then guess a card to use it."
    return Panel(
        id="psionics",
        title="Psionics",
        empty=hint if minds.is_psychic(sheet) else "",
        cards=[_card(scene, power) for power in sheet.marked(Trait, minds.POWER)],
        offers=[
            Offer(minds.test, sheet.character),
            Offer(minds.grant, sheet.character),
            Offer(minds.describe, sheet.character, asks=True),
        ],
    )


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    powers = sheet.marked(Trait, minds.POWER)
    return [Offer(using.use, power, power.name, asks=True) for power in powers]


def _card(scene: Scene, power: Trait) -> Card:
    is_practised = minds.is_practised(power)
    progress = f"{power.count} of {minds.USES_TO_PRACTISE} uses toward a second card"
    guesses = [Offer(using.use, power, sign, choices=made) for sign, made in using.guesses(scene)]
    note = "draws two" if is_practised else progress
    return replace(
        card(power, note=can_act(scene, power) or f"Tap your guess · {note}"),
        tag="Practised" if is_practised else "",
        tone=Tone.GOOD,
        offers=[*guesses, Offer(using.strain, power)],
        more=[Offer(minds.practise, power)],
    )
