"""A real server whose disk fills, or whose database goes away, in the middle of play."""

import re
import sys

import pytest
from django.db import OperationalError, connection

from tests.remote import Table
from tests.server import Server, gmtools

ADVICE = " Nothing was half done. Tell whoever runs it, then try again."
LOST = "The server cannot reach its database." + ADVICE


@pytest.fixture
def table(tmp_path, database, stack):
    return Table(stack.enter_context(Server(tmp_path, database=database)), stack)


def bot_of(table):
    page = table.ada.submit(table.url("tokens"), name="Bot", scope="play")
    token = re.search(r"gmt_[\w-]+", page.text)[0]
    return table.visitor(headers={"Authorization": f"Bearer {token}"})


def standing(table):
    """Return the hero's HP, the number of entries, and the number that the campaign claims."""
    (found,) = table.server.sql(
        "SELECT hp, (SELECT COUNT(*) FROM play_entry), (SELECT last_seq FROM play_campaign)"
        " FROM characters_character"
    )
    return found


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits another process's files.")
def test_a_disk_that_fills_during_a_write_leaves_none_of_it(table, tmp_path):
    import resource

    def allow(size):
        pid, most = table.server.process.pid, resource.RLIM_INFINITY
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, most))

    def hurt():
        return table.move(table.ada, "hp.hurt", subject=hero, amount=2, token="the-same-each-time")

    hero, bot = table.builds(table.ada), bot_of(table)
    message = "The server cannot write to its disk, which may be full." + ADVICE
    written = (tmp_path / "gmtools.sqlite3-wal").stat().st_size
    # Room for none of the write, for part of a page, and for several pages but not the last.
    for room in (0, 1000, 13_000):
        allow(written + room)
        refused = hurt()
        assert (refused.status_code, refused.text, standing(table)) == (503, message, (7, 9, 9))
    assert bot.post("/api/v1/rolls", json={"dice": "d6"}).json() == {"detail": message}
    assert table.ada.get(table.url("sheet", hero)).status_code == 200

    allow(resource.RLIM_INFINITY)
    assert (hurt().status_code, hurt().status_code, standing(table)) == (204, 204, (5, 10, 10))
    copy = tmp_path / "log.json"
    copy.write_bytes(table.gm.get(table.url("download-log")).content)
    assert gmtools(tmp_path, "verify", str(copy)).returncode == 0


@pytest.mark.sqlite
def test_a_database_file_that_is_moved_away_takes_no_roll_until_it_is_back(table, tmp_path):
    hero, file = table.builds(table.ada), tmp_path / "gmtools.sqlite3"
    moved = file.rename(tmp_path / "elsewhere")
    refused = table.move(table.ada, "hp.hurt", subject=hero, amount=2)
    assert (refused.status_code, refused.text, refused.headers["Retry-After"]) == (503, LOST, "5")
    page = table.ada.get(table.path, headers={"Accept": "text/html"})
    assert (page.status_code, "<h1>The table is out of reach</h1>" in page.text) == (503, True)
    assert not file.exists()

    moved.rename(file)
    assert table.move(table.ada, "hp.hurt", subject=hero, amount=1).status_code == 204
    assert standing(table) == (6, 10, 10)


@pytest.mark.postgresql
def test_postgresql_goes_away_and_comes_back(table, database):
    hero, bot = table.builds(table.ada), bot_of(table)
    with database.out_of_reach():
        refused = table.move(table.ada, "hp.hurt", subject=hero, amount=2)
        assert (refused.status_code, refused.text) == (503, LOST)
        assert bot.get("/api/v1/table").json() == {"detail": LOST}
    assert table.move(table.ada, "hp.hurt", subject=hero, amount=1).status_code == 204
    assert standing(table) == (6, 10, 10)


@pytest.mark.parametrize(
    "said",
    ["database or disk is full", 'could not extend file "base/1/2": No space left on device'],
)
def test_a_failure_between_the_change_and_its_entry_keeps_neither(cast, hero, said):
    def fail_at_the_entry(execute, sql, *rest):
        if sql.startswith('INSERT INTO "play_entry"'):
            raise OperationalError(said)
        return execute(sql, *rest)

    with connection.execute_wrapper(fail_at_the_entry):
        refused = cast.ada.move("hp.hurt", hero, amount=2)
    message = "The server's disk is full, so nothing can be saved until there is room." + ADVICE
    assert (refused.status_code, refused.text) == (503, message)
    assert (cast.character(hero).hp, cast.campaign.last_seq, len(cast.entries)) == (7, 10, 10)
