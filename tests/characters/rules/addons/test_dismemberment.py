"""Ash has 7 HP, strength and toughness +0, awareness +1, intellect +2 and charm -2."""

import pytest

from characters.rules import vitality
from characters.rules.addons import dismemberment
from characters.rules.items import Item
from characters.rules.rows import Condition, Stat
from sessions.engine.panels import available
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, BO, Game

HIT, MISS = 1, 20
# Throws on the table, against 1 damage.
DEFEATED, SUPINE = 10, 18
CONCUSSION, SCAR = 1, 2


@pytest.fixture
def game():
    return Game(["dismemberment"])


@pytest.fixture
def tough(game):
    """Ash, at 0 HP with a toughness modifier of 2."""
    game.do("edit", game.one(Stat, "Endurance"), score=7)
    game.do("hp.hurt", game.hero, amount=99)
    return game


@pytest.fixture
def dying(game):
    """Ash, supine and with 3 rounds to live."""
    game.do("hp.hurt", game.hero, amount=7)
    hit(game, SUPINE, 3)
    return game


def hit(game, *script, damage=1):
    game.do("hp.hurt", game.hero, *script, amount=damage)


def bandit(game):
    """The order is Ash, Bandit, Birch."""
    return game.fight("bandit", 6, 1, 3)[0]


def help_ash(game, how, *script):
    game.do(f"dismemberment.{how}", game.friend, *script, by=BO, patient=game.hero)


def is_dead(game):
    return game.sheet().character.dead


class TestReachingZero:
    def test_the_hit_that_gets_there_neither_rolls_nor_fells(self, game):
        hit(game, damage=20)
        assert (game.hp(), game.conditions()) == ((0, 7), [])
        game.do("attack", game.one(Item, "Sword"), HIT, 4)
        assert game.said[-1] == "4 damage: rolled 4"

    def test_a_foe_is_out_as_ever(self, game):
        game.do("hp.hurt", foe := bandit(game), amount=6)
        game.do("hp.hurt", foe, amount=1)
        assert game.conditions(foe) == ["Out"]

    @pytest.mark.parametrize("harmless", [{"amount": 0}, {"amount": 3, "plain": True}])
    def test_no_damage_and_plain_loss_do_not_roll(self, tough, harmless):
        tough.do("hp.hurt", tough.hero, **harmless)
        assert tough.said == ["HP stays at 0"]

    def test_an_attack_and_all_that_follows_is_one_action_with_one_undo(self, tough):
        foe, before = bandit(tough), tough.sheet()
        tough.do("foes.attack", foe, HIT, 4, 9, 2, 6, 5, targets=[tough.hero])
        assert "Maimed: 9 − 4 damage = 5, for Ash's hit at 0 HP" in tough.said
        assert tough.conditions() == ["Lost an eye", "Raving"]
        tough.undo()
        assert tough.sheet() == before

    def test_someone_put_down_by_another_rule_still_rolls(self, tough):
        vitality.knock_down(tough.play, tough.sheet())
        tough.scene = tough.play.scene
        hit(tough, 20)
        assert (tough.hp(), tough.conditions()) == ((1, 9), [])


class TestDeath:
    def test_a_natural_1_kills_and_asks_each_witness(self, tough):
        hit(tough, 1)
        (request,) = tough.scene.prompts
        assert (is_dead(tough), request.subject, request.seats) == (True, tough.friend, ("bo",))
        with pytest.raises(NotYours):
            tough.answer(11, by=ADA)

    @pytest.mark.parametrize(("script", "left"), [((11,), []), ((10, 3), ["Given up"])])
    def test_a_witness_checks_awareness_against_12(self, tough, script, left):
        hit(tough, 1)
        tough.answer(*script, by=BO)
        assert tough.conditions(tough.friend) == left

    def test_someone_who_left_the_fight_sees_nothing(self, tough):
        bandit(tough)
        tough.do("fight.leave", tough.friend)
        hit(tough, 1)
        assert tough.scene.prompts == []

    def test_the_helpless_see_nothing(self, dying):
        dying.do("hp.hurt", dying.friend, amount=7)
        dying.do("hp.hurt", dying.friend, 1, amount=1)
        assert dying.scene.prompts == []


class TestMaiming:
    @pytest.mark.parametrize(
        ("face", "loss"), [(1, "Lost a limb"), (2, "Lost an eye"), (3, "Lost some fingers")]
    )
    def test_a_part_is_lost_and_charm_is_checked_against_the_roll(self, tough, face, loss):
        hit(tough, 8, face, 7, damage=3)
        assert "= 5, needed 5 to hold together" in tough.said[2]
        assert tough.conditions() == [loss]

    def test_the_house_rule_makes_the_dc_12(self, tough):
        tough.do("house-rules", **{"fixed-maiming-dc": True})
        hit(tough, 8, 1, 13, 1, damage=3)
        assert tough.conditions() == ["Lost a limb", "Berserk"]

    def test_a_new_way_of_losing_it_replaces_the_old_and_drugs_end_it(self, tough):
        hit(tough, 6, 1, 6, 2)
        hit(tough, 6, 2, 6, 4)
        assert tough.conditions() == ["Lost a limb", "Lost an eye", "Childlike"]
        help_ash(tough, "drug")
        assert tough.conditions() == ["Lost a limb", "Lost an eye"]


