import pytest

from characters.rules.rows import Ability, Condition
from sessions.engine.refusals import Refusal
from tests.game import ADA


def hps(game, keys):
    return [game.hp(key)[0] for key in keys]


def test_one_hundred_blows_shares_twice_the_sum_among_those_hit(game, thugs):
    game.do("stew.hundred-blows", game.learn("One Hundred Blows"), 3, 2, 10, targets=thugs)
    game.answer(3, 4, dice=2)
    assert hps(game, thugs) == [13, 20, 13]


def test_one_hundred_blows_works_on_a_crowd_with_no_sheets(game):
    game.do("stew.hundred-blows", game.learn("One Hundred Blows"), 4, 5, 6, crowd=3, armour=3)
    game.answer(4, dice=1)
    assert game.said[-1] == "2 damage to each of 3"


def test_concussion_deals_the_sum_to_each_and_one_to_its_user(game, thugs):
    game.do("stew.concussion", game.learn("Concussion"), 9, 3, 10, targets=thugs)
    assert game.buttons == ["1 qi die, 2 paces", "2 qi dice, 4 paces"]
    game.answer(3, 4, dice=2)
    assert hps(game, [*thugs, game.hero]) == [13, 13, 20, 10]


def test_a_technique_that_misses_throws_no_qi(game, thugs):
    game.do("stew.concussion", game.learn("Concussion"), 20, targets=thugs[:1])
    assert (game.scene.prompts, game.hp()) == ([], (10, 11))


def test_a_last_die_is_thrown_without_asking_and_none_means_no_technique(game, thugs):
    beam = game.learn("Demon Beam")
    game.do("stew.demon-beam", beam, 6, targets=thugs[:1])
    game.answer(6, 1, dice=1)
    game.do("stew.demon-beam", beam, 6, 6, 2, targets=thugs[:1])
    assert game.hp(thugs[0]) == (7, 20)
    with pytest.raises(Refusal, match="no qi dice left"):
        game.do("stew.demon-beam", beam, targets=thugs[:1])


def test_demon_beam_ignores_bronze_body_and_armor(game, thugs):
    game.carry("Body armor")
    game.do("stew.bronze-body", game.hero)
    game.do("stew.demon-beam", game.learn("Demon Beam", game.friend), 5, targets=[game.hero])
    assert game.buttons == ["1 qi die, 5 paces", "2 qi dice, 10 paces"]
    game.answer(2, 3, dice=2)
    assert game.hp() == (6, 11)


def test_monkey_arms_throws_its_qi_first_and_attacks_once_for_each_die(game, thugs):
    arms = game.learn("Monkey Arms")
    with pytest.raises(Refusal, match="3 targets take 3 qi dice"):
        game.do("stew.monkey-arms", arms, targets=thugs, dice=2)
    game.do("stew.monkey-arms", arms, 6, 6, 1, 2, 11, 4, 5, 4, 2, 3, targets=thugs[:1], dice=2)
    assert (game.said[1], game.hp(thugs[0])) == ("The arms reach 13 paces", (14, 20))


class TestOwlEyes:
    def test_it_answers_an_attack_that_ref_stopped(self, game, sniper):
        game.learn("Owl Eyes")
        game.do("foes.attack", sniper, 3, targets=[game.hero])
        game.answer(8, by=ADA)
        game.answer(4, 5, by=ADA, dice=2)
        assert game.hp(sniper) == (11, 20)

    def test_it_is_not_offered_for_a_wild_shot(self, game, sniper):
        game.learn("Owl Eyes")
        game.do("foes.attack", sniper, 13, targets=[game.hero])
        assert game.scene.prompts == []

    def test_it_is_not_offered_for_a_block(self, game, thugs):
        game.learn("Owl Eyes")
        game.do("foes.attack", thugs[0], 1, targets=[game.hero])
        assert game.scene.prompts == []


class TestFeint:
    @pytest.fixture(autouse=True)
    def _paralyzed(self, game, sniper):
        game.do("stew.feint", game.learn("Feint"), 4, targets=[sniper])
        game.answer(1, 1, dice=2)

    def test_it_holds_for_as_many_turns_as_dice(self, game, sniper):
        for _ in range(6):
            game.next_turn()
        with pytest.raises(Refusal, match="cannot act: Paralyzed"):
            game.do("foes.attack", sniper, targets=[game.hero])
        game.next_turn()
        assert (game.conditions(sniper), game.hp(sniper)) == ([], (20, 20))

    def test_damage_ends_it(self, game, sniper):
        game.do("hp.hurt", sniper, amount=1)
        assert game.conditions(sniper) == []


