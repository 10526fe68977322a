"""Two servers on one host, to both of which a browser sends all of its cookies."""

import pytest

from tests.remote import Remote, Table
from tests.server import Server

NEW = {"name": "Next door", "gm_name": "Gwen", "ruleset": "adept"}


@pytest.fixture(scope="module")
def neighbour(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("neighbour")) as running:
        yield running


@pytest.fixture
def table(server, stack):
    return Table(server, stack)


@pytest.fixture
def next_door(table, neighbour, stack):
    """Return the GM's own browser, visiting the other server."""
    return stack.enter_context(Remote(neighbour, cookies=table.gm.cookies.jar))


def test_a_visit_next_door_leaves_the_cookie_alone(table, next_door):
    assert next_door.get("/").status_code == 200
    assert table.gm.get(table.path).status_code == 200


def test_a_browser_plays_at_both_and_its_open_page_stays_good(table, next_door):
    token_on_the_page = table.gm.cookies["gmtools_csrf"]
    there = next_door.submit("/", **NEW).headers["Location"]
    assert [next_door.get(there).status_code, table.gm.get(table.path).status_code] == [200, 200]
    assert table.gm.cookies["gmtools_csrf"] == token_on_the_page
    cookies = {each.name: each for each in table.gm.cookies.jar}
    assert cookies["gmtools_session_2"].has_nonstandard_attr("HttpOnly")
    assert cookies["gmtools_session_2"].expires >= cookies["gmtools_session"].expires


@pytest.mark.parametrize(("leaves", "statuses"), [(0, [404, 200]), (1, [200, 404])])
def test_signing_out_of_one_keeps_the_other(table, next_door, leaves, statuses):
    visits = [(table.gm, table.path), (next_door, next_door.submit("/", **NEW).headers["Location"])]
    visits[leaves][0].submit("/account/sign-out/", lose="")
    assert [browser.get(path).status_code for browser, path in visits] == statuses
    assert len([name for name in table.gm.cookies if "session" in name]) == 1


def test_a_cookie_that_holds_no_key_is_replaced(cast):
    cast.stranger.cookies["gmtools_session"] = "\0" * 32
    cast.stranger.post(cast.invite, {"name": "Cy"})
    assert cast.stranger.seat.name == "Cy"
