"""Loading a campaign's scene from its rows, and saving changes back."""

from functools import lru_cache
from typing import Any

from django.apps import apps

from characters.rules.fights.records import Fight
from characters.rules.registry import rulebook
from characters.rules.scene import Draft, Scene
from characters.rules.sheet import Character, Row, Sheet
from sessions.engine.changes import Change
from sessions.models import Campaign, Keyed, new_key
from sessions.records import Store, prompts, table_of

STORES: dict[Any, Store[Any]] = {
    model.record: Store(model.record, model)
    for model in apps.get_app_config("characters").get_models()
    if issubclass(model, Keyed)
}
_rows = [store for record, store in STORES.items() if issubclass(record, Row)]
_may_be_loose = [store for store in _rows if store.is_optional("owner")]


def load(campaign: Campaign) -> Scene:
    revisions = campaign.characters.values_list("key", "revision")
    unowned = (row for store in _may_be_loose for row in store.load(campaign, owner=None))
    return Scene(
        rules=rulebook(campaign.ruleset, *campaign.addons),
        table=table_of(campaign),
        players=[seat.player for seat in campaign.seats.at_the_table()],
        sheets={key: _sheet(campaign, key, revision) for key, revision in revisions},
        loose=(
            *prompts.load(campaign),
            *STORES[Draft].load(campaign),
            *STORES[Fight].load(campaign),
            *unowned,
        ),
    )


@lru_cache(maxsize=4096)
def _sheet(campaign: Campaign, key: str, revision: str) -> Sheet:
    """Cached by revision, because reading a table for each kind of row costs more than a roll."""
    (character,) = STORES[Character].load(campaign, key=key)
    owned = (row for store in _rows for row in store.load(campaign, owner__key=key))
    return Sheet(character, tuple(owned))


def apply(campaign: Campaign, change: Change) -> None:
    STORES[type(change.record)].apply(campaign, change)
    records = (change.before, change.record)
    touched = [record.key for record in records if isinstance(record, Character)]
    touched += [record.owner for record in records if isinstance(record, Row) and record.owner]
    campaign.characters.filter(key__in=touched).update(revision=new_key())
