"""Loading a campaign's scene from its rows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import Model

from characters.rules.registry import rulebook
from characters.rules.scene import Scene
from characters.rules.sheet import Character, Row, Sheet
from sessions import registry
from sessions.engine.audience import Player
from sessions.engine.records import Record
from sessions.log import SeatGone, locked
from sessions.models import Campaign, Keyed, Seat
from sessions.storage import lookups
from sessions.storage.cache import Cache
from sessions.storage.stores import Store, prompts, table_of

T = TypeVar("T")

STORES: dict[Any, Store[Any]] = {}

_TRIES_WITHOUT_THE_LOCK = 3

_scenes = Cache(places=400)
_sheets = Cache(places=5_000)
_pages = Cache(places=400)


def keep(models: Iterable[type[Model]]) -> None:
    """Make the records of an app's models part of every scene."""
    for model in models:
        if issubclass(model, Keyed):
            STORES[model.record] = store = Store(model.record, model)
            registry.appliers[model.record] = store.apply


def load(campaign: Campaign) -> Scene:
    """The very same scene, for as long as nothing in it changes."""
    players = campaign.players or [seat.player for seat in lookups.seats(campaign.pk)]
    source = (campaign.revisions, campaign.ruleset, table_of(campaign), players)
    return _scenes.get_or_make(campaign.key, source, lambda: _of_one_moment(campaign, players))


def cached_for(scene: Scene, seat: Seat, page: str, make: Callable[[], T]) -> T:
    """What `make` works out from the scene for this seat. Most entries leave that as it was."""
    return _pages.get_or_make((seat.campaign.key, seat.key, page), (scene, seat.player), make)


def _of_one_moment(campaign: Campaign, players: Sequence[Player]) -> Scene:
    """A page reads with no lock, and a write between two of its reads could halve a character.

    If writes keep overtaking it, it takes the lock and makes them wait.
    """
    for _ in range(_TRIES_WITHOUT_THE_LOCK):
        scene = _assembled(campaign, players)
        latest = next(iter(lookups.campaigns(campaign.key)), None)
        if latest is None:
            raise SeatGone
        if latest.revisions == campaign.revisions:
            return scene
        campaign = latest
    with locked(campaign):
        return _assembled(campaign, players)


def _assembled(campaign: Campaign, players: Sequence[Player]) -> Scene:
    characters: list[Character] = []
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    loose: list[Record] = []
    for store in (prompts, *STORES.values()):
        for record in store.current(campaign):
            if isinstance(record, Row) and record.owner:
                rows[record.owner].append(record)
            else:
                (characters if isinstance(record, Character) else loose).append(record)
    rules = rulebook(campaign.ruleset, *campaign.addons)
    sheets = {each.key: _sheet(campaign, each, tuple(rows[each.key])) for each in characters}
    return Scene(rules, table_of(campaign), players, sheets, tuple(loose)).under(rules)


def _sheet(campaign: Campaign, character: Character, rows: tuple[Row, ...]) -> Sheet:
    """A change to one sheet leaves the others, and their indexes, as they were."""
    place = (campaign.key, character.key)
    return _sheets.get_or_make(place, (character, rows), lambda: Sheet(character, rows))
