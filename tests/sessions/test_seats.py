import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from sessions import seats
from sessions.log import SeatGone
from sessions.perform import SentMove, perform
from tests.cast import Visitor


def recovery_path(cast, seat):
    return re.search(r"/recover/[\w-]+/", cast.gm.send("offer-recovery", seat.key).text)[0]


class TestJoining:
    def test_it_takes_a_name_and_nothing_else(self, cast):
        user = cast.ada.seat.user
        assert (user.email, user.has_usable_password()) == ("", False)
        assert cast.ada.cookies["gmtools_session"]["max-age"] == 365 * 24 * 60 * 60

    def test_a_prefetched_invite_does_nothing(self, cast):
        assert "The Abbey" in cast.stranger.get(cast.invite).text
        assert (User.objects.count(), len(cast.entries)) == (3, 3)

    def test_opening_it_again_leads_to_ones_own_seat(self, cast):
        assert cast.ada.post(cast.invite, {"name": "Ada again"}).url == cast.url("campaign")
        assert cast.campaign.seats.count() == 3

    @pytest.mark.parametrize(
        ("name", "cause"),
        [
            ("   ", "Your name cannot be empty."),
            ("x" * 61, "at most 60 characters; this has 61"),
            ("gwen", "gwen already has a seat here"),
        ],
    )
    def test_a_bad_name_is_kept_and_explained_and_writes_nothing(self, cast, name, cause):
        page = cast.stranger.post(cast.invite, {"name": name})
        assert (page.status_code, cause in page.text, f'value="{name}"' in page.text) == (
            422,
            True,
            True,
        )
        assert (User.objects.count(), len(cast.entries)) == (3, 3)

    def test_a_full_table_says_so(self, cast, monkeypatch):
        monkeypatch.setattr(seats, "MOST_SEATS", 3)
        assert "table is full" in cast.stranger.post(cast.invite, {"name": "Cy"}).text

    def test_a_new_invite_ends_the_old_one(self, cast):
        old = cast.invite
        cast.gm.send("renew-invite")
        assert cast.stranger.post(old, {"name": "Cy"}).status_code == 404
        assert cast.seat("Cy").page().status_code == cast.ada.page().status_code == 200

    def test_links_carry_the_shared_address(self, cast, settings):
        settings.GMTOOLS_ADDRESS = "http://table.example:8020"
        assert f"http://table.example:8020{cast.invite}" in cast.gm.page().text
        link = cast.gm.send("offer-recovery", cast.ada.seat.key).text
        assert "http://table.example:8020/recover/" in link

    def test_the_cookie_is_renewed_on_each_day_of_use(self, cast, monkeypatch):
        cast.ada.page()
        assert "gmtools_session" not in cast.ada.page().cookies
        tomorrow = timezone.now() + timedelta(days=1)
        monkeypatch.setattr(timezone, "now", lambda: tomorrow)
        assert "gmtools_session" in cast.ada.page().cookies


class TestRemoving:
    def test_the_characters_stay_with_the_gm(self, cast):
        hero = cast.ada.builds("Ash")
        cast.gm.send("remove-seat", cast.ada.seat.key)
        assert cast.entries[-1].parts[0].body["title"] == "removes Ada from the table"
        assert "The Abbey" not in cast.ada.get("/").text
        cast.gm.does("hp.hurt", hero, amount=1)

    def test_a_request_that_was_already_waiting_is_refused(self, cast):
        seat = cast.ada.seat
        cast.gm.send("remove-seat", seat.key)
        with pytest.raises(SeatGone):
            perform(seat, SentMove("talk", typed={"words": "One last thing"}))

    def test_it_closes_the_invite_and_gives_the_gm_the_new_one(self, cast):
        old = cast.invite
        answer = cast.gm.send("remove-seat", cast.ada.seat.key)
        assert cast.ada.post(old, {"name": "Ada"}).status_code == 404
        assert answer.context["link"] == f"http://testserver{cast.invite}"
        assert cast.seat("Cy").page().status_code == cast.bo.page().status_code == 200

    def test_a_join_that_was_already_waiting_is_refused(self, cast):
        as_invited, seat = cast.campaign, cast.ada.seat
        cast.gm.send("remove-seat", seat.key)
        with pytest.raises(SeatGone):
            seats.join(as_invited, seat.user, "Ada")

    def test_doing_it_again_keeps_the_new_invite(self, cast):
        seat = cast.ada.seat
        links = {cast.gm.send("remove-seat", seat.key).context["link"] for _ in range(2)}
        assert links == {f"http://testserver{cast.invite}"}

    def test_the_gm_cannot_be_removed(self, cast):
        assert cast.gm.send("remove-seat", cast.gm.seat.key).status_code == 422


class TestRecovery:
    def test_it_moves_the_seat_once_on_post_and_is_logged(self, cast):
        hero, seat = cast.ada.builds("Ash"), cast.ada.seat
        link, new_phone = recovery_path(cast, seat), Visitor(cast)
        assert new_phone.get(link).status_code == cast.ada.page().status_code == 200
        assert new_phone.post(link).url == cast.url("campaign")
        assert cast.entries[-1].parts[0].body["move"] == "seat.recover"
        assert (cast.ada.page().status_code, cast.stranger.post(link).status_code) == (404, 404)
        new_phone.does("hp.hurt", hero, amount=1)

    def test_it_does_not_sign_anyone_in_as_the_old_user(self, cast):
        cast.ada.post("/", {"name": "Elsewhere", "gm_name": "Ada", "ruleset": "adept"})
        new_phone = Visitor(cast)
        new_phone.post(recovery_path(cast, cast.ada.seat))
        assert ["Elsewhere" in each.get("/").text for each in (cast.ada, new_phone)] == [
            True,
            False,
        ]

    def test_a_newer_link_or_a_removal_ends_it(self, cast):
        seat = cast.ada.seat
        older, newer = recovery_path(cast, seat), recovery_path(cast, seat)
        assert [cast.stranger.get(link).status_code for link in (older, newer)] == [404, 200]
        cast.gm.send("remove-seat", seat.key)
        assert cast.stranger.get(newer).status_code == 404

    def test_a_browser_with_another_seat_is_refused_and_the_link_survives(self, cast):
        link = recovery_path(cast, cast.ada.seat)
        assert "already has the seat of Gwen" in cast.gm.post(link).text
        assert cast.stranger.post(link).status_code == 302
