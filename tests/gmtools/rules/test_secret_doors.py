import pytest

from gmtools.rules.secret_doors import Door
from sessions.engine.calendar import FIRST_MORNING
from sessions.engine.refusals import Refusal
from tests.game import Game


@pytest.fixture
def game():
    game = Game(["secret-doors"])
    game.do("doors.place", name="Behind the shelf", text="Pull the red book")
    return game


@pytest.mark.parametrize(("face", "news"), [(1, "Something is coming"), (2, "All is quiet")])
def test_a_search_finds_the_door_whatever_the_die_says(game, face, news):
    (door,) = game.scene.every(Door)
    game.do("doors.find", door, face)
    assert game.said == [
        "They find a secret door: Behind the shelf",
        f"{news}: rolled {face} for an encounter, a chance of 1 in 6",
    ]
    assert game.scene.table.minute == FIRST_MORNING + 10
    with pytest.raises(Refusal, match="found already"):
        game.do("doors.find", door)


def test_the_gm_changes_the_terms_for_good_or_for_one_search(game):
    game.do("house-rules", **{"encounter-die": 8, "search-minutes": 30})
    game.do("doors.search", "table", 2, x=2)
    assert game.said == [
        "There is no secret door here",
        "Something is coming: rolled 2 for an encounter, a chance of 2 in 8",
    ]
    assert game.scene.table.minute == FIRST_MORNING + 30


def test_a_die_has_no_more_chances_than_sides(game):
    with pytest.raises(Refusal, match="A d6 cannot give 7 chances"):
        game.do("doors.search", x=7)
