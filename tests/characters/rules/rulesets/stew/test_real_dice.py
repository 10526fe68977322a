"""Whoever throws real dice is told what each throw is for."""

import pytest

from sessions.engine.dice import OutOfFaces
from tests.game import ADA


def purpose(make, *arguments, **typed):
    with pytest.raises(OutOfFaces) as short:
        make(*arguments, **typed)
    return short.value.purpose


def test_each_stat_is_named(game):
    game.do("create.start", by=ADA)
    draft = game.scene.drafts[-1]
    assert purpose(game.do, "create.stats.roll", draft, 1, 2, 3, by=ADA) == "Constitution"


def test_an_opposed_roll_says_whose_die_is_first(game):
    assert purpose(game.do, "stew.oppose", game.hero, rival=game.friend) == "Ash first, then Birch"


def test_qi_dice_say_why_another_is_wanted(game, thugs):
    game.do("attack.unarmed", game.hero, 3, targets=thugs[:1])
    assert purpose(game.answer, 6, dice=1) == "Ash's qi dice, and one more for each 6"


def test_iron_body_names_its_die(game, thugs):
    game.do("stew.iron-body", game.learn("Iron Body"), 3, dice=1)
    asked = purpose(game.do, "foes.attack", thugs[0], 9, 4, targets=[game.hero])
    assert asked == "Whether it lands on Ash's iron"


def test_each_skill_to_improve_is_named(game):
    game.do("stew.season", game.hero)
    assert purpose(game.answer, 1, 1, skills=["fencing", "riding"]) == "Improving Riding"
