"""A campaign goes from SQLite to PostgreSQL by the commands that the manual gives."""

import re

import pytest

from sessions.engine.log import copies
from tests.hosting.replay import assert_sheets_agree_with_the_log
from tests.remote import Table
from tests.server import Server, gmtools

pytestmark = pytest.mark.postgresql


def test_a_campaign_keeps_its_log_and_sheets_and_is_played_on(tmp_path, database, stack):
    laptop, host, file = tmp_path / "laptop", tmp_path / "host", tmp_path / "campaign.json"
    table = Table(stack.enter_context(Server(laptop)), stack)
    hero = table.builds(table.ada)
    table.move(table.ada, "hp.hurt", subject=hero, amount=3)
    chain = "SELECT seq, hash FROM play_entry ORDER BY seq"
    before = table.server.sql(chain)

    assert gmtools(laptop, "export", "Live", file).returncode == 0
    said = gmtools(host, "import", file, DATABASE_URL=database.url).stdout
    assert database.sql(chain)[: len(before)] == before

    gm = table.visitor(stack.enter_context(Server(host, database=database)))
    path = gm.submit(re.search(r"/recover/\S+", said)[0]).headers["Location"]
    assert gm.submit(f"{path}moves/hp.hurt/", subject=hero, amount=1).status_code == 204
    assert database.sql("SELECT hp FROM characters_character") == [(3,)]
    assert_sheets_agree_with_the_log(database)
    assert copies.read(gm.get(f"{path}log.json").content).check().last.seq > len(before)
