import pytest

from characters.rules.registry import RULESETS
from characters.rules.rows import Skill
from gmtools.rules.requests import Request
from gmtools.rules.requests.rolls import roll_kinds
from sessions.engine.panels import prompts_panel
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from tests.cast import Cast
from tests.characters.rules.rulesets.talent.game import TalentGame
from tests.game import ADA, BO, GM, as_sent

ARCHERY = {"kind": "adept.skill", "adept.skill:": "Archery", "adept.skill:modifier": -2}


def test_a_shown_target_comes_with_its_stakes_and_odds(game):
    game.do("request.ask", **ARCHERY, stakes="The rope holds.")
    ash, birch = game.scene.prompts
    assert (ash.question, ash.seats) == (
        "Ash: roll Archery (Modifier −2). The rope holds.",
        ("ada",),
    )
    assert game.odds("request.answer", ash, by=ADA) == {"Success": "9/20"}
    game.do("request.answer", ash, 9, by=ADA)
    assert game.said == ["Hit: rolled 9, needed 9 or less (Archery 11 − modifier 2)"]
    with pytest.raises(Refusal, match="not yours"):
        game.do("request.answer", birch, by=ADA)
    game.do("request.answer", birch, 10, by=GM)
    assert (game.scene.prompts, game.scene.every(Request)) == ([], [])


def test_a_hidden_target_gives_no_odds_and_no_working(game):
    dc = {"kind": "role", "role:": "Intellect", "role:dc": 17}
    game.do("request.ask", **dc, is_shown=False, who=[game.friend])
    (prompt,) = game.scene.prompts
    assert prompt.question == "Birch: roll Intellect. Only the GM knows the target."
    assert game.odds("request.answer", prompt, by=BO) == {}
    game.answer(15, by=BO)
    told = [(line.text, line.audience.everyone, len(line.dice)) for line in game.play.lines]
    working = "Passed: 15 + 2 intellect = 17, needed 17 for a test of intellect"
    assert told == [("Passed", True, 1), (working, False, 0)]


def test_a_hidden_target_stays_hidden_when_the_roll_is_overruled(cast, hero):
    cast.gm.does("request.ask", kind="role", **{"role:": "Intellect", "role:dc": 37}, who=[hero])
    cast.ada.does("request.answer", cast.scene.prompts[0].key, way="Roll")
    cast.gm.amends("overrule", ruling="0.success")
    copies = [each.download("download-log") for each in (cast.gm, cast.ada)]
    assert ["DC 37" in copy for copy in copies] == [True, False]


def test_a_roll_that_someone_lacks_is_refused_by_name(game):
    game.do("adept.skill.add", game.hero, name="Juggling")
    juggling = ARCHERY | {"adept.skill:": "Juggling"}
    with pytest.raises(Refusal, match="Juggling is not on the sheet of Birch"):
        game.do("request.ask", **juggling)
    game.do("request.ask", **juggling, who=[game.hero])
    game.do("edit.remove", game.one(Skill, "Juggling"))
    game.answer()
    assert game.said == ["Juggling is no longer on the sheet"]


def test_the_gm_sets_a_circumstance_and_the_player_calls_a_coin(db):
    cast = Cast(ruleset="target20", addons=[])
    cast.ada.does("create.random")
    assert [[it.name for it in kind.settings] for kind in roll_kinds(cast.scene)[1:3]] == [
        ["circumstance"]
    ] * 2
    cast = Cast(ruleset="one-roll", addons=[])
    cast.ada.does("create.random")
    fate = {"kind": "one-roll.fate", "one-roll.fate:": "Any other risk"}
    cast.gm.does("request.ask", **fate, who=cast.scene.party[0].key)
    assert [label for label, _ in cast.scene.prompts[0].answers] == ["Heads", "Tails"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_everyone_can_be_asked_for_the_games_own_roll(db, ruleset):
    cast = Cast(ruleset=ruleset, addons=[])
    for player in (cast.ada, cast.bo, cast.gm):
        player.does("create.random")
    first = roll_kinds(cast.scene)[0]
    assert first.move.id.startswith(f"{ruleset}.")
    bound = BoundMove.of(cast.scene, cast.gm.seat.player, "request.ask", "table")
    cast.gm.does("request.ask", **as_sent(bound, {}))
    assert len(cast.scene.prompts) == 3


def test_in_talent_the_gm_takes_away_the_time_and_the_player_brings_a_talent():
    game = TalentGame()
    game.do("request.ask", kind="talent.attempt", **{"talent.attempt:time": False})
    ash, _ = game.scene.prompts
    assert ash.question == "Ash: roll Attempt (I have the time: no)."
    untrained, trained = (made for _, made in ash.answers[:2])
    assert untrained == {"way": "Without a talent"}
    targets = []
    for way in (untrained, trained):
        game.do("request.answer", ash, 3, 4, by=ADA, **way)
        targets.append(game.play.lines[0].verdict.target)
        game.undo()
    assert targets == [7, 6]


def test_a_character_has_at_most_ten_rolls_waiting(game):
    for _ in range(10):
        game.do("request.ask", **ARCHERY, who=[game.hero])
    with pytest.raises(Refusal, match="Ash has 10 rolls to make"):
        game.do("request.ask", **ARCHERY)
    game.do("decline", game.scene.prompts[0])
    game.do("request.ask", **ARCHERY)
    assert len(game.scene.prompts) == 11


def test_a_dropped_request_is_cleared_by_the_next(game):
    game.do("request.ask", **ARCHERY, who=[game.hero])
    game.do("decline", game.scene.prompts[0])
    game.do("request.ask", **ARCHERY, who=[game.friend])
    assert [each.owner for each in game.scene.every(Request)] == [game.friend]


def test_each_answer_is_undone_by_itself(cast, hero):
    friend = cast.bo.builds("Birch")
    cast.gm.does("request.ask", **ARCHERY, who=[hero, friend])
    ash, birch = cast.scene.prompts
    first = cast.ada.rolls("request.answer", ash.key, (20, 20), way="Roll")
    cast.bo.does("request.answer", birch.key, way="Roll")
    cast.ada.amends("undo", first)
    assert cast.scene.prompts == [ash]
    assert "Archery: 1 " in (page := cast.gm.page().text)
    assert page.count("Yet to roll") == 1


@pytest.mark.django_db
@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_kind_of_roll_in_every_ruleset_can_be_asked_for(ruleset):
    cast = Cast(ruleset=ruleset, addons=[])
    cast.ada.does("create.random")
    bound = BoundMove.of(cast.scene, cast.gm.seat.player, "request.ask", "table")
    assert len(roll_kinds(cast.scene)) > 1
    for kind in roll_kinds(cast.scene):
        cast.gm.does("request.ask", **as_sent(bound, {"kind": kind.move.id}))
        way = cast.scene.prompts[-1].answers[0][1]
        cast.ada.does("request.answer", cast.scene.prompts[-1].key, **way)
        assert cast.last.dice
        cast.gm.amends("undo")


def test_the_button_for_a_plain_test_has_only_its_odds(game):
    game.do("request.ask", kind="role", **{"role:": "Charm", "role:dc": 11}, who=[game.hero])
    (button,) = prompts_panel(game.scene, ADA).cards[0].offers
    assert (button.label, button.odds) == ("Roll", "40%")


def test_a_recap_says_which_kind_of_question_is_waiting(game):
    game.do("request.ask", kind="role", **{"role:": "Charm"}, who=[game.hero])
    (prompt,) = game.scene.prompts
    assert prompt.loose_end(game.scene) == "Ash: “Requested roll” is waiting for a player"
