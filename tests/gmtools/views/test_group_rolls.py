"""The GM's card for a roll that several were asked for, and what failing it costs."""

import pytest

from characters.rules.registry import RULESETS
from characters.rules.rows import Condition
from gmtools.rules.requests import Request
from gmtools.rules.requests.asking import MOST_KEPT
from gmtools.rules.requests.card import group_roll_panel
from gmtools.rules.requests.records import group_rolls
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from tests.cast import Cast
from tests.characters.rules.rulesets.test_one_roll import OneRollGame
from tests.game import ADA, BO, GM, as_sent
from tests.gmtools.transfers.files import exported, imported

# Both sheets have Archery 11, so a d20 of 11 passes and 12 fails.
ARCHERY = {"kind": "adept.skill", "adept.skill:": "Archery"}


def card(scene, gm=GM):
    return group_roll_panel(scene, gm).for_player(gm, scene)


def tags(scene):
    return [each.tag for each in card(scene).cards]


def buttons(scene):
    return [each.label or each.move.label for each in card(scene).offers]


def latest(scene):
    return group_rolls(scene)[-1]


def answers(game, who, *dice):
    game.do("request.answer", latest(game.scene).prompt_for(game.scene, game.sheet(who)), *dice)


def test_the_card_says_who_passed_who_failed_and_who_has_yet_to_roll(game):
    game.do("request.ask", **ARCHERY, damage="d6", condition="Prone")
    assert tags(game.scene) == ["Yet to roll", "Yet to roll"]
    answers(game, game.hero, 12)
    assert card(game.scene).title == "Archery: 1 failed, 1 yet to roll"
    assert buttons(game.scene)[:2] == ["Give Ash 1d6 damage and Prone", "Roll for the rest"]
    answers(game, game.friend, 11)
    assert tags(game.scene) == ["Failed", "Passed"]
    assert [card(game.scene, player).is_empty for player in (ADA, BO)] == [True, True]


def test_damage_is_rolled_once_and_each_failure_suffers_once(game):
    game.do("request.ask", **ARCHERY, damage="d6", condition="Prone")
    game.do("request.roll-rest", latest(game.scene), 12, 20)
    game.do("request.apply", latest(game.scene), 4)
    assert [game.hp(who)[0] for who in (game.hero, game.friend)] == [3, 3]
    assert [game.conditions(who) for who in (game.hero, game.friend)] == [["Prone"]] * 2
    assert [each.note for each in card(game.scene).cards] == ["Given 4 damage and Prone"] * 2
    assert buttons(game.scene) == ["Done"]
    applied = game.play
    with pytest.raises(Refusal, match="Nobody who failed is left"):
        game.do("request.apply", latest(game.scene))
    game.undo(applied)
    assert (game.hp(), game.conditions()) == ((7, 7), [])
    assert buttons(game.scene)[0] == "Give the 2 who failed 1d6 damage and Prone"


def test_a_cost_named_on_the_card_is_kept_for_whoever_fails_later(game):
    game.do("request.ask", **ARCHERY)
    answers(game, game.hero, 12)
    assert buttons(game.scene)[0] == "Give Ash damage or a condition"
    with pytest.raises(Refusal, match="Name the damage or a condition"):
        game.do("request.choose-cost", latest(game.scene))
    game.do("request.choose-cost", latest(game.scene), damage="2")
    answers(game, game.friend, 12)
    game.do("request.apply", latest(game.scene))
    assert [game.hp(who)[0] for who in (game.hero, game.friend)] == [5, 5]


def test_those_who_passed_can_be_given_less(game):
    game.do("request.ask", **ARCHERY, damage="4")
    game.do("request.roll-rest", latest(game.scene), 12, 11)
    game.do("request.choose-cost", latest(game.scene), damage="2", who=[game.friend])
    game.do("request.apply", latest(game.scene))
    assert [game.hp(who)[0] for who in (game.hero, game.friend)] == [3, 5]


def test_nobody_gains_a_condition_twice(game):
    game.do("condition.add", game.hero, condition="Prone")
    game.do("request.ask", **ARCHERY, condition="Prone", who=[game.hero])
    answers(game, game.hero, 12)
    game.do("request.apply", latest(game.scene))
    assert game.conditions() == ["Prone"]


