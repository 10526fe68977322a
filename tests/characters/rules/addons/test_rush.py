"""Ash and Birch have 7 Stamina, so each rolls for injury on a d8. Ash is level 3."""

from dataclasses import replace

import pytest

from characters.rules.addons.rush.injuries import absorb, injury
from characters.rules.addons.rush.pool import most_dice, rush_of
from characters.rules.combat.aiming import hindered_if
from characters.rules.combat.turns import ranked
from characters.rules.items import Item
from characters.rules.modules import Activity
from sessions.engine.audience import can_see
from sessions.engine.dice import faces
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, BO, Game


@pytest.fixture
def game():
    game = Game(["rush"])
    game.do("edit", game.hero, level=3)
    return game


@pytest.fixture
def bandit(game):
    """Ash has spent 2 Stamina on a Rush of 8, and Birch has declined."""
    (bandit,) = game.fight("bandit, hp 10, d6")
    game.do("decline", game.scene.prompts[-1], by=BO)
    game.answer(5, 3, by=ADA, stamina=2)
    return bandit


def rush(game):
    return rush_of(game.sheet())


def asked(game):
    return [game.sheet(prompt.subject).name for prompt in game.scene.prompts]


def buttons(game):
    return [label for label, _ in game.scene.prompts[0].answers]


def with_ruleset(game, **hooks):
    rules = game.scene.rules
    game.scene = replace(game.scene, rules=replace(rules, ruleset=replace(rules.ruleset, **hooks)))


class TestRollingUp:
    def test_a_fight_asks_each_character_once_and_rolls_no_initiative(self, game):
        game.fight("3 x bandit")
        assert asked(game) == ["Ash", "Birch"]
        assert buttons(game) == ["1d6 for 1 Stamina", "2d6 for 2 Stamina", "3d6 for 3 Stamina"]

    def test_each_point_of_stamina_buys_a_d6(self, game, bandit):
        assert (game.hp(), rush(game), game.said) == ((5, 7), 8, ["2 Stamina for 8 Rush"])
        game.undo()
        assert (game.hp(), rush(game), asked(game)) == ((7, 7), 0, ["Ash"])

    def test_it_takes_a_danger(self, game):
        with pytest.raises(NotYours):
            game.do("rush.roll", game.hero, by=ADA)

    def test_a_new_danger_adds_to_the_rush(self, game, bandit):
        game.do("rush.danger")
        game.do("rush.roll", game.scene.prompts[0], 4, stamina=1)
        assert (game.hp(), rush(game)) == ((4, 7), 12)

    def test_foes_are_a_new_danger_only_once_the_fight_has_begun(self, game, bandit):
        game.fight("wolf")
        assert asked(game) == []
        game.next_turn()
        game.fight("2 x bear")
        assert asked(game) == ["Ash", "Birch"]

    def test_the_offer_lapses_with_ones_turn_or_the_fight(self, game):
        game.fight("bandit")
        assert [game.next_turn(), game.next_turn(), asked(game)] == ["Ash", "Birch", ["Birch"]]
        game.do("fight.end", game.scene.fight)
        assert asked(game) == []

    def test_the_encumbered_are_not_asked(self, game):
        laden = hindered_if(lambda scene, sheet: sheet.name == "Ash", "laden")
        with_ruleset(game, hindrances={Activity.HURRYING: laden})
        game.do("rush.danger")
        assert asked(game) == ["Birch"]

    @pytest.mark.parametrize(("hp", "most"), [(7, 3), (3, 2), (1, 0)])
    def test_the_limit_is_the_level_and_spares_the_last_point(self, game, hp, most):
        game.do("edit", game.hero, hp=hp)
        assert most_dice(game.scene, game.sheet()) == most

    def test_more_than_the_limit_is_refused(self, game):
        game.do("rush.danger")
        with pytest.raises(Refusal, match="Ash can spend only 3 Stamina"):
            game.do("rush.roll", game.scene.prompts[0], stamina=4)

    @pytest.mark.parametrize(
        ("slug", "most"), [("fighter", 4), ("cleric", 3), ("thief", 3), ("wizard", 2)]
    )
    def test_by_a_house_rule_class_sets_the_limit(self, game, slug, most):
        game.do("edit", game.hero, level=4)
        game.do("house-rules", **{"rush-by-class": True})
        game.do("class.choose", game.hero, by=ADA, chosen="wizard")
        game.do("class.choose", game.hero, by=ADA, chosen=slug)
        assert most_dice(game.scene, game.sheet()) == most
        game.do("house-rules", **{"rush-by-class": False})
        assert most_dice(game.scene, game.sheet()) == 4


def test_order_is_by_rush_and_then_by_stamina(game, bandit):
    game.fight("rat, hp 2")
    assert [each.name for each in ranked(game.scene)] == ["Ash", "Bandit", "Birch", "Rat"]


def test_care_while_menaced_costs_a_point(game, bandit):
    game.do("rush.careful", game.hero, by=ADA)
    assert game.changed == ["Rush 8 → 7"]
    with pytest.raises(Refusal, match="Birch has no Rush"):
        game.do("rush.careful", game.friend, by=BO)


