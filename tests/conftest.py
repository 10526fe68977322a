"""The fixtures that all tests share, and the choice of tests for the database in use."""

import gc
import secrets
import sqlite3
from contextlib import ExitStack, closing
from random import Random

import pytest
from django.db import connection
from hypothesis import settings

from tests.cast import Cast
from tests.databases import CLUSTER, new_database
from tests.game import Game
from tests.server import Server, migrated, migrated_database

pytest_plugins = ["tests.sampling"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--forbid-skips", action="store_true", help="fail any test that would skip")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _suits_the_database(item)])
    items[:] = filter(_suits_the_database, items)
    # One worker takes all the browser tests, so that two browsers never starve each other.
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("browser"))


def pytest_collection_finish():
    # All that is loaded by now stays for the whole run, so it need not be searched for garbage.
    gc.freeze()


def _suits_the_database(item):
    marks = {mark.name for mark in item.iter_markers()}
    if not CLUSTER:
        return "postgresql" not in marks
    needs = marks | set(item.fixturenames)
    uses_one = needs & {"postgresql", "django_db", "db", "transactional_db", "server", "database"}
    return bool(uses_one) and "sqlite" not in marks


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--forbid-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skips are forbidden: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def seeded_secrets(request, monkeypatch):
    """Seed the secrets and tokens that sealed dice come from, so that a test's dice repeat."""
    chance = Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "token_bytes", chance.randbytes)
    monkeypatch.setattr(secrets, "randbelow", chance.randrange)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """Fill Django's in-memory database from the migrated one, so it has nothing to migrate."""
    with ExitStack() as held:
        if not CLUSTER:
            name = f"file:memorydb_{connection.alias}?mode=memory&cache=shared"
            memory = held.enter_context(closing(sqlite3.connect(name, uri=True)))
            with closing(sqlite3.connect(migrated_database())) as file:
                file.backup(memory)
        yield


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def hero(cast):
    """Return the key of Ada's Ash, who has Archery 11, Fighting 9, 7 HP and 100 coins."""
    return cast.ada.builds("Ash")


@pytest.fixture
def database(tmp_path):
    """Yield an empty database, for a test that starts its own servers."""
    with new_database(tmp_path if CLUSTER else migrated(tmp_path)) as empty:
        yield empty


@pytest.fixture
def stack():
    with ExitStack() as closed_afterwards:
        yield closed_afterwards


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Yield one real server, which is shared by the tests that leave it running."""
    data = tmp_path_factory.mktemp("data")
    with new_database(data) as database, Server(data, database=database) as running:
        yield running
