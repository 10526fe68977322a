"""A fusion from its bids to its parting, an orb's attack, and first aid."""

import json

from playwright.sync_api import expect

from tests.browser.evenings.test_a_fight import answers, attacks, fighter, has_the_turn
from tests.browser.people import Room
from tests.characters.rules.rulesets.stew.game import StewGame


def test_two_fuse_and_part_and_one_saves_the_other(chromium, server):
    with Room(chromium, server, "stew") as dojo:
        addons = json.dumps(["dismemberment"])
        server.sql("UPDATE play_campaign SET addons = ? WHERE key = ?", addons, dojo.key)
        gm, ada, bo = dojo.gm, dojo.player("Ada"), dojo.player("Bo")
        ash, birch = ada.brings("Ash", StewGame.answers), bo.brings("Birch", StewGame.answers)
        for each in (ash, birch):
            gm.posts("stew.technique.add", each, technique="Fusion")
        gm.posts("orbs.grant", ash, orb="Orb of the Ram", awake="on")
        gm.tap("Start a fight")
        gm.will_roll((6, 6), (6, 5), (6, 1))
        gm.enter("Foes", "ogre, hp 20, d6")
        gm.tap("Begin round 1")

        has_the_turn(ada, "Ash")
        attacks(ada, "Ogre", "Orb of the Ram", (6, 2), (6, 3), (6, 4))
        expect(fighter(gm, "Ogre")).to_contain_text("15/20")

        ada.tap("Other actions")
        ada.tap("Fusion", ada.drawer)
        ada.tap("Use it", ada.drawer)
        answers(ada, "1 qi die")
        bo.sees("Waiting for Birch")
        answers(bo, "1 qi die")
        ada.sees("Ash bid 1, and Birch bid 1: a match")
        answers(bo, "Fuse", (6, 1), (6, 4))
        for player in (ada, bo):
            has_the_turn(player, "Ash-Birch")
        expect(fighter(ada, "Ash-Birch")).to_contain_text("22/22")
        bo.tap("End turn")
        expect(fighter(gm, "Ogre")).to_have_attribute("aria-current", "true")
        attacks(gm, "Ash-Birch", "Attack", (20, 9), (6, 6))
        gm.tap("Next turn")
        has_the_turn(ada, "Ash-Birch")
        ada.tap("End turn")
        bo.sees("Ash-Birch comes apart, with 8 HP for each")
        for player in (ada, bo):
            expect(player.field("HP")).to_have_value("8")

        gm.posts("hp.hurt", birch, amount=8)
        expect(fighter(gm, "Birch")).to_contain_text("0/11")
        attacks(gm, "Birch", "Attack", (20, 9), (6, 1), (20, 18))
        expect(fighter(ada, "Birch")).to_contain_text("Dying")
        ada.will_roll((20, 3))
        ada.tap("Stabilise Birch", ada.panel("Turn order"))
        bo.goes_to("Table")
        expect(fighter(bo, "Birch")).to_contain_text("Stable")
        expect(fighter(bo, "Birch")).not_to_contain_text("Dying")