@pytest.mark.parametrize("damage", ["lots", "d6 +", "9" * 41])
def test_damage_that_is_not_dice_is_refused(game, damage):
    with pytest.raises(Refusal) as refused:
        game.do("request.ask", **ARCHERY, damage=damage)
    assert refused.value.field == "damage"


def test_with_advantage_the_last_throw_counts(game):
    lucky = Condition(key="lucky", owner=game.hero, name="Lucky", effect="advantage")
    game.play.create(lucky, "")
    game.scene = game.play.scene
    game.do("request.ask", kind="role", **{"role:": "Intellect"}, who=[game.hero])
    answers(game, game.hero, 20, 1)
    assert tags(game.scene) == ["Passed"]


def test_stopping_excuses_the_rest_and_the_next_ask_puts_a_finished_card_away(game):
    game.do("request.ask", **ARCHERY)
    answers(game, game.hero, 12)
    game.do("request.put-away", latest(game.scene))
    assert (game.scene.prompts, game.scene.every(Request), tags(game.scene)) == ([], [], [])
    for damage in ("", "1", ""):
        game.do("request.ask", **ARCHERY, damage=damage, who=[game.hero])
        answers(game, game.hero, 12)
    showing = [each.is_showing(game.scene) for each in group_rolls(game.scene)]
    assert showing == [False, False, True, True]


def test_only_the_latest_are_kept(game):
    for _ in range(MOST_KEPT + 2):
        game.do("request.ask", **ARCHERY, who=[game.hero])
        answers(game, game.hero, 1)
    assert len(group_rolls(game.scene)) == MOST_KEPT


@pytest.mark.parametrize("move", ["apply", "choose-cost", "roll-rest", "put-away"])
def test_the_card_is_the_gms_alone(game, move):
    game.do("request.ask", **ARCHERY, damage="1")
    answers(game, game.hero, 12)
    with pytest.raises(Refusal, match="Only the GM"):
        game.do(f"request.{move}", latest(game.scene), by=ADA)


@pytest.fixture
def rolled(cast, hero):
    """Ash has failed and Birch has passed. Return the numbers of those two entries."""
    friend = cast.bo.builds("Birch")
    cast.gm.does("request.ask", **ARCHERY, who=[hero, friend], damage="3", condition="Blinded")
    ash, birch = cast.scene.prompts
    cast.ada.rolls("request.answer", ash.key, (20, 12), way="Roll")
    cast.bo.rolls("request.answer", birch.key, (20, 11), way="Roll")
    return cast.campaign.last_seq - 1, cast.campaign.last_seq


def hp(cast):
    return [sheet.character.hp for sheet in cast.scene.party]


def test_the_card_follows_an_undo_and_an_overruling(cast, rolled):
    ash, birch = rolled
    cast.gm.amends("undo", ash)
    assert tags(cast.scene) == ["Yet to roll", "Passed"]
    cast.gm.amends("overrule", birch, ruling="0.failure")
    cast.gm.does("request.apply", latest(cast.scene).key)
    assert (tags(cast.scene), hp(cast)) == (["Yet to roll", "Failed"], [7, 4])


def test_a_failure_that_was_paid_for_stands_until_the_cost_is_undone(cast, rolled):
    ash, birch = rolled
    cast.gm.does("request.apply", latest(cast.scene).key)
    cost = cast.campaign.last_seq
    for amendment, typed in (("undo", {}), ("overrule", {"ruling": "0.success"})):
        assert "depends on it" in cast.gm.send(amendment, ash, **typed).text
    cast.gm.does("request.put-away", latest(cast.scene).key)
    cast.gm.amends("overrule", birch, ruling="0.failure")
    assert buttons(cast.scene)[0] == "Give Birch 3 damage and Blinded"
    cast.gm.amends("undo", cost)
    cast.gm.amends("overrule", ash, ruling="0.success")
    assert (tags(cast.scene), hp(cast)) == (["Passed", "Failed"], [7, 7])


@pytest.mark.parametrize("route", ["campaign", "fight"])
def test_a_question_on_the_card_is_not_listed_again(cast, hero, route):
    cast.gm.does("request.ask", **ARCHERY, who=hero)
    page = cast.gm.page(route).text
    assert (page.count("moves/request.answer/"), "Yet to roll" in page) == (1, True)


