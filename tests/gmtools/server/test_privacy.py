"""What the server leaves on its own computer: its log, and the modes of its files."""

import logging
import os
import re
import stat
import sys

import pytest

from gmtools.server.logs import HideSecrets, hide_secrets
from gmtools.storage import folder
from tests.remote import Table
from tests.server import Server, gmtools

PASSWORD = "correct horse battery"
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes.")


@pytest.mark.sqlite
def test_a_server_that_fails_at_every_secret_link_logs_none_of_them(tmp_path, stack, capfd):
    table = Table(stack.enter_context(Server(tmp_path)), stack)
    gm, stranger = table.gm, table.visitor()
    gm.submit(table.url("open-table-screen"))
    pages = [
        gm.get(table.path),
        gm.get(table.url("settings")),
        gm.submit(table.url("offer-recovery", table.adas_seat)),
    ]
    links = [re.search(r'(/(?:join|watch|recover)/[\w-]+/)"', page.text)[1] for page in pages]
    token = re.search(r"gmt_[\w-]+", gm.submit(table.url("tokens"), name="B", scope="play").text)[0]
    stranger.get("/")

    for name in ("play_campaign", "play_seat", "auth_user"):
        table.server.sql(f"ALTER TABLE {name} RENAME TO lost_{name}")
    answers = [
        *(stranger.get(link) for link in links),
        stranger.get("/api/v1/table", headers={"Authorization": f"Bearer {token}"}),
        stranger.submit("/account/sign-in/", username="gwen", password=PASSWORD),
        gm.get(table.path),
    ]
    assert {answer.status_code for answer in answers} == {503}

    log = "".join(capfd.readouterr())
    assert all(f"at /{kind}/[hidden]/" in log for kind in ("join", "watch", "recover"))
    secrets = [*(link.split("/")[2] for link in links), token, PASSWORD, *gm.cookies.values()]
    assert [secret for secret in secrets if secret in log] == []


def test_the_password_of_a_database_url_is_never_printed(tmp_path):
    url = f"postgresql://gwen:hunter2@/tables?host={tmp_path}"
    run = gmtools(tmp_path, "recover", DATABASE_URL=url)
    assert (run.returncode, "cannot use the PostgreSQL database" in run.stderr) == (2, True)
    assert "hunter2" not in run.stdout + run.stderr


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("Not Found: /join/abc/", "Not Found: /join/[hidden]/"),
        ("GET /watch/abc/stream/", "GET /watch/[hidden]/stream/"),
        ("POST /c/0123456789abcdef/watch/open/", "POST /c/0123456789abcdef/watch/open/"),
        ("postgresql://gwen:p@ss@db/tables", "postgresql://gwen:[hidden]@db/tables"),
        ("Bearer gmt_V2YdQfjYV5Vswe3DC5hJqA", "Bearer [hidden]"),
        ("in a_rather_long_name_of_a_function", "in a_rather_long_name_of_a_function"),
    ],
)
def test_a_line_loses_its_secrets_and_nothing_else(line, kept):
    assert hide_secrets(line) == kept


def test_a_traceback_keeps_its_code_and_loses_its_values():
    try:
        try:
            int(PASSWORD)
        except ValueError as error:
            raise KeyError(PASSWORD) from error
    except KeyError:
        record = logging.LogRecord("django", logging.ERROR, "", 0, "Failed", (), sys.exc_info())
    HideSecrets().filter(record)
    text = logging.Formatter().format(record)
    assert ("    int(PASSWORD)" in text, PASSWORD in text) == (True, False)
    assert re.findall(r"(?m)^\w+Error: .*", text) == [
        "ValueError: invalid literal for int() with base 10: [hidden]",
        "KeyError: [hidden]",
    ]


def modes(data):
    return {each.name: stat.S_IMODE(each.stat().st_mode) for each in (data, *data.iterdir())}


@posix_only
@pytest.mark.sqlite
@pytest.mark.slow
def test_a_new_data_folder_is_its_owners_alone(tmp_path, stack):
    data = tmp_path / "data"
    server = Server(data, before_start=lambda: os.umask(0), is_first_run=True)
    Table(stack.enter_context(server), stack)
    found = modes(data)
    assert {"secret-key", "gmtools.sqlite3", "gmtools.sqlite3-wal"} <= set(found)
    assert (found.pop("data"), set(found.values())) == (0o700, {0o600})


@posix_only
def test_an_open_folder_is_closed_and_files_that_are_not_ours_are_left(tmp_path, monkeypatch):
    data = tmp_path / "data"
    data.mkdir()
    for path in (data / "gmtools.sqlite3", data / "secret-key", data / "shopping.txt", data):
        path.touch()
        path.chmod(0o755 if path.is_dir() else 0o644)
    monkeypatch.setenv("GMTOOLS_DATA", str(data))
    folder.prepare()
    assert modes(data) == {
        "data": 0o700,
        "gmtools.sqlite3": 0o600,
        "secret-key": 0o600,
        "shopping.txt": 0o644,
    }
