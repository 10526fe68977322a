"""Who may start a campaign: with a passphrase, and on a server that is open to a network."""

import pytest
from django.urls import reverse

from gmtools import demo
from gmtools.accounts import starting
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


def test_the_demo_needs_it_too(cast, locked):
    demo.add_demo()
    assert "Run the demo" not in cast.stranger.get("/").text
    assert cast.stranger.post("/demo/").status_code == 403
    unlock(cast.stranger, "open sesame")
    assert cast.stranger.post("/demo/").url == "/c/demo/"


class TestOnANetwork:
    HOST = {"HTTP_HOST": "localhost:8020", "SERVER_PORT": "8020", "REMOTE_ADDR": "127.0.0.1"}

    @pytest.fixture(autouse=True)
    def link(self, cast, monkeypatch):
        monkeypatch.setattr(starting, "_link_code", "")
        return f"/account/unlock/{starting.restrict()}/"

    def test_a_gm_may_and_a_player_or_stranger_may_not(self, cast):
        visitors = (cast.gm, cast.ada, cast.stranger)
        assert [each.post("/", NEW).status_code for each in visitors] == [302, 403, 403]
        assert "open the link that gmtools printed" in cast.ada.get("/").text
        assert cast.ada.post(reverse("import-campaign")).status_code == 403

    def test_the_hosts_own_browser_may(self, cast):
        assert cast.stranger.post("/", NEW, **self.HOST).status_code == 302

    @pytest.mark.parametrize(
        "sign",
        [
            {"REMOTE_ADDR": "192.0.2.7"},
            {"HTTP_HOST": "testserver:8020"},
            {"HTTP_HOST": "localhost:8080"},
            {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
            {"HTTP_X_FORWARDED_PROTO": "http"},
            {"HTTP_X_REAL_IP": "192.0.2.7"},
            {"HTTP_FORWARDED": "for=192.0.2.7"},
            {"HTTP_VIA": "1.1 proxy"},
            {"SERVER_PROTOCOL": "HTTP/1.0"},
        ],
    )
    def test_another_computer_or_a_proxy_on_this_one_may_not(self, cast, sign):
        assert cast.stranger.post("/", NEW, **self.HOST | sign).status_code == 403

    def test_the_link_lets_a_browser_in_until_the_server_restarts(self, cast, link):
        assert cast.stranger.get("/account/unlock/guess/").status_code == 404
        assert cast.stranger.get(link).url == "/"
        assert "Start a campaign" in cast.stranger.get("/").text
        starting.restrict()
        assert cast.stranger.post("/", NEW).status_code == 403
        assert cast.stranger.get(link).status_code == 404

    def test_with_a_passphrase_only_that_or_the_link_will_do(self, cast, link, locked):
        assert cast.gm.post("/", NEW, **self.HOST).status_code == 403
        cast.stranger.get(link)
        assert cast.stranger.post("/", NEW).status_code == 302
