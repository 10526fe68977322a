"""Add to tests/samples/ whichever it lacks of this release's database and this version's files.

Every later gmtools is tested against them, so one that is there is never replaced.
"""

import os
import sqlite3
import tempfile
from collections.abc import Iterable
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from gmtools import backups
from gmtools.startup import open_database
from sessions.engine.documents import CAMPAIGN, CHARACTER, LOG

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "samples"


def keep(name: str, pieces: Iterable[str]) -> None:
    if not (path := SAMPLES / name).exists():
        path.write_text("".join(pieces), encoding="utf-8", newline="")
        print(f"Wrote {path}")


def play_and_keep() -> None:
    open_database()
    from characters import scenes
    from gmtools import demo
    from gmtools.transfers.exports import export_campaign, export_character
    from sessions import downloads, saved_rolls
    from sessions.amendments.undo import undo
    from sessions.engine.notation import parse
    from sessions.models import Seat, new_code
    from sessions.submits import Submit, perform

    demo.add_demo()
    gm, player, *_ = Seat.objects.all()
    saved_rolls.save(player, parse("4d6kh3"))
    for move, typed in {
        "notes.write": {"name": "The truth", "text": "Жаба drowned the abbot 🐉"},
        "tables.write": {"name": "Flotsam", "text": "1 A bell\n2 A boot"},
        "foes.add": {"line": "Drowned monk, hp 9"},
        "time.morning": {},
    }.items():
        last = perform(gm, Submit(move, typed=typed))
    assert last
    undo(gm, last, new_code())

    keep(f"campaign-{CAMPAIGN.version}.json", export_campaign(gm))
    player.campaign.refresh_from_db()
    keep(f"log-{LOG.version}.json", downloads.copy_for(player))
    scene = scenes.load(player.campaign)
    character = export_character(scene, scene.party[0].character, player.player)
    keep(f"character-{CHARACTER.version}.json", [character])
    with closing(sqlite3.connect(backups.database())) as database:
        keep(f"database-{version('gmtools')}.sql", (f"{line}\n" for line in database.iterdump()))


if __name__ == "__main__":
    SAMPLES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GMTOOLS_DATA=folder, DATABASE_URL="")
        play_and_keep()
