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


@pytest.fixture(autouse=True, params=MANUALS)
def registered(monkeypatch, request):
    module = {}
    exec(re.search(rb"```python\n(.*?)```", MANUALS[request.param], re.DOTALL)[1], module)
    monkeypatch.setitem(ADDONS, "second-wind", module["SECOND_WIND"])
    yield
    rulebook.cache_clear()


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
