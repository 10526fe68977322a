import re

import pytest
from playwright.sync_api import expect

from characters.rules.registry import RULESETS
from tests.browser.evenings.test_a_fight import attacks
from tests.browser.people import Room
from tests.characters.rules.rulesets.stew.game import StewGame
from tests.game import ANSWERS

# Whatever is under the middle of a button that rolls, without scrolling.
FIRST_ROLL_IN_VIEW = """() => [...document.querySelectorAll("#panes button[hx-post]:has(.odds)")]
    .map(button => [button, button.getBoundingClientRect()])
    .map(([button, box]) => [button, box.x + box.width / 2, box.y + box.height / 2])
    .find(([button, x, y]) => button.contains(document.elementFromPoint(x, y)))?.slice(1)"""
CRAMPED_FIGURES = """() => [...document.querySelectorAll(".key-numbers :is(label, .label, .value)")]
    .filter(part => part.scrollWidth > part.closest(".key-numbers > *").offsetWidth)
    .map(part => part.textContent)"""
LINES_OF_EACH = """all => all.map(element => {
    const words = new Range();
    words.selectNodeContents(element.lastChild);
    return words.getClientRects().length;
})"""


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_name_and_three_taps_lead_from_the_invite_to_a_result_in_view(chromium, server, ruleset):
    with Room(chromium, server, ruleset) as room:
        ada = room.player("Ada")
        ada.rolls_up()
        expect(ada.entries.last).to_contain_text("rolls up")
        ada.page.touchscreen.tap(*ada.page.evaluate(FIRST_ROLL_IN_VIEW))
        expect(ada.entries).to_have_count(4)
        expect(ada.panel("Your last result").locator(".result").first).to_be_in_viewport()
        assert ada.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_level_and_each_defence_keep_to_their_columns(chromium, server, ruleset):
    with Room(chromium, server, ruleset) as room:
        ada = room.player("Ada")
        ada.rolls_up()
        expect(ada.field("Level")).to_be_visible()
        assert ada.page.evaluate(CRAMPED_FIGURES) == []


def test_five_health_buttons_each_keep_to_one_line(room, ada):
    room.gm.posts("hp.hurt", room.player("Bo").brings("Birch", ANSWERS), amount=7)
    care = ada.page.locator("#health button")
    expect(care).to_have_text(["Damage", "Heal", "Breather", "Night's rest", "Tend"])
    assert care.evaluate_all(LINES_OF_EACH) == [1] * 5


def test_a_long_roll_of_ones_own_is_one_tap_from_being_seen_whole(chromium, server):
    with Room(chromium, server, "stew") as room:
        ada = room.player("Ada")
        ada.brings("Ash", StewGame.answers)
        room.gm.posts("foes.add", "table", line=f"{'very ' * 6}old thug, hp 1")
        attacks(ada, f"Very {'very ' * 5}old thug", "Fists", (20, 9))
        ada.page.set_viewport_size({"width": 360, "height": 500})
        ada.will_roll((6, 4), (6, 2))
        ada.tap("2 qi dice", ada.panel("Your answer"))
        ada.sees("is out")
        expect(ada.panel("Your last result")).to_be_in_viewport(ratio=1)
        ada.panel("Your last result").get_by_role("link").click()
        expect(ada.entry("is out").get_by_text("is out").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "land"), ("reduce", "none")])
def test_only_new_dice_land_and_only_if_motion_is_welcome(ada, motion, animation):
    ada.page.emulate_media(reduced_motion=motion)
    ada.enter("Dice", "d20")
    die = ada.entry("rolls 1d20").get_by_role("img", name=re.compile(r"d20: \d+"))
    expect(die).to_have_css("animation-name", animation)
    ada.page.reload()
    expect(die).to_have_css("animation-name", "none")


def test_the_browser_takes_the_manifest_and_its_icons(room, ada):
    browser = ada.page.context.new_cdp_session(ada.page)
    answer = browser.send("Page.getAppManifest")
    assert answer["errors"] == []
    assert answer["manifest"]["startUrl"] == f"{room.server.url}/"
    width = "async url => (await createImageBitmap(await (await fetch(url)).blob())).width"
    drawn = [each["url"] for each in answer["manifest"]["icons"] if each["type"] == "image/png"]
    assert {ada.page.evaluate(width, url) for url in drawn} == {192, 512}


def test_a_handout_is_one_tap_from_the_log_and_one_tap_back(room, ada):
    room.gm.posts("notes.write", "table", name="A letter", text="Come at dusk.")
    room.gm.opens("Prep")
    room.gm.tap("Show the players")
    ada.goes_to("Log")
    ada.follows("Read it", ada.log)
    expect(ada.panel("From the GM")).to_contain_text("Come at dusk.")
    ada.goes_to("Sheet")
    expect(ada.field("Name")).to_have_value("Ash")


def test_a_player_goes_between_a_character_and_their_hireling_from_the_table(ada):
    ash = ada.page.url.split("/")[-2]
    ada.posts("hireling.hire", ash, name="Porter", wage=1, period="day", called="Nod" * 15)
    for name in ("Nod" * 15, "Ash"):
        ada.goes_to("Table")
        ada.follows(name, ada.page.get_by_role("navigation", name="Screens"))
        expect(ada.field("Name")).to_have_value(name)
        assert ada.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_death_at_the_foot_of_the_sheet_brings_the_next_character_into_view(ada):
    ada.page.on("dialog", lambda question: question.accept())
    ada.tap("Die")
    expect(ada.page.get_by_role("button", name="Random character")).to_be_in_viewport(ratio=1)


def test_a_champions_purse_is_in_view_and_a_long_forms_button_is_in_reach(chromium, server):
    with Room(chromium, server, "stew") as room:
        ada = room.player("Ada")
        ada.rolls_up()
        ada.enter("Money", "7501000")
        ada.sees("7,501,000")
        expect(ada.field("Money")).to_have_value("7,501,000")
        assert ada.field("Money").evaluate("box => box.scrollWidth <= box.clientWidth")
        ada.tap("More for Stealth")
        ada.tap("Opposed roll", ada.drawer)
        expect(ada.field("Against")).to_be_visible()
        ada.drawer.evaluate("drawer => drawer.scrollTo(0, drawer.scrollHeight)")
        expect(ada.drawer.get_by_role("button", name="Opposed roll")).to_be_in_viewport(ratio=1)
