"""The games that come with gmtools as packs, and a GM's copies of them."""

from importlib.resources import files

import pytest

from characters.rules.items import Item
from characters.rules.packs.compiling import built_in_texts
from characters.rules.rows import Background, Feat, Skill, Stat
from gmtools.rules.pack_tools.checking import check_pack
from tests.characters.rules.packs.games.playing import PackGame
from tests.characters.rules.packs.games.test_small_game import ANSWERS as PORTER
from tests.characters.rules.rulesets.test_oldschool import OldGame
from tests.game import ADA, ANSWERS
from tests.gmtools.rules.pack_tools.manual import SMALL_GAME

TEXTS = built_in_texts()


@pytest.mark.parametrize("name", ["adept", "oldschool"])
def test_it_is_one_file_with_no_faults(name):
    assert check_pack(TEXTS[name]).id == name
    assert not list(files("characters.rules.rulesets").joinpath(name).glob("*.py"))


def test_an_edited_copy_of_adept_plays_by_its_own_rules_under_its_own_ids():
    text = TEXTS["adept"].replace('dice = "2d6"', 'dice = "d12"').replace("most = 18", "most = 12")
    game = PackGame(text, **ANSWERS)
    assert not [each for each in game.scene.moves if each.startswith("adept.")]
    game.do("pack-adept.save", game.one(Stat, "Endurance"), 5)
    assert game.play.lines[0].verdict.roll.id == "pack-adept-save"
    assert game.odds("pack-adept.skill", game.one(Skill, "Folklore")) == {"Success": "3/5"}
    game.do("house-rules", **{"pack-adept-tie-passes": False})
    assert game.odds("pack-adept.save", game.one(Stat, "Endurance")) == {"Success": "1/3"}


def test_a_copys_feats_keep_their_effects():
    game = PackGame(TEXTS["adept"], **ANSWERS)
    game.do("pack-adept.level.award", game.hero)
    game.answer(by=ADA, feat="Cleave")
    assert [each.on for each in game.scene.rules.effects_of(game.one(Feat))] == ["kill"]


def test_a_copy_of_old_school_can_roll_luck_its_own_way_beside_the_add_on_that_reads_it():
    text = TEXTS["oldschool"].replace("apart = true", 'apart = true\nroll = "d6 + 6"')
    game = PackGame(text, ["convenience"], **OldGame.answers)
    draft = game.draft(ADA, "Cedar")
    game.do("create.luck.roll", draft, 3)
    game.do("create.finish", draft)
    assert game.one(Stat, "Luck", game.scene.party[-1].key).score == 9


def test_a_games_lists_take_homebrew():
    game = PackGame(SMALL_GAME, **PORTER)
    game.do("homebrew.rules.backgrounds.add", name="Roofer", gear=["Ladder", "Cudgel"])
    who = game.build(ADA, "Cedar", backgrounds={"first": "Roofer"})
    assert [item.name for item in game.all(Item, who)] == ["Ladder", "Cudgel", "Rope"]


def test_an_add_on_pack_extends_a_games_lists_and_reads_its_numbers():
    more = """
        id = "roofs"
        name = "Roofs"
        ruleset = "pack-lamplighters"

        [[backgrounds]]
        name = "Roofer"
        gear = ["Hod"]
        effects = [{ kind = "bonus", to = "save", amount = "slots - load" }]

        [[gear]]
        name = "Hod"
        bulk = "bulky"
    """
    check_pack(more, [SMALL_GAME])
    game = PackGame(SMALL_GAME, others=[more], **PORTER | {"backgrounds": {"first": "Roofer"}})
    assert game.one(Background).name == "Roofer"
    assert game.odds("pack-lamplighters.save", game.one(Stat, "Grace")) == {"Success": "4/5"}
