"""A class, from a blog's text to a player's sheet."""

from playwright.sync_api import expect

from tests.browser.test_every_page import faults
from tests.characters.rules.classes.game import CASES

PASTE = (CASES / "classes/summary.txt").read_text(encoding="utf-8")


def pastes(gm):
    gm.opens("Homebrew")
    gm.follows("Add a class")
    gm.field("Paste here").fill(PASTE)
    gm.goes_by("Preview")


def test_a_pasted_class_is_tried_saved_played_levelled_and_printed(room):
    gm = room.gm
    pastes(gm)
    gm.page.get_by_role("group", name="Hook", exact=True).get_by_label("Once a fight").check()
    gm.page.get_by_role("group", name="+1 Attack", exact=True).get_by_label("to attacks").check()
    gm.page.get_by_role("group", name="Moths").get_by_label("Template").select_option("A")
    gm.goes_by("Try it")
    expect(gm.page.locator("#trial")).to_contain_text("With it")
    assert faults(gm) == []
    gm.goes_by("Save")
    expect(gm.panel("Classes")).to_contain_text("Steady Flame, +1 Attack, Moths")

    ana = room.player("Ana")
    ana.rolls_up()
    key = ana.page.url.split("/")[-2]
    ana.goes_to("Powers")
    ana.tap("Use", ana.panel("Class").get_by_role("listitem").filter(has_text="Steady Flame"))
    ana.sees("No wind or rain")
    gm.posts("adept.level.award", key)
    ana.tap("Choose a feat")
    ana.tap("Choose a feat", ana.drawer)
    expect(ana.panel("Class")).to_contain_text("1 of 1 left")
    ana.page.goto(f"{room.home}characters/{key}/print/")
    assert "pull a weapon out of" in " ".join(ana.prints("A4"))


def test_an_abilitys_effects_are_picked_and_the_page_is_returned_to(room):
    gm = room.gm
    pastes(gm)
    gm.goes_by("Save and add effects", gm.page.get_by_role("group", name="Steady Flame"))
    with gm.arriving():
        gm.page.locator(".kinds a").first.click()
    gm.goes_by("Save")
    gm.follows("Done")
    ticked = gm.page.get_by_role("group", name="Steady Flame").get_by_role("checkbox")
    expect(ticked).to_be_checked()
