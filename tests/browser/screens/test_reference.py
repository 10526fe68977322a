import re

from playwright.sync_api import expect


def test_a_stranger_finds_a_rule_and_tries_it(room):
    reader = room.person()
    page, odds = reader.page, reader.panel("Odds")
    page.goto(room.server.url)
    for link in ("Rules", "Fantastic journeys", "Try it, and see the odds : Difficult tasks"):
        reader.follows(link)
    expect(odds).to_contain_text("20/27")

    # The odds follow each key, and the field keeps its focus and its text.
    attribute = reader.field("Attribute")
    attribute.fill("")
    expect(attribute).to_have_accessible_description("Attribute needs a number.")
    expect(attribute).to_have_attribute("aria-invalid", "true")
    page.keyboard.type("1")
    expect(odds).to_contain_text("1/54")
    page.keyboard.type("0")
    expect(odds.get_by_role("img")).to_have_accessible_name("Success: 50%, Failure: 50%")
    expect(attribute).to_have_value("10")
    expect(attribute).to_have_attribute("aria-invalid", "false")

    reader.field("Skilled").uncheck()
    expect(odds).to_contain_text("103/648")
    throw = page.get_by_role("status")
    expect(throw).to_be_empty()

    reader.tap("Roll")
    expect(throw.get_by_role("img")).to_have_count(4)
    total = sum(map(int, throw.get_by_role("img").all_text_contents()))
    expect(throw).to_contain_text("Success" if total <= 10 else "Failure")

    page.context.set_offline(True)
    attribute.fill("11")
    warning = page.get_by_text("The server did not answer")
    expect(warning).to_be_visible()
    page.context.set_offline(False)
    attribute.fill("12")
    expect(odds).to_contain_text("145/432")
    expect(warning).to_be_hidden()

    page.goto(f"{room.server.url}/rolls/statline/")
    page.get_by_text("As fractions").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_card_roll_can_be_tried(room):
    reader = room.person()
    reader.page.goto(f"{room.server.url}/rolls/playing-card/")
    suits = reader.page.get_by_role("group", name="Guess")
    with reader.page.expect_response(re.compile("guess=3")):
        suits.get_by_role("radio", name="Hearts").check()
    with reader.page.expect_response(re.compile("practised=true")):
        reader.page.get_by_role("checkbox").check()
    reader.tap("Roll")
    expect(reader.page.get_by_role("status")).to_contain_text("Knocked out: ")
    expect(reader.page.get_by_role("status")).to_contain_text("Guess: Hearts")
    expect(reader.page.get_by_text("Knocked_out")).to_have_count(0)
    expect(reader.page.locator("[aria-invalid=true]")).to_have_count(0)
