import pytest
from hypothesis import settings

from tests.cast import Cast
from tests.game import Game
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--forbid-skips", action="store_true", help="fail any test that would skip")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--forbid-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skips are forbidden: {report.longrepr[2]}"
    return report


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def hero(cast):
    """Ada's Ash, with Archery 11, Fighting 9, 7 HP and 100 coins."""
    return cast.ada.builds("Ash")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server, shared by the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running
