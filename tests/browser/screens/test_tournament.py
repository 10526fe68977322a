"""A whole tournament of sixteen, which Ash wins from the losers' bracket."""

import json

import pytest
from playwright.sync_api import expect

from gmtools.rules.tournament.bracket import Bracket, Defeat, MatchResult


def match(person, number):
    return person.page.get_by_role("group", name=f"Match {number}", exact=True)


def wins_a_fight(gm, box):
    gm.tap("Fight", box)
    gm.follows("Run the fight")
    fighters = gm.panel("Turn order").get_by_role("listitem")
    expect(fighters).to_have_count(2)
    foe = fighters.filter(has_text="Monk").get_attribute("id").removeprefix("fighter-")
    gm.posts("edit", foe, hp=0)
    gm.tap("Passed out", gm.panel("Your answer"))
    expect(fighters).to_have_count(0)
    gm.opens("Tournament")


def the_draw(gm):
    """Each entrant's name by their key, from the top of the bracket down."""
    corners = gm.page.get_by_role("button", name="wins")
    expect(corners).to_have_count(16)
    found = corners.evaluate_all("all => all.map(e => [e.getAttribute('hx-vals'), e.innerText])")
    return {json.loads(values)["subject"]: name for values, name in found}


def play_it_out(gm):
    """Ash loses first, and then wins. The GM taps through one fight and the reset."""
    names, results = the_draw(gm), {}
    while ready := Bracket(list(names), results).ready:
        number = ready[0].number
        # Ash sorts before any monk.
        winner, loser = sorted(ready[0].entrants, key=names.get, reverse=int(number) <= 8)
        if names[winner] == "Ash" and int(number) <= 12:
            wins_a_fight(gm, match(gm, number))
        elif number == "31":
            gm.tap("Ash wins", match(gm, number))
            gm.field("Left the ring", gm.drawer).check()
            gm.tap("Record", gm.drawer)
            expect(match(gm, number)).to_contain_text("Left the ring")
        else:
            gm.posts("tournament.win", winner, match=number, way="conceded")
        results[number] = MatchResult(winner, loser, Defeat.CONCEDED)


@pytest.mark.slow
def test_a_whole_tournament(room, ada):
    gm, sheet = room.gm, ada.page.url
    gm.posts("add-ons", "table", tournament="on")
    gm.opens("Tournament")
    gm.tap("Open a tournament")
    gm.tap("Open a tournament", gm.drawer)
    gm.tap("Enter characters")
    gm.tap("Enter", gm.drawer)
    gm.tap("Enter foes")
    gm.field("Foes", gm.drawer).fill("15 x monk, hp 4")
    gm.tap("Enter", gm.drawer)
    expect(gm.page.get_by_text("16 of 16 places are taken")).to_be_visible()
    gm.tap("Draw the bracket")
    play_it_out(gm)

    gm.tap("Pay the prizes")
    ada.sees("Ash wins 7,500,000")
    expect(ada.field("Money")).to_have_value("7,500,100")
    ada.page.goto(sheet.split("characters/")[0])
    ada.opens("Tournament")
    expect(ada.page.get_by_text("Ash is the champion", exact=True)).to_be_visible()
    expect(match(ada, 31)).to_contain_text("Ash won")
    assert ada.page.evaluate("document.documentElement.scrollWidth") == 360
