"""`gmtools reseal`, which follows a restore by another tool."""

import re

from tests.remote import Table
from tests.server import Server, gmtools


def test_it_opens_a_new_session_and_ends_the_invite_but_no_seat(tmp_path, database, stack):
    server = stack.enter_context(Server(tmp_path, database=database))
    table = Table(server, stack)
    invite = re.search(r"/join/[\w-]+/", table.gm.get(table.path).text)[0]
    secret = server.open_secret(table.key)
    done = gmtools(tmp_path, "reseal", DATABASE_URL=database.url)
    assert "Live: its invite is new" in done.stdout, done.stderr
    assert server.open_secret(table.key) != secret
    assert table.visitor().get(invite).status_code == 404
    assert table.move(table.ada, "dice", dice="d6").status_code == 204
