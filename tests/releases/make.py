"""Store what this checkout writes, so that every later one is tested against it.

    python -m tests.releases.make NAME

It plays each ruleset at random, leaves it in mid-fight, and fills tests/releases/NAME/.
"""

import gzip
import json
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from gmtools.storage import backups
from gmtools.storage.startup import open_database

# These would leave too little of the party, or of its rules, to fight with.
LEFT_OUT = ("add-ons", "create.", "death", "fight.", "foes.", "hp.hurt", "roster.", "tournament.f")


def play_at_random(cast, moves):
    from sessions.engine.refusals import Refusal
    from sessions.perform import BadInput, SentMove, perform
    from tests.random_moves import random_inputs, random_move

    chance, gm, made = Random(cast.campaign.ruleset), cast.gm.seat, set()
    while len(made) < moves:
        with suppress(Refusal, BadInput):
            call = random_move(chance, cast.scene, gm.player)
            is_rare = call.move.id.startswith("homebrew.") and chance.random() < 0.9
            if not (is_rare or call.move.id.startswith(LEFT_OUT) or call.move.id in made):
                perform(gm, SentMove(call.move.id, call.key, random_inputs(chance, call)))
                made.add(call.move.id)


def play(ruleset):
    """Returns the cast, and the entries that the tests come back to."""
    from characters.rules.registry import ADDONS
    from gmtools.rules.requests.rolls import roll_kinds
    from sessions.engine.running.bound import BoundMove
    from tests.cast import Cast
    from tests.game import as_sent

    cast = Cast(f"Жаба and {ruleset}", ruleset, list(ADDONS))
    for player in (cast.ada, cast.bo):
        player.does("create.random")
    play_at_random(cast, 90 if ruleset == "adept" else 25)
    cast.ada.does("create.random")
    hero = cast.scene.party[-1].key
    cast.ada.does("edit", hero, notes="Owes the abbot 🐉\nand a boat")
    cast.gm.does("edit", hero, money=70)
    cast.gm.does("edit", hero, money=7)
    old_edit = cast.campaign.last_seq
    cast.gm.send("end-session")

    cast.gm.does("foes.add", line="2 x Drowned monk, hp 9, d2")
    cast.gm.move("fight.next", cast.scene.fight.key)
    monk = cast.scene.fighters[-1].key
    while not cast.last.held:
        attack = BoundMove.of(cast.scene, cast.ada.seat.player, "attack.unarmed", hero)
        cast.ada.does(attack.move.id, hero, sight="me", **as_sent(attack, {"targets": [monk]}))
    held_roll = cast.campaign.last_seq
    asking = BoundMove.of(cast.scene, cast.gm.seat.player, "request.ask", "table")
    for kind in roll_kinds(cast.scene):
        asked = as_sent(asking, {"who": [hero], "kind": kind.move.id})
        if cast.gm.move("request.ask", **asked).status_code < 300:
            break
    question = cast.scene.prompts[-1]
    return cast, {
        "hero": hero,
        "old_edit": old_edit,
        "held_roll": held_roll,
        "question": {"subject": question.key, **question.answers[0][1]},
    }


def leave_dying_with_the_addon_off():
    from tests.cast import Cast

    cast = Cast("Dying, unseen", addons=["tales", "dismemberment"])
    hero = cast.ada.builds("Ash")
    cast.gm.does("house-rules", **{"dying-sooner": "on"})
    cast.gm.does("foes.add", line="Ogre")
    cast.gm.does("hp.hurt", hero, amount=7)
    cast.gm.does("add-ons", dismemberment="false")
    return cast, {"hero": hero}


def described(cast, marks):
    cookies = {
        name: {"gmtools_session": getattr(cast, name).cookies["gmtools_session"].value}
        for name in ("gm", "ada")
    }
    party = {each.name: each.character.hp for each in cast.scene.party}
    campaign = cast.campaign
    head = {"seq": campaign.last_seq, "hash": campaign.last_hash}
    return {"key": cast.key, "cookies": cookies, "party": party, "head": head, **marks}


def fill(folder, data):
    from django.db import connection
    from django.test.utils import setup_test_environment

    from characters.rules.registry import RULESETS
    from gmtools import demo

    def keep(name, contents):
        (folder / f"{name}.gz").write_bytes(gzip.compress(contents, mtime=0))

    setup_test_environment()
    demo.add_demo()
    games = {ruleset: play(ruleset) for ruleset in RULESETS}
    games["dying"] = leave_dying_with_the_addon_off()
    cast, marks = games["adept"]
    keep("campaign.json", cast.gm.download("export-campaign").encode())
    keep("log.json", cast.ada.download("download-log").encode())
    keep("character.json", cast.ada.download("export-character", marks["hero"]).encode())
    keep("adding-a-rule.md", Path("docs/adding-a-rule.md").read_bytes())
    notes = {
        "secret_key": (data / "secret-key").read_text(),
        "campaigns": {name: described(*game) for name, game in games.items()},
    }
    text = json.dumps(notes, ensure_ascii=False, indent=1)
    (folder / "notes.json").write_text(f"{text}\n", encoding="utf-8")
    backups.back_up(backups.live_database(), data / "backup")
    keep("backup.sqlite3", (data / "backup").read_bytes())
    connection.close()
    keep("gmtools.sqlite3", backups.live_database().read_bytes())


if __name__ == "__main__":
    (folder := Path(__file__).parent / sys.argv[1]).mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(GMTOOLS_DATA=data, DATABASE_URL="", GMTOOLS_LIMITS="off")
        open_database()
        fill(folder, Path(data))
