"""The account and token pages, and what a page shows when it runs into a limit."""

import httpx
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, Room
from tests.server import Server

PASSWORD = "correct horse battery"


def test_a_player_adds_a_password_on_a_phone_and_plays_on_from_a_laptop(room):
    phone, username = room.player("Ada"), f"Ada-{room.key}"
    phone.follows("Account")
    phone.field("Username").fill(username)
    phone.field("Password").fill(PASSWORD)
    with phone.arriving():
        phone.enter("Password again", "a slip")
    expect(phone.page.get_by_role("alert")).to_have_text("The two password fields didn’t match.")
    expect(phone.field("Username")).to_have_value(username)
    phone.field("Password").fill(PASSWORD)
    with phone.arriving():
        phone.enter("Password again", PASSWORD)
    expect(phone.page.get_by_role("status")).to_contain_text("Your username and password are saved")

    laptop = room.person(LAPTOP)
    laptop.page.goto(room.invite)
    laptop.follows("sign in")
    laptop.field("Username").fill(username.lower())
    with laptop.arriving():
        laptop.enter("Password", PASSWORD)
    laptop.enter("Dice", "d1+41")
    room.gm.sees("Ada rolls")

    phone.tap("Sign out")
    phone.page.wait_for_url(f"{room.server.url}/")
    assert phone.page.goto(laptop.page.url).status == 404


def test_a_token_is_made_copied_used_and_revoked(room):
    ada = room.player("Ada")
    ada.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    ada.follows("Bots and overlays")
    with ada.arriving():
        ada.enter("Name", "<b>Dice bot</b>")
    ada.tap("Copy")
    expect(ada.page.get_by_role("button", name="Copied")).to_be_visible()
    token = ada.page.evaluate("navigator.clipboard.readText()")

    def roll():
        url, headers = f"{room.server.url}/api/v1/rolls", {"Authorization": f"Bearer {token}"}
        return httpx.post(url, json={"dice": "d1+41"}, headers=headers, trust_env=False, timeout=60)

    assert roll().json()["entry"]["total"] == 42
    room.gm.sees("1 + 41 = 42")
    ada.tap("Revoke <b>Dice bot</b>")
    expect(ada.panel("Your tokens")).to_contain_text("None yet.")
    assert roll().status_code == 401


def test_a_page_says_which_limit_it_has_reached_and_keeps_what_was_typed(chromium, tmp_path):
    limits = "writes=1/hour streams=1/hour"
    with Server(tmp_path, GMTOOLS_LIMITS=limits) as server, Room(chromium, server) as room:
        gm = room.gm
        gm.enter("Dice", "d1+41")
        gm.sees("42")
        gm.enter("Dice", "2d6")
        expect(gm.page.get_by_text("Too many rolls and changes from this seat.")).to_be_visible()
        expect(gm.field("Dice")).to_have_value("2d6")
        gm.page.reload()
        expect(gm.page.get_by_text("Too many connections to the live log.")).to_be_visible()
