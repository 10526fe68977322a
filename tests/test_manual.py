"""The manual's links lead somewhere, and its list of stored fields is whole."""

import re
from pathlib import Path

import pytest

from characters.rules.sheet import Row
from gmtools.transfers.formats import stores

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
PAGES = sorted(ROOT.glob("docs/*.md"))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Yield the file and the anchor that each relative link names."""
    for target in re.findall(r"""(?:\]\(|(?:src|href)=")([^)"\s]+)""", prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_source_path_exists(page):
    tops = "characters|gmtools|scripts|sessions|static|templates|tests"
    paths = set(re.findall(rf"`((?:{tops})/[a-z_./-]+)`", prose(page)))
    for_the_reader_to_write = {"characters/rules/addons/second_wind.py"}
    assert {path for path in paths if not (ROOT / path).exists()} <= for_the_reader_to_write


def test_the_readme_lists_every_page():
    assert set(PAGES) - {file for file, _ in links(README)} == set()


def test_the_formats_page_lists_every_field_of_every_kind_of_record():
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `([a-z-]+)` \| (.*) \|$", manual, re.MULTILINE))
    for record in (store.record for store in stores()):
        shared = Row.__struct_fields__ if issubclass(record, Row) else ["key"]
        own = [f"`{name}`" for name in record.__struct_fields__ if name not in shared]
        assert listed.get(record.kind) == ", ".join(own)