def test_one_roll_among_the_rest_can_be_overruled(cast, hero):
    who = [hero, cast.bo.builds("Birch")]
    cast.gm.does("request.ask", **ARCHERY, who=who)
    cast.gm.rolls("request.roll-rest", latest(cast.scene).key, (20, 12), (20, 13), who=who)
    cast.gm.amends("overrule", ruling="1.success")
    assert tags(cast.scene) == ["Failed", "Passed"]


def test_players_learn_neither_the_cost_nor_a_hidden_target(cast, hero):
    dc = {"kind": "role", "role:": "Charm", "role:dc": 37}
    cast.gm.does("request.ask", **dc, who=hero, damage="7d13", condition="Blinded")
    cast.gm.does("request.roll-rest", latest(cast.scene).key, who=hero)
    for secret in ("7d13", "Blinded", "DC 37"):
        assert secret in cast.gm.download("download-log")
        assert secret not in cast.ada.download("download-log") + cast.ada.page().text


def test_an_export_carries_the_results_and_the_cost(cast, rolled):
    twin = imported(cast, exported(cast))
    assert group_rolls(twin.scene) == group_rolls(cast.scene)
    twin.gm.does("request.apply", latest(twin.scene).key)
    assert hp(twin) == [4, 7]


def asked_in(ruleset, **typed):
    cast = Cast(ruleset=ruleset, addons=[])
    for player in (cast.ada, cast.bo):
        player.does("create.random")
    bound = BoundMove.of(cast.scene, cast.gm.seat.player, "request.ask", "table")
    cast.gm.does("request.ask", **as_sent(bound, typed))
    return cast, bound


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_rolls_for_the_rest_and_gives_a_condition(db, ruleset):
    cast, _ = asked_in(ruleset, kind="role", condition="Prone")
    group = latest(cast.scene)
    cast.gm.does("request.roll-rest", group.key, who=[*group.requests])
    assert set(tags(cast.scene)) <= {"Passed", "Failed"}
    cast.gm.does("request.choose-cost", group.key, who=[*group.requests], condition="Prone")
    assert all("Prone" in [it.name for it in sheet.all(Condition)] for sheet in cast.scene.party)


def test_in_echo_the_goals_die_decides_and_there_is_no_damage(db):
    cast, bound = asked_in("echo", condition="Prone")
    assert "damage" not in [each.name for each in bound.inputs]
    hero = cast.scene.party[0].key
    cast.ada.does("request.answer", cast.scene.prompts[0].key, way="Complete a task")
    assert tags(cast.scene) == ["Deciding", "Yet to roll"]
    prompt = cast.scene.prompts[-1]
    assigning = BoundMove.of(cast.scene, cast.ada.seat.player, prompt.move, prompt.key)
    cast.ada.does(prompt.move, prompt.key, **as_sent(assigning, {}))
    face = prompt.carried["hand"]["faces"][0]
    assert latest(cast.scene).results[hero].tone == ["bad", "open", "good"][(face - 1) // 2]
    cast.ada.amends("undo")
    assert tags(cast.scene) == ["Yet to roll", "Yet to roll"]


@pytest.mark.parametrize(("second", "tag"), [((4, 4), "Passed"), ((3, 4), "Failed")])
def test_someone_who_may_roll_again_has_not_failed_yet(second, tag):
    game = OneRollGame()
    game.do("request.ask", kind="one-roll.negotiate", who=[game.hero], damage="1")
    answers(game, game.hero, 3, 3)
    assert tags(game.scene) == ["Deciding"]
    with pytest.raises(Refusal, match="Nobody who failed"):
        game.do("request.apply", latest(game.scene))
    game.answer(*second, by=ADA)
    assert tags(game.scene) == [tag]


def test_a_request_from_before_there_were_cards_is_still_answered(game):
    game.do("request.ask", **ARCHERY, who=[game.hero])
    game.play.remove(latest(game.scene), "")
    game.scene = game.play.scene
    game.answer(11, by=ADA, way="Roll")
    assert (game.play.lines[0].verdict.succeeded, game.scene.every(Request)) == (True, [])
