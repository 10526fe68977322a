"""Screens: the pages of a campaign that are one tap from its front page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from characters.rules.scene import Scene
from sessions.engine.audience import Player, can_see
from sessions.engine.panels import Panel

ScreenPanel = Callable[[Scene, Player], Panel]


@dataclass(frozen=True, kw_only=True)
class Screen:
    """The GM's alone, unless it is `for_players` too. Modules that give one id share a screen.

    A screen that needs more than panels has a `picture`, which holds only what that player may see
    and is drawn by the template `screens/<id>.html`.
    """

    id: str
    title: str
    panels: Sequence[ScreenPanel] = ()
    for_players: bool = False
    picture: Callable[[Scene, Player], Any] | None = None

    def is_open_to(self, player: Player) -> bool:
        return self.for_players or player.is_gm

    def panels_for(self, scene: Scene, player: Player) -> list[Panel]:
        """Whatever a panel lists, a card goes only to those who may know of its record."""
        drawn = (panel(scene, player) for panel in self.panels)
        return [
            replace(
                panel,
                cards=[it for it in panel.cards if can_see(player, scene.audience(it.record))],
            )
            for panel in drawn
        ]

    def seen_by(self, player: Player, scene: Scene) -> list[Panel]:
        """Those panels, with only the buttons that would work for this player."""
        return [panel.seen_by(player, scene) for panel in self.panels_for(scene, player)]


def merged(screens: Iterable[Screen]) -> dict[str, Screen]:
    by_id: dict[str, Screen] = {}
    for screen in screens:
        first = by_id.get(screen.id)
        by_id[screen.id] = (
            replace(first, panels=[*first.panels, *screen.panels]) if first else screen
        )
    return by_id
