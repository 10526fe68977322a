"""A campaign whose game is a pack: starting it, updating it, and moving it and its characters."""

import json
import re
from html import unescape

import pytest

from characters.rules.rows import Skill, Stat
from gmtools.rules.campaign_packs import stored
from gmtools.rules.pack_tools.exporting import built_in_text
from sessions.amendments import possible_rulings
from sessions.models import Campaign
from tests.cast import Cast, Visitor
from tests.gmtools.api.bots import Bot
from tests.gmtools.pack_pages.shelves import (
    MARSH,
    changed,
    names,
    row,
    save,
    toml_file,
    why_not_save,
)
from tests.gmtools.transfers.files import error_of, exported, imported, row_counts, upload

GAME = built_in_text("adept")
NAMES = {"name": "Ours", "gm_name": "Gwen"}
LUCK = '[[game.stats]]\nid = "luck"\nname = "Luck"\n\n[[game.stats]]'
LUCKY = GAME.replace("[[game.stats]]", LUCK, 1)


@pytest.fixture
def cast(db):
    cast = Cast()
    cast.key = cast.gm.post("/", NAMES | {"game-file": toml_file(GAME)}).url.split("/")[2]
    cast.ada, cast.bo = cast.seat("Ada"), cast.seat("Bo")
    return cast


def test_it_starts_with_the_add_ons_that_the_game_suggests(cast, hero):
    campaign, game = cast.campaign, cast.scene.rules.ruleset
    assert (campaign.ruleset, set(campaign.addons)) == ("pack-adept", set(game.suggests))
    (pack,) = stored.added_packs(cast.scene)
    for page in [("campaign",), ("settings",), ("pack", pack.key), ("print-rules",)]:
        assert cast.gm.page(*page).status_code == 200
    assert "This campaign&#x27;s game" in cast.gm.page("screen", "packs").text
    assert "Ours" in cast.gm.get("/").text


def test_the_game_can_be_neither_undone_nor_removed_nor_made_an_add_on(cast):
    (pack,) = stored.added_packs(cast.scene)
    assert cast.gm.send("undo", 2).status_code == 422
    assert "is this campaign's game" in cast.gm.move("packs.remove", pack.key).text
    assert "has to keep its [game]" in why_not_save(cast, 'id = "adept"\nname = "Less"')


@pytest.mark.parametrize(
    ("text", "said"), [("id = 3\nname = 'X'", "Line 1"), (MARSH, "is not a whole one")]
)
def test_nothing_is_made_from_a_pack_that_is_no_sound_game(db, text, said):
    before = row_counts()
    page = Visitor(None).post("/", NAMES | {"ruleset": "adept", "game-text": text})
    assert (page.status_code, row_counts()) == (422, before)
    assert said in page.text
    assert page.context["game_form"]["text"].value() == text.strip()


def test_another_game_cannot_be_added_to_a_campaign(db):
    other = Cast()
    assert "Start a new campaign with it" in other.gm.move("packs.add", text=GAME).text
    assert Campaign.objects.get().ruleset == "adept"


def test_its_chapter_rules_and_rolls_are_inside_the_campaign(cast, hero):
    roll = cast.scene.rules.ruleset.rolls[0]
    assert cast.url("campaign-rule", "pack-adept", "skills") in cast.ada.page("sheet", hero).text
    assert (
        cast.url("campaign-roll", roll.id) in cast.ada.page("campaign-chapter", "pack-adept").text
    )
    assert "Odds" in cast.ada.page("campaign-roll", roll.id).text
    assert cast.stranger.page("campaign-roll", roll.id).status_code == 404


def test_an_update_gives_a_new_stat_to_each_sheet_and_may_not_take_it_away(cast, hero):
    save(cast, LUCKY)
    assert "Luck" in names(cast, hero, Stat)
    assert "no stat with the id “luck”, and Ash has Luck" in why_not_save(cast, GAME)
    cast.gm.amends("undo")
    assert "Luck" not in names(cast, hero, Stat)


def test_a_stat_that_an_update_adds_is_rolled_in_its_own_way(cast, hero):
    save(cast, changed(LUCKY, ('name = "Luck"', 'name = "Luck"\nroll = "0 - 4"')))
    assert row(cast, hero, Stat, "Luck").score == -4


def test_a_stat_that_is_renamed_keeps_its_score(cast, hero):
    save(cast, LUCKY)
    score = row(cast, hero, Stat, "Luck").score
    save(cast, changed(LUCKY, ('name = "Luck"', 'name = "Fortune"')))
    assert row(cast, hero, Stat, "Fortune").score == score
    assert "Luck" not in names(cast, hero, Stat)


