"""The add-on in the manual, and in each released manual, works as it is printed."""

import gzip
import re
from pathlib import Path

import pytest

from characters.rules.registry import ADDONS, RULESETS, rulebook
from characters.rules.scene import Scene
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from sessions.engine.seals import Sealed
from tests.game import ADA, GM, Game

ROOT = Path(__file__).parents[3]
MANUALS = {"current": (ROOT / "docs" / "adding-a-rule.md").read_bytes()} | {
    each.parent.name: gzip.decompress(each.read_bytes())
    for each in ROOT.glob("tests/releases/*/adding-a-rule.md.gz")
}


def code_blocks(manual):
    return re.findall(rb"```python\n(.*?)```", MANUALS[manual], re.DOTALL)


def register(monkeypatch, source, name):
    exec(source, module := {})
    monkeypatch.setitem(ADDONS, module[name].id, module[name])


@pytest.fixture(autouse=True, params=MANUALS)
def registered(monkeypatch, request):
    register(monkeypatch, code_blocks(request.param)[0], "SECOND_WIND")
    register(monkeypatch, code_blocks("current")[2], "GRUDGES")
    yield
    rulebook.cache_clear()


def test_the_manuals_own_test_passes():
    exec(code_blocks("current")[1], names := {})
    assert names["game"].hp() == (6, 7)


def test_a_grudge_adds_to_attacks_until_its_bearer_goes_down():
    game = Game(addons=["grudges"])
    game.do("grudge.swear", game.hero, by=ADA, against="wolves")
    assert game.odds("attack.unarmed", game.hero) == {"Hit": "11/20"}
    game.do("house-rules", grudge_bonus=5)
    assert game.odds("attack.unarmed", game.hero) == {"Hit": "7/10"}
    game.do("hp.hurt", game.hero, amount=7)
    assert game.conditions() == ["Down"]
    game.answer(4, by=ADA)
    assert game.said == ["It takes 4 days to get over it"]


def test_it_heals_once_between_nights():
    game = Game(addons=["second-wind"])
    game.do("hp.hurt", game.hero, amount=5)
    assert game.odds("wind.catch", game.hero) == {"To rally": "1/2"}
    game.do("wind.catch", game.hero, 10, 3)
    assert game.hp() == (5, 7)
    with pytest.raises(Refusal, match="night's rest"):
        game.do("wind.catch", game.hero)
    game.do("rest.night", game.hero, 1)
    game.do("wind.catch", game.hero, 11)
    assert game.hp() == (6, 7)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_has_a_button_with_odds_in_every_ruleset(ruleset):
    keys = map(str, range(999))
    bound = BoundMove.of(
        Scene(rulebook(ruleset, "second-wind"), players=[GM]), ADA, "create.random", "table"
    )
    scene = bound.resolve(Sealed("00", ruleset), {}, action=1, new_key=keys.__next__).scene
    (panel,) = (each for each in scene.rules.panels(scene, scene.party[0]) if each.id == "wind")
    assert re.search(r"\d%", panel.for_player(ADA, scene).offers[0].odds)
