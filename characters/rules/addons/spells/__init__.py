"""Spells that grow the more they are cast."""

from characters.rules.acting.using import use_inputs
from characters.rules.addons.spells import casting, spell
from characters.rules.addons.spells.casting import cast
from characters.rules.addons.spells.creation import SpellsStep
from characters.rules.addons.spells.spell import CASTS_TO_MASTER, Measure, Spell, SpellEffect
from characters.rules.basics.panels import card
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import Rested
from characters.rules.modules import AddOn
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.text import counted


def panel(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="spells",
        title="Spells",
        cards=[_card(scene, row) for row in sheet.all(Spell)],
        offers=[Offer(spell.learn, sheet.character, asks=True, icon="plus")],
    )


def attack_offers(scene: Scene, sheet: Sheet) -> list[Offer]:
    aimed = (row for row in sheet.all(Spell) if row.is_aimed)
    return [Offer(cast, row, row.name, asks=_asks_more_than_whom(scene, row)) for row in aimed]


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    unaimed = (row for row in sheet.all(Spell) if not row.is_aimed)
    return [Offer(cast, row, row.name, asks=_needs_a_form(scene, row)) for row in unaimed]


def _asks_more_than_whom(scene: Scene, row: Spell) -> bool:
    waits_on_dungeons = bool(row.next_unlock and row.next_unlock.measure is Measure.DUNGEONS)
    return waits_on_dungeons or any(each.name != "targets" for each in use_inputs(scene, row))


def _needs_a_form(scene: Scene, row: Spell) -> bool:
    return row.counts_dungeons or row.effect is not SpellEffect.NONE or bool(use_inputs(scene, row))


def _card(scene: Scene, row: Spell) -> Card:
    asks = _needs_a_form(scene, row)
    offers = [Offer(cast, row, asks=asks, is_main=True)]
    if not asks:
        offers.append(Offer(cast, row, "Twist it", asks=True))
    for twist, casts in row.twists.items():
        label = twist if casts >= CASTS_TO_MASTER else f"{twist} ({casts} of {CASTS_TO_MASTER})"
        offers.append(Offer(cast, row, label, asks=True, choices={"twist": twist}))
    used = f"Cast {counted(row.casts, 'time')}" if row.casts else "Not yet cast"
    step = row.next_unlock
    return card(
        row,
        icon="wand-sparkles",
        note=" · ".join(filter(None, [row.rolls_for, used])),
        progress=(row.toward(step), step.after) if step else None,
        facts=_next_step(scene, row),
        text=casting.at_level(scene, row, row.powers),
        tag="Fizzled until a night's rest" if row.fizzled else "",
        tone=Tone.BAD,
        offers=offers,
        more=[
            Offer(spell.add_step, row, asks=True),
            Offer(spell.remove_step, row),
            Offer(spell.forget, row, asks=True),
            Offer(spell.copy_to_the_list, row),
        ],
    )


def _next_step(scene: Scene, row: Spell) -> dict[str, str]:
    if not (step := row.next_unlock):
        return {}
    label = f"{row.toward(step)} of {step.after} {step.measure} toward"
    return {label: casting.at_level(scene, row, step.text)}


SPELLS = AddOn(
    id="spells",
    name="Spells",
    summary="Spells have no levels. Each grows as you cast it, and can be bent to new uses.",
    credit="“Spells That Level Up the More You Use Them”, by Claytonian",
    rules=read_rules(__name__),
    content={
        "spellbook": Listing(spell.SPELLS, note=lambda it: it.rolls_for, text=lambda it: it.in_full)
    },
    brewables=[spell.SPELL_LIST],
    keeps=[Spell, casting.STUNNED],
    moves=moves_in(spell, casting),
    options=[casting.FAILURES_COUNT],
    steps=[SpellsStep()],
    panels=[panel],
    listeners={Rested: casting.on_rested},
    attacks=attack_offers,
    manoeuvres=manoeuvres,
    spends_hp=True,
)
