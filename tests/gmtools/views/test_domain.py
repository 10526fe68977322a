"""A war through the views: what stays secret, and what can be undone."""

import pytest

from gmtools.rules.domain.records import REALM
from tests.cast import Cast

pytestmark = pytest.mark.django_db

RED, BLUE = "side-0", "side-1"


@pytest.fixture
def war():
    cast = Cast(addons=["domain"])
    cast.gm.does("domain.draw", size="small", land="blank")
    cast.gm.does("domain.found", REALM, name="Red", leader=cast.ada.seat.key, site="A1")
    cast.gm.does("domain.found", REALM, name="Blue", leader=cast.bo.seat.key, site="A3")
    cast.gm.does("domain.begin", REALM)
    return cast


def all_seen_by(visitor):
    pages = [
        visitor.page(),
        visitor.page("screen", "domain"),
        visitor.page("history"),
        visitor.page("entry", visitor.cast.campaign.last_seq),
        *(visitor.page("drawer", key) for key in (RED, "seal-0", "battle-A3")),
        *(visitor.page("move-form", f"domain.{it}", subject=RED) for it in ("order", "commit")),
    ]
    return (
        "".join(page.text for page in pages)
        + visitor.download("download-log")
        + visitor.download("download-csv")
    )


def test_a_move_reaches_only_its_writer_and_the_gm(war):
    war.ada.does("domain.order", RED, steps="B1 C1", seeks_battle="on")
    secrets = ["B1, C1", "B1 C1", "seeking battle", 'class="route"', '"seeks_battle":']
    for visitor, is_told in ((war.ada, True), (war.gm, True), (war.bo, False)):
        seen = all_seen_by(visitor)
        assert [each in seen for each in secrets] == [is_told] * len(secrets)
    assert "Waiting for Blue." in war.gm.page("screen", "domain").text
    assert "Waiting for Blue." in war.bo.page().text
    assert "Waiting for Blue." not in war.ada.page().text


@pytest.mark.parametrize("wizards", [0, 1])
def test_a_number_reaches_the_other_side_only_by_a_wizard(war, wizards):
    leader = war.bo.seat.key
    war.gm.does(
        "domain.change", BLUE, name="Blue", leader=leader, knights=6, wizards=wizards, site="A3"
    )
    war.ada.does("domain.order", RED, steps="A2 A3")
    war.gm.does("domain.order", BLUE)
    war.gm.does("domain.march", REALM)
    assert war.bo.move("domain.commit", RED, tokens=1).text == "You do not lead Red."
    war.ada.does("domain.commit", RED, tokens=5)
    secrets, seen = ["secret: 5 tokens", "committed 5", '"tokens":'], all_seen_by(war.bo)
    assert [each in seen for each in secrets] == [bool(wizards)] * len(secrets)


def test_a_week_with_a_battle_and_a_new_map_are_undone_step_by_step(war):
    before, first = set(war.scene.unowned), war.campaign.last_seq + 1
    war.ada.does("domain.order", RED, steps="B1")
    war.ada.does("domain.order", RED, steps="A2 A3")
    war.bo.does("domain.order", BLUE)
    war.gm.does("domain.march", REALM)
    war.ada.does("domain.commit", RED, tokens=6)
    war.bo.does("domain.commit", BLUE, tokens=2)
    war.gm.does("domain.battle", "battle-A3")
    war.gm.does("domain.draw", size="medium", land="rolled")
    for seq in range(war.campaign.last_seq, first - 1, -1):
        war.gm.amends("undo", seq)
    assert set(war.scene.unowned) == before


def test_a_week_cannot_be_undone_over_the_next_weeks_move(war):
    war.ada.does("domain.order", RED)
    war.bo.does("domain.order", BLUE)
    war.gm.does("domain.march", REALM)
    war.ada.does("domain.order", RED, steps="B1")
    assert war.gm.send("undo", war.campaign.last_seq - 1).status_code == 422


def join_battles(war, *sides):
    """Red attacks Blue in A3, and every side of those named commits one token."""
    war.ada.does("domain.order", RED, steps="A2 A3")
    war.bo.does("domain.order", BLUE)
    war.gm.does("domain.march", REALM)
    for side in sides:
        war.gm.does("domain.commit", side, tokens=1)


def test_a_battle_cannot_be_undone_over_the_next_weeks_move(war):
    join_battles(war, RED, BLUE)
    war.gm.does("domain.battle", "battle-A3")
    war.ada.does("domain.order", RED)
    assert war.gm.send("undo", war.campaign.last_seq - 1).status_code == 422


def test_undoing_the_first_of_two_battles_cannot_end_the_week_twice(war):
    for name, site in (("Green", "G1"), ("Gold", "G3")):
        war.gm.does("domain.found", REALM, name=name, leader="the-gm", site=site)
    war.gm.does("domain.order", "side-2", steps="G2 G3")
    war.gm.does("domain.order", "side-3")
    join_battles(war, RED, BLUE, "side-2", "side-3")
    war.gm.does("domain.battle", "battle-A3")
    war.gm.does("domain.battle", "battle-G3")
    assert "depends on it" in war.gm.send("undo", war.campaign.last_seq - 1).text


def test_the_war_cannot_be_unbegun_once_armies_have_met(war):
    begun = war.campaign.last_seq
    join_battles(war)
    assert "depends on it" in war.gm.send("undo", begun).text


def test_the_war_is_kept_while_the_add_on_is_off(war):
    war.gm.does("add-ons", domain="false")
    assert war.ada.page("screen", "domain").status_code == 404
    war.gm.does("add-ons", domain="true")
    assert "Week 1 of 5" in war.ada.page("screen", "domain").text
