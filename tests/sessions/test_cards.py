import re

import pytest
from msgspec import convert, to_builtins

from characters.rules.rows import Trait
from sessions.engine.dice import Die


@pytest.fixture
def power(cast, hero):
    cast.gm.does("add-ons", psionics="on")
    cast.gm.does("psionics.grant", hero)
    cast.ada.does("psionics.describe", hero, power="Shove")
    return cast.row(hero, Trait, "Shove")


def offered(response):
    assert "Draw a card" in response.text
    return re.findall(r'aria-label="Card: ([^"]+)"', response.text)


def test_a_real_deck_is_asked_for_by_its_different_cards(cast, power):
    asking = cast.ada.move("psionics.use", power, guess="1", faces="")
    assert offered(asking) == ["circle", "cross", "waves", "square", "star"]


def test_a_second_card_comes_from_what_is_left_and_both_are_drawn_in_the_log(cast, power):
    cast.gm.does("house-rules", **{"psionics-playing-cards": "on"})
    cast.gm.does("psionics.practise", power)
    left = offered(cast.ada.move("psionics.use", power, guess="1", faces="52"))
    assert (len(left), left[-1]) == (51, "queen of spades")
    cast.ada.does("psionics.use", power, guess="1", faces=["52", "1"])
    drawn = re.findall(r'aria-label="Card: ([^"]+)"', cast.bo.page().text)
    assert drawn == ["king of spades, dropped", "ace of clubs"]


def test_a_die_that_is_no_card_is_stored_without_one():
    stored = {"number": 0, "sides": 3, "face": 3, "shown": "+"}
    assert to_builtins(convert(stored, Die)) == stored
