"""Ash has 7 HP, and has lost 5."""

import pytest

from characters.rules.addons.rush.pool import rush_of
from characters.rules.rows import Condition
from sessions.engine.calendar import FIRST_MORNING
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, BO, Game

RESTS = ["rest.breather", "rest.night"]


@pytest.fixture
def game():
    game = Game(())
    game.do("hp.hurt", game.hero, amount=5)
    return game


def minutes(game):
    return game.scene.table.minute - FIRST_MORNING


class TestABreather:
    def test_it_takes_ten_minutes_and_heals_1(self, game):
        game.do("rest.breather", game.hero, by=ADA)
        assert (game.hp(), minutes(game)) == ((3, 7), 10)

    def test_the_party_shares_the_ten_minutes(self, game):
        game.do("rest.breather", game.hero)
        game.do("rest.breather", game.friend)
        assert minutes(game) == 10

    def test_one_that_starts_later_takes_its_own(self, game):
        game.do("rest.breather", game.hero)
        game.do("time.pass", amount=1, unit="minutes")
        game.do("rest.breather", game.friend)
        assert minutes(game) == 21

    def test_there_is_one_after_each_fight(self, game):
        for hp in (3, 4):
            game.do("rest.breather", game.hero)
            assert game.hp() == (hp, 7)
            with pytest.raises(Refusal, match="Ash has had a breather since the last fight"):
                game.do("rest.breather", game.hero)
            game.fight("rat", 1, 1, 1)
            game.do("fight.end", game.scene.fight)

    def test_the_gm_may_allow_another_which_takes_ten_more(self, game):
        for who in (game.hero, game.friend):
            game.do("rest.breather", who)
        with pytest.raises(NotYours):
            game.do("rest.allow", game.hero, by=ADA)
        game.do("rest.allow", game.hero)
        with pytest.raises(Refusal, match="Ash can take a breather already"):
            game.do("rest.allow", game.hero)
        game.do("rest.breather", game.hero)
        assert (game.hp(), minutes(game)) == ((4, 7), 20)

    def test_an_undo_gives_it_back(self, game):
        game.do("rest.breather", game.hero)
        game.undo()
        game.do("rest.breather", game.hero)
        assert (game.hp(), minutes(game)) == ((3, 7), 10)

    def test_it_leaves_the_others_their_rush(self):
        game = Game(["rush"])
        game.do("rush.danger")
        game.answer(6, stamina=1)
        game.do("rest.breather", game.hero)
        assert rush_of(game.sheet(game.friend)) == 6


def test_a_night_heals_a_d6_once_a_day(game):
    game.do("rest.night", game.hero, 2)
    game.do("time.pass", amount=23, unit="hours")
    with pytest.raises(Refusal, match="Ash has slept already"):
        game.do("rest.night", game.hero, 2)
    game.do("time.morning")
    assert game.hp() == (4, 7)
    game.do("rest.night", game.hero, 6)
    assert game.hp() == (7, 7)


@pytest.mark.parametrize("rest", RESTS)
def test_nobody_rests_in_a_fight_even_after_leaving_it(game, rest):
    game.fight("rat", 1, 1, 1)
    game.do("fight.leave", game.friend)
    for who in (game.hero, game.friend):
        with pytest.raises(Refusal, match="Nobody rests in a fight"):
            game.do(rest, who)


@pytest.mark.parametrize(("rest", "script"), [("rest.breather", []), ("rest.night", [1])])
def test_the_down_need_tending_first(game, rest, script):
    game.do("hp.hurt", game.hero, amount=2)
    with pytest.raises(Refusal, match="Ash needs tending first"):
        game.do(rest, game.hero)
    game.do("hp.tend", game.friend, by=BO)
    game.do(rest, game.hero, *script)
    assert (game.hp(), game.conditions()) == ((1, 7), [])


def test_nobody_rests_their_way_out_of_the_gms_question(game):
    game.do("hp.hurt", game.hero, amount=2)
    game.do("time.pass", amount=1, unit="hours")
    with pytest.raises(Refusal, match="The GM has yet to say whether Ash lives"):
        game.do("rest.breather", game.hero)


class TestTheDying:
    @pytest.fixture
    def game(self):
        game = Game(["dismemberment"])
        game.do("hp.hurt", game.hero, amount=7)
        game.do("hp.hurt", game.hero, 18, 3, amount=1)
        return game

    @pytest.mark.parametrize("rest", RESTS)
    def test_they_need_tending_first(self, game, rest):
        with pytest.raises(Refusal, match="Ash needs tending first"):
            game.do(rest, game.hero)

    def test_a_friends_breather_does_not_run_out_their_rounds(self, game):
        with pytest.raises(Refusal, match="Ash is dying, and needs tending first"):
            game.do("rest.breather", game.friend)
        assert game.one(Condition, "Dying").rounds == 3

    def test_once_stable_they_can_rest(self, game):
        game.do("dismemberment.stabilise", game.friend, 20, patient=game.hero)
        game.do("rest.breather", game.hero)
        assert (game.hp(), game.conditions()) == ((1, 7), ["Supine"])
