"""The Print screen: what there is to print, and the spares who are waiting."""

from typing import NamedTuple

from characters.rules.scene import Scene
from gmtools.rules.paper import spares
from sessions.engine.audience import Player
from sessions.engine.panels import Card, Offer, Panel


def spares_panel(scene: Scene, gm: Player) -> Panel:
    has_players = len(scene.players) > 1
    return Panel(
        id="spares",
        title="Spare characters",
        chapter="paper",
        empty="Roll up a few to hand out, or to have ready for a death.",
        cards=[
            Card(
                record=spare,
                title=spare.name,
                note=spares.can_still_be_made(scene, spare) or "",
                offers=[
                    Offer(spares.bring_in, spare, asks=True)
                    if has_players
                    else Offer(spares.bring_in, spare, choices={"seat": gm.key}),
                    Offer(spares.discard, spare),
                ],
            )
            for spare in spares.waiting(scene)
        ],
        offers=[Offer(spares.roll, scene.table, asks=True)],
    )


class Pages(NamedTuple):
    party: int
    spares: int


def to_print(scene: Scene, gm: Player) -> Pages:
    return Pages(len(scene.party), len(spares.ready(scene)))
