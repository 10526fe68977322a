"""How many streams one process holds."""

import resource
from functools import partial

import httpx

from gmtools.server.open_files import SPARE_FILES
from tests.remote import Table, seqs
from tests.server import Server


def table_with_files(allowed, most, folder, stack):
    limit = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (allowed, most))
    server = stack.enter_context(Server(folder, before_start=limit))
    return Table(server, stack, limits=httpx.Limits(max_connections=None))


def test_the_server_raises_a_low_allowance_of_files(tmp_path, stack):
    table = table_with_files(50, 2 * SPARE_FILES, tmp_path, stack)
    streams = [table.follow(table.ada, after=3) for _ in range(100)]
    table.move(table.gm, "dice", dice="d6")
    assert [seqs(events, 1) for events in streams] == [[4]] * 100


def test_a_stream_too_many_is_told_so_while_play_goes_on(tmp_path, stack):
    table = table_with_files(80, 80, tmp_path, stack)
    leaving = table.follow(table.ada, after=3)
    staying = [table.follow(table.bo, after=3) for _ in range(39)]

    refused = table.gm.get(f"{table.path}stream/")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "10")
    assert refused.headers["Content-Type"].startswith("text/plain")
    assert "as many live pages open as it can hold" in refused.text

    table.gm.submit(f"{table.path}seats/{table.adas_seat}/remove/")
    assert list(leaving) == ["event: gone\ndata:"]
    assert table.gm.get(table.path).status_code == 200
    staying.append(table.follow(table.gm, after=3))
    assert [seqs(events, 1) for events in staying] == [[4]] * 40
