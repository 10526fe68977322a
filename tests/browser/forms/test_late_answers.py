"""An answer that comes after a redraw has taken its button off the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import Room
from tests.characters.rules.rulesets.stew.game import StewGame


@pytest.fixture
def room(chromium, server):
    with Room(chromium, server, "stew") as room:
        yield room


@pytest.fixture
def ada(room):
    """Her turn, in a fight with one thug."""
    ada = room.player("Ada")
    ada.brings("Ash", StewGame.answers)
    room.gm.opens("Fight")
    room.gm.will_roll((6, 6), (6, 1))
    room.gm.enter("Foes", "Thug")
    room.gm.tap("Begin round 1")
    return ada


def ends_her_turn_slowly(ada, meanwhile):
    """Her request, still unanswered once `meanwhile` has passed the turn on."""
    held = ada.will_be_held_up()
    ada.tap("End turn")
    while not held:
        ada.page.wait_for_timeout(20)
    (route,) = held
    outcome = meanwhile(route)
    expect(ada.page.get_by_role("button", name="End turn")).to_have_count(0)
    return route, outcome


def test_the_same_tap_again_is_a_new_move(room, ada):
    route, answer = ends_her_turn_slowly(ada, lambda route: route.fetch())
    route.fulfill(response=answer)
    room.gm.tap("Next turn")
    ada.tap("End turn")
    expect(room.gm.entries.filter(has_text="It is Thug's turn")).to_have_count(2)


def test_a_refusal_is_shown(room, ada):
    route, _ = ends_her_turn_slowly(ada, lambda _: room.gm.tap("Next turn"))
    route.continue_()
    expect(ada.page.locator("#notice")).to_have_text("It is not Ash's turn.")


def test_a_lost_answer_has_a_receipt(ada):
    route, _ = ends_her_turn_slowly(ada, lambda route: route.fetch())
    route.abort()
    expect(ada.page.get_by_text("“End turn” got through")).to_be_visible()
