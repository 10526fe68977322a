import pytest
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from characters.rules.registry import ADDONS
from gmtools.rules.domain.records import REALM
from sessions.models import Entry
from tests.cast import Cast
from tests.gmtools.transfers.files import error_of, exported, play_at_random, row_counts


def test_a_gm_who_types_its_name_deletes_all_of_it_and_nothing_else(cast, hero):
    kept, counts = exported(cast), row_counts()
    doomed = Cast("L'Été", addons=list(ADDONS))
    doomed.ada.does("create.random")
    doomed.bo.does("create.start")
    doomed.gm.does("domain.draw", size="small", land="blank")
    doomed.gm.does("domain.found", REALM, name="Red", leader=doomed.bo.seat.key, site="A1")
    doomed.gm.amends("pin", on="1")
    play_at_random(doomed, "doom", 60)
    assert doomed.gm.send("delete-campaign", name=" l’été ").url == "/"
    assert [each.page().status_code for each in (doomed.gm, doomed.ada)] == [404, 404]
    assert row_counts() == counts | {"User": User.objects.count(), "Session": 6}
    assert exported(cast) == kept
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        Entry.objects.all().delete()


def test_nothing_else_deletes_it(cast):
    counts = row_counts()
    assert error_of(cast.gm.send("delete-campaign", name="The Abbot")) == (
        "That is not this campaign's name. Nothing was deleted."
    )
    assert error_of(cast.gm.send("delete-campaign")) == "Campaign name cannot be empty."
    assert cast.gm.page("delete-campaign", name="The Abbey").status_code == 200
    assert cast.ada.send("delete-campaign", name="The Abbey").status_code == 403
    assert cast.stranger.send("delete-campaign", name="The Abbey").status_code == 404
    assert row_counts() == counts
