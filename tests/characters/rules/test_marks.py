"""An add-on that is off hides its own rows, and none of a module that is in play."""

from dataclasses import replace

import pytest

from characters.rules.modules import AddOn
from characters.rules.pools import left_in
from characters.rules.registry import ADDONS, rulebook
from characters.rules.rows import Pool, Skill
from characters.rules.rulesets.gloghack.moves import EXPERIENCE
from sessions.engine.records import Change, Op
from tests.characters.rules.rulesets.test_gloghack import GlogGame
from tests.game import Game

EXTRA = AddOn(id="extra", name="Extra", summary="", credit="", rules=[])


@pytest.fixture
def shelve(monkeypatch):
    rulebook.cache_clear()
    yield lambda **fields: monkeypatch.setitem(ADDONS, "extra", replace(EXTRA, **fields))
    rulebook.cache_clear()


def give_experience(game):
    pool = Pool(slug=EXPERIENCE.slug, key="xp", owner=game.hero, count=2)
    game.scene = game.scene.after(Change(Op.CREATE, pool, "", pool.audience))


@pytest.mark.parametrize("keeps_at_zero", [[], ["experience"]])
def test_the_gloghack_keeps_its_experience(shelve, keeps_at_zero):
    shelve(keeps=["experience"], keeps_at_zero=keeps_at_zero)
    game = GlogGame()
    give_experience(game)
    game.do("hp.hurt", game.hero, amount=1)
    assert left_in(game.sheet(), EXPERIENCE) == 2


def test_in_another_game_that_mark_is_the_add_ons(shelve):
    shelve(keeps=["experience"])
    game = Game(addons=["extra"])
    give_experience(game)
    game.do("add-ons", extra=False)
    assert game.all(Pool) == []
    game.undo()
    assert left_in(game.sheet(), EXPERIENCE) == 2


def test_a_skill_is_not_taken_for_a_pool_with_its_slug(shelve):
    shelve(keeps=["stealth"])
    assert [each.name for each in Game().sheet().marked(Skill, "stealth")] == ["Stealth"]
