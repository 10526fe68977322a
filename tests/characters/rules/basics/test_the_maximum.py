"""Only an earned rise of the maximum raises HP. Ash has 7 HP, and has lost 4."""

import pytest

from characters.rules.rows import Condition, Feat, Stat
from tests.game import Game


@pytest.fixture
def game():
    game = Game(())
    game.do("hp.hurt", game.hero, amount=4)
    return game


def test_a_mistyped_maximum_heals_nobody(game):
    game.do("edit.max-hp", game.hero, max_hp=1)
    game.do("edit.max-hp", game.hero, max_hp=7)
    assert game.hp() == (1, 7)


def test_an_undo_gives_back_what_a_mistyped_maximum_took(game):
    game.do("edit.max-hp", game.hero, max_hp=1)
    game.undo()
    assert game.hp() == (3, 7)


def test_a_level_raises_hp_and_an_edit_of_it_does_not(game):
    game.do("adept.level.award", game.hero)
    game.answer(feat="Cleave")
    assert game.hp() == (7, 11)
    game.do("edit", game.one(Feat), hp=9)
    assert game.hp() == (7, 16)


def test_an_edited_stat_heals_nobody(game):
    game.do("edit", game.one(Stat, "Endurance"), score=7)
    assert game.hp() == (3, 9)


def test_a_higher_maximum_brings_nobody_round(game):
    game.do("hp.hurt", game.hero, amount=3)
    game.do("edit.max-hp", game.hero, max_hp=20)
    assert (game.hp(), game.conditions()) == ((0, 20), ["Down"])


@pytest.mark.parametrize(("damage", "hp"), [(0, 30), (1, 3), (4, 0)])
def test_a_foe_with_new_numbers_is_whole_only_if_it_was(game, damage, hp):
    (orc,) = game.fight("orc, hp 4", 1, 1, 1)
    game.do("hp.hurt", orc, amount=damage)
    game.do("foes.change", orc, line="orc, hp 30")
    assert (game.hp(orc), game.conditions(orc)) == ((hp, 30), [] if hp else ["Out"])


def test_whoever_is_got_up_by_hand_has_1_hp(game):
    game.do("hp.hurt", game.hero, amount=3)
    game.do("edit.remove", game.one(Condition, "Down"))
    assert (game.hp(), game.conditions()) == ((1, 7), [])


def test_so_has_whoever_is_brought_back_from_the_dead(game):
    game.do("death", game.hero)
    game.do("roster.reinstate", character=game.hero)
    assert (game.hp(), game.conditions()) == ((1, 7), [])
