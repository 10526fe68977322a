"""Undo, reveal, overruling and pins, and what a session leaves behind."""

import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.people import PHONE

UNDO = re.compile("^Undo entry")
MORE = re.compile("^More for entry")


def test_a_player_undoes_their_last_entry_in_one_tap_and_the_gm_any(room, ada):
    for hp in ("6", "5"):
        ada.tap("Hurt Ash by 1")
        expect(ada.field("HP")).to_have_value(hp)
    ada.tap("Undo your last result")
    expect(ada.field("HP")).to_have_value("6")
    hits = room.gm.entries.filter(has_text="HP 7 → 6"), room.gm.entry("HP 6 → 5")
    expect(hits[1]).to_contain_text("Undone")
    expect(hits[1].get_by_role("button", name=UNDO)).to_have_count(0)
    expect(hits[0].get_by_role("button", name=UNDO)).to_have_count(0)
    room.gm.tap(MORE, hits[0])
    room.gm.tap("Undo", room.gm.drawer)
    expect(ada.field("HP")).to_have_value("7")


def test_a_refused_undo_says_why(room, ada):
    ada.tap("Hurt Ash by 1")
    ada.tap("Heal Ash by 1")
    room.gm.sees("heals 1")
    room.gm.tap(MORE, room.gm.entry("takes 1 damage"))
    room.gm.tap("Undo", room.gm.drawer)
    expect(room.gm.page.get_by_text("Ash's HP would be 8, which is above 7.")).to_be_visible()


def test_tapping_a_number_shows_the_entries_that_made_it(ada):
    ada.enter("Money", "+25")
    expect(ada.field("Money")).to_have_value(re.compile(r"^\d+$"))
    ada.field("Money").click()
    story = ada.page.locator("#number-history")
    expect(story).to_contain_text(re.compile(r"Money \d+ → \d+.*Starts at", re.DOTALL))
    ada.field("Money").press_sequentially("0")
    expect(story).to_be_hidden()
    ada.page.keyboard.press("Escape")
    ada.tap("More for Archery")
    expect(ada.drawer).to_contain_text("Starts with Perception 6")


def test_the_gm_reveals_and_overrules(room, ada):
    gm = room.gm
    ada.tap("Menu")
    ada.tap("GM only")
    ada.tap(re.compile("^Stealth"))
    ada.sees("works behind the screen")
    gm.tap(re.compile("^Reveal entry"))
    ada.sees("Ash rolls Stealth")
    expect(gm.page.get_by_role("button", name=re.compile("^Reveal entry"))).to_have_count(0)

    ada.tap("Secret rolls: GM only")
    ada.tap("Everyone")
    ada.will_roll((20, 20))
    ada.tap(re.compile("^Archery"))
    gm.sees("Missed: rolled 20, needed 11 or less")
    gm.tap(MORE, gm.entries.last)
    gm.drawer.locator("summary").click()
    gm.tap("Overrule", gm.drawer)
    ada.sees(re.compile(r"Hit: rolled 20, needed 11 or less\s+The GM's ruling"))
    expect(ada.entry("Missed: rolled 20, needed 11 or less")).to_contain_text("Overruled")


def test_a_session_leaves_a_recap_a_history_and_a_log_that_verifies(room, ada, tmp_path):
    gm = room.gm
    ada.will_roll((20, 1))
    ada.tap(re.compile("^Archery"))
    ada.sees("Hit: rolled 1, needed 11")
    ada.tap(MORE, ada.entries.last)
    ada.tap("Pin for the recap")
    gm.sees("pins for the recap")
    gm.page.once("dialog", lambda confirmation: confirmation.accept())
    gm.goes_to("Campaign")
    gm.tap("End session")
    ada.goes_to("Log")
    ada.follows("Session 1: recap, luck and proof")
    expect(ada.panel("Recap")).to_contain_text("Ash rolls Archery: Hit: rolled 1, needed 11")
    expect(ada.panel("Luck").get_by_role("img", name="1 against 0.6 expected")).to_be_visible()
    expect(ada.panel("Proof")).to_contain_text("This session checks out")

    for person in (ada, gm):
        with person.page.expect_download() as download:
            person.page.get_by_role("link", name="Download log").click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        command = [sys.executable, "-m", "gmtools", "verify", path]
        assert "chain is whole" in subprocess.check_output(command, text=True)

    ada.opens("History")
    ada.page.get_by_text("Filters", exact=True).click()
    ada.field("Move").select_option("Skill roll")
    ada.enter("Words", "archery")
    expect(ada.panel("Entries").locator("[data-seq]")).to_have_text([re.compile("Pinned")])


def test_times_are_in_the_readers_own_zone(room):
    far = room.player("Far", {**PHONE, "timezone_id": "Pacific/Kiritimati", "locale": "en-GB"})
    far.opens("History")
    time = far.panel("Entries").locator("time").first
    there = datetime.fromisoformat(time.get_attribute("datetime")) + timedelta(hours=14)
    expect(time).to_have_text(re.compile(f"^{there.day} .* {there:%H:%M}$"))


def test_a_slow_double_tap_on_undo_does_not_undo_the_undo(ada):
    ada.tap("Hurt Ash by 1")
    ada.sees("HP 7 → 6")
    ada.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=5))
    ada.tap(UNDO)
    ada.sees("Takes back")
    expect(ada.page.get_by_role("button", name=UNDO)).to_have_css("pointer-events", "none")
    ada.page.clock.resume()
    ada.tap(UNDO)
    ada.sees("Brings back: Ash takes 1 damage")
