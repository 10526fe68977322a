import pytest

from characters.rules.items import Item
from characters.rules.rows import Skill, Stat
from sessions.engine.running.bound import BoundMove
from tests.effects import EffectsGame, bonus
from tests.game import ADA, GM


@pytest.fixture
def game():
    return EffectsGame()


def boxes(game, move, subject, by=ADA):
    bound = BoundMove.of(game.scene, by, move, getattr(subject, "key", subject))
    return {box.label: box.name for box in bound.tick_boxes}


def test_a_bonus_is_named_in_the_roll_and_moves_its_odds_only_while_it_applies(game):
    game.gift(bonus("attack", 2, when="wounded"))
    sword = game.one(Item, "Sword")
    assert game.odds("attack", sword) == {"Hit": "9/20"}
    game.do("hp.hurt", game.hero, amount=1)
    assert game.odds("attack", sword) == {"Hit": "11/20"}
    game.do("attack", sword, 11, 3)
    assert game.said[0] == "Hit: rolled 11, needed 11 or less (Fighting 9 + Knack 2)"


def test_a_box_is_asked_only_on_the_rolls_that_it_changes(game):
    game.gift(bonus("skill", 3, of="archery", tick="in the dark"))
    archery = game.one(Skill, "Archery")
    assert boxes(game, "adept.skill", game.one(Skill, "Stealth")) == {}
    assert boxes(game, "adept.save", game.one(Stat, "Appeal")) == {}
    (name,) = boxes(game, "adept.skill", archery).values()
    assert game.card_of(archery).tap.asks
    assert game.odds("adept.skill", archery) == {"Success": "11/20"}
    assert game.odds("adept.skill", archery, **{name: True}) == {"Success": "7/10"}
    game.do("adept.skill", archery, 14, **{name: True})
    assert game.said == ["Hit: rolled 14, needed 14 or less (Archery 11 + Knack 3)"]
    assert not game.scene.ticked


def test_an_attacker_is_asked_about_the_defenders_box_unless_it_is_a_secret(game):
    (foe,) = game.fight("bandit", 1, 1, 1)
    game.gift(bonus("defence", 2, tick="behind cover"))
    game.gift(bonus("defence", 2, tick="in its lair"), to=foe)
    assert list(boxes(game, "foes.attack", foe, GM)) == ["Behind cover"]
    assert boxes(game, "attack", game.one(Item, "Sword")) == {}


@pytest.mark.parametrize(
    ("edges", "chance"),
    [
        (["advantage"], "279/400"),
        (["disadvantage"], "81/400"),
        (["advantage", "disadvantage"], "9/20"),
    ],
)
def test_advantage_and_disadvantage_throw_again_and_cancel_out(game, edges, chance):
    game.gift(*(bonus("attack", edge) for edge in edges))
    assert game.odds("attack", game.one(Item, "Sword")) == {"Hit": chance}


def test_a_bonus_to_damage_may_throw_dice(game):
    game.gift(bonus("damage", "d4", when="melee"), bonus("damage", "level"))
    game.do("attack", game.one(Item, "Sword"), 1, 3, 4)
    assert game.said[1] == "8 damage: rolled 3, plus 1 for Knack, plus 4 for Knack"


def test_a_feats_hp_last_and_an_items_only_make_room(game):
    game.gift(bonus("max_hp", "2 * level"))
    game.gift(bonus("max_hp", 5), row=Item(name="Amulet"))
    assert game.scene.permanent_max_hp(game.sheet()).total == 9
    assert game.hp() == (7, 14)


def test_an_item_acts_only_while_there_is_one(game):
    charm = game.gift(bonus("save", 1), row=Item(name="Charm"))
    appeal = game.one(Stat, "Appeal")
    assert game.odds("adept.save", appeal) == {"Success": "1/6"}
    game.do("edit", charm, quantity=0)
    assert game.odds("adept.save", appeal) == {"Success": "1/12"}
