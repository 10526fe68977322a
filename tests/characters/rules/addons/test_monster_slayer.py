"""Ash has Fighting 9 and 7 HP before any template, and so has Birch."""

import pytest

from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.addons.monster_slayer import can_rescue
from characters.rules.items import Item
from characters.rules.rows import Stat, Template
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, BO, Game


@pytest.fixture
def game():
    return Game(["monster-slayer"])


def award(game, count, who=None):
    for _ in range(count):
        game.do("slayer.award-template", who or game.hero)


def names(game, kind, who=None):
    return [each.name for each in game.all(kind, who)]


class TestTemplates:
    def test_there_are_four_and_each_adds_one_hp(self, game):
        award(game, 4)
        assert names(game, Template) == [f"Monster Slayer {letter}" for letter in "ABCD"]
        assert (game.hp(), names(game, FlipWeapon)) == ((11, 11), ["CRASH // LASH"])
        with pytest.raises(Refusal, match="all four"):
            award(game, 1)

    def test_each_adds_one_to_saves(self, game):
        award(game, 2)
        game.do("adept.save", game.one(Stat, "Endurance"), 3, 4)
        assert game.said == ["Passed: rolled 7, needed 7 or less (Endurance 5 + slayer 2)"]

    def test_only_the_gm_awards_them(self, game):
        with pytest.raises(NotYours):
            game.do("slayer.award-template", game.hero, by=ADA)

    def test_the_first_brings_no_second_weapon(self, game):
        game.do("flip.grant", game.hero, weapon="SAW // BILL")
        award(game, 1)
        assert names(game, FlipWeapon) == ["SAW // BILL"]

    def test_an_undo_takes_back_the_weapon_and_the_hp(self, game):
        award(game, 1)
        game.undo()
        assert (game.hp(), names(game, Template), names(game, FlipWeapon)) == ((7, 7), [], [])

    def test_the_first_is_a_starting_gift(self, game):
        gift = {"gift": "monster-slayer", "slayer_weapon": "PIPE // WRENCH"}
        cedar = game.build(BO, "Cedar", gift=gift)
        assert (game.hp(cedar), names(game, FlipWeapon, cedar)) == ((8, 8), ["PIPE // WRENCH"])
        assert game.one(Template, who=cedar).track == "monster-slayer"


class TestRescue:
    @pytest.fixture
    def ogre(self, game):
        """A foe has hit Birch, and Ash, who has 10 HP, is asked to rescue them."""
        award(game, 3)
        (ogre,) = game.fight("ogre, d8", 1, 1, 1)
        game.do("foes.attack", ogre, 1, targets=[game.friend])
        return ogre

    def test_the_slayer_takes_half_rounded_down(self, game, ogre):
        game.answer(7, by=ADA, steps_in=True)
        assert (game.hp(), game.hp(game.friend)) == ((7, 10), (7, 7))
        game.undo()
        assert (game.hp(), can_rescue(game.sheet())) == ((10, 10), True)

    def test_letting_it_land_costs_the_slayer_nothing(self, game, ogre):
        game.answer(5, by=ADA, steps_in=False)
        assert (game.hp(game.friend), can_rescue(game.sheet())) == ((2, 7), True)

    def test_only_a_flip_readies_it_again(self, game, ogre):
        game.answer(2)
        game.do("foes.attack", ogre, 1, 2, targets=[game.friend])
        assert (game.scene.prompts, game.hp(game.friend)) == ([], (5, 7))
        weapon = game.one(FlipWeapon)
        game.do("flip.attack", weapon, 1, 6, targets=[ogre])
        assert can_rescue(game.sheet())

    def test_a_flip_by_hand_is_the_gms_correction_and_readies_nothing(self, game, ogre):
        game.answer(2)
        with pytest.raises(Refusal, match="Only the GM"):
            game.do("flip.by-hand", game.one(FlipWeapon), by=ADA)
        game.do("flip.by-hand", game.one(FlipWeapon))
        assert (game.one(FlipWeapon).flipped, can_rescue(game.sheet())) == (True, False)

    def test_nobody_is_asked_about_a_miss_or_a_hit_on_the_slayer_or_a_foe(self, game, ogre):
        game.answer(1, steps_in=False)
        game.do("foes.attack", ogre, 1, 4, 20, targets=[game.hero, game.friend])
        game.do("attack", game.one(Item, "Sword", game.friend), 1, 2, targets=[ogre])
        assert (game.scene.prompts, game.hp(), game.hp(ogre)) == ([], (6, 10), (4, 6))

    def test_two_templates_are_not_enough(self, game):
        award(game, 2)
        (ogre,) = game.fight("ogre", 1, 1, 1)
        game.do("foes.attack", ogre, 1, 4, targets=[game.friend])
        assert game.hp(game.friend) == (3, 7)

    def test_the_blow_lands_if_the_slayer_has_gone_down_since(self, game, ogre):
        game.do("hp.hurt", game.hero, amount=10)
        game.answer(4, steps_in=True)
        assert (game.play.title, game.hp(game.friend)) == ("can no longer step in", (3, 7))

    def test_it_is_not_spent_if_the_fight_has_ended(self, game, ogre):
        game.do("fight.end", game.scene.fight, 3)
        assert (game.hp(), game.hp(game.friend), can_rescue(game.sheet())) == (
            (10, 10),
            (4, 7),
            True,
        )

    def test_slayers_are_asked_one_at_a_time(self, game):
        cedar = game.build(BO, "Cedar")
        award(game, 3)
        award(game, 3, cedar)
        (ogre,) = game.fight("ogre", 1, 1, 1, 1)
        game.do("foes.attack", ogre, 1, targets=[game.friend])
        game.answer(by=ADA, steps_in=False)
        game.answer(6, by=BO, steps_in=True)
        assert [game.hp(who)[0] for who in (game.hero, game.friend, cedar)] == [10, 7, 7]

    def test_it_is_a_reaction_and_rush_absorbs_the_half(self):
        game = Game(["monster-slayer", "rush", "action-sequences"])
        award(game, 3)
        (ogre,) = game.fight("ogre")
        game.do("rush.roll", game.scene.prompts[0], 6)
        game.do("foes.attack", ogre, 1, targets=[game.friend])
        game.answer(6, steps_in=True)
        game.answer(rush=6)
        assert (game.changed, game.hp(), game.conditions()) == (
            ["Rush 6 → 3"],
            (9, 10),
            ["Reacted"],
        )

    def test_a_committed_slayer_is_not_asked(self):
        game = Game(["monster-slayer", "action-sequences"])
        award(game, 3)
        (ogre,) = game.fight("ogre", 1, 1, 1)
        game.do("sequences.commit", game.hero)
        game.do("foes.attack", ogre, 1, 4, targets=[game.friend])
        assert game.hp(game.friend) == (3, 7)


