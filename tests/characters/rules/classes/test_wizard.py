"""The example pack: a wizard with a pool of magic dice, in every ruleset."""

import pytest

from characters.rules.acting.situations import left_in_pool
from characters.rules.items import Item
from characters.rules.registry import RULESETS
from characters.rules.rows import Trait
from sessions.engine.refusals import Refusal
from tests.characters.rules.classes.game import ClassGame
from tests.game import ADA
from tests.gmtools.rules.pack_tools.manual import WIZARD


def wizard(ruleset="adept", templates=1):
    game = ClassGame(ruleset, pack=WIZARD)
    game.makes(game.slug("Hedge Wizard"))
    for _ in range(templates - 1):
        game.advances()
    return game


def dice_left(game):
    return left_in_pool(game.scene, game.sheet(), "Magic dice")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_advance_brings_a_template_and_a_die_and_is_undone_with_them(ruleset):
    game = wizard(ruleset)
    assert (game.templates, game.abilities, dice_left(game)) == (["Hedge Wizard A"], ["Ember"], 1)
    assert (game.one(Item, "Damp spellbook").quantity, game.one(Item, "Candles").quantity) == (1, 3)
    game.advances()
    assert (game.abilities, dice_left(game), game.on_offer) == (["Ember", "Knit"], 2, [])
    game.undo()
    assert (game.templates, game.abilities, dice_left(game)) == (["Hedge Wizard A"], ["Ember"], 1)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_dice_are_spent_on_4_to_6_and_come_back_after_a_night(ruleset):
    game = wizard(ruleset, templates=3)
    game.press(game.row("Thistledown"), 3, 4, 6, by=ADA, dice=3)
    assert (game.said[-1], dice_left(game)) == ("3 people weigh nothing for 13 minutes.", 1)
    game.press(game.row("Thistledown"), 5, by=ADA)
    with pytest.raises(Refusal, match="needs more Magic dice"):
        game.press(game.row("Thistledown"), by=ADA)
    game.rolls("rest.night", game.hero)
    assert dice_left(game) == 3


@pytest.mark.parametrize("ruleset", RULESETS)
def test_doubles_roll_a_mishap(ruleset):
    game = wizard(ruleset, templates=3)
    game.press(game.row("Thistledown"), 2, 2, 3, 4, by=ADA, dice=2)
    assert (game.conditions(), dice_left(game)) == (["Dazzled"], 3)
    assert any("You see only sparks." in line for line in game.said)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_ember_burns_a_foe_for_the_sum(ruleset):
    game = wizard(ruleset, templates=2)
    game.rolls("foes.add", line="Ogre hp 30")
    (foe,) = (key for key, sheet in game.scene.sheets.items() if sheet.is_foe)
    game.press(game.row("Ember"), 1, 6, dice=2, targets=[foe])
    # A foe in GLOG/echo has no HP to spare, and in the gloghack its initiative takes 4.
    left = {"echo": 0, "gloghack": 27}.get(ruleset, 23)
    assert (game.said[2], game.hp(foe)[0], dice_left(game)) == ("7 damage to Ogre", left, 1)


def test_knit_heals_the_sum_and_the_dice():
    game = wizard(templates=2)
    most = game.hp()[1]
    game.do("edit", game.hero, hp=1)
    game.press(game.row("Knit"), 1, 2, dice=2, targets=[game.hero])
    assert game.hp() == (6, most)


def test_the_fourth_template_is_the_last_and_its_story_has_a_button():
    game = wizard(templates=5)
    assert (len(game.templates), dice_left(game), game.on_offer) == (4, 4, [])
    game.press(game.row("Old Acquaintance"), by=ADA)
    assert game.said == ["Any hedge will tell you who has passed it."]


def test_a_sheet_follows_a_new_version_of_its_pack():
    game = wizard()
    game.has_pack(
        WIZARD.replace('size = "templates"', 'size = "templates + 2"').replace('"sum" }', '"1" }')
    )
    (button,) = game.scene.rules.effects_of(game.row("Ember"))
    assert (dice_left(game), button.then[0].damage) == (3, "1")


def test_two_classes_may_have_an_ability_of_one_name():
    other = '[[classes]]\nname = "Smith"\n[[classes.abilities]]\nname = "Ember"\ntext = "It glows."'
    game = ClassGame(pack=f"{WIZARD}\n{other}")
    game.makes(game.slug("Hedge Wizard"))
    game.do("class.template.add", game.hero, chosen=game.slug("Smith"))
    embers = [each for each in game.all(Trait) if each.name == "Ember"]
    assert [game.scene.rules.effects_of(each)[0].pool for each in embers] == ["Magic dice", ""]
    assert dice_left(game) == 1


def test_the_class_is_put_away_while_its_pack_is_off():
    game = wizard()
    game.scene = game.scene.with_rules(game.scene.rules.with_addons())
    assert (game.templates, game.abilities, game.panel().is_empty) == ([], [], True)
