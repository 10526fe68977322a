"""What is left of a witching when the GM overrules it, or the table moves on."""

import pytest

from characters.rules.rows import Condition, Trait
from tests.cast import Cast
from tests.game import ADA


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("faces", "outcome", "asked"),
    [
        ("1 1 3", "full", ["twist", "pay"]),
        ("4 5 6", "nothing", []),
        ("2 4 6", "partial", ["choose"]),
    ],
)
def test_an_overruled_witching_keeps_the_price_of_its_dice(faces, outcome, asked):
    cast = Cast(addons=["witchcraft"])
    cast.ada.does("create.random")
    hero = cast.scene.party[0].key
    cast.ada.does("witchcraft.turn", hero)
    cast.ada.does("witchcraft.learn", hero, words="Hush-a-Bailiff")
    cast.ada.does("witchcraft.gather", hero, way="Grave dirt", uses=3)
    means = {"words": cast.row(hero, Trait, "Hush"), "ways": cast.row(hero, Trait, "Grave")}
    wish = {"intent": "Rain", "aim": "event", "will": "sure"}
    cast.ada.does("witchcraft.bewitch", hero, faces=faces, **wish, **means)
    cast.gm.amends("overrule", ruling=f"0.{outcome}")
    assert [each.move.removeprefix("witchcraft.") for each in cast.scene.prompts] == asked


def test_the_muttering_stops_when_its_victim_leaves(game):
    ogre = game.ogre()
    game.mesmerise(ogre)
    game.do("fight.leave", ogre)
    assert game.conditions() == []


def test_a_trance_ends_if_its_witch_died_while_the_add_on_was_off(game):
    game.mesmerise(game.friend)
    game.do("add-ons", witchcraft=False)
    game.do("death", game.hero)
    game.do("add-ons", witchcraft=True)
    assert game.conditions(game.friend) == []


@pytest.mark.parametrize("in_a_fight", [False, True])
@pytest.mark.parametrize(("minutes", "left"), [(0, ["The Palsy"]), (10, [])])
def test_a_passing_curse_runs_out_while_the_add_on_is_off(game, in_a_fight, minutes, left):
    if in_a_fight:
        game.ogre()
    game.curse(game.friend, "The Palsy", face=4)
    game.answer(reach="at-once")
    game.do("add-ons", witchcraft=False)
    if minutes:
        game.wait(minutes)
    game.do("add-ons", witchcraft=True)
    assert game.conditions(game.friend) == left


def test_a_lasting_curse_replaces_a_passing_one_and_is_borne_once(game):
    game.curse(game.friend, "The Palsy", face=4)
    game.answer(reach="at-once")
    game.curse(game.friend, "The Palsy")
    game.curse(game.friend, "The Palsy")
    assert game.said[-1] == "Birch is under that curse already"
    assert game.one(Condition, who=game.friend).time_left == ""


def test_a_bound_wraith_leaves_no_foe_behind(game):
    game.bewitch(5, 5, 5, 1, dice=3)
    wraith = game.one(Trait, "wraith")
    game.do("witchcraft.unleash", "table", 3, 3, 3, demon=wraith.key)
    game.do("witchcraft.bind", wraith, by=ADA)
    assert [each.name for each in game.scene.present] == ["Ash", "Birch"]
