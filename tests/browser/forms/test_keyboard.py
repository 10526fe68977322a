import re

import pytest
from playwright.sync_api import expect

from sessions.history.rendering import PAGE
from tests.browser.people import LAPTOP
from tests.game import ANSWERS


def focused(person):
    return person.page.locator(":focus")


def tab_to(person, name):
    target = person.page.get_by_role("button", name=name).first
    for _ in range(200):
        person.page.keyboard.press("Tab")
        if target.evaluate("button => button === document.activeElement"):
            return target
    raise AssertionError(f"Tab never reaches {name}.")


def test_from_the_invite_to_a_roll_and_its_undo_with_no_pointer(room):
    ada = room.person(LAPTOP)
    keys = ada.page.keyboard
    ada.page.goto(room.invite)
    expect(ada.field("Your name")).to_be_focused()
    keys.type("Ada\n")
    ada.page.wait_for_url(room.home)
    tab_to(ada, "Random character")
    keys.press("Enter")
    ada.page.wait_for_url("**/characters/**")

    hurt = tab_to(ada, re.compile("^Hurt"))
    before = int(ada.field("HP").input_value())
    keys.press("Enter")
    expect(ada.field("HP")).to_have_value(str(before - 1))
    expect(hurt).to_be_focused()

    tab_to(ada, "Undo entry 4")
    keys.press("Enter")
    expect(ada.field("HP")).to_have_value(str(before))
    expect(focused(ada)).to_have_attribute("id", "log")

    keys.press("d")
    keys.type("2d6 # nod\n")
    ada.sees("nod")
    expect(ada.field("Dice")).to_be_focused()


def test_the_focus_follows_a_button_whose_panel_moves_and_outlives_one_that_goes(room):
    ada = room.player("Ada", LAPTOP)
    ada.brings("Ash", ANSWERS)
    keys = ada.page.keyboard
    add = tab_to(ada, "Add a condition")
    keys.press("Enter")
    expect(ada.drawer.locator(":focus")).to_be_visible()
    keys.press("Escape")
    expect(add).to_be_focused()
    keys.press("Enter")
    ada.field("Condition", ada.drawer).select_option("Frightened")
    ada.drawer.get_by_role("button", name="Add a condition").press("Enter")
    expect(ada.panel("Conditions")).to_contain_text("Frightened")
    expect(add).to_be_focused()

    ada.page.get_by_role("button", name="More for Rope").press("Enter")
    ada.page.on("dialog", lambda question: question.accept())
    ada.drawer.get_by_role("button", name="Remove").press("Enter")
    expect(ada.panel("Gear")).not_to_contain_text("Rope")
    expect(ada.panel("Gear")).to_be_focused()


def test_the_focus_outlives_the_button_that_opened_the_menu(ada):
    ada.tap("Menu")
    ada.tap("Me and the GM")
    ada.page.locator("#roll-mode").press("Enter")
    ada.drawer.get_by_role("button", name="Everyone").press("Enter")
    expect(ada.page.locator("#roll-mode")).to_be_hidden()
    expect(focused(ada)).to_have_attribute("id", "dock")


def test_the_shortcuts_and_their_switch(room, ada):
    gm, keys = room.gm, room.gm.page.keyboard
    gm.opens("Fight")
    gm.posts("foes.add", "table", line="Ogre")
    expect(gm.page.get_by_text("Ready when you are")).to_be_visible()
    # A button that has just changed ignores its key for a moment, as it does a tap.
    onward = gm.page.locator(".turn .primary")
    onward.click(trial=True)
    with gm.answered():
        keys.press("n")
    expect(gm.page.get_by_text("Round 1", exact=False).first).to_be_visible()
    on_turn = gm.page.locator("#turn-order [aria-current] .name")
    first = on_turn.inner_text()
    onward.click(trial=True)
    keys.press("n")
    expect(on_turn).not_to_have_text(first)

    keys.press("d")
    keys.type("nd")
    expect(gm.field("Dice")).to_have_value("nd")
    keys.press("Escape")
    keys.press("?")
    gm.field("Use these keys").uncheck()
    gm.page.reload()
    expect(gm.field("Dice")).to_be_visible()
    keys.press("d")
    expect(gm.field("Dice")).not_to_be_focused()


def heard(person):
    """The names of all that a screen reader is given, from the browser's own tree."""
    tree = person.page.context.new_cdp_session(person.page).send("Accessibility.getFullAXTree")
    return " ".join(node["name"]["value"] for node in tree["nodes"] if "name" in node)


@pytest.mark.parametrize("opener", ["Damage", "Menu", "Skills"])
def test_an_entry_that_arrives_behind_a_dialog_is_news_once_that_has_closed(room, ada, opener):
    ada.tap(opener)
    expect(ada.drawer).to_be_visible()
    room.gm.enter("Table talk", "Footsteps")
    ada.sees("Footsteps")
    at_the_close = """dialog => new Promise(done => {
        dialog.addEventListener("close", () => done(log.lastElementChild.inert));
        dialog.close();
    })"""
    assert ada.drawer.evaluate(at_the_close) is True
    expect(ada.entries.last).to_have_js_property("inert", False)
    assert "Footsteps" in heard(ada)


def test_neither_an_entrys_controls_nor_earlier_entries_are_read_out(room, ada):
    for number in range(PAGE):
        room.gm.posts("talk", "table", words=f"Line {number}")
    ada.tap(re.compile("^Archery"))
    ada.sees("rolls Archery")
    silenced = "controls => controls.map(each => each.ariaLive)"
    assert ada.entries.last.locator("a, button").evaluate_all(silenced) == ["off"] * 2

    room.gm.page.reload()
    room.gm.log.evaluate("""log => new MutationObserver(() => (window.politeness = log.ariaLive))
        .observe(log, { childList: true })""")
    room.gm.tap("Earlier entries")
    expect(room.gm.entries.first).to_have_attribute("data-seq", "1")
    assert room.gm.page.evaluate("politeness") == "off"
    expect(room.gm.log).to_have_js_property("ariaLive", None)
