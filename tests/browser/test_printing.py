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


def test_a_veteran_with_a_full_pack_still_takes_one_page(room, ada):
    key = ada.page.url.split("/")[-2]
    for number in range(60):
        story = "It came out of the abbey, and it has a long history. " * 3
        ada.packs(key, f"Relic {number}", story)
    ada.posts("edit", key, notes="The abbot is lying. " * 100)
    (page,) = ada.prints("Letter")
    assert all(f"Relic {number}" in page for number in range(60))
    assert page.count("abbot") == 100
    assert ada.page.locator(".folio").count() == 0


def test_the_preview_on_a_phone_breaks_no_stats_name(ada):
    ada.page.goto(f"{ada.page.url}print/")
    names = ada.page.locator(".folio [data-layout=tiles] li").get_by_text(re.compile("^[A-Za-z]+$"))
    assert names.evaluate_all("all => all.map(name => name.getClientRects().length)") == [1] * 5
    spill = "all => all.map(name => name.closest('li')).map(it => it.scrollWidth - it.clientWidth)"
    assert names.evaluate_all(spill) == [0] * 5
