"""The count of hits, and the buttons for getting up and for helping others."""

from characters.rules.addons.dismemberment import care, dying, floored, frenzy, hits
from characters.rules.conditions import conditions_with
from characters.rules.rows import Pool
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import Move
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted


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
        Offer(remedy, sheet.character, _label(remedy, sheet, each), choices={"patient": each.key})
        for effect, remedy in care.REMEDIES.items()
        for each in care.patients(scene, effect)
    )
    blows = (
        Offer(frenzy.lash_out, sheet.character, f"Lash out: {each.name}", choices={"weapon": key})
        for key, each in frenzy.weapons(sheet).items()
    )
    return [*(Offer(move, sheet.character) for move in own), *blows, *remedies]


def _label(remedy: Move, carer: Sheet, patient: Sheet) -> str:
    is_own_dose = remedy is care.drug and carer.key == patient.key
    return "Take drugs" if is_own_dose else f"{remedy.label} {patient.name}"


def _card(scene: Scene, sheet: Sheet, taken: Pool) -> Card:
    return Card(
        record=taken,
        title="At 0 HP",
        tag=f"{counted(taken.count, 'hit')} taken",
        tone=Tone.BAD,
        note=_outlook(scene, sheet),
    )


def _outlook(scene: Scene, sheet: Sheet) -> str:
    if conditions_with(sheet, dying.DYING.effect):
        return "Dying. It takes healing, first aid or a natural 20 to stop it"
    if conditions_with(sheet, dying.STABLE.effect):
        return "Stable. The next hit starts the dying again"
    return f"Dying starts on hit {hits.fatal_hit(scene, sheet)}"
