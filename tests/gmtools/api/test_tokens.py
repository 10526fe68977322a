"""Making and revoking seat tokens, and what each kind lets in."""

import pytest
from django.test import Client

from gmtools.api import tokens
from sessions import seats
from sessions.models import SeatToken
from tests.gmtools.api.bots import Bot, token_of, told

NO_SEAT = (401, "Send “Authorization: Bearer” with a seat token that has not been revoked.")


def test_a_token_is_shown_once_and_never_stored(cast):
    secret = token_of(cast.ada, name="  Dice   bot ")
    page = cast.ada.page("tokens")
    assert ("Dice bot" in page.text, secret in page.text) == (True, False)
    assert secret not in str(list(SeatToken.objects.values()))
    assert "Dice bot" not in cast.gm.page("tokens").text


def test_sending_the_form_again_makes_no_second_token(cast):
    token_of(cast.ada, name="Bot")
    again = cast.ada.send("tokens", name="bot", scope="play")
    assert (again.status_code, "You have a token called “bot”" in again.text) == (422, True)
    assert SeatToken.objects.count() == 1


def test_a_seat_has_only_so_many(cast):
    for number in range(tokens.MOST_TOKENS):
        tokens.create_token(cast.ada.seat, name=str(number), scope="read")
    assert "A seat can have 20 tokens." in cast.ada.send("tokens", name="x", scope="read").text


def test_only_its_own_seat_revokes_it(cast):
    bot, other = Bot(cast.ada), Bot(cast.ada, "read")
    key = SeatToken.objects.get(scope="play").key
    cast.bo.send("revoke-token", key)
    assert bot.reads("table")["seat"]["name"] == "Ada"
    assert cast.ada.send("revoke-token", key).url == cast.url("tokens")
    assert told(bot.get("table")) == told(bot.post("rolls", dice="d6")) == NO_SEAT
    assert other.reads("table")["scope"] == "read"


@pytest.mark.parametrize("route", ["remove-seat", "promote-seat", "hand-over-campaign"])
def test_a_seat_that_goes_or_changes_rank_loses_its_tokens(cast, route):
    adas, bos = Bot(cast.ada), Bot(cast.bo)
    cast.gm.send(route, cast.ada.seat.key)
    assert (told(adas.get("table")), bos.get("table").status_code) == (NO_SEAT, 200)


def test_a_recovered_seat_loses_its_tokens(cast):
    bot = Bot(cast.ada)
    code = seats.offer_recovery(cast.gm.seat, cast.ada.seat)
    assert bot.get("table").status_code == 200
    cast.stranger.post(f"/recover/{code}/")
    assert told(bot.get("table")) == NO_SEAT


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer gmt_unknown", "Bearer é\x00", "Basic YQ=="]
)
def test_no_other_header_and_no_cookie_lets_anyone_in(cast, header):
    response = cast.gm.get("/api/v1/table", headers={"Authorization": header})
    assert (told(response), response["WWW-Authenticate"]) == (NO_SEAT, "Bearer")


def test_a_token_may_be_pasted_with_spaces(cast):
    headers = {"Authorization": f"bearer  {token_of(cast.ada)} "}
    assert Client().get("/api/v1/table", headers=headers).json()["seat"]["name"] == "Ada"


def test_a_token_opens_no_page(cast):
    assert Bot(cast.gm).client.get(cast.url("campaign")).status_code == 404


@pytest.mark.parametrize("scope", ["read", "watch"])
def test_a_token_that_only_reads_cannot_play(cast, hero, scope):
    bot, before = Bot(cast.ada, scope), cast.entries
    tries = [
        bot.post("rolls", dice="d6"),
        bot.post("moves", move="hp.hurt", subject=hero, inputs={"amount": 1}),
        bot.get(f"characters/{hero}/moves"),
        bot.get("prompts"),
    ]
    assert {told(each) for each in tries} == {(403, "This token can only read.")}
    assert (cast.entries, bot.reads(f"characters/{hero}")["hp"]) == (before, 7)