class TestDefeat:
    def test_a_concussion_lasts_a_day_and_a_scar_stays(self, tough):
        hit(tough, DEFEATED, CONCUSSION)
        hit(tough, DEFEATED, SCAR)
        assert tough.conditions() == ["Defeated", "Concussion", "Scar"]
        tough.do("time.pass", amount=1, unit="days")
        assert tough.conditions() == ["Defeated", "Scar"]

    def test_charm_is_checked_as_each_turn_begins(self, tough):
        foe = bandit(tough)
        hit(tough, DEFEATED, SCAR)
        tough.next_turn(13)
        with pytest.raises(Refusal, match="Ash cannot act: Defeated"):
            tough.do("attack.unarmed", tough.hero, targets=[foe])
        with pytest.raises(Refusal, match="rolled as each turn begins"):
            tough.do("dismemberment.come-round", tough.hero)
        tough.next_turn()
        tough.next_turn()
        assert (tough.next_turn(14), tough.conditions()) == ("Ash", ["Scar"])

    def test_outside_a_fight_the_check_is_a_button(self, tough):
        hit(tough, DEFEATED, SCAR)
        tough.do("dismemberment.come-round", tough.hero, 14, by=ADA)
        assert tough.conditions() == ["Scar"]

    def test_only_an_ally_can_splash(self, tough):
        hit(tough, DEFEATED, SCAR)
        with pytest.raises(Refusal, match="cannot act"):
            tough.do("dismemberment.splash", tough.hero, patient=tough.hero)
        help_ash(tough, "splash")
        assert tough.conditions() == ["Scar"]


class TestSupine:
    def test_there_is_one_try_at_standing_on_each_turn(self, tough):
        bandit(tough)
        hit(tough, SUPINE)
        with pytest.raises(Refusal, match="once on each of their turns"):
            tough.do("dismemberment.stand", tough.hero)
        tough.next_turn()
        tough.do("dismemberment.stand", tough.hero, 9, by=ADA)
        with pytest.raises(Refusal, match="once on each of their turns"):
            tough.do("dismemberment.stand", tough.hero)
        assert [tough.next_turn() for _ in range(3)][-1] == "Ash"
        tough.do("dismemberment.stand", tough.hero, 10, by=ADA)
        assert tough.conditions() == []

    def test_they_cannot_act_until_rallied(self, tough):
        hit(tough, SUPINE)
        with pytest.raises(Refusal, match="Ash must stand up first"):
            tough.do("attack.unarmed", tough.hero)
        help_ash(tough, "rally")
        assert tough.conditions() == []


class TestFine:
    def test_the_group_has_advantage_until_the_round_ends(self, tough):
        foe = bandit(tough)
        hit(tough, 20, damage=50)
        assert [tough.next_turn() for _ in range(3)][-1] == "Birch"
        tough.do("attack", tough.one(Item, "Sword", tough.friend), MISS, HIT, 2, targets=[foe])
        assert (tough.hp(foe), tough.conditions(foe)) == ((4, 6), [])
        assert (tough.hp(), tough.conditions()) == ((0, 9), ["Inspired"])
        tough.next_turn()
        assert tough.conditions() == tough.conditions(tough.friend) == []

    def test_the_advantage_ends_with_the_fight(self, tough):
        bandit(tough)
        hit(tough, 20)
        tough.do("fight.end", tough.scene.fight)
        assert tough.conditions(tough.friend) == []

    def test_whoever_acts_last_gains_1_hp_instead_and_is_not_dying(self, game):
        game.fight("bandit", 1, 6, 3)
        hit(game, damage=7)
        hit(game, 20)
        assert (game.hp(), game.conditions(), game.conditions(game.friend)) == ((1, 7), [], [])


class TestTheD30:
    @pytest.fixture
    def veteran(self, tough):
        tough.do("edit", tough.hero, level=5)
        return tough

    def test_level_4_has_no_choice(self, tough):
        tough.do("edit", tough.hero, level=4)
        hit(tough, SUPINE)
        assert (tough.scene.prompts, tough.conditions()) == ([], ["Supine"])

    @pytest.mark.parametrize("die", [20, 30])
    def test_level_5_chooses(self, veteran, die):
        hit(veteran, damage=9)
        assert [label for label, _ in veteran.scene.prompts[0].answers] == ["d20", "d30"]
        veteran.answer(die, by=ADA, die=die)
        assert (veteran.play.dice.thrown[0].sides, veteran.hp()) == (die, (1, 9))

    def test_the_blow_rolls_a_d20_if_the_fight_ends_first(self, veteran):
        veteran.do("foes.attack", bandit(veteran), HIT, 2, targets=[veteran.hero])
        veteran.do("fight.end", veteran.scene.fight, 19)
        assert veteran.conditions() == ["Supine"]


