"""Packs for tests, and a game that has some."""

from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

import gmtools.rules.registry  # noqa: F401
from characters.rules.packs.faults import BadPack
from characters.rules.registry import rulebook
from characters.rules.scene import Scene
from gmtools.rules.pack_tools.checking import check_pack
from sessions.engine.records import Table
from tests.effects import EffectsGame

MARSH_FILE = Path(__file__).with_name("marsh.toml")
MARSH = MARSH_FILE.read_text("utf-8")


def pack(body, *, id="mine", ruleset=""):  # noqa: A002
    """Return a pack whose body starts on line 4."""
    return f'id = "{id}"\nname = "{id.title()}"\n{ruleset and f"ruleset = {ruleset!r}"}\n{body}'


def faults_in(text, check=check_pack):
    with pytest.raises(BadPack) as refused:
        check(text)
    return [str(each) for each in refused.value.faults]


def scene_with(*texts, ruleset="adept", addons=()):
    ids = (*addons, *(check_pack(text, texts).module_id for text in texts))
    return Scene(rulebook(ruleset, *ids, packs=texts), Table(addons=ids))


class PackGame(EffectsGame):
    """ADEPT with these packs on from the start."""

    def __init__(self, *texts, addons=()):
        self._with = scene_with(*texts, addons=addons)
        super().__init__(addons)

    def build(self, player, name, **answers):
        table = structs.replace(self.scene.table, addons=self._with.table.addons)
        self.scene = replace(self.scene, rules=self._with.rules, table=table)
        return super().build(player, name, **answers)
