import re

import pytest

from characters.rules.registry import RULESETS
from tests.browser.people import Room


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_sheet_and_the_rules_each_take_one_page_with_every_add_on(chromium, server, ruleset):
    with Room(chromium, server, ruleset, every_addon=True) as room:
        gm = room.gm
        name = gm.rolls_up()
        for size in ("A4", "Letter"):
            (page,) = gm.prints(size)
            assert name in page
            assert "Undo" not in page
        gm.page.goto(f"{room.home}print/rules/")
        for size in ("A4", "Letter"):
            (page,) = gm.prints(size)
            assert RULESETS[ruleset].name.upper() in page
            assert "Minutes that a search takes: 10" in page


def test_long_notes_and_a_full_pack_run_on_in_type_that_can_be_read(room, ada):
    key = ada.page.url.split("/")[-2]
    for number in range(20):
        ada.packs(key, f"Relic {number}", "It came out of the crypt, and has a long history.")
    ada.field("Notes").fill("The abbot is lying. " * 900)
    ada.page.evaluate(
        """addEventListener("beforeprint", () => {
            window.size = document.querySelector(".print-page").style.fontSize;
        })"""
    )
    pages = ada.prints("Letter")
    assert len(pages) > 1
    assert ada.page.evaluate("size") == "9pt"
    assert all(f"Relic {number}" in pages[0] for number in range(20))
    assert (pages[0].count("crypt"), " ".join(pages).count("abbot")) == (20, 900)
    assert ada.page.locator(".print-page").count() == 0


def test_the_preview_on_a_phone_breaks_no_stats_name(ada):
    ada.page.goto(f"{ada.page.url}print/")
    names = ada.page.locator(".print-page [data-layout=tiles] li").get_by_text(
        re.compile("^[A-Za-z]+$")
    )
    assert names.evaluate_all("all => all.map(name => name.getClientRects().length)") == [1] * 5
    spill = "all => all.map(name => name.closest('li')).map(it => it.scrollWidth - it.clientWidth)"
    assert names.evaluate_all(spill) == [0] * 5
