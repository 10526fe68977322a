import pytest
from playwright.sync_api import expect

RED, BLUE = "side-0", "side-1"


def tap_hexes(person, names):
    for name in names.split():
        person.drawer.locator(f"[data-hex={name}]").click()


def send(person, button):
    person.tap(button, person.drawer)
    expect(person.drawer).to_be_hidden()


def commit(player, tokens):
    player.tap("Commit tokens")
    player.field("Tokens", player.drawer).fill(str(tokens))
    send(player, "Seal the number")


def paint_after_a_refusal(gm):
    gm.tap("Paint the map")
    gm.enter("Hexes", "B1 Z9")
    expect(gm.drawer).to_contain_text("The map has no hex “Z9”.")
    tap_hexes(gm, "G5")
    expect(gm.field("Hexes", gm.drawer)).to_have_value("B1 Z9 G5")
    expect(gm.drawer.locator(".chosen")).to_have_count(2)
    gm.field("Hexes", gm.drawer).fill("B1 G5")
    send(gm, "Paint")


def set_out(gm):
    gm.posts("add-ons", "table", domain="true")
    gm.posts("domain.draw", "table", size="small", land="blank")
    gm.posts("domain.paint", "realm", brush="wizards", hexes="B5")
    gm.opens("Domain")
    paint_after_a_refusal(gm)
    for name, castle in (("Red", "A1"), ("Blue", "A6")):
        gm.tap("Add a side")
        gm.field("Name", gm.drawer).fill(name)
        tap_hexes(gm, castle)
        send(gm, "Add a side")
        expect(gm.panel("Sides")).to_contain_text(name)
    gm.tap("Begin the war")


@pytest.mark.slow
def test_two_players_fight_a_whole_war_from_their_phones(room):
    gm, ada, bo = room.gm, room.player("Ada"), room.player("Bo")

    def a_week(red, blue):
        ada.posts("domain.order", RED, steps=red)
        bo.posts("domain.order", BLUE, steps=blue)
        gm.posts("domain.march", "realm")

    set_out(gm)
    ada.opens("Domain")
    bo.opens("Domain")

    bo.tap("Call up knights")
    ada.page.locator("[data-hex=D3]").click()
    tap_hexes(ada, "B1 C1 A1 B1 C2")
    expect(ada.field("Route", ada.drawer)).to_have_value("B1 C2")
    expect(ada.drawer).to_contain_text("3 of 6 moves spent")
    send(ada, "Seal the move")
    bo.sees("seals a move for Red")
    expect(bo.page.locator("body")).not_to_contain_text("B1, C2")
    expect(gm.panel("The war")).to_contain_text("Waiting for Blue.")
    bo.posts("domain.order", BLUE, steps="B5 C5")
    bo.tap("Change the move")
    expect(bo.drawer).to_be_visible()
    gm.tap("Resolve the week")
    expect(gm.drawer).to_contain_text("It will be day 8, 08:00.")
    send(gm, "Reveal every move, and march")
    bo.field("Route", bo.drawer).fill("")
    bo.tap("Seal the move", bo.drawer)
    expect(bo.drawer).to_contain_text("It is now week 2.")
    bo.tap("Close", bo.drawer)
    bo.sees("Red reaches C2, having taken B1, C2")

    a_week("C3 C4 C5", "")
    commit(ada, 2)
    expect(bo.panel("The war")).to_contain_text("Red has committed 2.")
    commit(bo, 4)
    expect(ada.panel("The war")).to_contain_text("Blue has committed in secret.")
    gm.tap("Fight the battle")
    expect(gm.drawer).to_contain_text("It will be day 15, 08:00.")
    gm.will_roll((6, 5), (6, 6))
    send(gm, "Fight the battle")
    ada.sees("Red falls back to C3")

    for red, blue in (("D2", "D5 E5"), ("E2", "F5 F4"), ("F1", "F3 G3")):
        a_week(red, blue)
    for person in (gm, ada, bo):
        expect(person.panel("The war")).to_contain_text("Blue wins the war")
        expect(person.panel("The war")).to_contain_text("and Red has 10.")
    ada.sees("Red holds 8 hexes with 1 castle: 10 points")
    assert ada.page.evaluate("document.documentElement.scrollWidth") == 360
