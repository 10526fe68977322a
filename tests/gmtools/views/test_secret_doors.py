import pytest

from gmtools.rules.secret_doors import Door
from tests.cast import Cast

pytestmark = pytest.mark.django_db


def test_players_learn_where_a_door_is_by_finding_it_and_never_how_it_opens():
    cast = Cast(addons=["convenience", "secret-doors"])
    cast.gm.does("doors.place", name="Behind the shelf", text="Pull the red book")
    placing = cast.campaign.last_seq
    (door,) = cast.scene.every(Door)

    def all_she_gets():
        pages = [
            cast.ada.page(),
            cast.ada.page("screen", "dungeon"),
            cast.ada.page("drawer", door.key),
            cast.ada.page("move-form", "doors.find", subject=door.key),
            cast.ada.page("move-form", "edit.unfound", subject=door.key),
        ]
        return "".join(page.text for page in pages) + cast.ada.download("download-log")

    assert "Behind the shelf" not in all_she_gets()
    assert "Secret doors" not in cast.ada.page("screen", "dungeon").text
    cast.gm.does("doors.find", door.key)
    cast.gm.does("edit.unfound", door.key, text="Push the red book")
    assert "red book" in cast.gm.page("screen", "dungeon").text
    cast.gm.does("edit.remove", door.key)
    cast.gm.amends("undo")
    cast.gm.amends("reveal", placing)
    assert "Behind the shelf" in all_she_gets()
    assert "red book" not in all_she_gets()
