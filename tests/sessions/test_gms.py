"""A second GM, and handing a campaign over."""

import pytest

from sessions.live.batches import GONE, Holder, read_past
from sessions.log import SeatGone
from sessions.submits import Submit, perform


def gms(cast):
    return [player.name for player in cast.scene.players if player.is_gm]


def test_a_second_gm_sees_old_secrets_and_runs_the_game(cast):
    cast.gm.does("talk", words="The butler did it", sight="gm")
    cast.gm.send("promote-seat", cast.ada.seat.key)
    assert (gms(cast), cast.last.title) == (["Gwen", "Ada"], "makes Ada a GM")
    assert "The butler did it" in cast.ada.page().text
    cast.ada.does("foes.add", line="Ogre")
    assert cast.ada.send("remove-seat", cast.gm.seat.key).text == "A GM's seat cannot be removed."


def test_handing_over_leaves_the_old_gm_a_player(cast):
    cast.gm.does("talk", words="The butler did it", sight="gm")
    stale, stream = cast.gm.seat, Holder.of(cast.gm.seat)
    cast.gm.send("hand-over-campaign", cast.bo.seat.key)
    assert (gms(cast), cast.last.title) == (["Bo"], "steps down as GM")
    assert "The butler" not in cast.gm.page().text
    assert cast.gm.page("settings").status_code == 404
    assert read_past(cast.campaign.pk, 0).body_for(stream) == GONE
    with pytest.raises(SeatGone):
        perform(stale, Submit("time.morning"))
    assert cast.bo.send("undo", cast.campaign.last_seq).status_code == 422


@pytest.mark.parametrize(
    ("route", "complaint"),
    [("demote-seat", "A campaign needs a GM"), ("hand-over-campaign", "Choose someone else")],
)
def test_the_last_gm_stays(cast, route, complaint):
    assert complaint in cast.gm.send(route, cast.gm.seat.key).text
    assert gms(cast) == ["Gwen"]


def test_a_players_recovery_link_never_opens_a_gms_seat(cast):
    link = cast.gm.send("offer-recovery", cast.ada.seat.key).context["link"]
    cast.gm.send("promote-seat", cast.ada.seat.key)
    assert cast.stranger.post(link).status_code == 404
