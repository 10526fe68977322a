"""Updating a pack: what follows it, what is kept, and the version that each entry runs under."""

import pytest

from characters.rules.creation.class_list import CLASSES
from characters.rules.items import Item
from characters.rules.rows import Profile, Skill, Trait
from gmtools.rules.campaign_packs import stored
from gmtools.rules.prep.records import Note, RandomTable
from sessions.amendments import possible_rulings
from tests.gmtools.pack_pages.shelves import MARSH, changed, names, row, save, switch, unowned

STRONGER = changed(
    MARSH,
    ('version = "1"', 'version = "2"'),
    ("Fat and eager.", "Fatter."),
    ("armour = 1", "armour = 2"),
    ("d6 + 1", "d6 + 3"),
)
RENAMED = changed(STRONGER, ("Leech jar", "Leech pot"))


@pytest.fixture
def jar(cast, hero):
    """Return the move of the hero's jar, which heals. The hero has 1 HP."""
    save(cast, MARSH)
    cast.gm.does("gear.add", hero, item="Leech jar")
    cast.gm.does("edit", hero, hp=1)
    return f"use.{row(cast, hero, Item, 'Leech jar').key}.0"


def test_the_preview_shows_what_differs(cast, hero, jar):
    text = changed(STRONGER, ("Bog hound", "Fen cat"))
    preview = cast.gm.send("add-pack", text=text).context["preview"]
    assert [(it.name, it.tag) for group in preview.groups for it in group.entries] == [
        ("Leech jar", "changed"),
        ("Fen cat", "new"),
        ("Bog hound", "dropped"),
    ]
    assert preview.changed_lines[:2] == [(3, 'version = "1"', False), (3, 'version = "2"', True)]
    assert "Ash: Leech jar is updated" in preview.consequences


@pytest.mark.parametrize("is_on", [True, False])
def test_a_copy_follows_the_new_text_numbers_and_effects(cast, hero, jar, is_on):
    cast.gm.does("edit", row(cast, hero, Item, "Leech jar").key, quantity=4)
    switch(cast, is_on)
    save(cast, STRONGER)
    assert cast.scene.rules.has("pack-marsh") is is_on
    switch(cast, True)
    copy = row(cast, hero, Item, "Leech jar")
    assert (copy.text, copy.armour, copy.quantity) == ("Fatter.", 2, 4)
    cast.ada.rolls(jar, hero, (6, 2))
    assert cast.character(hero).hp == 6


def test_what_a_player_changed_stays(cast, hero, jar):
    cast.ada.does("edit", row(cast, hero, Item, "Leech jar").key, armour=3)
    cast.ada.does("edit", row(cast, hero, Skill, "Punting").key, text="My way.")
    save(cast, changed(STRONGER, ("Poling", "Rowing")))
    copy = row(cast, hero, Item, "Leech jar")
    assert (copy.text, copy.armour) == ("Fatter.", 3)
    assert row(cast, hero, Skill, "Punting").text == "My way."


def test_a_row_that_is_renamed_or_dropped_goes_on_as_it_was(cast, hero, jar):
    save(cast, changed(RENAMED, ("Punting", "Wading")))
    assert row(cast, hero, Item, "Leech jar").text == "Fat and eager."
    assert {"Punting", "Wading"} <= set(names(cast, hero, Skill))
    cast.ada.rolls(jar, hero, (6, 2))
    assert cast.character(hero).hp == 4


def test_an_undo_of_an_update_loses_nothing_that_was_taken_since(cast, hero, jar):
    save(cast, RENAMED)
    update = cast.campaign.last_seq
    cast.gm.does("gear.add", hero, item="Leech pot")
    cast.gm.amends("undo", update)
    assert row(cast, hero, Item, "Leech jar").effects is None
    cast.ada.rolls(f"use.{row(cast, hero, Item, 'Leech pot').key}.0", hero, (6, 2))
    assert cast.character(hero).hp == 6


def test_tables_foes_and_notes_follow_unless_the_gm_has_edited_or_deleted_them(cast):
    save(cast, MARSH)
    tables = unowned(cast, RandomTable)
    cast.gm.does("tables.edit", tables["Omens"].key, name="Signs", text="mine")
    cast.gm.does("notes.delete", unowned(cast, Note)["The truth"].key)
    save(cast, changed(MARSH, ("eels", "newts"), ("Mist", "Fog"), ("77", "9"), ("did it", "lied")))
    now = unowned(cast, RandomTable)
    assert (now["Weather"].key, now["Signs"].text) == (tables["Weather"].key, "mine")
    assert now["Weather"].text.startswith("Fog of [[Signs]]")
    assert (unowned(cast, Profile)["Bog hound"].hp, unowned(cast, Note)) == (9, {})
    assert "Tables kept as you edited them: Signs" in cast.last.said
    save(cast, MARSH.partition("[[foes]]")[0])
    assert [*unowned(cast, RandomTable), *unowned(cast, Profile)] == ["Signs"]


