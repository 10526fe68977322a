"""Lists that only one ruleset has."""

import pytest

from characters.rules.items import Item
from characters.rules.rows import Stat, Trait
from sessions.engine.refusals import Refusal
from tests.characters.rules.lists.game import add_effect, brew, cards, change, hide_all, labels
from tests.characters.rules.rulesets.stew.game import StewGame
from tests.characters.rules.test_homebrew import AnyGame
from tests.effects import bonus, trigger

TECHNIQUES = "stew.techniques"


class TestTheStew:
    @pytest.fixture
    def game(self):
        return StewGame()

    def test_a_reworded_technique_keeps_its_rule_and_gains_effects(self, game):
        change(game, TECHNIQUES, "Light Body", name="Cloud Step")
        add_effect(game, "Cloud Step", trigger("use", {"say": "Up [sum] paces on [dice] dice"}))
        game.do("stew.light-body", game.learn("Cloud Step"), 3, 4, dice=2)
        assert game.conditions() == ["Cloud Step"]
        assert game.said[-1] == "Up 7 paces on 2 dice"

    def test_a_new_technique_acts_on_its_qi_dice(self, game):
        game.do(f"homebrew.{TECHNIQUES}.add", name="Warm Palm")
        add_effect(game, "Warm Palm", trigger("use", {"heal": "[sum] + [dice]"}, at="ally"))
        palm = game.learn("Warm Palm")
        game.do("hp.hurt", game.friend, amount=9)
        (use,) = next(it.offers for it in cards(game) if it.record.key == palm.key)
        game.do(use.move.id, palm, 1, 3, dice=2, targets=[game.friend])
        assert game.hp(game.friend) == (8, 11)

    def test_with_every_technique_hidden_a_fighter_writes_their_own(self, game):
        hide_all(game, TECHNIQUES)
        assert list(labels(game, "stew.technique.add", "technique", game.hero)) == [
            "Write your own"
        ]

    def test_a_new_find_is_gear_that_acts_and_is_not_for_sale(self, game):
        game.do("homebrew.stew.finds.add", name="Jade bead", bulk="bundled")
        add_effect(game, "Jade bead", bonus("max_hp", 2))
        game.carry("Jade bead")
        assert (game.one(Item).name, game.hp()) == ("Jade bead", (11, 13))

    def test_an_attack_with_a_new_stat_is_against_will(self, game):
        game.do("homebrew.stats.add", name="Aura", dice="9")
        (foe,) = game.fight("bandit", 1, 1, 1)
        game.do("stew.attack", game.hero, 20, targets=[foe], stat="brew-stat-aura", skill="")
        assert "(WILL) and 9 or less (Aura 9)" in " ".join(game.said)


class TestOneRoll:
    def test_a_reworded_trait_or_flaw_keeps_its_place_and_its_rule(self):
        game = AnyGame("one-roll")
        change(game, "one_roll.traits", "Tough", name="Hardy")
        change(game, "one_roll.flaws", "Weak", name="Puny")
        game.roll("create.finish", game.start(traits={"face": "1"}, flaw={"dropped": "strong"}))
        who = game.scene.party[-1].key
        assert [each.name for each in game.all(Trait, who)] == ["Fast", "Hardy", "Puny"]
        assert game.hp(who) == (8, 8)
        with pytest.raises(Refusal, match="is puny"):
            game.do("one-roll.force", who)

    def test_only_a_new_flaw_can_be_hidden(self):
        game = AnyGame("one-roll")
        game.do("homebrew.one_roll.flaws.add", name="Greedy")
        game.do("one-roll.flaw.add", game.hero, flaw="Greedy")
        hideable = labels(game, "homebrew.one_roll.flaws.hide", "places")
        assert hideable == {"Greedy": brew(game, "Greedy").key}


def test_a_new_task_in_3eish_rolls_any_stat_or_skill():
    game = AnyGame("3eish")
    hide_all(game, "threeish.tasks")
    with pytest.raises(Refusal, match="hidden every task"):
        game.do("3eish.task", game.hero)
    game.do("homebrew.threeish.tasks.add", name="Outdrink Old Tom", group="con", count=15)
    game.do("edit", game.one(Stat, "CON"), score=14)
    game.do("3eish.task", game.hero, 13, task="Outdrink Old Tom")
    assert game.play.title == "tries to outdrink Old Tom"
    assert game.said == ["Passed: 13 + 2 Constitution = 15, needed 15"]


def test_a_reworded_lot_is_the_one_that_echo_gives_and_is_not_offered_again():
    game = AnyGame("echo")
    change(game, "echo.lots", "Adventurer", name="Vagabond")
    assert game.one(Trait, "Vagabond", game.roll_up()).slug == "pressure"
    assert "Vagabond" not in labels(game, "echo.lot.add", "lot", game.hero)