class TestExplodingDamage:
    @pytest.fixture
    def ogre(self, game):
        award(game, 4)
        (ogre,) = game.fight("ogre, hp 30", 1, 1, 1)
        game.do("slayer.protect", game.hero, by=ADA)
        return ogre

    @pytest.mark.parametrize(("dice", "left"), [((5,), 25), ((6, 1), 23), ((6, 6, 3), 15)])
    def test_a_six_is_added_and_rolled_again(self, game, ogre, dice, left):
        game.do("attack", game.one(Item, "Sword"), 1, *dice, targets=[ogre])
        assert game.hp(ogre) == (left, 30)

    def test_the_first_six_still_flips_the_weapon(self, game, ogre):
        game.do("flip.attack", game.one(FlipWeapon), 1, 6, 2, targets=[ogre])
        assert (game.hp(ogre), game.one(FlipWeapon).up.name) == ((22, 30), "LASH")

    def test_fists_and_a_backstabs_die_do_not_explode(self, game, ogre):
        game.do("attack.unarmed", game.hero, 1, 6, 6, targets=[ogre])
        game.do("attack", game.one(Item, "Sword"), 1, 2, 6, targets=[ogre], backstab=True)
        assert game.hp(ogre) == (16, 30)

    def test_it_stops_once_the_others_are_safe(self, game, ogre):
        game.do("slayer.stand-down", game.hero)
        game.do("attack", game.one(Item, "Sword"), 1, 6, targets=[ogre])
        assert game.hp(ogre) == (24, 30)

    def test_it_ends_with_the_fight(self, game, ogre):
        assert game.conditions() == ["Protecting"]
        game.do("fight.end", game.scene.fight)
        assert game.conditions() == []

    def test_it_takes_the_fourth_template(self, game):
        award(game, 3)
        with pytest.raises(Refusal, match="That takes Monster Slayer D"):
            game.do("slayer.protect", game.hero)


def test_a_foes_hidden_dice_stay_out_of_the_question_and_are_still_thrown(game):
    award(game, 4)
    (ogre,) = game.fight("Ogre, d12", 6, 5, 1)
    game.do("foes.attack", ogre, 1, targets=[game.friend])
    assert "d12" not in str(game.scene.prompts)
    game.answer(12, by=ADA, steps_in=True)
    assert game.hp() == (5, 11)
