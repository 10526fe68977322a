import pytest

from gmtools.rules.downtime.clocks import Clock
from tests.cast import Cast

pytestmark = pytest.mark.django_db


def test_a_secret_clock_reaches_no_player_until_it_is_shown():
    cast = Cast()
    cast.gm.does("secret-clock.start", name="The tide", shape="clock", segments=8)
    (clock,) = cast.scene.every(Clock)
    cast.gm.does("secret-clock.tick", clock.key, step=3)
    cast.gm.amends("undo")
    cast.gm.does("secret-clock.tick", clock.key, step=5)
    seen = [
        cast.ada.page().text,
        cast.ada.page("drawer", clock.key).text,
        cast.ada.move("clock.tick", clock.key, step=1).text,
        cast.ada.download("download-log"),
    ]
    assert not any("The tide" in text for text in seen)
    assert cast.ada.page("screen", "time").status_code == 404
    assert "The tide" in cast.gm.page("screen", "time").text
    assert "The tide" in cast.gm.page().text
    assert "clock.show" in cast.gm.page("drawer", clock.key).text
    assert "secret-clocks" not in cast.ada.page().text
    cast.gm.does("clock.show", clock.key)
    assert 'aria-label="5 of 8"' in cast.ada.page().text


def test_the_preview_is_the_gms_and_writes_nothing():
    cast = Cast()
    seq = cast.campaign.last_seq
    previews = [
        each.page("move-odds", "downtime.week", subject="table") for each in (cast.gm, cast.ada)
    ]
    assert ["It will be day 8" in each.text for each in previews] == [True, False]
    assert cast.campaign.last_seq == seq


def test_a_folded_week_is_saved_and_undone_exactly():
    cast = Cast(addons=["wages", "tales"])
    ash = cast.ada.builds("Ash")
    cast.ada.does("wages.job", ash, job="Day labourer")
    cast.ada.does("wages.lodging", ash, home="Hostel bunk")
    cast.ada.does("hp.hurt", ash, amount=6, plain=True)
    before = set(cast.scene.sheets[ash].records)
    cast.gm.does("downtime.week")
    assert (cast.character(ash).hp, cast.character(ash).money) == (7, 130)
    cast.gm.amends("undo")
    assert set(cast.scene.sheets[ash].records) == before


def test_the_dashboard_offers_a_nights_rest_except_in_a_fight():
    cast = Cast()
    assert "A night passes" in cast.gm.page().text
    cast.gm.does("foes.add", line="Ogre")
    assert "A night passes" not in cast.gm.page().text
