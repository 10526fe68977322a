"""`gmtools recover`, beside a running server."""

import re

import pytest

from tests.remote import Table
from tests.server import Server, gmtools


@pytest.fixture
def recover(tmp_path, database):
    return lambda *arguments: gmtools(tmp_path, "recover", *arguments, DATABASE_URL=database.url)


def test_its_link_gives_the_gm_their_seat_back_once(tmp_path, database, stack, recover):
    table = Table(stack.enter_context(Server(tmp_path, database=database)), stack)
    assert recover("--list").stdout == f"Live ({table.path.split('/')[2]}), run by Gwen\n"
    refused = recover("Dead")
    assert (refused.returncode, "no campaign is called “Dead”" in refused.stderr) == (2, True)

    (link,) = re.findall(r"http://\S+", recover("liv").stdout)
    assert link.startswith(f"{table.server.url}/recover/")
    laptop = table.visitor()
    assert laptop.submit(link).headers["Location"] == table.path
    assert "is given a recovery link by whoever runs the server" in table.ada.get(table.path).text
    settings = table.url("settings")
    assert [each.get(settings).status_code for each in (laptop, table.gm)] == [200, 404]
    assert table.visitor().get(link).status_code == 404


def test_with_no_campaign_it_says_where_it_looked(recover):
    refused = recover()
    assert (refused.returncode, "there is no campaign in the " in refused.stderr) == (2, True)
