"""Packs in exported campaigns and characters, and on the pages that list a campaign's rules."""

import json

from characters.rules.items import Item
from characters.rules.rows import Skill, Stat
from tests.cast import Cast
from tests.gmtools.pack_pages.shelves import MARSH, changed, names, row, save, switch
from tests.gmtools.transfers.files import edited, error_of, exported, imported, upload


def test_an_exported_campaign_has_every_version(cast, hero):
    save(cast, MARSH)
    cast.gm.does("gear.add", hero, item="Leech jar")
    cast.gm.does("edit", hero, hp=1)
    hidden = cast.ada.rolls(
        f"use.{row(cast, hero, Item, 'Leech jar').key}.0", hero, (6, 2), sight="me"
    )
    save(cast, changed(MARSH, ("d6 + 1", "d6 + 3")))
    twin = imported(cast, exported(cast))
    assert list(twin.scene.records) == list(cast.scene.records)
    twin.gm.amends("reveal", hidden)
    assert twin.character(hero).hp == 4


def test_a_campaign_whose_pack_was_altered_is_refused(cast):
    save(cast, MARSH)
    contents = exported(cast)
    for path, value, cause in [
        ("records.pack-version.0.text", "id = ", "Its rule pack “The Marsh” has a fault"),
        ("records.pack-version.0.text", 'id = "x"\nname = "X"', "does not have the id"),
        ("records.pack.0.version", "gone", "refers to gone"),
        ("campaign.ruleset", "pack-marsh", "the ruleset “pack-marsh”"),
    ]:
        altered = upload(edited(contents, path, value))
        assert cause in error_of(cast.gm.post("/import/", {"file": altered}))


def test_a_character_keeps_the_rows_of_a_pack_that_is_missing(cast, hero):
    save(cast, MARSH)
    cast.gm.does("gear.add", hero, item="Leech jar")
    file = json.loads(cast.ada.download("export-character", hero))
    other = Cast("Elsewhere")
    assert other.ada.send("bring-character", file=upload(file)).status_code == 302
    told = "Kept until the GM adds the rule pack “marsh”: Punting, Leech jar"
    assert told in other.ada.page().text
    save(other, MARSH)
    assert "Leech jar" in names(other, other.scene.party[0].key, Item)


def test_its_rules_are_read_and_found_inside_the_campaign(cast, hero):
    rule = '\n[[rules]]\nname = "Tides"\nterms = ["spring tide"]\ntext = "The water rises."'
    pack = save(cast, changed(MARSH, ("Fat and eager.", "Best at spring tide.")) + rule)
    chapter = cast.url("campaign-chapter", "pack-marsh")
    assert chapter in cast.ada.page("campaign-rules").text
    assert chapter in cast.ada.page().text
    assert "The water rises." in cast.ada.get(chapter).text
    assert cast.stranger.get(chapter).status_code == 404
    assert cast.ada.get("/rules/pack-marsh/").status_code == 404
    assert "The water rises." in cast.ada.page("term", q="spring tide").text
    assert cast.url("campaign-rule", "pack-marsh", "tides") in cast.gm.page("find", q="tides").text
    assert cast.url("pack", pack.key) in cast.gm.page("find", q="marsh").text
    assert "Marsh folk shoot well." in cast.ada.page("print-rules").text
    cast.gm.does("gear.add", hero, item="Leech jar")
    drawer = cast.ada.page("sheet", hero).marked_up
    assert ">spring tide</" in drawer


HEADING = 'id = "marsh"\nname = "The Marsh"\nruleset = "adept"\n'
GRIT = HEADING + '[[stats]]\nname = "Grit"\ndice = "7"\n[[skills]]\nname = "Punting"'
GRACE = HEADING + '[[stats]]\nchanges = "Dexterity"\nname = "Grace"'


def test_someone_who_is_brought_back_gains_what_was_added_since(cast, hero):
    cast.gm.does("roster.retire", hero)
    retiring = cast.campaign.last_seq
    save(cast, GRIT)
    cast.gm.does("homebrew.stats.add", name="Sanity", dice="11")
    cast.gm.does("roster.reinstate", character=hero)
    assert [row(cast, hero, Stat, name).score for name in ("Grit", "Sanity")] == [7, 11]
    assert "Punting" in names(cast, hero, Skill)
    cast.gm.amends("undo")
    assert "Grit" not in names(cast, hero, Stat)
    cast.gm.does("homebrew.stats.add", name="Pluck", dice="d6")
    assert "roll for Pluck. Use Bring back instead" in cast.gm.send("undo", retiring).text


def test_an_imported_character_rolls_the_stats_that_they_lack(cast, hero):
    file = json.loads(cast.ada.download("export-character", hero))
    other = Cast("Elsewhere")
    save(other, GRACE)
    other.gm.does("homebrew.stats.add", name="Sanity", dice="d6 + 10")
    assert other.ada.send("bring-character", file=upload(file)).status_code == 302
    key, (die,) = other.scene.party[0].key, other.last.dice
    assert row(other, key, Stat, "Sanity").score == die.face + 10
    assert row(other, key, Stat, "Grace").slug == "dexterity"
    other.gm.send("end-session", number=1)
    assert imported(other, exported(other)).campaign.last_seq > 1


def test_sheets_follow_a_stat_that_an_add_on_renames(cast, hero):
    printed = row(cast, hero, Stat, "Dexterity")
    pack = save(cast, GRACE)
    assert row(cast, hero, Stat, "Grace").score == printed.score
    switch(cast, False)
    assert cast.scene.find(printed.key) == printed
    cast.gm.amends("undo")
    assert cast.scene.find(printed.key).name == "Grace"
    save(cast, changed(GRACE, ("Grace", "Poise")))
    assert cast.scene.find(printed.key).name == "Poise"
    cast.gm.does("packs.remove", pack.key)
    assert cast.scene.find(printed.key) == printed
