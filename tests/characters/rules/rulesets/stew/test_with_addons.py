"""Shadows, fusions and waiting questions work with the add-ons."""

import pytest

from sessions.engine.refusals import Refusal
from tests.characters.rules.rulesets.stew.game import StewGame


def at_war(*addons):
    game = StewGame(addons)
    (ogre,) = game.fight("ogre, hp 30", *([] if "rush" in addons else [3, 2, 1]))
    return game, ogre


def divide(game, *script):
    game.do("stew.many-shadows", game.learn("Many Shadows"), 2, 2, *script, dice=2)
    return game.scene.party[-1].key


def answer(game, move, *script, **typed):
    prompt = next(each for each in game.scene.prompts if each.move == move)
    game.do(move, prompt, *script, **typed)


def fuse(game):
    game.learn("Fusion", game.friend)
    game.do("stew.fusion", game.learn("Fusion"), partner=game.friend)
    for _ in range(2):
        answer(game, "stew.fusion.bid", dice=1)
    answer(game, "stew.fusion.complete", 2, 2)
    return game.scene.party[-1].key


def test_critical_damage_passes_the_sheet_to_a_shadow_and_heals_nothing():
    game, ogre = at_war("rush")
    divide(game)
    game.do("foes.attack", ogre, 8, 1, 12, targets=[game.hero])
    assert (game.hp(), game.conditions(), len(game.scene.party)) == ((5, 11), [], 2)


def test_critical_damage_on_a_fusion_puts_both_down():
    game, ogre = at_war("rush")
    game.do("foes.attack", ogre, 10, 2, 99, targets=[fuse(game)])
    assert (game.hp(), game.conditions(), game.conditions(game.friend)) == (
        (10, 11),
        ["Down"],
        ["Down"],
    )


def test_a_shadow_takes_over_before_anyone_rolls_for_dismemberment():
    game, ogre = at_war("dismemberment")
    divide(game)
    game.do("foes.attack", ogre, 8, 6, targets=[game.hero])
    assert (game.hp(), len(game.scene.party)) == ((5, 11), 2)


def test_an_area_attack_strikes_a_shadow_even_if_its_original_falls():
    game, ogre = at_war()
    shadow = divide(game)
    game.do("foes.attack", ogre, 8, 2, 8, 6, targets=[game.hero, shadow])
    assert game.hp() == (3, 11)


def test_nobody_fuses_at_no_hp():
    game, _ = at_war("dismemberment")
    game.do("hp.hurt", game.hero, amount=11)
    with pytest.raises(Refusal, match="Ash has no HP to give"):
        fuse(game)


def test_nobody_fuses_to_shed_a_blow():
    game, ogre = at_war("rush")
    answer(game, "rush.roll", 1, stamina=1)
    game.do("foes.attack", ogre, 8, 6, targets=[game.hero])
    with pytest.raises(Refusal, match="A blow is about to land on Ash"):
        fuse(game)


def test_a_fusion_keeps_the_hp_of_an_add_ons_templates():
    game, _ = at_war("monster-slayer")
    game.do("slayer.award-template", game.hero)
    assert game.hp(fuse(game)) == (23, 23)


def test_rush_absorbs_no_demon_beam():
    game, _ = at_war("rush")
    answer(game, "rush.roll", 6, stamina=1)
    game.do("stew.demon-beam", game.learn("Demon Beam", game.friend), 6, targets=[game.hero])
    game.answer(4, 1, dice=1)
    assert game.hp() == (6, 11)


def test_a_blow_lands_if_the_slayer_who_was_asked_about_it_dies():
    game, ogre = at_war("monster-slayer")
    for _ in range(3):
        game.do("slayer.award-template", game.friend)
    game.do("foes.attack", ogre, 8, targets=[game.hero])
    game.do("death", game.friend, 4)
    assert (game.hp(), game.play.title) == ((7, 11), "dies")


def test_ending_ones_turn_without_choosing_dice_deals_normal_damage():
    game, ogre = at_war()
    game.next_turn()
    game.do("attack.unarmed", game.hero, 8, targets=[ogre])
    game.next_turn(3, 5)
    assert (game.hp(ogre), game.scene.prompts) == ((27, 30), [])
