"""Spells on the sheet and in a fight."""

from dataclasses import replace

from characters.rules.addons.spells import learning
from characters.rules.addons.spells.casting import cast
from characters.rules.addons.spells.spell import CASTS_TO_MASTER, Effect, Measure, Spell
from characters.rules.basics.panels import card
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted


def spells(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="spells",
        title="Spells",
        cards=[_card(scene, spell) for spell in sheet.all(Spell)],
        offers=[Offer(learning.learn, sheet.character, asks=True)],
    )


def arms(scene: Scene, sheet: Sheet) -> list[Offer]:
    aimed = (spell for spell in sheet.all(Spell) if spell.is_aimed)
    return [Offer(cast, spell, spell.name, asks=_waits_on_dungeons(spell)) for spell in aimed]


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    unaimed = (spell for spell in sheet.all(Spell) if not spell.is_aimed)
    return [Offer(cast, spell, spell.name, asks=_needs_a_form(spell)) for spell in unaimed]


def _waits_on_dungeons(spell: Spell) -> bool:
    return bool(spell.next_unlock and spell.next_unlock.measure is Measure.DUNGEONS)


def _needs_a_form(spell: Spell) -> bool:
    return spell.counts_dungeons or spell.effect is not Effect.NONE


def _card(scene: Scene, spell: Spell) -> Card:
    powers = " ".join([spell.text, *(each.text for each in spell.unlocks[: spell.unlocked])])
    offers = [Offer(cast, spell, asks=_needs_a_form(spell))]
    if not _needs_a_form(spell):
        offers.append(Offer(cast, spell, "Twist it", asks=True))
    for twist, casts in spell.twists.items():
        label = twist if casts >= CASTS_TO_MASTER else f"{twist} ({casts} of {CASTS_TO_MASTER})"
        offers.append(Offer(cast, spell, label, asks=True, choices={"twist": twist}))
    return replace(
        card(spell, note=learning.at_level(scene, spell, _progress(spell))),
        text=learning.at_level(scene, spell, powers),
        tag="Fizzled until a night's rest" if spell.fizzled else spell.rolls_for,
        tone=Tone.BAD if spell.fizzled else Tone.PLAIN,
        offers=offers,
        more=[
            Offer(learning.add_step, spell, asks=True),
            Offer(learning.remove_step, spell),
            Offer(learning.forget, spell, asks=True),
            Offer(learning.copy_to_the_list, spell),
        ],
    )


def _progress(spell: Spell) -> str:
    casts = f"Cast {counted(spell.casts, 'time')}" if spell.casts else "Not yet cast"
    if not (step := spell.next_unlock):
        return casts
    return f"{casts} · {spell.toward(step)} of {step.after} {step.measure} toward: {step.text}"
