import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import Room
from tests.game import ANSWERS

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"
# A roll that each game would call for against a trap or a poison.
SAVES = {
    "adept": "Dexterity",
    "stew": "Constitution",
    "3eish": "Reflex",
    "talent": "Attempt",
    "birg": "ST",
    "echo": "Suffer harm",
    "target20": "Reflex",
    "one-roll": "Any other risk",
    "gloghack": "Hide",
    "oldschool": "DEX save",
}


def picks(gm, name):
    gm.drawer.get_by_role("radio", name=name, exact=True).last.click()


def card(gm):
    return gm.page.locator("#group-roll")


@pytest.mark.parametrize(("ruleset", "save"), SAVES.items())
def test_asking_everyone_for_a_save_takes_three_taps(chromium, server, ruleset, save):
    with Room(chromium, server, ruleset) as room:
        gm = room.gm
        for _ in range(2):
            gm.posts("create.random", "table")
        gm.page.reload()
        gm.page.evaluate(COUNT_TAPS)
        gm.tap("Ask for a roll")
        picks(gm, save)
        expect(gm.drawer.get_by_role("button", name="Ask", exact=True)).to_be_in_viewport()
        gm.tap("Ask", gm.drawer)
        expect(card(gm)).to_contain_text(f"{save}: 2 yet to roll")
        assert gm.page.evaluate("taps") == 3


def test_a_requested_roll_is_one_tap_and_so_is_its_cost(room, ada):
    gm, bo = room.gm, room.player("Bo")
    bo.brings("Birch", ANSWERS)
    expect(gm.page.get_by_role("link", name="Birch")).to_be_visible()
    gm.tap("Ask for a roll")
    picks(gm, "Skill roll")
    picks(gm, "Archery")
    gm.drawer.get_by_text("Difficulty and secrecy").click()
    gm.drawer.locator('[name="adept.skill:modifier"]').fill("-2")
    gm.drawer.get_by_text("What failing costs").click()
    gm.field("At stake").fill("Miss, and the bell rings.")
    gm.field("Damage", gm.drawer).fill("three")
    gm.tap("Ask", gm.drawer)
    expect(gm.field("Damage", gm.drawer)).to_be_focused()
    gm.field("Damage", gm.drawer).fill("3")
    picks(gm, "Frightened")
    gm.tap("Ask", gm.drawer)

    expect(ada.panel("Your answer")).to_contain_text(re.compile("the bell rings.*45%", re.DOTALL))
    expect(ada.panel("Your answer")).to_be_in_viewport()
    ada.will_roll((20, 9))
    ada.tap("Roll", ada.panel("Your answer"))
    rows = card(gm).get_by_role("listitem")
    expect(rows).to_contain_text(["Ash Passed", "Birch Yet to roll"])
    expect(gm.panel("Waiting on players")).to_have_count(0)
    gm.will_roll((20, 20))
    gm.tap("Roll for the rest")
    expect(rows).to_contain_text(["Ash Passed", "Birch Failed"])
    expect(bo.panel("Your answer")).to_have_count(0)

    gm.page.evaluate(COUNT_TAPS)
    gm.tap("Give Birch 3 damage and Frightened")
    expect(bo.field("HP")).to_have_value("4")
    expect(rows.last).to_contain_text("Given 3 damage and Frightened")
    assert gm.page.evaluate("taps") == 1
    expect(ada.field("HP")).to_have_value("7")
    gm.tap("Done", card(gm))
    expect(card(gm)).to_have_count(0)


def test_a_cost_that_was_not_named_is_typed_on_the_spot(room, ada):
    gm = room.gm
    gm.tap("Ask for a roll")
    gm.tap("Ask", gm.drawer)
    expect(card(gm)).to_be_visible()
    gm.will_roll((6, 6), (6, 6))
    gm.tap("Roll", card(gm))
    gm.tap("Give Ash damage or a condition")
    expect(gm.field("Damage", gm.drawer)).to_be_focused()
    gm.page.keyboard.type("2\n")
    expect(ada.field("HP")).to_have_value("5")
