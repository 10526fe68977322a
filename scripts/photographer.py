"""The manual's screenshots, taken of the demo campaign in Chromium."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, expect, sync_playwright

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


@contextmanager
def serving_the_demo() -> Iterator[str]:
    command = [sys.executable, "-m", "gmtools", "serve", "--demo", "--no-browser", "--port", "0"]
    with TemporaryDirectory(prefix="gmtools-demo-") as data:
        variables = {**os.environ, "GMTOOLS_DATA": data, "DATABASE_URL": "", "GMTOOLS_ADDRESS": ""}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as server:
            try:
                assert server.stdout
                yield re.findall(r"http://\S+", server.stdout.readline())[0]
            finally:
                server.terminate()


def take(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def tap(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()


def open_screen(page: Page, name: str) -> None:
    page.get_by_role("navigation", name="Screens").get_by_text(name, exact=True).click()
    expect(page.locator("#screens [aria-current]")).to_have_text(name)


def players_phone(browser: Browser, gm: Page) -> Page:
    open_screen(gm, "Settings")
    seat = gm.get_by_role("listitem").filter(has_text="Player 2")
    seat.get_by_role("button", name="Recovery link").click()
    phone = browser.new_page(
        viewport={"width": 360, "height": 800},
        is_mobile=True,
        has_touch=True,
        device_scale_factor=2,
    )
    phone.goto(gm.get_by_label("Recovery link", exact=True).input_value())
    gm.keyboard.press("Escape")
    tap(phone, "Take my seat")
    phone.locator("#own h3 a").click()
    return phone


def photograph(browser: Browser, url: str) -> None:
    gm = browser.new_page(viewport={"width": 1280, "height": 800})
    gm.goto(url)
    tap(gm, "Run the demo")
    phone = players_phone(browser, gm)
    open_screen(gm, "Overview")
    tap(phone, "Dexterity")
    expect(phone.locator(".entry.fresh")).to_be_visible()
    expect(gm.locator(".entry.fresh")).to_be_visible()
    take(gm, "dashboard")
    phone.evaluate("scrollTo(0, 0)")
    take(phone, "sheet")

    open_screen(gm, "Fight")
    gm.get_by_label("Foes", exact=True).fill("3 x drowned monk, hp 5, d6")
    tap(gm, "Add foes")
    tap(gm, "Begin round 1")
    expect(gm.locator("#turn-order [aria-current]")).to_be_visible()
    take(gm, "fight")
    phone.emulate_media(color_scheme="dark")
    phone.locator("#turn-order .foe button").first.click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    take(phone, "attack")

    phone.keyboard.press("Escape")
    gm.goto(f"{phone.url}print/")
    gm.locator(".print-page").screenshot(path=IMAGES / "printed.png")


with serving_the_demo() as address, sync_playwright() as playwright:
    chromium = os.environ.get("GMTOOLS_CHROMIUM") or shutil.which("chromium")
    photograph(playwright.chromium.launch(executable_path=chromium), address)
