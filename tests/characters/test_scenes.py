"""The rows in the database are the scene that the rules made."""

import random

import pytest

from characters import scenes
from characters.rules.addons.orbs.orb import POWERS, Orb
from characters.rules.addons.tales.tale import Tale
from characters.rules.rows import Item, Skill
from sessions import submits
from sessions.engine.entries import parts_of
from sessions.engine.inputs import Choice, Flag, Number, nested
from sessions.engine.moves import Call
from sessions.engine.refusals import Refusal
from sessions.submits import BadInput, Submit, perform
from tests.loaded_dice import token_for


@pytest.mark.parametrize("store", scenes.STORES.values(), ids=lambda store: store.record.kind)
def test_a_model_mirrors_its_record(store):
    columns = {field.name for field in store.model._meta.fields} - {"id", "campaign", "revision"}
    assert columns == set(store.record.__struct_fields__)


def test_handing_over_refreshes_both_cached_sheets(cast):
    giver, taker = cast.ada.builds("Ash"), cast.bo.builds("Birch")
    cast.ada.does("hand-over", cast.row(giver, Item, "Rope"), taker=taker)
    assert [len(sheet.all(Item)) for sheet in cast.scene.party] == [2, 4]


def test_the_cost_of_a_roll_and_a_page_does_not_grow_with_the_party(
    cast, django_assert_num_queries
):
    hero = cast.ada.builds("Ash")
    archery = cast.row(hero, Skill, "Archery")
    for _ in range(2):
        cast.gm.page()
        cast.ada.page()
        with django_assert_num_queries(16):
            cast.ada.does("adept.skill", archery)
        with django_assert_num_queries(9):
            cast.ada.page("sheet", hero)
        for _ in range(3):
            cast.bo.does("create.random")


def test_the_thirteenth_orb_and_the_dragon_fit_the_databases_constraints(cast):
    hero = cast.ada.builds("Ash")
    cast.gm.does("orbs.award-template", hero)
    for power in POWERS.rows:
        cast.gm.does("orbs.grant", hero, orb=power.name, awake="on")
    cast.gm.does("orbs.grant", hero, orb="unawakened")
    cast.ada.does("orbs.awaken", cast.row(hero, Orb, "Unawakened"))
    cast.gm.does(
        "orbs.name-power", cast.scene.prompts[-1].key, name="Owl", text="Hoot", domain="mice"
    )
    cast.ada.does("orbs.dragon", hero, wish="Fewer orbs")
    assert [orb.name for orb in cast.scene.sheets[hero].all(Orb)][-2:] == ["Orb of the Fish", "Owl"]
    assert cast.gm.page().text.count("Wakes day 366, 08:00") == 7
    cast.gm.does("time.pass", amount=365, unit="days")
    assert [orb.awake for orb in cast.scene.every(Orb)] == [True] * 13


def test_what_a_prompt_carries_survives_storage(cast):
    hero = cast.ada.builds("Ash")
    cast.gm.does("house-rules", **{"tales-need-nod": "on"})
    written = {"tale": "own", "tale_name": "Жаба", "tale_text": "Hops."}
    cast.ada.does("tales.hazard", hero, peril="A heron", **written)
    asked_in = cast.campaign.last_seq
    token = token_for(cast.campaign.open_session().open_secret, (6, 4), (6, 5))
    cast.gm.does("tales.nod", cast.scene.prompts[0].key, token=token)
    (tale,) = cast.scene.every(Tale)
    assert (tale.name, tale.text, tale.peril, tale.point) == ("Жаба", "Hops.", "A heron", 9)
    assert cast.entries[-1].action == asked_in


def records_of(scene):
    on_sheets = [each for sheet in scene.sheets.values() for each in (sheet.character, *sheet.rows)]
    return [scene.table, *on_sheets, *scene.loose]


def typed_at_random(chance, call):
    def value(each):
        match each:
            case Choice():
                return chance.choice([option.value for option in each.options] or [""])
            case Number():
                return chance.randint(each.least, min(each.most, each.least + 9))
            case Flag():
                return chance.random() < 0.5
        return chance.choice(["3", "2d6", "Жаба", "O'Hârn 🐉", "a b"])

    inputs = [each for each, _ in nested(call.inputs)]
    if call.move.piecemeal:
        inputs = chance.sample(inputs, 1)
    return {each.name: str(value(each)) for each in inputs}


@pytest.mark.parametrize("seed", range(2))
def test_random_play_keeps_the_rows_the_rules_and_the_pages_in_step(cast, monkeypatch, seed):
    chance, gm, plays = random.Random(seed), cast.gm.seat, []
    gm.campaign.sessions.update(open_secret=f"{seed:064}")
    monkeypatch.setattr(submits, "parts_of", lambda *args: plays.append(args[2]) or parts_of(*args))
    while len(plays) < 150:
        scene = cast.scene
        move = chance.choice(list(scene.moves.values()))
        subjects = [each for each in records_of(scene) if isinstance(each, move.on)]
        subjects = [each for each in scene.prompts if each.move == move.id] or subjects
        try:
            call = Call.of(scene, gm.player, move.id, chance.choice(subjects or [scene.table]).key)
            token = f"{chance.getrandbits(128):032x}"
            entry = perform(
                gm, Submit(move.id, call.key, typed_at_random(chance, call), token=token)
            )
        except (Refusal, BadInput):
            continue
        if entry:
            stored = cast.scene
            assert {each.key: each for each in records_of(stored)} == {
                each.key: each for each in records_of(plays[-1].scene)
            }
            assert all(0 <= s.character.hp <= stored.max_hp(s).total for s in stored.party)
    pages = [cast.gm.page(), cast.ada.page()]
    pages += [cast.gm.page("sheet", key) for key in cast.scene.sheets]
    pages += [cast.gm.page("draft", draft.key) for draft in cast.scene.drafts]
    pages += [cast.gm.page("drawer", orb.key) for orb in cast.scene.every(Orb)]
    assert {page.status_code for page in pages} == {200}
