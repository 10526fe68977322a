"""Whatever an earlier gmtools wrote still opens. `scripts/samples.py` adds to the samples."""

import json
import re
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest

from characters.rules.addons.orbs.orb import Orb
from characters.rules.sheet import Row
from gmtools.transfers.covers import stores
from sessions.engine import copies
from sessions.engine.documents import CAMPAIGN, CHARACTER, LOG
from tests.gmtools.transfers.files import exported, imported, upload
from tests.server import gmtools

SAMPLES = Path(__file__).parents[2] / "samples"
PARTY = ["Idony Marl", "Bram Tallow", "Quill Halfpenny"]


def each_sample(pattern):
    return pytest.mark.parametrize("sample", sorted(SAMPLES.glob(pattern)), ids=lambda p: p.name)


def test_there_is_a_sample_of_this_release_and_of_each_version_of_each_format():
    wanted = [f"database-{version('gmtools')}.sql"]
    for each in (LOG, CAMPAIGN, CHARACTER):
        wanted += [f"{each.noun}-{number}.json" for number in range(1, each.version + 1)]
    assert [name for name in wanted if not (SAMPLES / name).exists()] == []


def test_the_manual_lists_every_field_of_every_kind_of_record():
    manual = (SAMPLES.parents[1] / "docs" / "formats.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `([a-z-]+)` \| (.*) \|$", manual, re.MULTILINE))
    for record in (store.record for store in stores()):
        shared = Row.__struct_fields__ if issubclass(record, Row) else ["key"]
        own = [f"`{name}`" for name in record.__struct_fields__ if name not in shared]
        assert listed.get(record.kind) == ", ".join(own)


@each_sample("log-*.json")
def test_a_log_verifies(sample):
    found = copies.read(sample.read_bytes()).check()
    assert found.last.hash == json.loads(sample.read_bytes())["head"]


@each_sample("campaign-*.json")
def test_a_campaign_imports_and_plays_on(cast, sample):
    twin, entries = imported(cast, sample.read_bytes()), json.loads(sample.read_bytes())["entries"]
    assert [sheet.name for sheet in twin.scene.party] == PARTY
    assert "Жаба drowned the abbot 🐉" in twin.gm.page("screen", "prep").text
    pages = [[], ["history"], ["session", 1], *(["sheet", each.key] for each in twin.scene.party)]
    assert {twin.gm.page(*page).status_code for page in pages} == {200}
    twin.gm.does("dice", dice="d6")
    assert exported(twin)["entries"][: len(entries)] == entries
    assert copies.read(twin.gm.download("download-log").encode()).check().waiting == 1


@each_sample("character-*.json")
def test_a_character_arrives(cast, sample):
    assert cast.ada.send("bring-character", file=upload(sample.read_bytes())).status_code == 302
    (sheet,) = cast.scene.party
    assert (sheet.name, len(sheet.all(Orb)), cast.last.said) == (PARTY[0], 1, [])


@each_sample("database-*.sql")
def test_a_database_is_restored_and_upgraded(tmp_path, sample):
    with closing(sqlite3.connect(backup := tmp_path / "backup.sqlite3")) as database:
        database.executescript(sample.read_text(encoding="utf-8"))
        ((count, head),) = database.execute("SELECT last_seq, last_hash FROM play_campaign")
    for command in (["restore", backup], ["export", "demo", tmp_path / "demo.json"]):
        done = gmtools(tmp_path / "data", *command)
        assert done.returncode == 0, done.stderr
    contents = (tmp_path / "demo.json").read_bytes()
    last = copies.read(contents).check().last
    assert (last.seq, last.hash) == (count, head)
    assert [each["name"] for each in json.loads(contents)["records"]["character"]][:3] == PARTY
