"""What is asked of every request, and sent with every answer: CSRF, the host check and CSP."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from django.urls import URLResolver, get_resolver

from sessions import seats
from sessions.models import new_code
from tests.remote import Table
from tests.server import Server

POLICY = {
    "default-src 'self'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
}


def routes(patterns, prefix="/"):
    """Yield every route, including unnamed ones and those in namespaces."""
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


@pytest.fixture
def urls(cast, hero):
    values = {
        "campaign_key": cast.key,
        "code": cast.campaign.invite,
        "key": hero,
        "move_id": "dice",
    }
    return [
        re.sub(r"<(?:\w+:)?(\w+)>", lambda found: values.get(found[1], "1"), route)
        for route in routes(get_resolver().url_patterns)
    ]


def test_no_url_takes_a_post_on_the_strength_of_a_cookie(cast, urls):
    before = cast.entries
    cast.gm.handler.enforce_csrf_checks = True
    answers = {url: cast.gm.post(url, {"token": new_code(), "dice": "d6"}) for url in urls}
    pages = {url: answer for url, answer in answers.items() if not url.startswith("/api/")}
    assert len(pages) > 50
    assert [url for url, answer in pages.items() if "gone stale" not in answer.text] == []
    assert {answer.status_code for answer in pages.values()} == {403}
    assert {answers[f"/api/v1/{each}"].status_code for each in ("moves", "rolls")} == {401}
    assert cast.entries == before


def test_a_right_csrf_token_from_another_site_is_refused(cast):
    cast.ada.page()
    cast.ada.handler.enforce_csrf_checks = True

    def roll_from(origin):
        headers = {"Origin": origin, "X-CSRFToken": cast.ada.cookies["gmtools_csrf"].value}
        sent = {"token": new_code(), "dice": "d6"}
        return cast.ada.post(cast.url("move", "dice"), sent, headers=headers).status_code

    assert (roll_from("http://elsewhere.example"), roll_from("http://testserver")) == (403, 204)


def test_a_stale_page_is_told_so_in_words_that_it_can_show(cast):
    cast.ada.handler.enforce_csrf_checks = True
    response = cast.ada.post(cast.url("move", "dice"), headers={"HX-Request": "true"})
    assert response.text == "This page has gone stale. Reload it and try again."


def test_no_get_writes_an_entry(cast, urls):
    link = f"/recover/{seats.offer_recovery(cast.gm.seat, cast.ada.seat)}/"
    before = cast.entries
    for url in (*urls, link):
        cast.gm.get(url, {"token": new_code(), "dice": "d6"})
    assert cast.entries == before


def test_every_answer_carries_the_policy(cast, urls):
    answers = [cast.gm.get(url) for url in (*urls, "/nowhere/", "/static/css/base.css")]
    answers.append(cast.gm.get("/", headers={"Host": "elsewhere.example"}))
    for answer in answers:
        assert set(answer["Content-Security-Policy"].split("; ")) == POLICY
        assert (answer["X-Content-Type-Options"], answer["Referrer-Policy"]) == (
            "nosniff",
            "same-origin",
        )


def test_no_template_has_code_or_style_that_the_policy_would_block():
    inline = re.compile(r"<style|<script(?![^>]* src=)|\s(style|on[a-z]+|hx-on[\w:-]*)=\"")
    templates = list(Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"))
    assert len(templates) > 50
    markup = {each: re.sub(r"{%.*?%}", "", each.read_text("utf-8")) for each in templates}
    assert [each for each in templates if inline.search(markup[each])] == []


@pytest.mark.parametrize("host", ["localhost:8020", "127.0.0.1", "[::1]:8020", "LOCALHOST"])
def test_this_computers_names_are_let_in(db, host):
    assert Client().get("/", headers={"Host": host}).status_code == 200


def test_another_name_is_refused_with_the_way_to_allow_it(db):
    response = Client().get("/", headers={"Host": "table.example:8020", "Accept": "text/html"})
    assert (response.status_code, "GMTOOLS_HOSTS=table.example " in response.text) == (400, True)


def test_a_host_that_is_no_name_is_not_repeated(db):
    response = Client().get("/", headers={"Host": "<b>"})
    assert response.text == "The request's Host header is not a host name."


@pytest.mark.sqlite
def test_a_phone_plays_at_an_address_that_lan_lets_in(tmp_path, stack):
    server = stack.enter_context(Server(tmp_path, GMTOOLS_HOSTS="192.168.1.20"))
    host = f"192.168.1.20:{server.port}"
    table = Table(server, stack, headers={"Host": host, "Origin": f"http://{host}"})
    assert table.move(table.ada, "dice", dice="d6").status_code == 204
    assert table.ada.get(table.path, headers={"Host": "192.168.1.21"}).status_code == 400
