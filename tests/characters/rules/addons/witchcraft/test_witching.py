import pytest
from msgspec.structs import replace

from characters.rules.addons.witchcraft.witches import witching_bonus
from characters.rules.rows import Feat, Skill, Trait
from characters.rules.sheet import Sheet
from sessions.engine.refusals import Refusal
from tests.characters.rules.lists.game import inputs
from tests.characters.rules.rulesets.stew.game import StewGame
from tests.game import ADA, BO


def test_someone_who_is_no_witch_sees_one_button(game):
    panels = game.scene.rules.panels(game.scene, game.sheet(game.friend))
    (panel,) = (each.for_player(BO, game.scene) for each in panels if each.id == "witchcraft")
    assert ([each.move.label for each in panel.offers], panel.cards) == (["Turn to witchcraft"], [])


def test_will_words_and_ways_are_a_die_each_and_the_ways_are_used_up(game):
    game.bewitch(2, 6, 3)
    assert game.said == [
        "It works at once and in full: the best die was 6, with will, Hush-a-Bailiff, Grave dirt"
    ]
    assert (game.changed, game.asked) == (["Grave dirt 3 → 2"], [])
    game.do("witchcraft.gather", game.hero, way="Grave dirt", uses=2)
    assert game.one(Trait, "Grave").count == 4


def test_a_witching_needs_a_die(game):
    with pytest.raises(Refusal, match="needs will, words or ways"):
        game.bewitch(dice=1, will="lacking")


def test_a_failed_will_roll_loses_only_that_die(game):
    game.bewitch(10, 6, dice=2, will="rolled")
    assert game.said[1] == "It works at once and in full: the best die was 6, with Hush-a-Bailiff"
    game.bewitch(11, 2, 3, dice=2, will="rolled")
    assert game.said[1] == "Nothing comes of it: the best die was 3, with will, Hush-a-Bailiff"
    game.bewitch(10, will="rolled")
    assert game.said[1] == "With no will, words or ways, nothing comes of it"


def test_witching_adds_2_and_is_learned_once(game):
    game.do("witchcraft.train", game.hero, by=ADA)
    game.bewitch(9, 6, dice=1, will="rolled")
    assert "9 + 1 awareness + 2 Witching = 12, needed 12" in game.said[0]
    with pytest.raises(Refusal, match="has Witching already"):
        game.do("witchcraft.train", game.hero)


def test_feats_stack_on_a_games_own_witching_skill(game):
    feat = Feat(name="Spite", first_skill="witching")
    rows = (Skill(slug="witching"), feat, replace(feat, name="More spite"))
    assert witching_bonus(Sheet(game.sheet().character, rows)) == 4


def test_stew_makes_the_will_roll_its_own_way():
    game = StewGame(["witchcraft"])
    game.do("witchcraft.turn", game.hero)
    game.do("witchcraft.train", game.hero)
    game.do("witchcraft.bewitch", game.hero, 6, 6, intent="Rain")
    assert game.play.lines[0].verdict.args == {"total": 6, "obstacle": 1}
    assert game.said[1] == "It works at once and in full: the best die was 6, with will"


def test_the_form_gives_the_odds_with_the_will_and_without(game):
    typed = game.means(3) | {"will": "rolled"}
    assert game.odds("witchcraft.bewitch", game.hero, **typed) == {"To find the will": "1/2"}
    assert game.tally("witchcraft.bewitch", game.hero, **typed) == (
        "With the will, 3d6: works 88%, a price 42%, doubles 44%, a demon 3%. "
        "Without it, 2d6: works 75%, a price 31%, doubles 17%."
    )


def test_on_a_4_or_5_the_witch_chooses_before_witching_again(game):
    game.bewitch(4)
    with pytest.raises(Refusal, match="settle the last witching"):
        game.bewitch(6)
    game.answer(by=ADA, reach="in-full")
    assert (game.play.title, game.asked) == ("has it in full, but slowly", [])


@pytest.mark.parametrize(("in_nerve", "left"), [(True, (9, 7)), (False, (12, 4))])
def test_each_1_costs_the_number_of_dice_even_on_a_failure(game, in_nerve, left):
    game.bewitch(1, 2, 3)
    game.answer(by=ADA, in_nerve=in_nerve)
    assert (game.nerve, game.hp()[0]) == left


def test_what_nerve_cannot_cover_is_damage_and_a_night_brings_back_half(game):
    for _ in range(2):
        game.bewitch(1, 1)
        game.answer(in_nerve=True)
    game.bewitch(1, 1, 2)
    labels = [label for label, _ in game.scene.prompts[0].answers]
    assert labels == ["Lose 4 nerve, take 2 damage", "Take 6 damage"]
    game.answer(in_nerve=True)
    game.bewitch(1)
    assert (game.nerve, game.hp(), game.asked) == (0, (4, 7), [])
    game.do("rest.breather", game.hero)
    game.do("rest.night", game.hero, 1)
    assert game.nerve == 6


def test_doubles_ask_the_gm_for_a_twist(game):
    game.bewitch(6, 6)
    assert game.scene.prompts[0].seats == ()
    game.answer(how="Nobody speaks to you again.")
    assert game.said == ["Nobody speaks to you again."]


@pytest.mark.parametrize(("is_on", "asked"), [(True, ["twist"]), (False, [])])
def test_triples_twist_by_a_house_rule(game, is_on, asked):
    game.do("house-rules", **{"witchcraft-triples-twist": is_on})
    game.bewitch(6, 6, 6, 1, 1, dice=3)
    assert game.asked == asked


def test_switching_it_off_hides_all_of_it(game):
    game.curse(game.friend, "The Wasting")
    game.do("add-ons", witchcraft=False)
    assert (game.all(Trait), game.conditions(game.friend)) == ([], [])
    game.do("add-ons", witchcraft=True)
    assert (game.nerve, game.conditions(game.friend)) == (12, ["The Wasting"])


def test_the_pickers_of_words_and_ways_say_their_effects(game):
    words = game.one(Trait, "Hush")
    game.do("effects.write", words, effect='{"kind": "bonus", "to": "armour", "amount": 1}')
    note = inputs(game, "witchcraft.bewitch", game.hero)["words"].options[1].note
    assert note.endswith("\nEffect: +1 · to armour.")
