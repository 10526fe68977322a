import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.people import Room
from tests.game import ANSWERS

expect.set_options(timeout=15_000)


def chromium_path():
    """The one named by GMTOOLS_CHROMIUM or found on PATH, or else None for Playwright's own."""
    # The headless shell comes first because it draws no toolbars, so a page costs less.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("GMTOOLS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        with suppress(subprocess.TimeoutExpired):
            install = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
            subprocess.run(install, capture_output=True, timeout=300)
    return path


# Playwright runs an event loop, in which Django refuses queries, so it ends with these tests.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=chromium_path())
        except Error:
            pytest.skip("Skipped the browser tests: could get no Chromium.")
        yield browser
        browser.close()


@pytest.fixture
def room(chromium, server):
    with Room(chromium, server) as room:
        yield room


@pytest.fixture
def ada(room):
    """On the sheet of Ash, who has Archery 11, Fighting 9 and 7 HP."""
    player = room.person()
    player.page.request.get(room.invite)
    player.submits(room.invite, name="Ada")
    player.brings("Ash", ANSWERS)
    return player
