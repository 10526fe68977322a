"""Ash and Birch have agility 8, strength 10 and awareness 12. A foe has 10 in each."""

from dataclasses import replace

import pytest

from characters.rules.combat.turns import ranked
from characters.rules.registry import ROLLS
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, ANSWERS, BO, Game


@pytest.fixture
def game():
    return Game(["action-sequences"])


@pytest.fixture
def bandit(game):
    """The order is Ash, Bandit, Birch, and it is Ash's turn."""
    (bandit,) = game.fight("bandit", 6, 1, 3)
    game.next_turn()
    return bandit


def turns(game, count):
    return [game.next_turn() for _ in range(count)]


def test_awareness_settles_a_tie(game):
    game.build(BO, "Cedar", stats=ANSWERS["stats"] | {"perception": 4})
    game.build(BO, "Dock", stats=ANSWERS["stats"] | {"perception": 7})
    game.fight("bandit", 4, 5, 4, 4, 3)
    assert [each.name for each in ranked(game.scene)] == ["Birch", "Dock", "Ash", "Bandit", "Cedar"]


def test_a_change_of_rush_waits_for_the_next_round():
    game = Game(["rush", "action-sequences"])
    game.fight("bandit, hp 9")
    assert game.next_turn() == "Bandit"
    game.answer(2, by=BO)
    assert turns(game, 3) == ["Ash", "Birch", "Birch"]


@pytest.mark.usefixtures("bandit")
class TestReactions:
    def test_one_comes_back_on_ones_own_action(self, game):
        game.do("sequences.react", game.friend, by=BO)
        game.next_turn()
        assert game.conditions(game.friend) == ["Reacted"]
        game.next_turn()
        assert game.conditions(game.friend) == []

    def test_a_second_forfeits_the_next_action_and_a_third_is_refused(self, game, bandit):
        game.do("sequences.react", bandit)
        game.do("sequences.react", bandit)
        with pytest.raises(Refusal, match="Bandit has reacted twice"):
            game.do("sequences.react", bandit)
        game.next_turn()
        assert game.said == ["It is Bandit's turn", "Bandit has forfeited this action"]
        with pytest.raises(Refusal, match="Bandit has no action left"):
            game.do("foes.attack", bandit, targets=[game.hero])
        game.next_turn()
        assert game.conditions(bandit) == []

    def test_two_in_ones_own_turn_forfeit_only_the_next(self, game, bandit):
        game.do("sequences.react", game.hero)
        game.do("sequences.react", game.hero)
        game.do("attack.unarmed", game.hero, 20, targets=[bandit])
        turns(game, 3)
        assert game.conditions() == ["Occupied"]

    def test_an_undo_gives_one_back(self, game):
        game.do("sequences.react", game.friend)
        game.do("sequences.react", game.friend)
        game.undo()
        assert game.conditions(game.friend) == ["Reacted"]

    def test_a_foes_are_the_gms(self, game, bandit):
        with pytest.raises(NotYours):
            game.do("sequences.react", bandit, by=ADA)

    def test_the_committed_have_none_until_after_their_next_action(self, game):
        game.do("sequences.commit", game.hero, by=ADA)
        assert turns(game, 3)[-1] == "Ash"
        with pytest.raises(Refusal, match="Ash is committed"):
            game.do("sequences.react", game.hero)
        game.next_turn()
        game.do("sequences.react", game.hero)
        assert game.conditions() == ["Reacted"]

    def test_committing_again_lasts_another_round(self, game):
        game.do("sequences.commit", game.hero)
        turns(game, 3)
        game.do("sequences.commit", game.hero)
        game.next_turn()
        assert game.conditions() == ["Committed"]

    def test_nothing_is_owed_after_the_fight(self, game):
        game.do("sequences.react", game.friend)
        game.do("sequences.react", game.friend)
        game.do("fight.end", game.scene.fight)
        assert game.conditions(game.friend) == []


@pytest.mark.usefixtures("bandit")
class TestMoving:
    def test_up_to_the_move_is_free_and_twice_that_takes_the_action(self, game):
        game.do("sequences.move", game.hero, by=ADA, paces=6)
        assert game.conditions() == []
        game.do("sequences.move", game.hero, by=ADA, paces=1)
        assert game.conditions() == ["Occupied"]
        game.do("sequences.move", game.hero, by=ADA, paces=5)
        with pytest.raises(Refusal, match="no further this turn"):
            game.do("sequences.move", game.hero, paces=1)
        turns(game, 3)
        game.do("sequences.move", game.hero, paces=6)
        assert game.conditions() == []

    def test_with_no_action_there_is_only_the_one_move(self, game):
        game.do("sequences.contested", game.hero, 20)
        with pytest.raises(Refusal, match="Ash can move only 6 paces more"):
            game.do("sequences.move", game.hero, paces=7)

    def test_the_helpless_go_nowhere(self, game):
        game.do("hp.hurt", game.hero, amount=7)
        with pytest.raises(Refusal, match="no further"):
            game.do("sequences.move", game.hero, paces=1)

    def test_a_foes_move_can_be_set_out_of_sight(self, game, bandit):
        game.do("sequences.set-move", bandit, paces=9)
        assert [(each.text, each.audience.everyone) for each in game.play.lines] == [
            ("Move 6 → 9", False)
        ]
        game.do("sequences.move", bandit, paces=9)
        assert game.conditions(bandit) == []

    @pytest.mark.parametrize(
        ("die", "conditions"),
        [(12, []), (11, ["Occupied"]), (8, ["Occupied"]), (7, ["Fallen", "Occupied"])],
    )
    def test_careful_movement(self, game, die, conditions):
        game.do("sequences.careful", game.hero, die, by=ADA, way="balance", dc=11)
        assert game.conditions() == conditions

    @pytest.mark.parametrize(
        ("way", "die", "conditions"),
        [
            ("climb", 11, ["Occupied"]),
            ("climb", 7, ["Occupied", "Committed"]),
            ("climb", 6, ["Fallen", "Occupied", "Committed"]),
            ("part", 6, ["Entangled", "Occupied", "Committed"]),
            ("swim", 6, ["Sinking", "Occupied", "Committed"]),
        ],
    )
    def test_contested_movement(self, game, bandit, way, die, conditions):
        game.next_turn()
        game.do("sequences.contested", bandit, die, way=way, dc=11)
        assert game.conditions(bandit) == conditions

    def test_the_fallen_get_up_by_moving(self, game):
        game.do("sequences.careful", game.hero, 1)
        game.do("sequences.move", game.hero, paces=1)
        assert game.conditions() == ["Occupied"]

    def test_the_entangled_must_win_free(self, game):
        game.do("sequences.contested", game.hero, 1, way="part")
        turns(game, 3)
        with pytest.raises(Refusal, match="Ash cannot move freely: Entangled"):
            game.do("sequences.move", game.hero, paces=1)
        game.do("sequences.contested", game.hero, 11, way="part")
        assert game.conditions() == ["Committed", "Occupied"]

    @pytest.mark.parametrize(("die", "falls"), [(16, False), (17, True), (2, False), (1, True)])
    def test_a_game_that_rolls_under_fails_by_the_same_margin(self, game, die, falls):
        def from_6_to_12(play, sheet, trial):
            return trial.report(play, sheet, ROLLS["stew"](play.dice, total=12, obstacle=5), "")

        rules = game.scene.rules
        rules = replace(rules, ruleset=replace(rules.ruleset, trial=from_6_to_12))
        game.scene = replace(game.scene, rules=rules)
        game.do("sequences.careful", game.hero, die)
        assert game.conditions() == ["Fallen"] * falls + ["Occupied"]
