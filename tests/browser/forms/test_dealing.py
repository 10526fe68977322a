"""Sharing out a statline on a phone."""

from playwright.sync_api import expect

from tests.browser.people import Room
from tests.characters.rules.rulesets.test_target20 import LINE, ModernGame


def test_taking_a_number_that_is_taken_swaps_the_two(chromium, server):
    with Room(chromium, server, "target20") as room:
        ada = room.player("Ada")
        ada.goes_by("Build a character")
        draft, step = ada.page.url.split("/")[-2], ada.page.locator("#step-stats")
        ada.posts("create.statline.choose", draft, **LINE)
        rest = {"con": 2, "int": 3, "wis": 4, "cha": 5}
        ada.posts("create.stats.choose", draft, **ModernGame.answers["stats"], **rest)
        ada.tap("Change", step)

        def number(stat, name):
            return ada.drawer.get_by_role("group", name=stat).get_by_role("radio", name=name)

        number("CHA", "4").tap()
        expect(number("DEX", "0")).to_be_checked()
        number("CHA", "4").press("ArrowRight")
        expect(number("STR", "4")).to_be_checked()
        ada.tap("Use this", ada.drawer)
        expect(step).to_contain_text("STR 4, DEX 0, CON 2, INT 2, WIS 1, CHA 3")
