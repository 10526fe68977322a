"""An operator's passphrase, without which nobody starts a campaign."""

import pytest

from sessions.models import Campaign

NEW = {"name": "Another", "gm_name": "Cy", "ruleset": "adept"}


@pytest.fixture
def locked(cast, settings):
    settings.GMTOOLS_START_PASSPHRASE = "open sesame"


def unlock(visitor, passphrase):
    return visitor.post("/account/unlock/", {"passphrase": passphrase})


def test_nobody_starts_one_without_it_but_anyone_invited_joins(cast, locked):
    assert "Start a campaign" not in cast.stranger.get("/").text
    assert "That is not this server" in unlock(cast.stranger, "open barley").text
    assert [each.post("/", NEW).status_code for each in (cast.stranger, cast.gm)] == [403, 403]
    assert (Campaign.objects.count(), cast.seat("Cy").seat.name) == (1, "Cy")


def test_it_unlocks_one_browser_until_it_is_changed(cast, locked, settings):
    assert unlock(cast.stranger, " open sesame ").url == "/"
    assert [cast.stranger.post("/", NEW).status_code for _ in range(2)] == [302, 302]
    assert cast.ada.post("/", NEW).status_code == 403
    assert "open sesame" not in str(dict(cast.stranger.session))
    settings.GMTOOLS_START_PASSPHRASE = "open barley"
    assert cast.stranger.post("/", NEW).status_code == 403
