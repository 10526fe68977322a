import io
import os
import re
import signal
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import segno

from gmtools.cli import main
from gmtools.server import lan
from tests.remote import Remote
from tests.server import Server, gmtools

REMAKE_TABLES = """
from django.apps import apps
from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import connection
from django.db.migrations import Migration

emit_pre_migrate_signal(0, False, "default", plan=[(Migration("later", "play"), False)])
with connection.schema_editor() as editor:
    for name in ("Campaign", "Entry"):
        editor._remake_table(apps.get_model("play", name))
emit_post_migrate_signal(0, False, "default")
"""


def run(data, *arguments):
    variables = {**os.environ, "GMTOOLS_DATA": str(data)}
    del variables["DJANGO_SETTINGS_MODULE"]
    return subprocess.run(
        [sys.executable, *arguments], env=variables, capture_output=True, text=True, timeout=60
    )


def get(url, **options):
    return httpx.get(url, trust_env=False, **options)


def test_a_first_run_makes_its_folder_and_a_second_keeps_it(tmp_path):
    data = tmp_path / "new" / "folder"
    with Server(data, "--demo", is_first_run=True) as running:
        assert "Run the demo" in get(running.url).text
        key = (data / "secret-key").read_text()
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(timeout=20) == 0
        running.start()
        assert (data / "secret-key").read_text() == key
        assert running.sql("SELECT count(*) FROM play_campaign") == [(1,)]
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (data, data / "secret-key")]
    assert modes == [0o700, 0o600]


def test_the_real_server_has_debug_off_and_serves_compressed_files(server):
    missing, sheet = get(f"{server.url}/nowhere/"), get(f"{server.url}/static/css/base.css")
    assert (missing.status_code, "Nothing here" in missing.text) == (404, True)
    assert (sheet.status_code, sheet.headers["Content-Encoding"]) == (200, "gzip")


def test_a_port_in_use_is_refused(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit) as refusal:
        main(["serve", "--port", str(taken.getsockname()[1])])
    assert refusal.value.code == 2
    assert "Address already in use. Try another --port." in capsys.readouterr().err


@pytest.mark.sqlite
def test_a_second_server_on_one_folder_is_refused_until_the_first_is_gone(tmp_path):
    with Server(tmp_path) as first:
        second = gmtools(tmp_path, "serve", "--no-browser", "--port", "0")
        assert second.returncode == 2
        assert f"gmtools is already running on {tmp_path}." in second.stderr
        first.kill()
        first.start()
        assert get(f"{first.url}/health/").status_code == 200


@pytest.mark.sqlite
@pytest.mark.slow
def test_commands_that_start_at_once_set_the_folder_up_once(tmp_path):
    with ThreadPoolExecutor() as pool:
        checks = list(pool.map(lambda _: gmtools(tmp_path, "check"), range(3)))
    assert [(each.returncode, each.stderr) for each in checks] == [(0, "")] * 3
    twice = "SELECT name FROM django_migrations GROUP BY app, name HAVING count(*) > 1"
    assert Server(tmp_path).sql(twice) == []


def test_with_lan_a_stranger_needs_the_printed_link(tmp_path, stack):
    running = stack.enter_context(Server(tmp_path, "--lan", "--demo"))
    host = stack.enter_context(Remote(running))
    stranger = stack.enter_context(Remote(running, headers={"X-Forwarded-For": "192.0.2.7"}))
    new = {"name": "Another", "gm_name": "Cy", "ruleset": "adept"}
    stranger.get("/account/")
    assert [stranger.submit(path, **new).status_code for path in ("/", "/demo/")] == [403, 403]
    assert host.submit("/", **new).status_code == 302
    stranger.get(re.search(r"/account/unlock/[\w-]+/", running.greeting)[0])
    assert stranger.submit("/demo/").headers["Location"] == "/c/demo/"


def test_a_data_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    result = run(tmp_path / "file", "-m", "gmtools", "serve", "--port", "0")
    assert (result.returncode, "cannot use the data folder" in result.stderr) == (2, True)


def test_lan_addresses_are_ranked_and_unreachable_ones_dropped():
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.8.0.2", "192.168.1.20"]
    assert lan.rank_addresses(found) == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_lan_prints_the_address_and_its_code_and_lets_that_host_in(monkeypatch, capsys):
    monkeypatch.setattr(os, "environ", {})
    lan.allow_hosts(["192.168.1.20"], 8020)
    lan.print_address(["192.168.1.20"])
    code = io.StringIO()
    segno.make("http://192.168.1.20:8020", micro=False).terminal(code, compact=True)
    assert f"can open http://192.168.1.20:8020\n{code.getvalue()}" in capsys.readouterr().out
    assert "192.168.1.20" in os.environ["GMTOOLS_HOSTS"].split()


@pytest.mark.slow
def test_the_triggers_survive_a_migration_that_remakes_their_tables(tmp_path):
    assert run(tmp_path, "manage.py", "migrate").returncode == 0
    assert run(tmp_path, "manage.py", "shell", "-c", REMAKE_TABLES).stderr == ""
    assert Server(tmp_path).sql("SELECT count(*) FROM sqlite_master WHERE type = 'trigger'") == [
        (4,)
    ]
