"""Ash is Fighter C, with 11 of 12 HP, and becomes three bodies for 54 minutes."""

import pytest

from characters.rules.combat.turns import on_turn
from characters.rules.rows import Ability, Condition, Skill
from sessions.engine.refusals import Refusal
from tests.game import ADA


@pytest.fixture
def shadows(game, sniper):
    game.advance(technique="Many Shadows")
    game.do("edit", game.hero, hp=11)
    game.do("stew.many-shadows", game.one(Ability), 1, 2, 3, by=ADA, dice=3)
    return [sheet.key for sheet in game.scene.party[2:]]


def bodies(game):
    return [each.character.hp for each in game.scene.party if each.name.startswith("Ash")]


def test_the_bodies_share_the_hp_and_each_takes_a_turn(game, shadows):
    assert bodies(game) == [3, 3, 3]
    assert [game.next_turn() for _ in range(3)] == ["Ash", "Ash (shadow 2)", "Ash (shadow 3)"]


def test_one_undo_takes_them_all_away(game, shadows):
    game.undo()
    assert (bodies(game), game.conditions()) == ([11], [])


def test_a_shadow_fights_with_its_originals_qi_and_skills(game, sniper, shadows):
    game.do("attack.unarmed", shadows[0], 10, by=ADA, targets=[sniper])
    game.answer(6, 1, by=ADA, dice=1)
    assert (game.hp(sniper), game.qi(), game.one(Skill, "Striking").uses) == ((14, 20), 2, 1)


def test_clasping_hands_adds_hp_together(game, shadows):
    game.do("stew.shadows.clasp", shadows[0], by=ADA, body=shadows[1])
    assert bodies(game) == [3, 6]
    game.do("stew.shadows.clasp", shadows[0], by=ADA, body=game.hero)
    assert (bodies(game), game.conditions()) == ([9], [])


def test_when_the_time_is_up_only_the_chosen_body_is_left(game, shadows):
    game.do("hp.heal", shadows[1], amount=2)
    game.wait(53)
    assert game.scene.prompts == []
    game.wait(1)
    with pytest.raises(Refusal, match="no shadow left to clasp"):
        game.do("stew.shadows.clasp", game.hero, body=shadows[0])
    game.answer(by=ADA, body=shadows[1])
    assert (bodies(game), game.scene.prompts) == ([5], [])


def test_a_fighter_is_down_only_when_their_last_body_is(game, shadows):
    game.do("hp.hurt", shadows[0], amount=3)
    game.do("hp.hurt", game.hero, amount=9)
    assert (bodies(game), game.conditions()) == ([3], [])
    game.do("hp.hurt", game.hero, amount=3)
    assert game.conditions() == ["Down"]


def test_an_edit_that_dissolves_a_shadow_stops_there(game, shadows):
    game.do("edit", shadows[0], hp=0, money=4)
    assert bodies(game) == [3, 3]


@pytest.mark.parametrize("fate", ["death", "roster.retire"])
def test_shadows_do_not_outlast_their_original(game, shadows, fate):
    game.do(fate, game.hero)
    assert [sheet.name for sheet in game.scene.party] == ["Birch"]


def test_each_body_needs_one_hp(game):
    game.do("edit", game.hero, hp=1)
    with pytest.raises(Refusal, match="at least 2 HP"):
        game.do("stew.many-shadows", game.learn("Many Shadows"), dice=2)


class TestInAShadowsTurn:
    @pytest.fixture(autouse=True)
    def _after_ashs_own(self, game, shadows):
        game.next_turn()
        game.do("stew.iron-body", game.learn("Iron Body"), 1, 1, 1, dice=3)
        assert [game.next_turn() for _ in range(6)][-2:] == ["Ash", "Ash (shadow 2)"]

    def test_the_body_that_it_clasps_finishes_the_turn(self, game, shadows):
        game.do("stew.shadows.clasp", shadows[0], by=ADA, body=game.hero)
        assert (on_turn(game.scene).name, game.scene.fight.order.count(game.hero)) == ("Ash", 1)
        assert [game.next_turn() for _ in range(4)] == ["Ash (shadow 3)", "Birch", "Sniper", "Ash"]

    def test_that_bodys_effects_count_down_only_once_in_the_round(self, game, shadows):
        game.do("stew.shadows.clasp", shadows[0], by=ADA, body=game.hero)
        game.next_turn()
        assert game.one(Condition, "Iron Body").rounds == 2

    def test_a_body_that_was_yet_to_act_has_no_later_turn(self, game, shadows):
        game.do("stew.shadows.clasp", shadows[1], by=ADA, body=shadows[0])
        assert (on_turn(game.scene).key, game.next_turn()) == (shadows[1], "Birch")

    def test_a_clasp_between_the_others_leaves_it_the_turn(self, game, shadows):
        game.do("stew.shadows.clasp", shadows[1], by=ADA, body=game.hero)
        assert on_turn(game.scene).key == shadows[0]

    def test_the_body_that_is_kept_finishes_the_turn(self, game, shadows):
        game.do("stew.shadows.keep", game.hero, by=ADA, body=shadows[0])
        assert (on_turn(game.scene).name, game.next_turn()) == ("Ash", "Birch")

    def test_it_keeps_the_turn_if_it_proves_to_be_the_real_one(self, game, shadows):
        game.do("hp.hurt", game.hero, amount=3)
        assert (bodies(game), on_turn(game.scene).name) == ([3, 3], "Ash")
