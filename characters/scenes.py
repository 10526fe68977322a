"""Loading a campaign's scene from its rows, and saving changes back."""

from functools import lru_cache
from typing import Any

from characters import models
from characters.rules import rows
from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.addons.orbs.inventions import Invention
from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.tales.tale import Tale
from characters.rules.registry import rulebook
from characters.rules.scene import Draft, Scene
from characters.rules.sheet import Character, Row, Sheet
from sessions.engine.changes import Change
from sessions.models import Campaign, new_key
from sessions.records import Store, prompts, table_of

_characters = Store(Character, models.Character)
_drafts = Store(Draft, models.Draft)
_orbs = Store(Orb, models.Orb)
_rows: list[Store[Any]] = [
    Store(rows.Stat, models.Stat),
    Store(rows.Skill, models.Skill),
    Store(rows.Background, models.Background),
    Store(rows.Feat, models.Feat),
    Store(rows.Template, models.Template),
    Store(rows.Item, models.Item),
    Store(rows.Condition, models.Condition),
    Store(FlipWeapon, models.FlipWeapon),
    Store(Invention, models.Invention),
    Store(Tale, models.Tale),
    _orbs,
]
STORES = {store.record: store for store in _rows} | {Character: _characters, Draft: _drafts}


def load(campaign: Campaign) -> Scene:
    revisions = campaign.characters.values_list("key", "revision")
    return Scene(
        rules=rulebook(campaign.ruleset, *campaign.addons),
        table=table_of(campaign),
        players=[seat.player for seat in campaign.seats.at_the_table()],
        sheets={key: _sheet(campaign, key, revision) for key, revision in revisions},
        loose=(*prompts.load(campaign), *_drafts.load(campaign), *_orbs.load(campaign, owner=None)),
    )


@lru_cache(maxsize=4096)
def _sheet(campaign: Campaign, key: str, revision: str) -> Sheet:
    """Cached by revision, because reading a table for each kind of row costs more than a roll."""
    (character,) = _characters.load(campaign, key=key)
    owned = (row for store in _rows for row in store.load(campaign, owner__key=key))
    return Sheet(character, tuple(owned))


def apply(campaign: Campaign, change: Change) -> None:
    STORES[type(change.record)].apply(campaign, change)
    records = (change.before, change.record)
    touched = [record.key for record in records if isinstance(record, Character)]
    touched += [record.owner for record in records if isinstance(record, Row) and record.owner]
    campaign.characters.filter(key__in=touched).update(revision=new_key())