class TestDying:
    def test_it_starts_on_the_hit_after_those_that_toughness_bears(self, tough):
        hit(tough, SUPINE)
        hit(tough, SUPINE)
        assert tough.said[-1] == "That is hit 2 at 0 HP. Dying starts on hit 3"
        hit(tough, SUPINE, 3)
        assert tough.one(Condition, "Dying").rounds == 5

    def test_the_frail_start_on_the_first_hit_and_have_at_least_a_round(self, game):
        game.do("edit", game.one(Stat, "Endurance"), score=2)
        hit(game, damage=9)
        hit(game, SUPINE, 1)
        assert game.said[-1] == "Ash is dying, and has 1 round"

    def test_the_house_rule_starts_it_one_hit_earlier(self, tough):
        tough.do("house-rules", **{"dying-sooner": True})
        hit(tough, SUPINE)
        hit(tough, SUPINE, 1)
        tough.do("hp.hurt", tough.friend, 2, amount=7)
        assert tough.one(Condition, "Dying").rounds == 3
        assert tough.one(Condition, "Dying", tough.friend).rounds == 2

    def test_healing_clears_the_count(self, tough):
        hit(tough, SUPINE)
        hit(tough, SUPINE)
        tough.do("hp.heal", tough.hero, amount=1)
        hit(tough)
        hit(tough, SUPINE)
        assert tough.said[-1] == "That is hit 1 at 0 HP. Dying starts on hit 3"

    def test_each_turn_throws_a_d20_and_the_last_ends_in_death(self, dying):
        bandit(dying)
        for rounds_left in (3, 2, 1):
            dying.next_turn(19)
            assert dying.one(Condition, "Dying").rounds == rounds_left
            dying.next_turn()
            dying.next_turn()
        assert (is_dead(dying), dying.scene.prompts) == (True, [])

    def test_a_natural_20_is_up_with_1_hp(self, dying):
        bandit(dying)
        dying.next_turn(20)
        assert (dying.hp(), dying.conditions()) == ((1, 7), [])

    def test_another_hit_rolls_but_leaves_the_rounds_alone(self, dying):
        hit(dying, DEFEATED, SCAR)
        assert dying.one(Condition, "Dying").rounds == 3

    def test_healing_ends_it(self, dying):
        dying.do("hp.heal", dying.hero, amount=2)
        assert (dying.hp(), dying.conditions()) == ((2, 7), ["Supine"])

    def test_intellect_against_15_stabilises_until_the_next_hit(self, dying):
        help_ash(dying, "stabilise", 12)
        assert dying.conditions() == ["Supine", "Dying"]
        help_ash(dying, "stabilise", 13)
        dying.do("time.pass", amount=1, unit="days")
        assert dying.conditions() == ["Supine", "Stable"]
        hit(dying, SUPINE, 4)
        assert (dying.conditions(), dying.one(Condition, "Dying").rounds) == (
            ["Supine", "Dying"],
            4,
        )

    def test_the_end_of_a_fight_costs_no_rounds(self, dying):
        bandit(dying)
        dying.do("fight.end", dying.scene.fight)
        assert dying.one(Condition, "Dying").rounds == 3

    def test_outside_a_fight_a_button_plays_each_round(self, dying):
        for _ in range(3):
            assert not is_dead(dying)
            dying.do("dismemberment.cling", dying.hero, 19, by=ADA)
        assert is_dead(dying)

    @pytest.mark.parametrize(("script", "hp"), [((5, 5, 19), 0), ((5, 20), 1)])
    def test_the_calendar_plays_every_round_that_is_left(self, dying, script, hp):
        dying.do("time.pass", "table", *script, amount=1, unit="minutes")
        assert (dying.hp(), is_dead(dying)) == ((hp, 7), not hp)


def test_the_sheet_counts_the_hits(tough):
    hit(tough, SUPINE)
    (card,) = dismemberment.panel(tough.scene, tough.sheet()).cards
    assert (card.tag, card.note) == ("1 hit taken", "Dying starts on hit 3")


def test_the_count_says_what_comes_next_for_the_dying_and_the_stable(dying):
    def note():
        return dismemberment.panel(dying.scene, dying.sheet()).cards[0].note

    assert note().startswith("Dying. ")
    help_ash(dying, "stabilise", 13)
    assert note() == "Stable. The next hit starts the dying again"


def test_only_the_buttons_that_would_help_are_shown(dying):
    def buttons(who, player):
        offers = available(
            dismemberment.manoeuvres(dying.scene, dying.sheet(who)), dying.scene, player
        )
        return [offer.label or offer.move.label for offer in offers]

    assert buttons(dying.hero, ADA) == ["Cling on for a round"]
    assert buttons(dying.friend, BO) == ["Stabilise Ash", "Rally Ash"]
