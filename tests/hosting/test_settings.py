"""What an operator can get wrong, and the checks for a public server."""

import socket

import httpx
import pytest

from gmtools import environment
from gmtools.cli import main
from sessions.engine.refusals import Refusal
from tests.server import Server, gmtools, migrated

PUBLIC = "https://table.example.org"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("mysql://gm:hunter2@localhost/games", "must look like postgresql://"),
        ("password=hunter2 dbname=games", "must look like postgresql://"),
        ("postgresql://gm:hunter2@localhost", "names no database"),
        ("postgresql://gm:hunter2@localhost:port/games", "cannot be read"),
        ("postgresql://gm:hunter2/x@localhost/games", "percent-encoded"),
        ("postgresql://gm:12#hunter2@localhost/games", "percent-encoded"),
        ("postgresql://gm:[hunter2@localhost/games", "percent-encoded"),
    ],
)
def test_a_bad_database_url_is_refused_without_quoting_it(written, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        environment.parse_database_url(written)
    assert "hunter2" not in str(refusal.value)


def test_a_database_urls_own_options_win():
    database = environment.parse_database_url(
        "postgres://gm:a%2Fb@localhost:6543/games?connect_timeout=9&options=-c%20lock_timeout%3D1"
    )
    assert (database["PASSWORD"], database["PORT"], database["NAME"]) == ("a/b", 6543, "games")
    assert database["OPTIONS"]["connect_timeout"] == 9
    assert database["OPTIONS"]["options"].endswith("-c lock_timeout=1")


def test_without_psycopg_the_extra_is_named(monkeypatch):
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match="`postgres` extra"):
        environment.parse_database_url("postgresql:///games")


def test_a_database_that_does_not_answer_is_refused_without_its_password(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        written = f"postgresql://gm:hunter2@127.0.0.1:{not_listening.getsockname()[1]}/games"
        result = gmtools(tmp_path, "serve", "--port", "0", DATABASE_URL=written)
    assert (result.returncode, "Connection refused" in result.stderr) == (2, True)
    assert "hunter2" not in result.stdout + result.stderr


@pytest.mark.parametrize(
    "written", ["table.example.org", f"{PUBLIC}/games", f"{PUBLIC}:port", "ftp://example.org"]
)
def test_an_address_that_no_browser_would_send_is_refused(written):
    with pytest.raises(Refusal, match="a scheme and a host with no path"):
        environment.parse_address(written)


@pytest.mark.parametrize("written", ["HTTPS://Table.Example.org/", f"{PUBLIC}:443"])
def test_an_address_is_read_as_a_browser_would_send_it(written):
    assert environment.parse_address(written).geturl() == PUBLIC


def test_proxies_are_addresses_or_networks():
    assert environment.parse_proxies("10.0.0.0/24, ::1") == ["10.0.0.0/24", "::1/128"]
    with pytest.raises(Refusal, match="'proxy' does not appear to be"):
        environment.parse_proxies("proxy")


def test_a_host_to_listen_on_is_an_ip_address(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--host", "laptop"])
    assert "laptop is not an IP address" in capsys.readouterr().err


def test_the_deployment_checks_are_clean_with_an_https_address(tmp_path, database):
    result = gmtools(
        tmp_path, "check", "--deploy", DATABASE_URL=database.url, GMTOOLS_ADDRESS=PUBLIC
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues" in result.stdout


def test_the_deployment_checks_fail_without_one(tmp_path):
    result = gmtools(migrated(tmp_path), "check", "--deploy")
    assert (result.returncode, "SECURE_SSL_REDIRECT" in result.stderr) == (1, True)


@pytest.mark.parametrize(("proxies", "status"), [("127.0.0.0/8", 200), ("127.0.0.2", 301)])
def test_only_a_named_proxy_can_vouch_for_tls(tmp_path, proxies, status):
    with (
        Server(tmp_path, GMTOOLS_ADDRESS=PUBLIC, GMTOOLS_PROXIES=proxies) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        assert client.get("/", headers={"X-Forwarded-Proto": "https"}).status_code == status
        assert client.get("/rules/").headers["Location"] == f"{PUBLIC}/rules/"
        assert client.get("/health/").json() == {"status": "ok"}