@pytest.mark.parametrize(
    ("dice", "left"), [((10, 9, 3, 4), [13, 11]), ((10, 11, 3, 4), [20, 4]), ((11, 13), [20, 11])]
)
def test_devil_feint_hurts_the_loser_of_an_opposed_roll(game, sniper, dice, left):
    game.do("stew.devil-feint", game.learn("Devil Feint"), *dice, targets=[sniper], dice=2)
    assert hps(game, [sniper, game.hero]) == left


def test_light_body_flies_for_a_time_and_the_higher_sum_is_faster(game):
    game.do("stew.light-body", game.learn("Light Body"), 3, dice=1)
    game.do("stew.light-body", game.learn("Light Body", game.friend), 2, 2, dice=2)
    assert game.said[-1] == "Faster than Ash"
    game.wait(3)
    assert (game.conditions(), game.conditions(game.friend)) == ([], ["Light Body"])


def test_iron_body_turns_a_hit_that_lands_on_it(game, thugs):
    game.do("stew.iron-body", game.learn("Iron Body"), 3, 4, dice=2)
    game.do("foes.attack", thugs[0], 5, 6, 7, targets=[game.hero])
    game.do("foes.attack", thugs[0], 5, 2, 8, targets=[game.hero])
    assert (game.hp(), game.one(Condition).rounds) == ((9, 11), 2)


def test_iron_body_is_ours_and_never_stops_everything(game, thugs):
    game.do("stew.iron-body", game.learn("Iron Body"), 6, 6, 6, 5, 5, dice=2)
    assert game.one(Condition).origin == "ours"
    assert game.one(Condition).text.endswith("15 times in 20.")
    game.do("foes.attack", thugs[0], 5, 6, 15, targets=[game.hero])
    game.do("foes.attack", thugs[0], 5, 2, 16, targets=[game.hero])
    assert game.hp() == (9, 11)


def test_fierce_aura_adds_hp_and_then_costs_half_of_what_is_left(game):
    aura = game.learn("Fierce Aura")
    game.do("stew.fierce-aura", aura, 3, 4, dice=2)
    game.wait(6)
    assert game.hp() == (13, 13)
    with pytest.raises(Refusal, match="not yet worn off"):
        game.do("stew.fierce-aura", aura)
    game.wait(1)
    assert game.hp() == (7, 11)


def test_double_strength_adds_its_dice_and_costs_half_the_maximum_even_if_ended_by_hand(game):
    game.do("stew.double-strength", game.learn("Double Strength"), 3, 4, dice=2)
    assert (game.stats(), game.defenses()) == ([8, 7, 9, 6, 5, 10], [6, 5, 6])
    assert (game.hp(), game.one(Condition).rounds) == ((17, 17), 23)
    game.do("edit.remove", game.one(Condition))
    assert (game.hp(), game.defenses()) == ((6, 11), [4, 3, 4])


def test_double_strength_with_a_sum_of_thirty_is_all_cost(game):
    game.do("stew.double-strength", game.learn("Double Strength"), *[6] * 5, 5, dice=1)
    assert (game.hp(), game.conditions()) == ((6, 11), [])


def test_a_technique_of_ones_own_throws_its_dice(game):
    game.do("stew.technique.add", game.hero, technique="own", technique_name="Wolf Fang")
    game.do("stew.own-technique", game.one(Ability), 6, 2, 1, dice=2)
    assert (game.said[-1], game.qi()) == ("In its text, [dice] is 2 and [sum] is 8", 1)


def test_a_technique_that_still_waits_when_the_turn_ends_lands_with_one_die(game, thugs):
    game.next_turn()
    game.do("stew.hundred-blows", game.learn("One Hundred Blows"), 5, 5, targets=thugs[:2])
    assert game.next_turn(4) == "Birch"
    assert ([game.hp(each)[0] for each in thugs], game.scene.prompts) == ([16, 16, 20], [])


def test_the_chance_to_strike_back_ends_with_the_fight(game, sniper):
    game.learn("Owl Eyes")
    game.do("foes.attack", sniper, 1, targets=[game.hero])
    assert len(game.scene.prompts) == 1
    game.do("fight.end", game.scene.fight)
    assert game.scene.prompts == []