def test_a_roll_is_overruled_after_the_game_is_updated(cast, hero):
    dexterity = row(cast, hero, Stat, "Dexterity")
    card = next(
        card
        for panel in cast.scene.rules.panels(cast.scene, cast.scene.sheets[hero])
        for card in panel.cards
        if card.record == dexterity
    )
    rolled = cast.ada.rolls(card.tap.move.id, card.tap.key, (20, 19))
    save(cast, LUCKY)
    rulings = possible_rulings(cast.campaign.entries.get(seq=rolled))
    cast.gm.amends("overrule", rolled, ruling=next(iter(rulings)))
    assert cast.last.heading.versions == [stored.versions_of(cast.scene, "pack-adept")[1].key]
    assert cast.last.lines[0].overruled


def test_it_is_exported_and_its_characters_join_only_the_same_game(cast, hero):
    twin = imported(cast, exported(cast))
    assert list(twin.scene.records) == list(cast.scene.records)
    file = json.loads(cast.ada.download("export-character", hero))
    file["character"]["name"] = "Alder"
    refusal = error_of(Cast("Plain").ada.send("bring-character", file=upload(file)))
    assert "Alder was made for the rule pack “adept”" in refusal


def test_a_character_who_is_half_made_can_be_finished_after_an_update(cast):
    cast.ada.does("create.start")
    draft = cast.scene.drafts[0].key
    cast.ada.does("create.rest", draft)
    cast.gm.does("spares.roll", count=1)
    save(cast, LUCKY)
    assert cast.ada.page("draft", draft).status_code == 200
    assert cast.gm.page("print-spares").status_code == 200
    cast.ada.does("create.finish", draft)
    assert "Luck" in names(cast, cast.scene.party[0].key, Stat)


def test_an_undo_that_would_leave_someone_without_a_stat_is_refused(cast):
    save(cast, LUCKY)
    save(cast, GAME)
    update = cast.campaign.last_seq
    cast.ada.builds("Ash")
    assert "would have to roll for Luck" in cast.gm.send("undo", update).text


def test_a_bot_plays_it_and_the_gms_can_add_a_pack(cast, hero):
    player, gm = Bot(cast.ada), Bot(cast.gm)
    assert player.reads("table")["ruleset"] == "pack-adept"
    sent = player.move(hero, "pack-adept.skill", "Archery")["send"]
    assert "Archery" in player.does(**sent)["title"]
    text = changed(MARSH, ('ruleset = "adept"', 'ruleset = "pack-adept"'))
    assert player.post("moves", move="packs.add", inputs={"text": text}).status_code == 403
    gm.does(move="packs.add", inputs={"text": text})
    assert cast.scene.rules.has("pack-marsh")
    assert "ferryman" not in player.get("log").text


def test_a_fight_goes_on_after_foes_gain_a_number(cast, hero):
    cast.gm.does("foes.add", line="bandit, hp 9", keep="on")
    (foe,) = (each.key for each in cast.scene.fighters if each.is_foe)
    save(cast, changed(GAME, ("[game.foes]", "[game.foes]\nspeed = { usual = 4, most = 9 }")))
    pages = [("campaign",), ("fighter", foe), ("screen", "prep")]
    assert [cast.gm.page(*each).status_code for each in pages] == [200, 200, 200]
    cast.gm.rolls("foes.attack", foe, (20, 1), (6, 2), targets=hero)
    assert cast.character(hero).hp == 5


def test_a_character_from_an_earlier_version_gains_the_new_stat(cast, hero):
    file = json.loads(cast.ada.download("export-character", hero))
    file["character"]["name"] = "Alder"
    cast.gm.does("roster.retire", hero)
    save(cast, LUCKY)
    cast.gm.does("roster.reinstate", character=hero)
    assert "Luck" in names(cast, hero, Stat)
    other = Cast()
    other.key = other.gm.post("/", NAMES | {"game-file": toml_file(LUCKY)}).url.split("/")[2]
    assert other.gm.send("bring-character", file=upload(file)).status_code == 302
    assert row(other, other.scene.party[0].key, Stat, "Luck").score > 0


def test_the_odds_of_its_rolls_open_from_the_log(cast, hero):
    cast.ada.does("pack-adept.skill", row(cast, hero, Skill, "Archery").key)
    drawer = cast.ada.page("entry", cast.campaign.last_seq).text
    (url,) = re.findall(r'hx-get="([^"]*/rolls/[^"]*)"', drawer)
    assert cast.ada.get(unescape(url)).status_code == 200
