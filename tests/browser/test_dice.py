"""Odds before a roll, saved buttons and real dice."""

import re

from playwright.sync_api import expect


def test_the_dice_box_shows_the_odds_as_one_types_and_saves_a_button(room, ada):
    ada.goes_to("Log")
    ada.field("Dice").press_sequentially("2d6 # Climb")
    expect(ada.page.get_by_role("img", name="From 2 to 12, and 7.0 on average.")).to_be_visible()
    ada.field("Target").fill("7")
    expect(ada.page.get_by_text("58% to succeed")).to_be_visible()
    assert ada.page.evaluate("scrollY") == 0
    ada.tap("Save as a button")
    expect(ada.page.get_by_role("button", name="Climb 58%")).to_be_visible()
    ada.page.reload()
    ada.will_roll((6, 3), (6, 4))
    ada.tap("Climb 58%")
    room.gm.sees(re.compile("Passed: .*7.*needed 7"))


def test_a_forms_odds_follow_what_is_typed(ada):
    ada.tap("Strike unarmed")
    expect(ada.drawer.get_by_role("status")).to_have_text(re.compile(r"Hit\s+45%"))
    ada.field("Target's armour").fill("2")
    expect(ada.drawer.get_by_role("status")).to_have_text(re.compile(r"Hit\s+35%"))
    expect(ada.field("Target's armour")).to_be_focused()


def test_a_sheet_shows_each_rolls_odds_and_links_to_its_rules(ada):
    expect(ada.page.get_by_role("button", name=re.compile("^Archery"))).to_contain_text("55%")
    ada.tap(re.compile("^Archery"))
    ada.sees("rolls Archery")
    ada.tap(re.compile("^More for entry"), ada.entries.last)
    rule = ada.page.locator("#rule")
    for button, shown, link, words in [
        ("The rule and its odds", "55%", "Try other numbers", "55%"),
        ("Its rules", "Skill rolls", "Read the whole chapter", "Climbing"),
    ]:
        ada.tap(button)
        expect(rule).to_contain_text(shown)
        with ada.page.context.expect_page() as opened:
            rule.get_by_role("link", name=link).click()
        expect(opened.value.get_by_role("main")).to_contain_text(words)
        ada.tap("Close", rule)


def test_real_dice_are_asked_for_throw_by_throw(room, ada):
    ada.tap("Real dice")
    ada.enter("Dice", "2d6!")
    expect(ada.drawer.get_by_role("heading", name="Throw 2d6")).to_be_visible()
    ada.page.keyboard.type("62\n")
    expect(ada.drawer.get_by_role("heading", name="Throw 1d6")).to_be_visible()
    ada.enter("Face 1", "7")
    expect(ada.drawer).to_contain_text("A d6 cannot show 7.")
    ada.enter("Face 1", "3")
    room.gm.sees(re.compile("Real dice.*Total 11", re.DOTALL))
    expect(ada.drawer).to_be_hidden()
    expect(ada.field("Dice")).to_have_value("")
    ada.enter("Dice", "2d14")
    ada.tap("I have no d14: pick for me")
    room.gm.sees(re.compile("rolls 2d14.*Real dice", re.DOTALL))

    ada.tap("Strike unarmed")
    ada.tap("Strike unarmed", ada.drawer)
    ada.enter("Face 1", "9")
    expect(ada.drawer).to_contain_text(re.compile("Throw 2d6.*strikes unarmed.*Hit", re.DOTALL))
    ada.tap("Let the server throw the rest")
    ada.sees(re.compile("Hit: rolled 9, needed 9.*damage", re.DOTALL))

    room.gm.opens("Settings")
    room.gm.field("Faces thrown on the table may be typed in").uncheck()
    expect(ada.page.get_by_text("you will be asked for the faces")).to_be_hidden()
    ada.enter("Dice", "d8")
    ada.sees("rolls 1d8")


def test_a_d10s_zero_and_a_d100s_double_zero_move_on_to_the_next_box(room):
    gm = room.gm
    gm.tap("Real dice")
    for dice, keys, total in [("3d10", "0104", 24), ("3d100", "000542", 147)]:
        gm.enter("Dice", dice)
        expect(gm.field("Face 1")).to_be_focused()
        gm.page.keyboard.type(f"{keys}\n")
        gm.sees(f"Total {total}")
