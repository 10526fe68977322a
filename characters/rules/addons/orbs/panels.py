"""Orbs on the sheet and on the dashboard."""

from dataclasses import replace

from characters.rules.addons.orbs import bearing, inventions, seekers
from characters.rules.addons.orbs.inventions import Invention
from characters.rules.addons.orbs.orb import Orb, as_played, called_by
from characters.rules.addons.orbs.powers import power_of, tattoo
from characters.rules.basics.panels import card, training_card
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.calendar import moment
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted

_UNKNOWN = "Nobody knows what it does until an orbseeker awakens it."


def orbs(scene: Scene, sheet: Sheet) -> Panel:
    asking = (bearing.summon_the_dragon, bearing.grant, inventions.grant)
    return Panel(
        id="orbs",
        title="Orbs",
        cards=[
            *(_orb_card(scene, orb) for orb in sheet.all(Orb)),
            *(_invention_card(invention) for invention in sheet.all(Invention)),
            *(training_card(sheet, template) for template in seekers.templates(sheet)),
        ],
        offers=[
            *(Offer(move, sheet.character, asks=True) for move in asking),
            Offer(seekers.award_template, sheet.character),
        ],
    )


def arms(scene: Scene, sheet: Sheet) -> list[Offer]:
    aimed = (orb for orb in sheet.all(Orb) if callable(power_of(orb).asks))
    return [
        Offer(bearing.invoke, orb, orb.name, asks=orb.power in ("lion", "sting")) for orb in aimed
    ]


def all_orbs(scene: Scene) -> Panel:
    def whereabouts(orb: Orb) -> str:
        return f"Held by {scene.sheet_of(orb).name}" if orb.owner else "Out in the world"

    return Panel(
        id="all-orbs",
        title="Orbs",
        empty="None yet. Place one out in the world, or give one from a character's sheet.",
        cards=[
            replace(_orb_card(scene, orb), note=whereabouts(orb), text="", offers=[])
            for orb in scene.every(Orb)
        ],
        offers=[Offer(bearing.place, scene.table, asks=True)],
    )


def _orb_card(scene: Scene, orb: Orb) -> Card:
    tag, tone = ("Awake", Tone.GOOD) if orb.awake else ("Dormant", Tone.PLAIN)
    if orb.wakes_at is not None:
        tag, tone = f"Wakes {moment(orb.wakes_at)}", Tone.OPEN
    notes = {
        "Domain": orb.domain,
        "Calls you to": ", ".join(each.name for each in called_by(scene, orb)),
        "It pulls": orb.direction,
        "Half caught": ", ".join(orb.gripped),
        "Imprisoned": ", ".join(orb.prisoners),
    }
    return replace(
        card(orb, note=" · ".join(f"{label}: {note}" for label, note in notes.items() if note)),
        tag=tag,
        tone=tone,
        text=as_played(scene, orb).text or _UNKNOWN,
        offers=[
            Offer(seekers.awaken, orb),
            Offer(bearing.invoke, orb, asks=bool(power_of(orb).asks)),
            Offer(seekers.consult, orb, asks=True),
            Offer(bearing.free, orb, asks=True),
            Offer(tattoo, orb, asks=True),
        ],
        more=[
            Offer(seekers.quiet, orb),
            Offer(bearing.give_a_direction, orb, asks=True),
            Offer(bearing.relocate, orb, asks=True),
            Offer(bearing.destroy, orb),
        ],
    )


def _invention_card(invention: Invention) -> Card:
    return replace(
        card(invention, note=f"Invention · {counted(invention.uses, 'use')} so far"),
        tag="Broken" if invention.broken else "",
        tone=Tone.BAD,
        offers=[Offer(inventions.use, invention)],
    )
