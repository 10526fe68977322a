"""What the packages above this one plug in, from their `AppConfig.ready()`."""

from collections.abc import Callable, Sequence

from sessions.engine.play import Scene
from sessions.engine.records import Change, Record
from sessions.engine.rolls import Roll
from sessions.models import Campaign

load_scene: Callable[[Campaign], Scene]

appliers: dict[type[Record], Callable[[Campaign, Change], None]] = {}

# For each kind of record with a page of its own, the URL's name. A move that creates such a
# record takes its maker there.
pages: dict[str, str] = {}

rolls: dict[str, Roll[...]] = {}


def save(campaign: Campaign, changes: Sequence[Change]) -> None:
    for change in changes:
        appliers[type(change.record)](campaign, change)
    if changes:
        campaign.save(update_fields=["revisions"])
