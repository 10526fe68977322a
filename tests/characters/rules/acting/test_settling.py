"""Effects give nothing for free, and read nothing that they should not."""

import pytest

from characters.rules.acting.situations import left_in_pool
from characters.rules.items import Item
from characters.rules.rows import Stat
from characters.rules.scene import Scene
from tests.arena import Arena
from tests.effects import EffectsGame, bonus, button, pool


@pytest.fixture
def game():
    return EffectsGame()


def charges(game, who):
    return left_in_pool(game.scene, game.sheet(who), "Charges")


@pytest.fixture
def wand(game):
    parts = pool("Charges", size=3, per="ever"), button({"say": "Zap"}, pool="Charges", cost=2)
    game.press(wand := game.gift(*parts, row=Item(name="Wand")), number=1)
    return wand


def test_a_wand_is_as_spent_in_another_hand(game, wand):
    game.do("hand-over", wand, taker=game.friend)
    assert charges(game, game.friend) == 1
    game.undo()
    assert charges(game, game.hero) == 1


def test_a_wand_is_as_spent_after_a_stay_in_the_stash(game, wand):
    game.do("stash.put", game.hero, thing=wand.key)
    game.do("stash.take", game.friend, thing=wand.key)
    assert charges(game, game.friend) == 1


def test_a_maximum_that_comes_and_goes_heals_nobody(game):
    game.gift(bonus("max_hp", '3 * has("Rope")'))
    game.do("hp.hurt", game.hero, amount=5)
    rope = game.one(Item, "Rope")
    game.do("hand-over", rope, taker=game.friend)
    assert game.hp() == (2, 7)
    game.do("hand-over", rope, taker=game.hero)
    assert game.hp() == (2, 10)


def test_a_name_that_is_not_listed_reads_nothing_of_a_target():
    game = Arena("adept")
    row = game.gift(button({"say": "{target.max_hp} {other.hp}"}, at="foe"))
    game.use(row, targets=[game.foe])
    assert game.said == ["0 0"]


def test_effects_that_read_each_other_add_up_the_maximum_once(game, monkeypatch):
    game.gift(*[pool("Charges", size="max_hp")] * 12)
    calls, max_hp = [], Scene.max_hp
    monkeypatch.setattr(Scene, "max_hp", lambda *args: calls.append(args) or max_hp(*args))
    assert [charges(game, game.hero) for _ in range(3)] == [84] * 3
    assert len(calls) == 1


@pytest.mark.parametrize("move", ["oldschool.check", "oldschool.save"])
def test_a_stat_with_a_roll_of_its_own_still_takes_the_usual_ones(move):
    game = Arena("oldschool")
    game.make(move, game.one(Stat, "Luck"))
    assert "Luck" in game.play.title
