"""Dismemberment: a table for hits taken at 0 HP."""

from collections.abc import Iterator

from characters.rules import events
from characters.rules.addons.dismemberment import hits, injuries, losing_it
from characters.rules.attacks import Stage
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import ACTS, elsewhere_if
from characters.rules.conditions import conditions_with
from characters.rules.modules import Activity, AddOn
from characters.rules.rows import Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Pane, Panel, Shape, Token
from sessions.engine.rolls import Tone
from sessions.engine.text import counted


def panel(scene: Scene, sheet: Sheet) -> Panel:
    taken = sheet.marked(Pool, hits.HITS.slug)
    return Panel(
        id="dismemberment",
        title="Dismemberment",
        pane=Pane.SHEET,
        cards=[_card(scene, sheet, each) for each in taken if each.count],
        offers=list(manoeuvres(scene, sheet)),
    )


def manoeuvres(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    who = sheet.character
    for move in (injuries.cling, injuries.come_round, injuries.stand):
        yield Offer(move, who)
    for key, weapon in losing_it.weapons(sheet).items():
        yield Offer(losing_it.lash_out, who, f"Lash out: {weapon.name}", choices={"weapon": key})
    for effect, remedy in injuries.REMEDIES.items():
        for patient in injuries.patients(scene, effect):
            is_own_dose = remedy is injuries.drug and patient.key == who.key
            label = "Take drugs" if is_own_dose else f"{remedy.label} {patient.name}"
            yield Offer(remedy, who, label, choices={"patient": patient.key})


def _card(scene: Scene, sheet: Sheet, taken: Pool) -> Card:
    if conditions_with(sheet, injuries.DYING.effect):
        note = "Dying. It takes healing, first aid or a natural 20 to stop it"
    elif conditions_with(sheet, injuries.STABLE.effect):
        note = "Stable. The next hit starts the dying again"
    else:
        note = f"Dying starts on hit {hits.fatal_hit(scene, sheet)}"
    return Card(
        record=taken,
        title="At 0 HP",
        token=Token(Shape.TILE, taken.count),
        tag=f"{counted(taken.count, 'hit')} taken",
        tone=Tone.BAD,
        note=note,
    )


def _on_turn_began(play: Play, event: events.TurnBegan) -> None:
    injuries.on_turn_began(play, event)
    losing_it.on_turn_began(play, event)


def _hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    return injuries.hindrance(scene, sheet, activity) or losing_it.hindrance(scene, sheet, activity)


def _on_fight_ending(play: Play, event: events.FightEnding) -> None:
    hits.end_inspiration(play)
    injuries.add_a_minute_to_live(play)


DISMEMBERMENT = AddOn(
    id="dismemberment",
    name="Dismemberment",
    summary="What each further hit does to someone with no HP left.",
    credit="“For it is Dark and We May Die”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[hits.dismember],
    content={
        "maimed": Listing(hits.LOSSES),
        "defeated": Listing(injuries.MARKS),
        "losing-it": Listing(losing_it.WAYS_TO_LOSE_IT),
    },
    brewables=[
        Brewable(hits.RESULTS, "Hits at zero HP", "a result", is_closed=True),
        Brewable(hits.LOSSES, "Maimings", "a maiming"),
        Brewable(injuries.MARKS, "Marks of defeat", "a mark"),
        Brewable(losing_it.WAYS_TO_LOSE_IT, "Ways of losing it", "a way"),
    ],
    keeps=[hits.HITS.slug, losing_it.LOSING_IT, *(each.effect for each in injuries.CONDITIONS)],
    keeps_at_zero=[hits.HITS.slug, injuries.DYING.effect, injuries.STABLE.effect],
    spends_hp=True,
    moves=moves_in(losing_it, injuries, hits),
    options=[hits.DYING_SOONER, hits.FIXED_MAIMING_DC],
    panels=[panel],
    stages={Stage.APPLY: hits.roll_if_at_zero},
    listeners={
        events.ReachedZero: hits.on_reached_zero,
        events.TurnBegan: _on_turn_began,
        events.TurnEnded: losing_it.on_turn_ended,
        events.RoundBegan: hits.on_round_began,
        events.FightEnding: _on_fight_ending,
        events.Expired: injuries.on_expired,
    },
    manoeuvres=manoeuvres,
    hindrances={
        **dict.fromkeys(ACTS, _hindrance),
        Activity.BEING_HERE: elsewhere_if(losing_it.has_fled),
    },
)
