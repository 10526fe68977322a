"""A character goes out to a file, and into another campaign."""

import json

import pytest

from characters.rules.addons.orbs.orb import Orb
from characters.rules.registry import ADDONS, RULESETS
from characters.rules.rows import Condition
from gmtools.transfers.forms import LARGEST_CHARACTER
from sessions.engine.log import copies
from sessions.history import reviews
from sessions.models import new_code
from tests.cast import Cast
from tests.gmtools.transfers.files import edited, error_of, play_at_random, row_counts, upload

ORB = {
    "key": "0b" * 8,
    "name": "Orb of the Ox",
    "text": "It grows.",
    "domain": "Oxen",
    "power": "ox",
}


@pytest.fixture
def away(db):
    return Cast("The Mill")


def sheet_file(visitor, key):
    return json.loads(visitor.download("export-character", key))


def brings(visitor, contents, **typed):
    response = visitor.send("bring-character", file=upload(contents), **typed)
    assert response.status_code == 302, error_of(response)
    return response.url.split("/")[-2]


def brings_again(visitor, contents):
    asked = visitor.send("bring-character", file=upload(contents))
    response = visitor.send("bring-second-copy", file=asked.context["form"]["file"].value())
    return response.url.split("/")[-2]


def keyless(contents):
    """Replace each key with its position in the file, so that references to it still agree."""
    text = json.dumps(contents, sort_keys=True)
    rows = (row for _, rows in sorted(contents["rows"].items()) for row in rows)
    for place, record in enumerate([contents["character"], *rows]):
        text = text.replace(record["key"], f"#{place}")
    return json.loads(text)


def test_a_character_arrives_as_they_left(cast, hero, away):
    cast.ada.does("edit", hero, notes="Жаба owes me 🐉", money=42, level=3)
    cast.gm.does("hp.hurt", hero, amount=3)
    before = sheet_file(cast.ada, hero)
    arrived = away.character(key := brings(away.bo, before))
    assert (arrived.name, arrived.hp, arrived.money, arrived.level) == ("Ash", 4, 42, 3)
    assert (arrived.seat, arrived.notes) == (away.bo.seat.key, "Жаба owes me 🐉")
    assert keyless(sheet_file(away.bo, key)) == keyless(before)
    assert away.last.summary("Bo") == "Ash arrives from another campaign"
    assert "Ash joined the party" in reviews.recap(away.campaign.open_session())
    assert copies.read(log := away.ada.download("download-log").encode()).check().last.seq == 4
    assert "Жаба".encode() not in log


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_character_arrives_whole_and_can_be_played_on(db, ruleset):
    home, away = (Cast(ruleset=ruleset, addons=list(ADDONS)) for _ in range(2))
    home.ada.does("create.random")
    fresh = sheet_file(home.ada, hero := home.scene.party[0].key)
    assert keyless(sheet_file(away.ada, brings(away.ada, fresh))) == keyless(fresh)
    play_at_random(home, ruleset, 120)
    worn = sheet_file(home.gm, hero)
    assert away.character(key := brings_again(away.bo, worn)).name == worn["character"]["name"]
    assert away.bo.page("sheet", key).status_code == 200


def test_an_arrival_happens_once_and_can_be_undone(cast, hero, away):
    contents, token = sheet_file(cast.ada, hero), new_code()
    assert brings(away.ada, contents, token=token) == brings(away.ada, contents, token=token)
    assert len(away.scene.party) == 1
    away.ada.amends("undo")
    assert [record.kind for record in away.scene.records] == ["table"]


def test_a_character_who_is_here_already_waits_for_a_yes(cast, hero, away):
    brings(away.ada, contents := sheet_file(cast.ada, hero))
    before = row_counts()
    asked = away.bo.send("bring-character", file=upload(contents))
    assert "<bdi>Ash</bdi> is in this campaign already" in asked.text
    assert "did not arrive whole" in error_of(away.bo.send("bring-second-copy", file="%"))
    assert row_counts() == before
    brings_again(away.bo, contents)
    assert [sheet.name for sheet in away.scene.party] == ["Ash", "Ash"]


