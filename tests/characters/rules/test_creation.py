from dataclasses import replace

import pytest

from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.addons.orbs import ORBS
from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.tales.tale import TALES, Tale
from characters.rules.catalogue import Catalogue
from characters.rules.creation import drafts
from characters.rules.creation.drafts import steps_of
from characters.rules.items import Item
from characters.rules.registry import RULESETS
from characters.rules.rows import Background, Skill, Stat, Template
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, BO, Game

NAME = (4, 17)
STATS = (1, 1, 1, 6, 6, 6, 3, 4, 4, 2, 2, 4, 5, 5, 5)
BACKGROUNDS = (10, 10)
GEAR = (7, 4, 4, 1, 2, 3)


def test_one_tap_makes_a_whole_character(game):
    game.do("create.random", "table", *NAME, *STATS, *BACKGROUNDS, *GEAR, 1, 2, by=ADA)
    sheet = game.scene.party[-1]
    assert (sheet.name, sheet.character.seat, sheet.character.money) == ("Bram Tallow", "ada", 60)
    assert [stat.score for stat in sheet.all(Stat)] == [1, 9, 5, 4, 7]
    assert len(sheet.all(Skill)) == 20
    assert [row.name for row in sheet.all(Background)] == ["Poacher", "River Pirate"]
    assert [item.name for item in sheet.all(Item)] == ["Bow", "Rope", "Lantern"]
    assert game.one(FlipWeapon, who=sheet.key).up.name == "SAW"
    assert game.hp(sheet.key) == (9, 9)
    assert game.said[7] == "11 halved: Endurance 5"


def test_the_last_step_is_the_gift_of_the_addons_that_are_on():
    assert steps_of(Game(addons=[]).scene, {})[-1].id == "gear"
    assert list(Game(addons=["tales"]).scene.rules.steps[-1].gifts) == ["tale"]


def test_roll_the_rest_leaves_answered_steps_alone(game):
    game.do("create.start", by=ADA)
    (draft,) = game.scene.drafts
    game.do("create.name.choose", draft, name="李")
    game.do("create.rest", draft, *STATS, *BACKGROUNDS, *GEAR, 3, 1)
    game.do("create.finish", draft)
    sheet = game.scene.party[-1]
    assert (sheet.name, sheet.character.seat, game.scene.drafts) == ("李", "ada", [])
    assert [(tale.name, tale.standing) for tale in sheet.all(Tale)] == [
        ("Survived A Massacre", "proven")
    ]


def test_a_reroll_is_called_one(game):
    game.do("create.start")
    (draft,) = game.scene.drafts
    game.do("create.stats.roll", draft, *STATS)
    assert game.play.title == "rolls a new character's stats"
    game.do("create.stats.roll", draft, *[2] * 15)
    assert game.play.title == "rerolls a new character's stats"
    assert set(game.scene.drafts[0].answers["stats"].values()) == {3}


def test_a_draft_is_its_makers_and_must_be_whole(game):
    game.do("create.start", by=ADA)
    (draft,) = game.scene.drafts
    with pytest.raises(NotYours):
        game.do("create.name.choose", draft, by=BO, name="Mine now")
    with pytest.raises(Refusal, match="Name is still to do"):
        game.do("create.finish", draft, by=ADA)


def test_the_two_backgrounds_differ_even_when_one_is_written(game):
    with pytest.raises(Refusal, match="two different backgrounds"):
        game.draft(
            ADA, "X", backgrounds={"first": "Drover", "second": "own", "second_name": "drover"}
        )


def test_a_written_background_gives_its_skills_and_hp(game):
    own = {"second": "own", "second_name": "Жаба", "second_first_skill": "archery", "second_hp": 1}
    who = game.build(ADA, "X", backgrounds={"first": "Drover", **own})
    assert game.one(Background, "Жаба", who).summary(game.all(Skill)) == "+2 Archery · +1 HP"
    assert game.hp(who) == (8, 8)


def test_the_orb_gift_is_a_template_and_a_dormant_orb(game):
    who = game.build(
        ADA, "X", gift={"gift": "orb", "first_skill": "archery", "second_skill": "stealth"}
    )
    template, orb = game.one(Template, who=who), game.one(Orb, who=who)
    assert (template.name, template.skills, template.bonus) == (
        "Orbseeker A",
        ("archery", "stealth"),
        1,
    )
    assert (orb.power, orb.awake) == ("", False)
    assert game.said[-2].endswith("with a dormant orb (+1 Archery and Stealth)")


def test_the_orb_gift_works_in_a_game_with_no_skills(game):
    rules = replace(
        game.scene.rules,
        ruleset=replace(RULESETS["adept"], skills=Catalogue(Skill(), [])),
        addons=[ORBS],
    )
    game.scene = replace(game.scene, rules=rules)
    game.do("create.random", "table", *NAME, *STATS, *BACKGROUNDS, *GEAR)
    assert game.said[-1] == "Starting gift: Orbseeker A, with a dormant orb"


def test_a_gift_that_was_barred_in_the_meantime_stops_the_finish(game):
    draft = game.draft(ADA, "X", gift={"gift": "tale", "tale": "Raised By Wolves"})
    game.do("tales.grant", game.friend, tale="Raised By Wolves")
    with pytest.raises(Refusal, match="Birch has already proved Raised By Wolves"):
        game.do("create.finish", draft)


def test_one_tap_still_works_when_every_tale_is_taken():
    game = Game(addons=["tales"])
    for tale in TALES.rows:
        game.do("tales.grant", game.friend, tale=tale.name)
    game.do("create.random", "table", *NAME, *STATS, *BACKGROUNDS, *GEAR)
    assert game.said[-1] == "Starting gift: No gift"


def test_a_seat_has_a_limit(game, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_EACH", 2)
    game.do("create.start", by=ADA)
    with pytest.raises(Refusal, match="2 characters at once"):
        game.do("create.random", by=ADA)


def test_a_step_may_throw_dice_as_it_is_applied(game, monkeypatch):
    def apply(step, play, character, choices):
        play.set(character, "", name=f"{choices['name']} the {play.dice.die(8)}th")
        play.say("One of a line")

    monkeypatch.setattr(drafts.NameStep, "apply", apply)
    script = (*NAME, *STATS, *BACKGROUNDS, *GEAR, 1, 2, 7)
    game.do("create.random", "table", *script, by=ADA)
    assert game.scene.party[-1].name == "Bram Tallow the 7th"
    assert [die.face for line in game.play.lines for die in line.dice] == list(script)
    assert not any("HP" in line.text or "None" in line.text for line in game.play.lines)


def test_a_draft_with_no_history_is_finished_without_a_count_of_rerolls(game):
    game.do("create.start", by=ADA)
    game.do("create.rest", game.scene.drafts[-1], *NAME, *STATS, *BACKGROUNDS, *GEAR, 1, 2, by=ADA)
    game.play.set(draft := game.scene.drafts[-1], "", history={})
    game.scene = game.play.scene
    game.do("create.finish", draft, by=ADA)
    assert game.scene.party[-1].name == "Bram Tallow"
    assert not any("reroll" in line.text for line in game.play.lines)
