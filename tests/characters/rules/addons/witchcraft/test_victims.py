import pytest

from characters.rules.items import Item
from characters.rules.rows import Condition
from sessions.engine.refusals import Refusal
from tests.game import ADA


def test_the_wasting_halves_maximum_hp(game):
    ogre = game.ogre()
    game.curse(ogre, "The Wasting")
    assert game.hp(ogre) == (10, 10)


@pytest.mark.parametrize(
    ("curse", "on_ogre", "hp"), [("Glass Bones", True, 13), ("The Palsy", False, 18)]
)
def test_a_curse_alters_a_blow_of_5(game, curse, on_ogre, hp):
    ogre = game.ogre()
    game.curse(ogre if on_ogre else game.friend, curse)
    game.do("attack", game.one(Item, "Sword", game.friend), 1, 5, targets=[ogre])
    assert game.hp(ogre) == (hp, 20)


def test_a_hasty_cough_costs_1_hp_on_each_of_three_turns(game):
    ogre = game.ogre()
    game.curse(ogre, "Pin Cough", 5)
    game.answer(by=ADA, reach="at-once")
    for _ in range(13):
        game.next_turn()
    assert (game.hp(ogre), game.conditions(ogre)) == ((17, 20), [])


def test_a_slow_curse_sets_in_after_ten_minutes_and_stays(game):
    game.curse(game.friend, "The Wasting", 4)
    game.answer(by=ADA, reach="in-full")
    assert (game.conditions(game.friend), game.hp(game.friend)) == (
        ["Brewing: The Wasting"],
        (7, 7),
    )
    game.wait(10)
    game.wait(999)
    assert (game.conditions(game.friend), game.hp(game.friend)) == (["The Wasting"], (3, 3))


def test_a_curse_comes_to_nothing_if_its_victim_has_gone(game):
    game.curse(game.ogre(), "The Palsy", 4)
    game.do("fight.end", game.scene.fight)
    game.answer(reach="at-once")
    assert game.said == ["Whoever it was meant for has gone"]


@pytest.mark.parametrize(
    ("line", "chance"),
    [("Rat, hp 1", "7/10"), ("Orc, hp 7", "7/10"), ("Ogre, hp 20", "1/2"), ("Wyrm, hp 60", "0")],
)
def test_a_command_is_harder_by_a_quarter_of_a_foes_hp_over_one(game, line, chance):
    game.mesmerise(game.fight(line, 6, 5, 1)[0])
    assert game.odds("witchcraft.command", game.one(Condition, "Muttering")) == {"Hit": chance}
    assert game.odds("witchcraft.command", game.one(Condition, "Muttering"), by=ADA) == {}


def test_a_command_is_harder_by_a_characters_awareness_and_levels(game):
    game.do("edit", game.friend, level=3)
    game.mesmerise(game.friend)
    game.command(12)
    assert game.said[0] == (
        "Missed Birch: rolled 12, needed 11 or less (intellect 14 − their "
        "awareness 1 − their level 2)"
    )


def test_the_mesmerised_act_only_on_a_command_that_hits(game):
    ogre = game.ogre()
    game.mesmerise(ogre)
    game.command(11)
    assert game.said[-1] == "Ogre resists, and stays mesmerised"
    with pytest.raises(Refusal, match="waits for a command"):
        game.do("foes.attack", ogre, targets=[game.friend])
    game.command(10)
    game.do("foes.attack", ogre, 20, targets=[game.friend])
    for _ in range(4):
        game.next_turn()
    assert game.conditions(ogre) == ["Mesmerised"]


@pytest.mark.parametrize(
    "end",
    [
        lambda game: game.do("witchcraft.release", game.one(Condition, "Muttering")),
        lambda game: game.do("edit.remove", game.one(Condition, "Mesmerised", game.friend)),
        lambda game: game.do("hp.hurt", game.hero, amount=7),
        lambda game: game.do("rest.night", game.hero, 1),
        lambda game: game.do("death", game.friend),
        lambda game: game.bewitch(2),
    ],
    ids=["released", "by hand", "down", "asleep", "dead", "another witching"],
)
def test_the_muttering_and_the_trance_end_together(game, end):
    game.mesmerise(game.friend)
    game.command(1)
    end(game)
    assert ("Muttering" in game.conditions(), game.conditions(game.friend)) == (False, [])


def test_a_slow_trance_takes_no_commands_until_it_sets_in(game):
    game.mesmerise(game.friend, 5)
    game.answer(reach="in-full")
    with pytest.raises(Refusal, match="Nobody is in the witch's grip"):
        game.command(1)
    game.wait(10)
    assert game.conditions(game.friend) == ["Mesmerised"]


def test_a_hasty_trance_wears_off(game):
    game.mesmerise(game.friend, 5)
    game.answer(reach="at-once")
    game.wait(10)
    assert (game.conditions(), game.conditions(game.friend)) == ([], [])


def test_a_trance_outlasts_the_fight(game):
    game.mesmerise(game.ogre())
    game.do("fight.end", game.scene.fight)
    game.command(14)
    assert game.said[-1] == "The victim obeys"