def test_a_renamed_character_is_known_at_home_and_a_foe_is_no_twin(cast, hero, away):
    contents = sheet_file(cast.ada, hero)
    cast.ada.does("edit", hero, name="Elm")
    assert cast.ada.send("bring-character", file=upload(contents)).context["duplicate"] == "Elm"
    away.gm.does("foes.add", line="Ash")
    assert away.character(brings(away.ada, contents)).name == "Ash"


def test_a_copy_can_join_the_campaign_that_it_came_from(cast, hero):
    twin = brings_again(cast.bo, sheet_file(cast.ada, hero))
    cast.gm.does("hp.hurt", twin, amount=2)
    assert [sheet.character.hp for sheet in cast.scene.party] == [7, 5]


def test_an_export_holds_only_what_its_reader_may_see(cast, hero):
    cast.ada.does("edit", hero, notes="Mine")
    cast.gm.does("request.ask", kind="role", who=hero, **{"role:": "Charm", "role:dc": 37})
    files = [sheet_file(each, hero) for each in (cast.gm, cast.ada, cast.bo)]
    assert [each["character"]["notes"] for each in files] == ["Mine", "Mine", ""]
    assert ["request" in each["rows"] for each in files] == [True, False, False]
    cast.gm.does("foes.add", line="Ogre")
    assert cast.ada.page("export-character", cast.scene.fighters[-1].key).status_code == 404
    assert cast.stranger.page("export-character", hero).status_code == 404


def test_what_is_timed_has_as_long_left_on_the_new_calendar(cast, hero, away):
    cast.gm.does("condition.add", hero, condition="Frightened", minutes=90)
    away.gm.does("time.pass", amount=3, unit="days")
    key = brings(away.ada, sheet_file(cast.ada, hero))
    (fright,) = away.scene.sheets[key].all(Condition)
    assert fright.ends_at - away.campaign.minute == 90


def test_an_unchosen_level_and_a_payday_come_along(db):
    home, away = (Cast(addons=["wages"]) for _ in range(2))
    home.ada.does("create.random")
    hero = home.scene.party[0].key
    terms = {"job_name": "Clerk", "job_amount": 10, "job_shifts": 7, "job_days": 27}
    home.ada.does("wages.job", hero, job="own", **terms)
    home.gm.does("time.pass", amount=25, unit="days")
    home.gm.does("adept.level.award", hero)
    key = brings(away.bo, contents := sheet_file(home.ada, hero))
    (level,) = away.scene.prompts
    assert (level.move, level.subject, level.seats) == (
        "adept.level.take",
        key,
        (away.bo.seat.key,),
    )
    assert "Payday on day 3" in away.bo.page("sheet", key).text
    flood = upload(edited(contents, "questions", contents["questions"] * 601))
    assert "over 600 open questions" in error_of(away.ada.send("bring-character", file=flood))


def test_ties_to_the_old_campaign_stay_behind(cast, hero, away):
    cast.gm.does("foes.add", line="Ogre")
    ogre = cast.scene.fighters[-1].key
    given = {"owner": hero, "source": ogre}
    conditions = [
        given | {"key": "c1", "name": "Mesmerised", "effect": "mesmerised"},
        given | {"key": "c2", "name": "Tattoo"},
    ]
    contents = edited(sheet_file(cast.ada, hero), "rows.condition", conditions)
    contract = {"key": "c3", "owner": hero, "employer": ogre}
    key = brings(away.ada, edited(contents, "rows.contract", [contract]))
    sheet = away.scene.sheets[key]
    assert ([each.name for each in sheet.all(Condition)], sheet.is_fighting) == (["Tattoo"], False)
    assert away.last.said == ["Left behind: Mesmerised", "Left behind: a hireling's contract"]


