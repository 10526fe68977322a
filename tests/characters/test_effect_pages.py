import json
from html import unescape

import pytest

from characters.rules.items import Item
from characters.rules.rows import Profile
from sessions.models import new_code
from tests.cast import searchable
from tests.effects import bonus, button, effects

RULE = {"name": "Second wind", "text": "Breathe <b>deep</b>.", "applies_to": "characters"}


def saves(cast, key, name, /, **typed):
    return cast.gm.post(cast.url("effect", key, name), {"token": new_code(), **typed})


@pytest.fixture
def rule(cast):
    cast.gm.does("homebrew.house-rules.add", **RULE)
    key = cast.scene.unowned[-1].key
    cast.gm.does("effects.write", key, effect=json.dumps(button({"heal": 1}, uses=1)))
    return key


def test_adding_a_row_leads_on_to_its_effects_only_if_asked(cast):
    assert "HX-Redirect" not in cast.gm.does("homebrew.house-rules.add", **RULE).headers
    led = cast.gm.does("homebrew.house-rules.add", **RULE | {"name": "Grit", "go_on": "on"})
    assert led["HX-Redirect"] == cast.url("effects", cast.scene.unowned[-1].key)


def test_a_save_is_one_entry_that_can_be_undone_and_a_trial_is_none(cast, hero):
    rope, before = cast.row(hero, Item, "Rope"), cast.entries
    url = cast.url("effect", rope, "bonus")
    tried = cast.gm.post(url, {"when": "wounded", "pressed": "try"}, headers={"HX-Request": "true"})
    assert "+2 · to attacks · while wounded" in tried.text
    assert ("With it" in tried.text, cast.entries) == (True, before)
    assert saves(cast, rope, "bonus", when="wounded").url == cast.url("effects", rope)
    assert cast.scene.find(rope).effects == effects(bonus("attack", 2, when="wounded"))
    cast.gm.amends("undo")
    assert cast.scene.find(rope).effects is None


def test_a_refused_effect_keeps_what_was_typed(cast, rule):
    refused = saves(cast, rule, "bonus", when="…", name="Mettle", **{"when.formula": "hurt"})
    assert refused.status_code == 422
    assert ('value="Mettle"' in refused.text, "no name “hurt”" in refused.text) == (True, True)


def test_an_edit_of_an_effect_that_has_gone_can_be_saved_as_a_new_one(cast, rule):
    refused = saves(cast, rule, "bonus-0-00000000", amount="3")
    assert "Save again to add yours" in refused.text
    assert saves(cast, rule, "bonus-0-00000000", amount="3", as_new="on").status_code == 302
    assert len(cast.scene.find(rule).written["effects"]) == 2


def test_the_pages_are_the_gms_and_lead_back_only_into_the_campaign(cast, hero, rule):
    assert cast.ada.page("effects", rule).status_code == 403
    assert cast.ada.send("effect", rule, "bonus").status_code == 403
    assert cast.gm.page("effects", hero).status_code == 404
    assert 'href="//' not in cast.gm.page("effects", rule, back="//elsewhere.test/").text
    rope = cast.row(hero, Item, "Rope")
    assert cast.url("effects", rope) in cast.gm.page("drawer", rope).text
    assert cast.url("effects", rope) not in cast.ada.page("drawer", rope).text


def test_a_foes_effects_reach_no_player_even_once_the_entry_is_revealed(cast, hero):
    cast.gm.does("foes.add", line="Ogre")
    ogre = cast.scene.fighters[-1].key
    saves(cast, cast.row(ogre, Profile), "bonus", amount="…", **{"amount.own": "791"})
    assert "+791 · to attacks" in cast.gm.page("fighter", ogre).text
    cast.gm.send("reveal", cast.campaign.last_seq)
    seen = [cast.ada.page("fighter", ogre).text, cast.ada.page("fight").text]
    assert "791" not in searchable(" ".join([*seen, cast.ada.download("download-log")]))


@pytest.mark.parametrize("route", ["campaign-rules", "print-rules", "history"])
def test_players_read_a_house_rule_and_its_effects(cast, rule, route):
    page = cast.ada.page(route).text
    assert "Breathe &lt;b&gt;deep&lt;/b&gt;." in page
    assert "Once a day · heal 1" in unescape(page)


def test_a_house_rules_drawer_gives_its_uses_back(cast, hero, rule):
    cast.ada.does(f"use.brew-{rule}.0", hero)
    drawer = cast.ada.page("drawer", f"{hero}--rule-brew-{rule}").text
    assert ("0 of 1 left" in drawer, "Get its uses back" in drawer) == (True, True)
    cast.ada.does("effects.restore", hero, of=f"brew-{rule}")
    assert "1 of 1 left" in cast.ada.page("sheet", hero).text


def test_ending_a_session_gives_back_its_uses_and_says_so_only_then(cast, hero):
    rope = cast.row(hero, Item, "Rope")
    cast.gm.does("effects.write", rope, effect=json.dumps(button(uses=1, per="session")))
    cast.gm.send("end-session")
    assert cast.last.heading.title == "opens session 2"
    cast.ada.does(f"use.{rope}.0", hero)
    assert len(cast.scene.find(rope).used) == 1
    cast.gm.send("end-session")
    assert cast.scene.find(rope).used == ()
    assert cast.last.heading.title == "gives back the session's uses"
