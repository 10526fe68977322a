"""Packs come, change and go at random in mid-play. Pages still draw, and nothing secret shows."""

from contextlib import suppress
from random import Random

import pytest
from django.apps import apps
from django.db.models import CharField

from characters.rules.acting.holdings import holdings
from gmtools.rules.campaign_packs import stored
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from tests.cast import Cast
from tests.gmtools.transfers.files import exported, imported
from tests.random_moves import random_inputs

SECRET = "Ferryman"
# Each name is as long as it may be, and two packs have the same ones.
PACK = """\
id = "{id}"
name = "{long}"
version = "{version}"

[[stats]]
name = "{long}"

[[house_rules]]
name = "{long}"
text = "So it is."
effects = [
  {{ kind = "pool", name = "{pool}", size = {version}, die = 6 }},
  {{ kind = "button", pool = "{pool}", uses = 2, then = [{{ condition = "{long}", rounds = 2 }}] }},
  {{ kind = "trigger", on = "struck", ask = "Duck?", then = [{{ reduce = {version} }}] }},
  {{ kind = "trigger", on = "hurt", ask = "Loot?", then = [{{ gain = "{long}" }}] }},
]

[[gear]]
name = "{long}"
effects = [{{ kind = "bonus", to = "max_hp", amount = {version} }}, {{ kind = "button" }}]

[[classes]]
name = "{long}"
abilities = [{{ name = "Gift {version}", effects = [{{ kind = "button", uses = 1 }}] }}]

[[foes]]
name = "Hound"
text = "{secret}"
effects = [{{ kind = "bonus", to = "defence", amount = 1, name = "{secret}", tick = "{secret}" }}]

[[tables]]
name = "{long}"
rows = ["{secret} {version}", "Mist"]

[[notes]]
name = "{long}"
text = "{secret} {version}"
"""


def a_pack(chance):
    names = {"long": "Long" * 15, "pool": "p" * 26, "secret": SECRET}
    return PACK.format(id=chance.choice(["adept", "x" * 24]), version=chance.randint(1, 3), **names)


def shelve(cast, chance):
    text, packs = a_pack(chance), stored.added_packs(cast.scene)
    pack = chance.choice(packs) if packs else None
    match chance.choice(["add", "update", "switch", "remove", "undo", "undo"]) if pack else "add":
        case "add":
            cast.gm.move("packs.add", text=text)
        case "update":
            cast.gm.move("packs.update", pack.key, text=text, was=pack.version)
        case "switch":
            cast.gm.move("add-ons", **{pack.module: str(not cast.scene.rules.has(pack.module))})
        case "remove":
            cast.gm.move("packs.remove", pack.key)
        case "undo":
            cast.gm.send("undo", max(1, cast.campaign.last_seq - chance.randrange(6)))


def play(cast, chance):
    scene = cast.scene
    sheet = chance.choice(scene.party)
    moves = [(f"use.{each.id}", sheet.key) for each in holdings(scene, sheet).buttons]
    moves += [(each, sheet.key) for each in scene.moves if each.startswith(("class", "gear.add"))]
    moves += [(each.move, each.key) for each in scene.prompts] * 3
    moves += [("foes.attack", each.key) for each in scene.fighters if each.is_foe] * 3
    moves += [(it, each.key) for each in scene.drafts for it in ("create.rest", "create.finish")]
    move, subject = chance.choice(moves)
    with suppress(Refusal):
        typed = random_inputs(chance, BoundMove.of(scene, cast.gm.seat.player, move, subject))
        if "sight" not in typed and chance.random() < 0.3:
            typed["sight"] = "me"
        cast.gm.move(move, subject, **typed)
    if chance.random() < 0.3:
        cast.gm.send("reveal", max(1, cast.campaign.last_seq - chance.randrange(6)))


def overlong_values():
    for model in apps.get_models():
        limits = {it.name: it.max_length for it in model._meta.fields if isinstance(it, CharField)}
        for values in model.objects.values(*limits) if limits else ():
            yield from (it for name, it in values.items() if len(it or "") > limits[name])


@pytest.mark.parametrize("seed", range(2))
def test_a_campaign_outlives_any_order_of_changes_to_its_packs(db, seed):
    chance = Random(seed)
    cast = Cast(ruleset=["adept", "oldschool"][seed % 2])
    cast.gm.does("packs.add", text=a_pack(chance))
    cast.ada.does("create.random")
    cast.bo.does("create.start")
    cast.bo.does("create.rest", cast.scene.drafts[0].key)
    cast.gm.does("foes.add", line="Hound")
    for _ in range(6):
        cast.gm.does("dice", dice="d6")
    for _ in range(12):
        for step in (play, play, shelve):
            step(cast, chance)
        scene = cast.scene
        pages = [("campaign",), ("campaign-rules",), ("print-rules",), ("fight",)]
        pages += [("sheet", each.key) for each in scene.party]
        for page in pages:
            assert SECRET not in cast.ada.page(*page).text, page
        for page in [("campaign",), ("screen", "homebrew"), ("screen", "packs")]:
            assert cast.gm.page(*page).status_code == 200
        for draft in scene.drafts:
            assert cast.bo.page("draft", draft.key).status_code == 200
        assert list(overlong_values()) == []
        assert all(it.character.hp <= scene.max_hp(it).total for it in scene.sheets.values())
    made = {each.content.move for each in cast.entries}
    assert len({each for each in made if each.startswith(("packs.", "use.", "undo"))}) > 2
    assert SECRET not in cast.ada.download("download-log")
    assert list(imported(cast, exported(cast)).scene.records) == list(cast.scene.records)
