"""A character's page: its first screen, its tabs, large text, and a laptop's columns."""

import re

import pytest
from playwright.sync_api import expect

from characters.rules.registry import RULESETS
from tests.browser.people import LAPTOP, PHONE, Room

SMALL_PHONE = {"width": 360, "height": 640}
# The buttons that roll at once, are wholly above the tabs and have nothing over them.
ROLLS_IN_VIEW = """() => [...document.querySelectorAll(".roll-button[hx-post]")].filter(button => {
    const box = button.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const tabs = document.getElementById("tabs").getBoundingClientRect();
    return button.contains(onTop) && box.bottom <= tabs.top;
}).length"""
# The words that run over two lines, and those that are drawn over another or off the screen.
DAMAGED_WORDS = """() => {
    const walker = document.createTreeWalker(document.getElementById("live"), NodeFilter.SHOW_TEXT);
    const [words, damaged] = [[], []];
    while (walker.nextNode()) {
        const node = walker.currentNode;
        const isUnseen = node.parentElement.closest(".visually-hidden, label, .label, textarea");
        if (isUnseen || !node.parentElement.checkVisibility({ visibilityProperty: true })) continue;
        for (const { 0: word, index } of node.data.matchAll(/[A-Za-z0-9]+/g)) {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const [box, ...rest] = range.getClientRects();
            if (!box) continue;
            if (rest.length || box.right > innerWidth) damaged.push(word);
            const inset = box.height / 4;
            const [top, bottom] = [box.top + inset, box.bottom - inset];
            const overlaps = other => other.top < bottom && top < other.bottom
                && other.left < box.right - 1 && box.left < other.right - 1;
            const under = words.find(overlaps);
            if (under) damaged.push(`${word} over ${under.word}`);
            words.push({ word, top, bottom, left: box.left, right: box.right });
        }
    }
    return damaged;
}"""


def key_of(player):
    return player.page.url.split("/")[-2]


def test_the_first_screen_has_who_i_am_my_hp_my_attacks_and_twelve_rolls(ada):
    ada.posts("gear.add", key_of(ada), item="Bow")
    expect(ada.panel("Attacks")).to_contain_text("Bow")
    ada.page.reload()
    ada.page.set_viewport_size(SMALL_PHONE)
    sword = ada.panel("Attacks").get_by_role("button", name=re.compile(r"^Sword.*d6"))
    identity = ada.page.locator(".identity")
    expect(identity).to_contain_text(re.compile(r"Drover · Mummer · level\s1"))
    for part in (identity.locator(".emblem"), ada.field("Name"), ada.field("HP"), sword):
        expect(part).to_be_in_viewport(ratio=1)
    assert ada.page.evaluate(ROLLS_IN_VIEW) >= 12
    assert ada.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_game_opens_on_attacks_and_breaks_no_word_at_any_size(chromium, server, ruleset):
    with Room(chromium, server, ruleset) as room:
        ada = room.player("Ada")
        ada.rolls_up()
        ada.page.set_viewport_size(SMALL_PHONE)
        expect(ada.page.locator(".identity .note")).to_contain_text(" · level")
        expect(ada.panel("Attacks").get_by_role("listitem").first).to_be_in_viewport()
        ada.page.evaluate("document.fonts.ready.then(() => {})")
        for size in ("100%", "200%"):
            ada.page.evaluate("size => document.documentElement.style.fontSize = size", size)
            for tab in ("Powers", "Gear", "Sheet"):
                ada.goes_to(tab)
                assert ada.page.evaluate(DAMAGED_WORDS) == [], (size, tab)
                assert ada.page.evaluate("document.documentElement.scrollWidth") == 360


def test_back_returns_through_the_tabs_without_a_reload(ada):
    ada.page.evaluate("window.isSamePage = true")
    ada.goes_to("Powers")
    ada.goes_to("Gear")
    expect(ada.field("Money")).to_be_visible()
    ada.page.go_back()
    expect(ada.panel("Backgrounds")).to_be_visible()
    expect(ada.field("Money")).to_be_hidden()
    ada.page.go_back()
    expect(ada.panel("Skills")).to_be_visible()
    expect(ada.page.locator("#tabs [aria-current]")).to_have_text("Sheet")
    assert ada.page.evaluate("window.isSamePage")


@pytest.mark.parametrize("how", ["off", "blocked"])
def test_every_pane_can_be_read_without_scripts(room, ada, how):
    reader = room.person(PHONE | {"java_script_enabled": how != "off"})
    reader.page.context.add_cookies(ada.page.context.cookies())
    reader.page.route("**/*.js", lambda route: route.abort())
    reader.page.goto(ada.page.url)
    expect(reader.field("HP")).to_have_value("7")
    expect(reader.panel("Skills")).to_be_in_viewport()
    for tab, panel in (("Powers", "Backgrounds"), ("Gear", "Gear"), ("Sheet", "Skills")):
        reader.page.locator("#tabs").get_by_role("link", name=tab).click()
        expect(reader.panel(panel)).to_be_in_viewport()


def test_a_condition_shows_its_time_left_by_the_hp_and_opens(room, ada):
    room.gm.posts("condition.add", key_of(ada), condition="Hidden", minutes=30)
    room.gm.posts("condition.add", key_of(ada), condition="Poisoned", rounds=200)
    tags = ada.page.locator("#vitals .tag")
    expect(tags).to_have_text(["Hidden 30 minutes", "Poisoned 200 rounds"])
    expect(tags).to_have_class(["tag open", "tag bad"])
    ada.tap(re.compile("^Hidden"), ada.page.locator("#vitals"))
    expect(ada.drawer).to_contain_text("Unnoticed until you move or speak.")


def test_a_tap_on_hp_offers_damage_and_one_on_the_maximum_shows_its_working(ada):
    popover = ada.page.locator("#number-history")
    ada.field("Max HP").click()
    expect(popover).to_contain_text("Endurance 5 + backgrounds 2")
    ada.field("HP").click()
    ada.tap("Damage", popover)
    expect(ada.drawer.get_by_role("heading", level=2)).to_be_visible()
    expect(popover).to_be_hidden()


def test_another_players_sheet_says_whose_it_is_and_rolls_nothing(room, ada):
    ada.posts("edit", key_of(ada), money=12_500)
    bo = room.player("Bo")
    bo.page.goto(ada.page.url)
    expect(bo.page.locator("#vitals")).to_contain_text("Played by Ada · read only")
    expect(bo.page.locator("#panes .pill")).to_have_count(0)
    expect(bo.page.locator("#purse")).to_contain_text("12,500")
    expect(ada.field("Money")).to_have_value("12,500")


@pytest.mark.parametrize(("width", "columns"), [(1024, 2), (1366, 3), (1920, 4)])
def test_a_laptop_shows_the_panes_side_by_side(room, ada, width, columns):
    laptop = room.person(LAPTOP | {"viewport": {"width": width, "height": 800}})
    laptop.page.context.add_cookies(ada.page.context.cookies())
    laptop.page.goto(ada.page.url)
    boxes = [pane.bounding_box() for pane in laptop.page.locator("#panes > *").all()]
    assert len({box["x"] for box in boxes}) == columns
    assert min(box["width"] for box in boxes) > 300
    expect(laptop.page.get_by_role("button", name="Damage")).to_be_in_viewport()
