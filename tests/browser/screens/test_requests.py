import re

from playwright.sync_api import expect

from tests.game import ANSWERS


def test_a_requested_roll_is_one_tap_and_the_gm_rolls_for_whoever_is_slow(room, ada):
    gm, bo = room.gm, room.player("Bo")
    bo.brings("Birch", ANSWERS)
    expect(gm.page.get_by_role("link", name="Birch")).to_be_visible()
    gm.tap("Ask for a roll")
    gm.field("Kind of roll").select_option("adept.skill")
    gm.drawer.locator('[name="adept.skill:"]').select_option("Archery")
    gm.drawer.locator('[name="adept.skill:modifier"]').fill("-2")
    gm.field("At stake").fill("Miss, and the bell rings.")
    gm.tap("Ask", gm.drawer)

    expect(ada.panel("Your answer")).to_contain_text(re.compile("the bell rings.*45%", re.DOTALL))
    expect(ada.panel("Your answer")).to_be_in_viewport()
    ada.will_roll((20, 9))
    ada.tap("Roll", ada.panel("Your answer"))
    bo.sees("9 meets 9")
    waiting = gm.panel("Waiting on players")
    expect(waiting.get_by_role("listitem")).to_have_text([re.compile("Birch")])
    gm.will_roll((20, 20))
    gm.tap("Roll", waiting)
    bo.sees("20 over 9")
    expect(bo.panel("Your answer")).to_have_count(0)
