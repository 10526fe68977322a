"""The count of hits, and the buttons for getting up and for helping others."""

from characters.rules.addons.dismemberment import care, dying, floored, hits
from characters.rules.rows import Pool
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.wording import counted


def injuries(scene: Scene, sheet: Sheet) -> Panel:
    counts = (each for each in sheet.all(Pool) if each.slug == hits.HITS.slug and each.count)
    return Panel(
        id="dismemberment",
        title="Dismemberment",
        cards=[_card(scene, sheet, count) for count in counts],
        offers=manoeuvres(scene, sheet),
    )


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    own = (dying.cling, floored.come_round, floored.stand)
    remedies = (
        Offer(remedy, sheet.character, f"{remedy.label} {each.name}", choices={"patient": each.key})
        for effect, remedy in care.REMEDIES.items()
        for each in care.patients(scene, effect)
    )
    return [*(Offer(move, sheet.character) for move in own), *remedies]


def _card(scene: Scene, sheet: Sheet, taken: Pool) -> Card:
    return Card(
        record=taken,
        title="At 0 HP",
        tag=f"{counted(taken.count, 'hit')} taken",
        tone=Tone.BAD,
        note=f"Dying starts on hit {hits.fatal_hit(scene, sheet)}",
    )