def test_an_edit_does_not_overwrite_another_gms_unseen(cast):
    pack = save(cast, MARSH)
    mine, route = changed(MARSH, ("77", "5")), ("edit-pack", pack.key)
    seen = cast.gm.send(*route, text=mine, was=pack.version).context["preview"].fingerprint
    theirs = save(cast, STRONGER)
    page = cast.gm.send(*route, text=mine, was=pack.version, save=seen)
    assert "Someone has changed this pack since you opened it" in page.text
    assert page.context["form"]["text"].value() == mine.strip()
    assert cast.scene.find(pack.key) == theirs
    stale = cast.gm.move("packs.update", pack.key, text=mine, was=pack.version)
    assert stale.text == "Someone has changed this pack since."
    save(cast, mine, *route, was=pack.version)
    assert [each.label for each in stored.versions_of(cast.scene, pack.module)] == ["1", "2", "1"]


def test_going_back_to_an_earlier_version_stores_no_third(cast):
    first = save(cast, MARSH)
    save(cast, STRONGER)
    page = cast.gm.page("edit-pack", first.key, **{"from": first.version})
    assert save(cast, page.context["form"]["text"].value()).version == first.version
    assert len(stored.versions_of(cast.scene, first.module)) == 2


def test_a_reveal_runs_under_the_version_that_made_the_entry(cast, hero, jar):
    hidden = cast.ada.rolls(jar, hero, (6, 2), sight="me")
    save(cast, STRONGER)
    cast.gm.amends("reveal", hidden)
    assert cast.character(hero).hp == 4
    assert cast.scene.rules.packs == (STRONGER.strip(),)
    cast.gm.amends("undo", hidden)
    assert cast.character(hero).hp == 1


def test_an_entry_finds_its_version_after_the_update_is_undone(cast, hero, jar):
    save(cast, STRONGER)
    update = cast.campaign.last_seq
    hidden = cast.ada.rolls(jar, hero, (6, 2), sight="me")
    cast.gm.amends("undo", update)
    assert cast.scene.rules.packs == (MARSH.strip(),)
    cast.gm.amends("reveal", hidden)
    assert cast.character(hero).hp == 6


def test_an_overruling_runs_under_the_version_that_made_the_entry(cast, hero):
    text = """id = "luck"\nname = "Luck"\n[[gear]]\nname = "Coin"\n[[gear.effects]]\nkind = "button"
test = "strength"\nthen = [{ money = 5 }]"""
    save(cast, text)
    cast.gm.does("gear.add", hero, item="Coin")
    rolled = cast.ada.rolls(f"use.{row(cast, hero, Item, 'Coin').key}.0", hero, (20, 19))
    save(cast, changed(text, ("money = 5", "money = 500")))
    rulings = possible_rulings(cast.campaign.entries.get(seq=rolled))
    success = next(key for key, it in rulings.items() if it.outcome.tone == "good")
    cast.gm.amends("overrule", rolled, ruling=success)
    assert cast.character(hero).money == 105
    cast.gm.amends("undo")
    assert cast.character(hero).money == 100


def test_a_reveal_does_not_cut_hp_to_an_earlier_maximum(cast, hero):
    text = """id = "luck"\nname = "Luck"\n[[gear]]\nname = "Coin"
effects = [{ kind = "button", then = [{ money = "d6" }] }]"""
    save(cast, text)
    cast.gm.does("gear.add", hero, item="Coin")
    hidden = cast.ada.rolls(f"use.{row(cast, hero, Item, 'Coin').key}.0", hero, (6, 2), sight="me")
    save(cast, changed(text, ("] }]", '] }, { kind = "bonus", to = "max_hp", amount = 5 }]')))
    cast.gm.does("edit", hero, hp=12)
    cast.gm.amends("reveal", hidden)
    assert (cast.character(hero).money, cast.character(hero).hp) == (102, 12)


def test_a_waiting_question_is_answered_under_the_version_that_asked(cast, hero):
    text = """id = "tithe"\nname = "Tithe"\n[[house_rules]]\nname = "Alms"\ntext = "Beg."
effects = [{ kind = "trigger", on = "fight", ask = "Beg?", then = [{ money = 5 }] }]"""
    save(cast, text)
    cast.gm.does("foes.add", line="bandit")
    (question,) = cast.scene.prompts
    save(
        cast,
        changed(
            text, ("[{ kind", '[{ kind = "trigger", on = "down", then = [{ money = 9 }] }, { kind')
        ),
    )
    assert "Beg?" in cast.ada.page("sheet", hero).text
    cast.ada.does(question.move, question.key, yes="true")
    assert (cast.character(hero).money, cast.scene.prompts) == (105, [])


def test_a_class_on_a_sheet_follows_and_can_take_what_its_template_now_has(cast):
    text = """id = "reeve"\nname = "Reeve"\n[[classes]]\nname = "Reeve"\nhit_die = 6
abilities = [{ name = "Tolls", text = "Ask." }, { template = "B", name = "Writs" }]"""
    save(cast, text)
    slug = next(each.slug for each in CLASSES.rows_in(cast.scene) if each.name == "Reeve")
    hero = cast.ada.builds("Ash", **{"class": {"chosen": slug}})
    more = '{ name = "Keys" }, { template = "B", name = "Seals" }, { template'
    text = changed(text, ("Ask.", "Demand."), ("= 6", "= 8\nhp = 2"), ("{ template", more))
    save(cast, text)
    assert (row(cast, hero, Trait, "Reeve").count, row(cast, hero, Trait, "Tolls").text) == (
        8,
        "Demand.",
    )
    assert cast.character(hero).hp == 9
    cast.ada.does("class.update", row(cast, hero, Trait, "Reeve").key)
    assert names(cast, hero, Trait) == ["Reeve", "Tolls", "Keys"]
