import pytest

from characters.rules.addons.check_numbers import KNACK
from characters.rules.creation.classes import class_of
from characters.rules.items import Item
from characters.rules.registry import ADDONS
from characters.rules.rows import Trait
from sessions.engine.refusals import Refusal
from tests.characters.rules.rulesets.stew.game import StewGame
from tests.characters.rules.rulesets.test_oldschool import OldGame
from tests.game import Game

CHECK = "check-numbers.check"
MISS = 20


def playing(chosen, addons=("check-numbers",)):
    game = Game(addons)
    game.do("class.choose", game.hero, chosen=chosen)
    return game


def switch(game, *addons):
    game.scene = game.scene.with_rules(game.scene.rules.with_addons(*addons))


@pytest.mark.parametrize(
    ("chosen", "level", "number"),
    [
        ("thief", 1, 12),
        ("cleric", 1, 13),
        ("wizard", 1, 14),
        ("fighter", 1, 15),
        ("fighter", 4, 12),
        ("thief", 30, 1),
    ],
)
def test_a_classs_number_falls_by_level(chosen, level, number):
    game = playing(chosen)
    game.do("edit", game.hero, level=level)
    game.do(CHECK, game.hero, number)
    assert game.said == [f"Passed: rolled {number}, needed {number} or more"]


def test_a_thief_steps_up_to_a_d24_and_a_knack_to_a_d30():
    game = playing("thief")
    game.do("check-numbers.knack", game.hero, knack="Elf")
    both = ["class", game.one(Trait, "Elf").key]
    chances = [game.odds(CHECK, game.hero, edges=both[:steps])["Success"] for steps in range(3)]
    assert chances == ["9/20", "13/24", "19/30"]
    game.do(CHECK, game.hero, 30, edges=both)
    assert game.said == ["Passed: rolled 30, needed 12 or more (on a d30, for Thieving and Elf)"]


def test_there_is_no_third_step():
    game = playing("thief")
    for name in ("Elf", "Circus-born"):
        game.do("check-numbers.knack", game.hero, knack=name)
    knacks = [each.key for each in game.sheet().marked(Trait, KNACK)]
    with pytest.raises(Refusal, match="takes 2 at most, not 3"):
        game.do(CHECK, game.hero, edges=["class", *knacks])


def test_switching_it_off_hides_a_knack_and_keeps_the_class():
    game = playing("wizard")
    game.do("check-numbers.knack", game.hero, knack="own", knack_name="Gnome")
    switch(game)
    assert [each.name for each in game.all(Trait)] == ["Wizard"]
    switch(game, "check-numbers")
    assert game.odds(CHECK, game.hero, edges=[game.one(Trait, "Gnome").key]) == {"Success": "11/24"}


def test_someone_made_before_it_was_on_needs_a_class():
    game = Game(())
    switch(game, "check-numbers")
    (panel,) = (draw(game.scene, game.sheet()) for draw in ADDONS["check-numbers"].panels)
    assert (panel.cards, [each.move.id for each in panel.offers]) == ((), ["class.choose"])
    with pytest.raises(Refusal, match="Ash needs a class first"):
        game.do(CHECK, game.hero)


class TestFighters:
    def test_a_d24_over_20_turns_a_miss_into_a_hit(self):
        game = playing("fighter")
        game.do("attack", game.one(Item, "Sword"), MISS, 20)
        assert game.said[1:] == [
            "Still a miss: rolled 20, needed 21 or more (on a fighter's bigger die)"
        ]
        game.do("attack", game.one(Item, "Sword"), MISS, 21, 5)
        assert game.said[1:] == [
            "A hit after all: rolled 21, needed 21 or more (on a fighter's bigger die)",
            "5 damage: rolled 5",
        ]

    def test_the_ruleset_treats_it_as_any_other_hit(self):
        game = StewGame(["check-numbers"])
        assert class_of(game.sheet()) == "fighter"
        game.do("attack.unarmed", game.hero, MISS, 24)
        assert game.buttons == ["Normal damage", "1 qi die", "2 qi dice"]

    @pytest.mark.parametrize(
        ("addons", "is_on", "first_throw"),
        [(["check-numbers"], True, 12), (["check-numbers"], False, 15), ([], None, 15)],
    )
    def test_it_takes_the_place_of_their_level(self, addons, is_on, first_throw):
        game = OldGame(addons)
        game.do("edit", game.hero, level=3)
        if addons:
            game.do("house-rules", **{"check-numbers-fighters": is_on})
        game.do("attack", game.one(Item, "Sword"), 10, 1)
        assert game.play.lines[0].verdict.throw == first_throw

    def test_brawn_is_a_d24(self):
        game = playing("fighter")
        assert game.odds(CHECK, game.hero, edges=["class"]) == {"Success": "5/12"}

    def test_nobody_else_gets_it(self):
        game = playing("thief")
        game.do("attack", game.one(Item, "Sword"), MISS)
        assert game.said == ["Missed: rolled 20, needed 9 or less (Fighting 9)"]

    def test_the_gm_can_switch_it_off(self):
        game = playing("fighter")
        game.do("house-rules", **{"check-numbers-fighters": False})
        game.do("attack", game.one(Item, "Sword"), MISS)
        assert game.said == ["Missed: rolled 20, needed 9 or less (Fighting 9)"]

    def test_beside_class_skills_the_saved_blow_can_be_a_stunt(self):
        game = playing("fighter", ["class-skills", "check-numbers"])
        game.do("attack", game.one(Item, "Sword"), MISS, 22, 2)
        assert game.said[2:] == [
            "2 damage: rolled 2",
            "A stunt: the damage die rolled 2, needed 2 or less",
        ]


def test_someone_who_is_down_makes_no_check():
    game = playing("thief")
    game.do("hp.hurt", game.hero, amount=7)
    with pytest.raises(Refusal, match="cannot act: Down"):
        game.do(CHECK, game.hero)
