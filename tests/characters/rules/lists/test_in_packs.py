"""A pack changes stats and injuries as the GM does."""

import pytest

from characters.rules.registry import rulebook
from characters.rules.rows import Stat
from tests.game import ADA, Game

PACK = """
id = "dread"
name = "Dread"
ruleset = "adept"

[[stats]]
name = "Sanity"
dice = "2d6 * 5"

[[hits_at_zero_hp]]
changes = "Maimed"
name = "Ruined"

[[maimings]]
name = "Lost your nerve"
effects = [{ kind = "trigger", on = "gain", then = [{ stat = "sanity", by = "-sanity / 5" }] }]
"""


@pytest.fixture
def game():
    game = Game(["dismemberment"])
    addons = ("dismemberment", "pack-dread")
    game.scene = game.scene.with_rules(rulebook("adept", *addons, packs=(PACK,)))
    return game


def test_a_packs_stat_is_rolled_at_creation_and_changed_by_its_injury(game):
    draft = game.draft(ADA, "Cedar", **{"new-stats": {game.scene.stats[-1].id: 1}})
    game.do("create.new-stats.roll", draft, 4, 6)
    game.do("create.finish", draft)
    cedar = game.scene.party[-1].key
    assert game.one(Stat, "Sanity", cedar).score == 50
    game.do("hp.hurt", cedar, amount=7)
    game.do("hp.hurt", cedar, 5, 4, 20, 2, amount=1)
    assert "Ruined: Lost your nerve" in game.said
    assert game.one(Stat, "Sanity", cedar).score == 40
