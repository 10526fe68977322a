"""In ADEPT, Ash hits 9 times in 20 with a sword, and has strength and toughness 10."""

import pytest

from characters.rules.acting.buttons import manoeuvres
from characters.rules.basics.edits import CONDITIONS
from characters.rules.conditions import is_harmful, with_its_effects
from characters.rules.items import Item
from characters.rules.registry import RULESETS
from characters.rules.rows import Condition
from sessions.engine.calendar import DAY
from sessions.engine.refusals import Refusal
from sessions.engine.seals import Sealed
from tests.characters.rules.printed.game import AnyGame, PrintedGame
from tests.effects import bonus, button, effects, trigger


@pytest.fixture
def game():
    return PrintedGame()


@pytest.mark.parametrize(
    ("name", "hits", "is_hit"),
    [
        ("Blinded", "81/400", "3/4"),
        ("Drunk", "2/5", "1/2"),
        ("Exhausted", "2/5", "1/2"),
        ("Frightened", "2/5", "1/2"),
        ("Hidden", "279/400", "1/2"),
        ("Poisoned", "2/5", "1/2"),
        ("Prone", "2/5", "3/4"),
        ("Restrained", "81/400", "1/2"),
    ],
)
def test_a_condition_bears_on_attacks(game, name, hits, is_hit):
    (foe,) = game.fight("bandit", 1, 1, 1)
    game.do("condition.add", game.hero, condition=name)
    assert game.chance("attack", game.one(Item, "Sword"), targets=[foe]) == hits
    assert game.chance("foes.attack", foe, targets=[game.hero]) == is_hit


@pytest.mark.parametrize(
    ("name", "is_ticked", "test", "save"),
    [
        ("Drunk", False, "9/20", "9/20"),
        ("Drunk", True, "9/20", "279/400"),
        ("Exhausted", False, "9/20", "9/20"),
        ("Frightened", False, "1/2", "9/20"),
        ("Poisoned", False, "1/4", "1/4"),
    ],
)
def test_a_condition_bears_on_tests_and_saves(game, name, is_ticked, test, save):
    condition = game.take(name)
    box = {f"tick-{condition.key}.1": True} if is_ticked else {}
    rolls = game.gift(button(test="toughness"), button(at="ally", save="toughness"))
    assert game.chance(f"use.{rolls.key}.0", game.hero) == test
    assert game.chance(f"use.{rolls.key}.1", game.hero, targets=[game.hero], **box) == save


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_condition_changes_an_attack_in_every_ruleset(ruleset):
    game = AnyGame(ruleset)
    game.make("foes.add", "table", Sealed("0" * 64, "foe"), line="bandit")
    fight, targets = game.scene, [it.key for it in game.scene.fighters if it.is_foe]

    def attack_with(*conditions):
        """Return the attack's odds and, for a game that shows none, how many dice it throws."""
        game.scene = fight
        for each in conditions:
            game.take(each.name)
        odds = game.odds("attack.unarmed", game.hero, targets=targets)
        game.make("attack.unarmed", game.hero, Sealed("0" * 64, "blow"), targets=targets)
        return odds or len(game.play.dice.thrown)

    assert [each.name for each in CONDITIONS.rows if attack_with(each) == attack_with()] == []


@pytest.mark.parametrize("dice", [(20, 9, 1), (20, 20)])
def test_an_attack_gives_the_hidden_away(game, dice):
    game.take("Hidden")
    game.do("attack", game.one(Item, "Sword"), *dice)
    assert game.conditions() == []


def test_only_a_night_ends_exhaustion(game):
    game.take("Exhausted")
    game.do("rest.breather", game.hero)
    assert game.conditions() == ["Exhausted"]
    game.do("rest.night", game.hero, 1)
    assert game.conditions() == []


@pytest.mark.parametrize(
    ("name", "number", "dice", "stays"),
    [("Prone", 2, (), False), ("Restrained", 1, (10,), False), ("Restrained", 1, (11,), True)],
)
def test_getting_up_and_breaking_free(game, name, number, dice, stays):
    game.press(game.take(name), *dice, number=number)
    assert game.conditions() == [name] * stays


@pytest.mark.parametrize(
    ("name", "written", "harms"),
    [
        ("Soggy", [bonus("attack", -1)], True),
        ("Soggy", [bonus("damage_taken", 1)], True),
        ("Soggy", [trigger("turn", {"damage": 1})], True),
        ("Soggy", [], False),
        ("Burning blade", [trigger("hit", {"damage": 1}), bonus("attack", "advantage")], False),
        ("Raging", [bonus("damage", 2), bonus("defence", -2)], False),
        ("Badly cursed", [], True),
    ],
)
def test_a_condition_is_harmful_by_its_effects_or_else_by_its_name(name, written, harms):
    assert is_harmful(Condition(name=name, effects=effects(*written))) == harms


@pytest.mark.parametrize(
    ("name", "harms"), [("Lost an eye", True), ("Drunk", True), ("Hidden", False)]
)
def test_a_printed_condition_is_harmful_by_its_printed_effects(name, harms):
    game = PrintedGame("dismemberment")
    assert is_harmful(with_its_effects(game.scene, game.take(name))) == harms


@pytest.mark.parametrize(
    ("ruleset", "name", "timers"),
    [
        ("adept", "Torches", {"Torchlight": 60}),
        ("adept", "Rations", {"Fed": DAY}),
        ("adept", "Iron spikes", {}),
        ("talent", "Torches", {"Torchlight": 60}),
        ("3eish", "Torches", {"Torchlight": 60}),
        ("oldschool", "Torches", {"Torchlight": 60}),
        ("oldschool", "Iron rations", {"Fed": DAY}),
        ("oldschool", "Iron spikes", {}),
        ("oldschool", "Flask of oil", {}),
        ("oldschool", "Holy water", {}),
        ("stew", "Candy", {}),
        ("stew", "Fried snack", {}),
        ("stew", "Box lunch", {}),
        ("stew", "Soft drink", {}),
        ("stew", "Liquor (bottle)", {"Drunk": 60}),
    ],
)
def test_gear_is_used_up_one_at_a_time(ruleset, name, timers):
    game = AnyGame(ruleset)
    game.do("gear.add", game.hero, item=name)
    item = game.all(Item)[-1]
    game.press(item)
    left = game.scene.find(item.key)
    assert (left.quantity if left else 0, game.timers()) == (item.quantity - 1, timers)


@pytest.mark.parametrize(
    ("ruleset", "name", "uses", "timers"),
    [
        ("adept", "Lantern", 8, {"Lantern light": 60}),
        ("oldschool", "Lantern", 8, {"Lantern light": 60}),
        ("adept", "Pen and ink", 6, {}),
    ],
)
def test_oil_and_paper_run_out(ruleset, name, uses, timers):
    game = AnyGame(ruleset)
    item = game.take(name)
    for _ in range(uses):
        game.press(item)
    assert game.timers() == timers
    with pytest.raises(Refusal, match=f"{uses} times in all"):
        game.press(item)


def test_a_fight_offers_a_potion_and_getting_up_but_not_lunch(game):
    for name in ("Rations", "Torches", "Iron spikes", "Prone"):
        game.take(name)
    game.gift(button({"heal": "d6", "use_up": True}), row=Item(name="Potion"))
    game.fight("bandit", 1, 1, 1)
    assert [it.label for it in manoeuvres(game.scene, game.sheet())] == ["Prone (Get up)", "Potion"]
