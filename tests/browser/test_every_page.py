"""Each kind of page, found by following links: WCAG 2.2 AA in both themes, and 360 px wide."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, Room

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    # By default axe also copies imported sheets into inline styles, which our policy blocks.
    # None of these rules reads the copies.
    "preload": {"assets": ["media"]},
}
LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2
WIDER_THAN_THE_WINDOW = """width => [document.documentElement, ...document.querySelectorAll(
    "dialog[open], :popover-open")].some(each => each.scrollWidth > width)"""


@pytest.fixture(scope="module")
def room(chromium, server):
    """Every add-on is on, every screen has something on it, and every name is long."""
    name = LONG[:60]
    with Room(chromium, server, every_addon=True, name=name) as room:
        gm, player = room.gm, room.player(name)
        player.rolls_up()
        hero = player.page.url.split("/")[-2]
        player.posts("edit", hero, name=name)
        player.packs(hero, name, LONG)
        player.posts("create.start", "table")
        gm.posts("flip.grant", hero, weapon="CRASH // LASH")
        gm.posts("condition.add", hero, condition="Frightened")
        gm.page.once("dialog", lambda confirmation: confirmation.accept())
        gm.tap("End session")
        gm.sees("session 2")
        for move, subject, typed in [
            ("notes.write", "table", {"name": name, "text": LONG}),
            ("tables.write", "table", {"name": name, "text": f"1 {LONG}\n2 Nothing"}),
            ("secret-clock.start", "table", {"name": name, "shape": "clock", "segments": 8}),
            ("doors.place", "table", {"name": name, "text": LONG}),
            ("spares.roll", "table", {"count": 2}),
            ("domain.draw", "table", {"size": "small", "land": "blank"}),
            ("request.ask", "table", {"kind": "role", "who": hero, "role:": "Charm"}),
            ("foes.add", "table", {"line": f"2 x {name[:40]}"}),
            ("talk", "table", {"words": LONG}),
            ("dice", "table", {"dice": "d4+d6+d8+d10+d12+d20+4d6kh3 vs 30", "sight": "gm"}),
        ]:
            gm.posts(move, subject, **typed)
        gm.opens("Settings")
        gm.tap("Make a link")
        room.screen = gm.field("Table screen link").input_value()
        yield room


def faults(person):
    page, found = person.page, []
    as_it_was = page.viewport_size
    # The whole page at once: axe takes a button that is passing under the log for a small one.
    height = page.evaluate("document.documentElement.scrollHeight") + 800
    page.set_viewport_size({"width": as_it_was["width"], "height": height})
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        for each in Axe().run(page, options=WCAG).response["violations"]:
            found += [f"{theme}: {each['id']}: {node['html'][:160]}" for node in each["nodes"][:3]]
    page.set_viewport_size(PHONE["viewport"])
    if page.evaluate(WIDER_THAN_THE_WINDOW, PHONE["viewport"]["width"]):
        found.append("scrolls sideways")
    page.set_viewport_size(as_it_was)
    return found


def kind_of(url):
    match = resolve(urlsplit(url).path)
    return match.kwargs.get("screen_id", match.url_name)


def tour(person, *urls):
    """The faults of one page of each kind that these lead to."""
    found, urls = {}, list(urls)
    for url in urls:
        if kind_of(url) not in found:
            person.page.goto(url)
            found[kind_of(url)] = faults(person)
            links = person.page.locator("a[href^='/']:not([download], [href$='.json'])")
            urls += links.evaluate_all("links => links.map(link => link.href)")
    return found


def only_faults(found):
    return "\n".join(f"{kind}: {fault}" for kind, faults in found.items() for fault in faults)


@pytest.mark.slow
def test_the_gms_pages(room):
    found = tour(room.gm, room.home)
    assert not (told := only_faults(found)), told
    assert {"fight", "settings", "session", "roll", "print-spares", "random-table"} <= set(found)


@pytest.mark.slow
def test_a_players_pages(room):
    found = tour(room.people[1], room.home)
    assert not (told := only_faults(found)), told
    assert {"campaign", "sheet", "draft", "domain", "history", "print-sheet"} <= set(found)


def test_a_strangers_pages(room):
    stranger, screen, found = room.person(), room.screen, {}
    for url in (room.invite, f"{room.invite[:-2]}/", screen, f"{screen[:-2]}/", room.home):
        stranger.page.goto(url)
        expect(stranger.page.get_by_role("heading", level=1)).to_be_visible()
        found[url] = faults(stranger)
    assert not (told := only_faults(found)), told


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_each_kind_of_dialog_is_sound_and_can_be_closed(room, device):
    player, found = room.people[1], {}
    page = player.page
    page.set_viewport_size(device["viewport"])
    page.goto(room.home)
    with player.arriving():
        page.locator("#own h3 a").click()
    for opener in [
        page.get_by_role("button", name="More for Archery"),
        page.get_by_role("button", name="Add gear"),
        page.get_by_role("button", name="Hazard a tale"),
        page.locator("#turn-order .foe button").first,
        page.get_by_role("button", name="More for entry").last,
    ]:
        opener.press("Enter")
        expect(player.drawer).to_be_visible()
        found[str(opener)] = faults(player)
        player.tap("Close", player.drawer)
        expect(player.drawer).to_be_hidden()
    assert not (told := only_faults(found)), told


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_long_name_leaves_room_for_its_tags_on_the_table_screen(room, device):
    page = room.person().page
    page.set_viewport_size(device["viewport"])
    page.goto(room.screen)
    tag = page.locator(".roster .tag", has_text="Frightened")
    expect(tag).to_be_visible()
    box = tag.bounding_box()
    assert box["width"] > 3 * box["height"]