class TestAbsorbing:
    @pytest.fixture(autouse=True)
    def _hit_for_three(self, game, bandit):
        game.do("foes.attack", bandit, 1, 3, targets=[game.hero])

    def test_the_blow_waits_for_the_choice(self, game):
        assert (game.hp(), buttons(game)) == (
            (5, 7),
            ["Spend 3", "Spend 2", "Spend 1", "Spend none"],
        )

    def test_damage_that_is_wholly_absorbed_is_no_injury(self, game):
        game.answer(by=ADA, rush=8)
        assert (game.hp(), rush(game), game.said) == ((5, 7), 5, ["0 damage in all"])

    def test_what_gets_through_is_an_injury(self, game):
        game.answer(4, by=ADA, rush=2)
        assert (game.hp(), rush(game)) == ((4, 7), 6)
        assert game.said[-1] == "Ash endures the injury: rolled 4, needed 4 or less (Stamina 4)"

    def test_a_second_blow_can_use_up_the_rush(self, game):
        game.do("hp.hurt", game.hero, amount=7)
        game.answer(rush=7)
        game.answer(1, rush=3)
        assert (game.hp(), rush(game)) == ((3, 7), 0)

    @pytest.mark.parametrize("move", ["fight.leave", "fight.end"])
    def test_a_blow_that_cannot_wait_is_absorbed_and_not_lost(self, game, bandit, move):
        game.do(move, bandit if move == "fight.leave" else game.scene.fight)
        assert (game.hp(), rush(game), game.scene.open_prompts(absorb, game.sheet().character)) == (
            (5, 7),
            5,
            [],
        )


class TestInjury:
    @pytest.mark.parametrize(
        ("maximum", "sides"),
        [(1, 4), (4, 4), (5, 6), (7, 8), (10, 10), (11, 12), (13, 20), (21, 100), (300, 100)],
    )
    def test_the_die_is_the_smallest_that_reaches_the_maximum(self, maximum, sides):
        dice = faces(1)
        injury(dice, stamina=1, maximum=maximum)
        assert dice.thrown[0].sides == sides

    def test_over_the_stamina_left_is_critical(self, game):
        assert game.odds("hp.hurt", game.hero, amount=2)["Critical damage"] == "3/8"
        game.do("hp.hurt", game.hero, 6, amount=2)
        assert (game.hp(), game.conditions()) == ((5, 7), ["Down"])
        game.undo()
        assert (game.hp(), game.conditions()) == ((7, 7), [])

    def test_there_is_no_roll_at_zero_or_once_down(self, game):
        game.do("hp.hurt", game.hero, 8, amount=1)
        game.do("hp.hurt", game.hero, amount=1)
        game.do("hp.hurt", game.friend, amount=7)
        assert (game.hp(), game.conditions(game.friend)) == ((5, 7), ["Down"])

    def test_a_rule_that_keeps_someone_up_at_zero_has_its_way(self, game):
        game.do("add-ons", dismemberment=True)
        game.do("hp.hurt", game.hero, amount=7)
        assert (game.hp(), game.conditions()) == ((0, 7), [])

    def test_a_foe_rolls_too_on_a_die_that_the_players_cannot_see(self, game, bandit):
        game.do("attack", game.one(Item, "Sword"), 1, 3, 8, by=ADA, targets=[bandit])
        seen = [line for line in game.play.lines if can_see(ADA, line.audience)]
        assert [line.text for line in seen] == [
            "Hit Bandit",
            "3 damage: rolled 3",
            "Bandit takes Critical Damage",
            "Bandit is out",
        ]
        assert [die.sides for line in seen for die in line.dice] == [20, 6]
        assert "Bandit takes Critical Damage: rolled 8, needed 7 or less (Stamina 7)" in game.said


class TestAfterwards:
    @pytest.fixture(autouse=True)
    def _the_fight_is_over(self, game, bandit):
        game.do("fight.end", game.scene.fight)

    @pytest.mark.parametrize(("hp", "rested"), [(1, 4), (5, 7)])
    def test_after_a_rest_three_rush_buy_one_stamina(self, game, hp, rested):
        game.do("edit", game.hero, hp=hp)
        game.do("rest.breather", game.hero, by=ADA)
        assert (game.hp(), rush(game), game.conditions()) == ((rested, 7), 0, [])

    def test_an_hour_with_no_rest_loses_it(self, game):
        game.do("time.pass", amount=58, unit="minutes")
        assert (rush(game), game.conditions()) == (8, ["Fading Rush"])
        game.do("time.pass", amount=1, unit="minutes")
        assert (game.hp(), rush(game), game.conditions()) == ((5, 7), 0, [])

    def test_so_does_another_fight(self, game):
        game.fight("wolf")
        assert (rush(game), game.conditions(), asked(game)) == (0, [], ["Ash", "Birch"])

    def test_so_does_pressing_on(self, game):
        game.do("rush.lose", game.hero, by=ADA)
        assert (game.hp(), rush(game), game.conditions()) == ((5, 7), 0, [])
