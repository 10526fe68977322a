"""The API keeps every secret that the pages do."""

import json

from tests.cast import Cast, searchable
from tests.gmtools.api.bots import Bot, told
from tests.gmtools.test_secrets import SECRETS, cast  # noqa: F401


def secrets_reached_by(bot, scene):
    paths = ["table", "prompts", "log"]
    paths += [f"characters/{key}{rest}" for key in scene.sheets for rest in ("", "/moves")]
    replies = json.dumps([bot.get(path, limit=200).json() for path in paths], ensure_ascii=False)
    text = searchable(replies)
    return {what for what, mark in SECRETS.items() if mark in text}


def test_only_the_gms_own_reading_has_any_secret(cast):  # noqa: F811
    scene = cast.scene
    assert secrets_reached_by(Bot(cast.gm), scene) >= {
        "a foe's HP",
        "a secret roll",
        "a secret clock",
    }
    for bot in (Bot(cast.ada), Bot(cast.ada, "read"), Bot(cast.gm, "watch")):
        assert secrets_reached_by(bot, scene) == set()


def test_a_foe_has_a_name_but_no_numbers_and_no_sheet(db):
    table = Cast()
    table.ada.builds("Ash")
    table.gm.does("foes.add", line="Ogre, hp 30")
    ogre = table.scene.fighters[-1].key

    def for_player(bot):
        (foe,) = [each for each in bot.reads("table")["fight"]["fighters"] if each["is_foe"]]
        return foe["name"], foe["hp"], foe["max_hp"], bot.get(f"characters/{ogre}").status_code

    assert for_player(Bot(table.ada)) == ("Ogre", None, None, 404)
    assert for_player(Bot(table.gm)) == ("Ogre", 30, 30, 404)


def test_a_hidden_roll_is_hidden_from_its_roller_until_it_is_revealed(db):
    table = Cast()
    adas, gms = Bot(table.ada), Bot(table.gm)
    entry = adas.does("rolls", dice="d1+41", sight="gm")
    assert [entry[name] for name in ("move", "title", "lines", "total")] == ["", "", [], None]
    assert gms.reads("log", after=3)["entries"][0]["total"] == 42
    table.gm.amends("reveal")
    revealed = adas.reads("log", after=4)["entries"][0]["reveals"]
    assert (revealed["seq"], revealed["who"], revealed["total"]) == (4, "Ada", 42)


def test_a_move_that_cannot_be_secret_is_not_made_in_the_open_instead(db):
    table = Cast()
    hero = table.ada.builds("Ash")
    response = Bot(table.ada).post("moves", move="rest.breather", subject=hero, sight="gm")
    assert told(response) == (422, "This move is always made in the open.")
    assert table.last.move == "create.finish"


def test_notes_and_private_rolls_are_for_the_seat_but_not_for_its_overlay(db):
    table = Cast()
    hero = table.ada.builds("Ash")
    table.ada.does("edit", hero, notes="A secret")
    table.ada.does("dice", dice="d1+41", sight="me")

    def content_for(bot):
        return bot.reads(f"characters/{hero}")["notes"], bot.reads("log")["entries"][-1]["total"]

    assert content_for(Bot(table.ada, "read")) == ("A secret", 42)
    assert content_for(Bot(table.ada, "watch")) == content_for(Bot(table.bo)) == ("", None)
