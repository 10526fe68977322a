"""Three rounds of stew: two players against three foes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import Room
from tests.characters.rules.rulesets.stew.game import StewGame


@pytest.fixture
def dojo(chromium, server):
    with Room(chromium, server, "stew") as room:
        yield room


def fighter(person, name):
    return person.panel("Turn order").get_by_role("listitem").filter(has_text=name)


def attacks(person, target, weapon, *dice):
    """Two taps: the target, and then the weapon."""
    fighter(person, target).get_by_role("button").click()
    expect(person.drawer).to_be_visible()
    person.will_roll(*dice)
    person.tap(weapon, person.drawer)
    expect(person.drawer).to_be_hidden()


def answers(person, label, *dice):
    person.will_roll(*dice)
    person.tap(label, person.panel("Your answer"))


def has_the_turn(person, name):
    expect(person.page.get_by_role("alert").filter(has_text=f"Your turn, {name}")).to_be_visible()
    expect(person.page).to_have_title(re.compile("^Your turn"))


def test_a_fight(dojo):
    gm, ada, bo = dojo.gm, dojo.player("Ada"), dojo.player("Bo")
    gm.posts("stew.technique.add", ada.brings("Ash", StewGame.answers), technique="Demon Beam")
    gm.posts("add-ons", "table", **{"flip-weapons": "on"})
    gm.posts("flip.grant", bo.brings("Birch", StewGame.answers), weapon="CRASH // LASH")

    gm.follows("Fight")
    gm.will_roll((6, 6), (6, 5), (6, 3), (6, 2), (6, 1))
    gm.enter("Foes", "3 x thug, hp 5, d6")
    gm.tap("Begin round 1")
    expect(gm.field("Foes")).to_have_value("")
    order = ["Ash 11/11 HP Qi dice 2", "Birch 11/11 HP Qi dice 2", "Thug 1", "Thug 2", "Thug 3"]
    expect(bo.panel("Turn order").get_by_role("listitem")).to_have_text(order)

    has_the_turn(ada, "Ash")
    attacks(ada, "Thug 1", "Demon Beam: 8 against WILL", (20, 6))
    answers(ada, "2 QD, 10 paces", (6, 3), (6, 3))
    bo.sees("Thug 1 is out")
    ada.tap("End turn")
    has_the_turn(bo, "Birch")
    attacks(bo, "Thug 2", "CRASH", (20, 5))
    answers(bo, "Normal damage", (6, 6))
    ada.sees("CRASH flips to LASH")
    expect(fighter(gm, "Thug 2")).to_contain_text("0/5")
    bo.tap("End turn")
    gm.sees("It is Thug 3's turn")
    expect(fighter(gm, "Thug 3")).to_have_attribute("aria-current", "true")
    attacks(gm, "Ash", "Attack", (20, 8), (6, 6))
    expect(ada.field("HP")).to_have_value("5")
    gm.tap("Next turn")

    has_the_turn(ada, "Ash")
    expect(ada.panel("Turn order")).to_contain_text("Round 2")
    attacks(ada, "Thug 3", "Fists: 10 against FORT", (20, 20))
    ada.sees("Thug 3: miss")
    ada.tap("End turn")
    bo.tap("End turn")
    expect(fighter(gm, "Thug 3")).to_have_attribute("aria-current", "true")
    attacks(gm, "Birch", "Attack", (20, 8), (6, 4))
    expect(bo.field("HP")).to_have_value("7")
    gm.tap(re.compile("^Undo entry"), gm.entry("Birch: HP 11 → 7"))
    expect(bo.field("HP")).to_have_value("11")
    attacks(gm, "Ash", "Attack", (20, 8), (6, 6))
    expect(ada.field("HP")).to_have_value("0")
    expect(fighter(bo, "Ash")).to_contain_text("Down")
    gm.tap("Next turn")

    has_the_turn(ada, "Ash")
    fighter(ada, "Thug 3").get_by_role("button").click()
    expect(ada.drawer).to_contain_text("Ash cannot act: Down.")
    ada.tap("Close")
    ada.tap("End turn")
    has_the_turn(bo, "Birch")
    expect(bo.panel("Turn order")).to_contain_text("Round 3")
    attacks(bo, "Thug 3", "Fists: 10 against FORT", (20, 9))
    answers(bo, "2 QD", (6, 4), (6, 2))
    ada.sees("Thug 3 is out")
    assert [each.page.evaluate("document.documentElement.scrollWidth") for each in (ada, bo)] == [
        360,
        360,
    ]

    gm.page.on("dialog", lambda question: question.accept())
    gm.tap("End the fight")
    expect(ada.panel("Turn order")).to_have_count(0)


def test_a_death_offers_the_gear_and_has_the_player_back_in_two_taps(room, ada):
    bo = room.player("Bo")
    bo.rolls_up()
    room.gm.posts("foes.add", "table", line="Ogre")
    ada.page.on("dialog", lambda question: question.accept())
    ada.tap("Die")
    expect(ada.page.get_by_text("The sheet is kept")).to_be_visible()
    left = bo.panel("Left by the dead").get_by_role("listitem")
    bo.tap("Take", left.filter(has_text="Lantern"))
    expect(left).to_have_text([re.compile(each) for each in ("Sword", "Rope", "Money: 100")])

    ada.rolls_up()
    ada.tap(re.compile("joins the fight"))
    expect(bo.panel("Turn order").get_by_role("listitem")).to_have_count(3)


def test_an_open_drawer_stops_offering_attacks_on_a_foe_who_falls(dojo):
    gm, ada = dojo.gm, dojo.player("Ada")
    ada.brings("Ash", StewGame.answers)
    gm.follows("Fight")
    gm.enter("Foes", "2 x thug, hp 5")
    thug = fighter(ada, "Thug 2").get_attribute("id").removeprefix("fighter-")
    fighter(ada, "Thug 2").get_by_role("button").click()
    fists = ada.drawer.get_by_role("button", name="Fists: 10 against FORT", exact=True)
    expect(fists).to_be_visible()
    gm.posts("hp.hurt", thug, amount=5)
    expect(ada.drawer).to_contain_text("Thug 2 is already down. Pick another target.")
    expect(fists).to_have_count(0)
    gm.posts("fight.leave", thug)
    expect(ada.drawer).to_contain_text("They are no longer in the fight.")
