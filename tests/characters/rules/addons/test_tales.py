import pytest

from characters.rules.addons.tales.tale import Tale
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA

WOLVES = "Raised By Wolves"


def hazard(game, *script, who=None, tale=WOLVES, peril="Cornered", **more):
    game.do("tales.hazard", who or game.hero, *script, tale=tale, peril=peril, **more)


def written(name):
    return {"tale": "own", "tale_name": name, "tale_text": "A benefit."}


@pytest.mark.parametrize(
    ("script", "standing", "point", "working"),
    [
        ((3, 4), "proven", None, "Proven: rolled 7. It is true, and the peril is escaped"),
        ((5, 6), "lie", None, "A lie: rolled 11. Nobody believes it, and the peril stands"),
        (
            (1, 3),
            "pending",
            4,
            "Pending on 4: rolled 4. The peril remains. "
            "Later, another 4 proves it and a 7 exposes it",
        ),
    ],
)
def test_the_first_throw(game, script, standing, point, working):
    hazard(game, *script, by=ADA)
    assert (game.one(Tale).standing, game.one(Tale).point) == (standing, point)
    assert game.said == ["The peril: Cornered", working]


@pytest.mark.parametrize(
    ("script", "standing", "point"),
    [
        ((2, 2), "proven", None),
        ((3, 4), "lie", None),
        ((1, 1), "pending", 4),
        ((5, 6), "pending", 4),
    ],
)
def test_later_only_the_point_and_a_seven_count(game, script, standing, point):
    hazard(game, 1, 3)
    game.do("tales.test", game.one(Tale), *script)
    assert (game.one(Tale).standing, game.one(Tale).point) == (standing, point)


def test_only_the_gm_tests_and_only_what_is_pending(game):
    hazard(game, 1, 3)
    with pytest.raises(NotYours):
        game.do("tales.test", game.one(Tale), by=ADA)
    game.do("tales.test", game.one(Tale), 2, 2)
    with pytest.raises(Refusal, match="no longer pending"):
        game.do("tales.test", game.one(Tale))


@pytest.mark.parametrize(
    "name", [WOLVES, "raised by wolves!", "RAISED-BY  WOLVES", "Raisedbywolves"]
)
def test_anothers_proven_tale_is_barred_however_it_is_spelled(game, name):
    hazard(game, 6, 6, who=game.friend)
    with pytest.raises(Refusal, match="Birch has already proved Raised By Wolves") as refusal:
        hazard(game, **written(name))
    assert refusal.value.field == "tale_name"


@pytest.mark.parametrize(("first", "second"), [("Жаба", "李"), ("🐉", "🐸"), ("?", "!")])
def test_different_names_in_any_script_are_different_tales(game, first, second):
    hazard(game, 6, 6, who=game.friend, **written(first))
    hazard(game, 6, 6, **written(second))
    assert game.one(Tale).standing == "proven"


def test_the_bar_outlasts_its_teller_and_holds_against_renaming(game):
    hazard(game, 6, 6, who=game.friend)
    game.do("roster.retire", game.friend)
    hazard(game, 1, 3, tale="Married A Fairy")
    with pytest.raises(Refusal, match="already proved"):
        game.do("edit", game.one(Tale), name=WOLVES)


def test_a_proven_tale_cannot_be_renamed_to_anothers_pending_one(game):
    hazard(game, 1, 3, who=game.friend)
    hazard(game, 6, 6, tale="Married A Fairy")
    with pytest.raises(Refusal, match="Birch is waiting on Raised By Wolves"):
        game.do("edit", game.one(Tale), name=WOLVES)


def test_the_gm_can_grant_a_tale_that_is_pending(game):
    hazard(game, 1, 3)
    game.do("tales.grant", game.hero, tale=WOLVES)
    assert game.one(Tale).standing == "proven"


def test_a_proof_voids_other_pending_copies(game):
    hazard(game, 1, 3)
    hazard(game, 4, 4, who=game.friend)
    game.do("tales.test", game.one(Tale, who=game.friend), 5, 3)
    assert game.changed == [f"{WOLVES} is proven", f"Ash: {WOLVES} is void"]
    assert (game.one(Tale).standing, game.one(Tale).point) == ("void", None)


def test_a_pending_tale_cannot_be_hazarded_twice(game):
    hazard(game, 1, 3)
    with pytest.raises(Refusal, match="already waiting"):
        hazard(game, peril="Something else")


def test_the_form_does_not_open_on_ones_own_pending_tale(game):
    for _ in range(2):
        game.do("tales.hazard", game.hero, 1, 3, peril="Cornered")
    assert [tale.name for tale in game.all(Tale)] == ["Survived A Massacre", WOLVES]


def test_a_lie_needs_a_new_peril(game):
    hazard(game, 1, 2)
    with pytest.raises(Refusal, match="needs a new one"):
        hazard(game, peril="cornered.")
    hazard(game, 1, 1, peril="Treed")
    assert [tale.standing for tale in game.all(Tale)] == ["lie", "proven"]


def test_three_may_be_pending_unless_the_gm_says_more(game):
    for name in "ABC":
        hazard(game, 1, 3, **written(name))
    with pytest.raises(Refusal, match="pending tales is 3"):
        hazard(game)
    game.do("house-rules", **{"tales-most-pending": 4})
    hazard(game, 1, 3)
    assert len(game.all(Tale)) == 4


class TestTheNod:
    @pytest.fixture(autouse=True)
    def _asked(self, game):
        game.do("house-rules", **{"tales-need-nod": True})
        hazard(game, by=ADA)

    def test_the_dice_wait_for_it(self, game):
        assert game.all(Tale) == []
        with pytest.raises(NotYours):
            game.answer(by=ADA)
        game.answer(4, 5)
        assert (game.one(Tale).peril, game.one(Tale).point) == ("Cornered", 9)

    def test_it_rechecks_the_bar(self, game):
        game.do("tales.grant", game.friend, tale=WOLVES)
        with pytest.raises(Refusal, match="already proved"):
            game.answer()