def test_an_orb_that_the_campaign_has_already_stays_behind(cast, hero, away):
    orb = ORB | {"owner": hero, "taught": [hero, "de" * 8]}
    contents = edited(sheet_file(cast.ada, hero), "rows.orb", [orb])
    first = brings(away.ada, contents)
    assert away.scene.sheets[first].one(Orb).taught == (first,)
    second = brings_again(away.bo, contents)
    assert away.scene.sheets[second].all(Orb) == []
    assert away.last.said == [
        "Left behind: Orb of the Ox",
        "Orb of the Ox is already in this campaign.",
    ]


def test_what_an_addon_that_is_off_would_use_is_kept_for_it(cast, hero):
    away = Cast(addons=[])
    contents = edited(sheet_file(cast.ada, hero), "rows.orb", [ORB | {"owner": hero}])
    key = brings(away.ada, contents)
    assert away.scene.sheets[key].all(Orb) == []
    away.gm.does("add-ons", orbs="on")
    assert away.scene.sheets[key].one(Orb).name == "Orb of the Ox"


@pytest.mark.parametrize(
    ("fate", "said"), [("roster.retire", []), ("death", ["Back from the dead"])]
)
def test_the_retired_and_the_dead_come_back_into_play(cast, hero, away, fate, said):
    cast.gm.does(fate, hero)
    arrived = away.character(brings(away.ada, sheet_file(cast.ada, hero)))
    assert (arrived.retired, arrived.dead, away.last.said) == (False, False, said)


def test_a_byte_order_mark_and_crlf_are_fine(cast, hero, away):
    text = cast.ada.download("export-character", hero).replace("\n", "\r\n")
    assert away.character(brings(away.ada, text.encode("utf-8-sig"))).name == "Ash"


def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_made(cast, hero, away):
    whole = sheet_file(cast.ada, hero)
    text = cast.ada.download("export-character", hero).encode()
    edits = [
        ("version", 2, "It is version 2 of the character format"),
        ("ruleset", "birg", "Ash was made for Fantastic journeys, and this campaign plays ADEPT."),
        ("ruleset", "gurps", "the ruleset “gurps”, which this gmtools does not have"),
        ("rows.ship", [], "the kind “ship”, which this gmtools does not have"),
        ("character.name", " ", "its character has no name"),
        ("character.name", "A" * 61, "is over 60 characters long"),
        ("character.notes", "A" * 20_001, "notes of the character “Ash” is over 20,000"),
        ("character.notes", "A\0", "it holds a NUL character"),
        ("character.money", 2**60, "which is above 999,999,999"),
        ("character.extra_hp", 2**60, "the sheet of Ash"),
        ("character.nature", "foe", "is not a person"),
        ("character.level", 100, "Level would be 100, which is above 99"),
        ("character.hp", 1.5, "got `float`, at character.hp"),
        ("rows.stat", [], "the sheet of Ash lacks something that the rules need"),
        ("rows.item.0.owner", "else", "a row that is not the character's own"),
        ("rows.item.0.quantity", -1, "would be -1, which is below"),
        ("rows.item.0.dice", "soup", "soup"),
    ]
    spoilt = [
        *((edited(whole, path, value), cause) for path, value, cause in edits),
        (text[:10], "It is cut off."),
        (text[:-3], "The file is cut off at line"),
        (cast.gm.download("export-campaign").encode(), "It is a campaign, not a character."),
    ]
    before = row_counts()
    for contents, cause in spoilt:
        assert cause in error_of(away.ada.send("bring-character", file=upload(contents)))
    assert row_counts() == before


def test_too_large_a_file_is_refused_unread(cast):
    response = cast.ada.send("bring-character", file=upload(b" " * LARGEST_CHARACTER))
    assert (response.status_code, response.text[:23]) == (413, "The limit here is 5 MB.")
