"""Add-ons switched in mid-campaign."""

from random import Random

import pytest

from characters.rules.addons.orbs.orb import Orb
from characters.rules.registry import ADDONS
from characters.rules.rows import Condition, Pool, Skill, Template, Trait
from characters.rules.rulesets.adept.numbers import rating
from sessions.engine.recaps import loose_ends
from sessions.engine.refusals import Refusal
from tests.characters.rules.stew.game import StewGame
from tests.characters.rules.test_random_play import Evening, by_key
from tests.game import ADA, Game


def switch(game, addon, is_on, *script):
    game.do("add-ons", "table", *script, **{addon: is_on})


def test_what_is_switched_off_leaves_the_pages_and_comes_back_whole(cast, hero):
    cast.gm.does("orbs.grant", hero, orb="Orb of the Ram", awake="on")
    cast.gm.does("orbs.place", orb="Orb of the Ox")
    cast.gm.does("orbs.award-template", hero)
    before, orb = by_key(cast.scene), cast.row(hero, Orb)

    cast.gm.does("add-ons", orbs="false")
    for visitor, page in ((cast.ada, ["sheet", hero]), (cast.gm, ["screen", "in-play"])):
        live = visitor.get(cast.url(*page), headers={"HX-Request": "true"}).text
        assert ("Orb of" in live, "Orbseeker" in live) == (False, False)
    assert cast.ada.move("orbs.invoke", orb).status_code == 404
    assert cast.ada.move("edit.remove", orb).text == "That is no longer there."
    assert loose_ends(cast.scene) == []

    cast.gm.does("add-ons", orbs="on")
    assert by_key(cast.scene) | {"table": None} == before | {"table": None}
    assert "Which two skills gain 1?" in cast.ada.page("sheet", hero).text


def test_only_the_gm_switches_and_can_undo_it(cast):
    assert cast.ada.move("add-ons", rush="on").status_code == 403
    cast.gm.does("add-ons", rush="on")
    assert (cast.last.said, "rush.roll" in cast.scene.moves) == (["Rush: on"], True)
    cast.gm.amends("undo")
    assert "rush.roll" not in cast.scene.moves


def test_a_stowed_template_adds_nothing(game):
    game.do("orbs.award-template", game.hero)
    game.answer(first_skill="archery", second_skill="stealth")
    switch(game, "monster-slayer", True)
    game.do("slayer.award-template", game.hero)

    def numbers():
        return rating(game.sheet(), game.one(Skill, "Archery")).total, game.hp()

    assert numbers() == (12, (8, 8))
    game.do("add-ons", **{"orbs": False, "monster-slayer": False})
    assert (numbers(), game.all(Template)) == ((11, (7, 7)), [])
    game.do("add-ons", **{"orbs": True, "monster-slayer": True})
    assert numbers() == (12, (8, 8))


def test_an_addon_brings_what_it_needs_and_holds_it():
    game = Game(addons=())
    switch(game, "monster-slayer", True)
    assert game.said == ["Flip weapons: on", "Monster Slayer: on"]
    with pytest.raises(Refusal, match="Monster Slayer needs Flip weapons"):
        switch(game, "flip-weapons", False)


def test_what_a_ruleset_includes_has_no_switch():
    game = StewGame()
    switch(game, "orbs", False)
    assert game.scene.rules.has("orbs")


def test_a_house_rule_outlasts_its_addon_being_off(game):
    game.do("house-rules", **{"slayers-only": True})
    switch(game, "flip-weapons", False)
    switch(game, "flip-weapons", True)
    assert game.scene.table.options == {"slayers-only": True}


def test_a_blow_that_waits_on_an_addon_lands_as_that_goes():
    game = Game(addons=["rush"])
    (ogre,) = game.fight("Ogre")
    game.do("rush.roll", game.scene.prompts[0], 2, by=ADA, stamina=1)
    game.do("foes.attack", ogre, 1, 5, targets=[game.hero])
    assert game.hp() == (6, 7)
    switch(game, "rush", False, 6)
    assert (game.hp()[0], game.scene.prompts) == (3, [])


def test_a_foe_who_goes_takes_stowed_conditions_along(game):
    switch(game, "action-sequences", True)
    (ogre,) = game.fight("Ogre", 1, 1, 1)
    game.do("sequences.react", ogre)
    switch(game, "action-sequences", False)
    assert (game.conditions(ogre), len(game.scene.stowed)) == ([], 1)
    game.do("fight.end", game.scene.fight)
    assert game.scene.stowed == ()


def test_a_draft_with_the_gift_of_an_addon_that_has_gone_can_be_finished(game):
    draft = game.draft(ADA, "Aspen", gift={"gift": "flip-weapon", "weapon": "SAW // BILL"})
    switch(game, "flip-weapons", False)
    game.do("create.finish", draft)
    assert game.said[-1] == "Starting gift: No gift"


def test_each_addon_claims_whatever_its_moves_put_on_a_sheet():
    """But for what the core gives meaning to, and for lasting injuries, which are only words."""
    anyones = {"", "down", "advantage", "class", "concussion"}
    claimed = {mark for addon in ADDONS.values() for mark in addon.keeps}
    for seed in range(6):
        chance, evening = Random(seed), Evening("adept", tuple(ADDONS), set())
        evening.gather(chance)
        for _ in range(150):
            chance.choice([evening.any_move, evening.attack, evening.answer_or_pass_the_turn])(
                chance
            )
            rows = (
                row for row in evening.scene.records if isinstance(row, Condition | Pool | Trait)
            )
            assert {row.mark for row in rows} <= claimed | anyones
