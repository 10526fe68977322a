import pytest

from characters.rules.rows import Stat
from characters.rules.shared.luck import luck_of
from gmtools.rules.convenience.points import active_pools
from sessions.engine.refusals import NotYours, Refusal
from tests.cast import Cast
from tests.game import ADA, ANSWERS, BO, Game


class LuckyGame(Game):
    answers = ANSWERS | {"luck": {"luck": 11}}


@pytest.fixture
def game():
    game = LuckyGame(["convenience"])
    game.do("convenience.dungeon", "table", 1, 1)
    return game


def left(game):
    return {pool.scope: pool.left for pool in active_pools(game.scene)}


def propose(game, **answer):
    game.do("convenience.propose", game.hero, by=ADA, wish="A bridge")
    game.answer(**answer)


def test_the_innermost_pool_is_spent_first(game):
    game.do("convenience.room", "table", 1)
    game.do("fight.start", "table", 1, 3, 3)
    seen = [left(game)]
    for _ in range(4):
        propose(game, ruling="accept")
        seen.append(left(game))
    assert list(seen[0]) == ["fight", "room", "dungeon"]
    assert [list(each.values()) for each in seen[1:]] == [[0, 1, 2], [0, 0, 2], [0, 0, 1], [0] * 3]
    with pytest.raises(Refusal, match="no convenience points left"):
        propose(game)


def test_points_go_with_their_scope(game):
    game.do("convenience.room", "table", 3)
    game.do("convenience.room", "table", 1)
    game.do("fight.start", "table", 6, 3, 3)
    assert left(game) == {"fight": 6, "room": 1, "dungeon": 2}
    game.do("fight.end", game.scene.fight)
    assert left(game) == {"room": 1, "dungeon": 2}
    game.do("convenience.leave", active_pools(game.scene)[-1])
    assert left(game) == {}


def test_a_fight_that_ends_while_the_addon_is_off_leaves_no_points(game):
    game.do("fight.start", "table", 6, 3, 3)
    game.do("add-ons", convenience=False)
    game.do("fight.end", game.scene.fight)
    game.do("add-ons", convenience=True)
    assert left(game) == {"dungeon": 2}
    game.do("fight.start", "table", 4, 3, 3)
    assert left(game) == {"fight": 4, "dungeon": 2}


def test_a_fight_has_its_points_rolled_once_even_if_it_began_without_them(game):
    game.do("add-ons", convenience=False)
    game.do("fight.start", "table", 3, 3)
    game.do("add-ons", convenience=True)
    game.do("convenience.fight", "table", 5)
    game.fight("Ogre, hp 30", 2)
    assert left(game) == {"fight": 5, "dungeon": 2}
    with pytest.raises(Refusal, match="No fight is waiting"):
        game.do("convenience.fight")


def test_an_undo_cannot_make_two_dungeons(game):
    game.do("convenience.leave", active_pools(game.scene)[0])
    leaving = game.play
    game.do("convenience.dungeon", "table", 2, 2)
    with pytest.raises(Refusal, match="Another dungeon has been entered since"):
        game.undo(leaving)


def test_only_agreement_costs_a_point(game):
    propose(game, ruling="refuse")
    propose(game, ruling="counter", instead="A stalagmite")
    game.do("decline", game.scene.prompts[0], by=ADA)
    assert left(game) == {"dungeon": 2}
    propose(game, ruling="counter", instead="A stalagmite")
    with pytest.raises(NotYours):
        game.answer(by=BO)
    game.answer(by=ADA)
    assert (game.said, left(game)) == (["“A stalagmite”"], {"dungeon": 1})


def test_a_proposal_waits_for_the_gm_and_needs_a_point_when_answered(game):
    game.do("convenience.propose", game.hero, by=ADA, wish="A bridge")
    with pytest.raises(NotYours):
        game.answer(by=ADA)
    with pytest.raises(Refusal, match="last proposal is still open"):
        propose(game)
    game.do("convenience.set", active_pools(game.scene)[0], left=0)
    with pytest.raises(Refusal, match="no convenience points left"):
        game.answer(ruling="accept")


@pytest.mark.parametrize(
    ("face", "told"),
    [
        (11, "Yes: rolled 11, needed under 12 (Luck 11 + 1 fleeting)"),
        (12, "Yes, but there is a catch: rolled 12, needed under 12 (Luck 11 + 1 fleeting)"),
        (13, "No: rolled 13, needed under 12 (Luck 11 + 1 fleeting)"),
    ],
)
def test_the_luck_question_adds_fleeting_luck(game, face, told):
    for move in ("award", "award", "fade"):
        game.do(f"convenience.{move}", game.hero)
    game.do("convenience.luck", game.hero, face, by=ADA)
    assert game.said == [told]


def test_an_older_character_rolls_luck_which_is_no_stat_of_the_games():
    game = Game([])
    game.do("add-ons", convenience=True)
    with pytest.raises(Refusal, match="has not rolled their Luck"):
        game.do("convenience.luck", game.hero)
    game.do("luck.roll", game.hero, 4, 5, 6, by=ADA)
    assert (luck_of(game.sheet()), len(game.all(Stat))) == (15, 5)


@pytest.mark.django_db
def test_a_game_with_luck_of_its_own_keeps_one_score():
    cast = Cast(ruleset="oldschool", addons=["convenience"])
    cast.ada.does("create.random")
    (sheet,) = cast.scene.party
    assert [row.kind for row in sheet.rows if row.name == "Luck"] == ["stat"]


@pytest.mark.parametrize(("face", "answer"), [(2, "Yes"), (3, "No")])
def test_x_in_6_is_at_or_under(game, face, answer):
    game.do("convenience.chance", "table", face, chances=2)
    assert game.said == [f"{answer}: rolled {face} for a lucky break, a chance of 2 in 6"]
