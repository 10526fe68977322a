"""Ash is maimed and at 0 HP, with awareness +1. The order is Ash, Bandit, Birch."""

import pytest

from characters.rules.addons import dismemberment
from characters.rules.items import Item
from characters.rules.rows import Stat
from sessions.engine.panels import available
from sessions.engine.refusals import Refusal
from tests.game import ADA, BO, Game

WAYS = BERSERK, FLEEING, GIVEN_UP, CHILDLIKE, RAVING, MENDING = range(1, 7)
HIT = 1
# Throws on the table, against 1 damage.
MAIMED, SUPINE = 6, 18


@pytest.fixture
def game():
    game = Game(["dismemberment", "action-sequences"])
    game.do("edit", game.one(Stat, "Endurance"), score=7)
    game.do("hp.hurt", game.hero, amount=99)
    return game


@pytest.fixture(autouse=True)
def bandit(game):
    return game.fight("bandit", 6, 1, 3)[0]


def lose_it(game, way):
    game.do("hp.hurt", game.hero, MAIMED, 2, 1, way, amount=1)


def fell_birch(game):
    """Leave Birch supine and dying."""
    game.do("hp.hurt", game.friend, amount=7)
    game.do("hp.hurt", game.friend, SUPINE, 4, amount=1)


def buttons(game):
    offers = available(dismemberment.manoeuvres(game.scene, game.sheet()), game.scene, ADA)
    return [offer.label or offer.move.label for offer in offers]


def refusal(game, move, **typed):
    with pytest.raises(Refusal) as refused:
        game.do(move, game.hero, by=ADA, **typed)
    return str(refused.value)


def punch(game, bandit):
    game.do("attack.unarmed", game.hero, HIT, 2, 3, by=ADA, targets=[bandit])
    return game.hp(bandit)[0]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("giver", [ADA, BO], ids=["their own", "a friend's"])
def test_drugs_end_every_way(game, bandit, way, giver):
    lose_it(game, way)
    game.do("dismemberment.drug", game.hero if giver is ADA else game.friend, by=giver)
    assert (game.conditions(), punch(game, bandit)) == (["Lost an eye"], 4)


def test_whatever_else_stops_them_still_keeps_them_from_the_drugs(game):
    lose_it(game, BERSERK)
    game.do("hp.hurt", game.hero, SUPINE, amount=1)
    assert refusal(game, "dismemberment.drug") == "Ash must stand up first."
    assert refusal(game, "dismemberment.lash-out") == "Ash must stand up first."


@pytest.mark.parametrize("way", [BERSERK, CHILDLIKE, MENDING])
def test_some_can_still_react(game, way):
    lose_it(game, way)
    game.do("sequences.react", game.hero, by=ADA)
    assert game.said == ["Ash has used their reaction"]


class TestBerserk:
    def test_they_can_only_lash_out(self, game, bandit):
        assert refusal(game, "dismemberment.lash-out") == "Ash is not berserk."
        lose_it(game, BERSERK)
        assert "can only lash out" in refusal(game, "attack.unarmed", targets=[bandit])
        assert buttons(game) == ["Lash out: Sword", "Lash out: Fists", "Take drugs"]

    @pytest.mark.parametrize(("face", "left"), [(1, (2, 7)), (2, (6, 3))])
    def test_a_die_picks_foe_or_friend(self, game, bandit, face, left):
        lose_it(game, BERSERK)
        sword = game.one(Item, "Sword").key
        game.do("dismemberment.lash-out", game.hero, face, HIT, 4, by=ADA, weapon=sword)
        assert (game.hp(bandit)[0], game.hp(game.friend)[0]) == left

    def test_the_helpless_are_spared(self, game, bandit):
        lose_it(game, BERSERK)
        fell_birch(game)
        game.do("dismemberment.lash-out", game.hero, HIT, 6, 6, weapon="fists")
        assert game.said[0] == "Ash goes for Bandit"
        assert refusal(game, "dismemberment.lash-out") == "There is nobody to lash out at."


class TestFleeing:
    @pytest.fixture(autouse=True)
    def _fleeing(self, game, bandit):
        lose_it(game, FLEEING)
        game.next_turn()

    def test_they_neither_act_nor_react(self, game, bandit):
        assert refusal(game, "attack.unarmed", targets=[bandit]) == "Ash can only run."
        assert refusal(game, "sequences.react") == "Ash can only run."

    def test_they_leave_as_their_turn_ends_and_stay_away_until_drugged(self, game):
        assert (game.next_turn(), game.said[0]) == ("Bandit", "Ash runs from the fight")
        assert refusal(game, "fight.join") == "Ash is not here."
        game.do("dismemberment.drug", game.friend, by=BO)
        game.do("fight.join", game.hero, 3, by=ADA)
        assert game.sheet().is_fighting

    def test_the_next_fight_starts_without_them(self, game):
        game.do("fight.end", game.scene.fight)
        game.fight("ogre", 1, 2)
        assert [each.name for each in game.scene.fighters] == ["Birch", "Ogre"]

    def test_someone_who_is_on_the_floor_cannot_run(self, game):
        game.do("hp.hurt", game.hero, SUPINE, amount=1)
        assert (game.next_turn(), game.sheet().is_fighting) == ("Bandit", True)


def test_someone_who_has_given_up_neither_acts_nor_reacts(game, bandit):
    lose_it(game, GIVEN_UP)
    fell_birch(game)
    assert refusal(game, "attack.unarmed", targets=[bandit]) == "Ash has given up."
    assert refusal(game, "sequences.react") == "Ash has given up."
    assert buttons(game) == ["Take drugs"]


def test_the_childlike_can_rally_but_neither_attack_nor_stabilise(game, bandit):
    lose_it(game, CHILDLIKE)
    fell_birch(game)
    assert "small child" in refusal(game, "attack.unarmed", targets=[bandit])
    assert "small child" in refusal(game, "dismemberment.stabilise")
    game.do("dismemberment.rally", game.hero, by=ADA)
    assert game.conditions(game.friend) == ["Dying"]


def test_the_raving_can_attack_but_neither_react_nor_help(game, bandit):
    lose_it(game, RAVING)
    fell_birch(game)
    assert (punch(game, bandit), buttons(game)) == (4, ["Take drugs"])
    assert refusal(game, "sequences.react") == "Ash is raving, and cannot react."


class TestMending:
    def test_each_turn_takes_an_awareness_check_against_12(self, game, bandit):
        lose_it(game, MENDING)
        game.next_turn(10)
        assert "busy with the missing piece" in refusal(game, "attack.unarmed", targets=[bandit])
        game.next_turn()
        game.next_turn()
        assert (game.next_turn(11), punch(game, bandit)) == ("Ash", 4)

    def test_there_is_no_check_for_someone_who_could_not_act_anyway(self, game):
        lose_it(game, MENDING)
        game.do("hp.hurt", game.hero, SUPINE, amount=1)
        assert (game.next_turn(), game.said[-1]) == ("Ash", "It is Ash's turn")

    def test_a_lost_turn_does_not_outlast_the_fight(self, game):
        lose_it(game, MENDING)
        game.next_turn(10)
        game.do("fight.end", game.scene.fight)
        game.do("attack.unarmed", game.hero, HIT, 2, 3, by=ADA)
        assert game.said[-1] == "2 damage: rolled 2, the lower of two dice"
