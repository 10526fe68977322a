"""Rolls, moves and answers by a bot, down the same write path as a browser's."""

import codecs

import pytest

from characters.rules.rows import Skill
from sessions.models import new_code
from tests.gmtools.api.bots import Bot, told
from tests.loaded_dice import token_for


@pytest.fixture
def bot(cast):
    return Bot(cast.ada)


def test_a_roll_is_made_on_sealed_dice_by_the_bots_own_token(cast, bot):
    token = token_for(cast.campaign.open_session().open_secret, (6, 2), (6, 5))
    entry = bot.does("rolls", dice="2d6+1 # luck", target=8, token=token)
    assert entry.pop("at")[:19] == cast.entries[-1].at.isoformat()[:19]
    die = {"sides": 6, "shown": "", "dropped": False, "source": "sealed"}
    assert entry == {
        "seq": 4,
        "action": 4,
        "session": 1,
        "seat": cast.ada.seat.key,
        "who": "Ada",
        "token": token,
        "move": "dice",
        "title": "rolls 2d6+1 vs 8 for “luck”",
        "actor": None,
        "lines": [
            {
                "text": "Passed: 7 + 1 = 8, needed 8 or more",
                "headline": "Passed",
                "tone": "good",
                "dice": [die | {"face": 2}, die | {"face": 5}],
                "roll": None,
            }
        ],
        "changes": [],
        "total": 8,
        "is_open": True,
        "marks": [],
        "markings": [],
        "reveals": None,
    }
    assert "7 + 1 = 8" in cast.bo.page().text


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("4d6kh3", [2, 6, 3, 5], 14),
        ("2d6!-d4", [6, 2, 3, 4], 7),
        ("2d6r1", [1, 4, 5], 9),
        ("4dF", [1, 3, 3, 2], 1),
        ("d66", [3, 5], 35),
        ("2d4!!", [4, 1, 2], 7),
        ("3d10>=8", [8, 2, 10], 2),
    ],
)
def test_a_free_roll_has_its_total_as_a_number(bot, dice, faces, total):
    assert bot.does("rolls", dice=dice, faces=faces)["total"] == total


def test_a_listed_move_is_sent_as_it_stands(cast, hero, bot):
    archery = bot.move(hero, "adept.skill", "Archery")
    assert archery == {
        "label": "Roll",
        "note": "",
        "about": "Archery",
        "odds": "55%",
        "caution": "",
        "may_be_secret": True,
        "send": {"move": "adept.skill", "subject": cast.row(hero, Skill, "Archery"), "inputs": {}},
        "inputs": [
            {
                "name": "modifier",
                "label": "Modifier",
                "hint": "",
                "type": "number",
                "default": 0,
                "required": False,
                "asked_if": {},
                "least": -20,
                "most": 20,
                "options": [],
            }
        ],
    }
    (line,) = bot.does(**archery["send"], faces=[7])["lines"]
    assert (line["text"], line["roll"]["outcome"]) == (
        "Hit: rolled 7, needed 11 or less",
        "success",
    )


def test_a_move_changes_the_sheet(cast, hero, bot):
    entry = bot.does(move="hp.hurt", subject=hero, inputs={"amount": 2, "plain": True})
    hp = {"op": "add", "kind": "character", "key": hero, "field": "hp"}
    assert entry["changes"] == [hp | {"wording": "HP 7 → 5", "amount": -2, "after": 5}]
    assert cast.character(hero).hp == bot.reads(f"characters/{hero}")["hp"] == 5


def test_an_edit_takes_only_what_is_sent_and_may_come_to_nothing(cast, hero, bot):
    bot.does(move="edit", subject=hero, inputs={"money": "+1,000"})
    assert (cast.character(hero).money, cast.character(hero).name) == (1100, "Ash")
    assert bot.does(move="edit", subject=hero, inputs={"money": 1100}) is None


def test_an_attack_is_aimed_by_the_options_that_it_lists(cast, hero, bot):
    cast.gm.does("foes.add", line="Ogre, hp 30")
    sword = bot.move(hero, "attack", "Sword")
    (targets,) = [each for each in sword["inputs"] if each["name"] == "targets"]
    (ogre,) = [each["value"] for each in targets["options"] if each["label"] == "Ogre"]
    bot.does(**sword["send"] | {"inputs": {"targets": [ogre]}}, faces=[5, 3])
    assert (targets["type"], cast.character(ogre).hp) == ("choices", 27)


def test_a_prompt_is_listed_and_answered(cast, hero, bot):
    cast.gm.does("request.ask", kind="role", who=hero, **{"role:": "Charm"})
    (prompt,) = bot.reads("prompts")
    assert Bot(cast.bo).reads("prompts") == []
    assert [each["is_yours"] for each in (prompt, *Bot(cast.gm).reads("prompts"))] == [True, False]
    send = prompt["answers"][0]["send"]
    assert send == {"move": "request.answer", "subject": prompt["key"], "inputs": {"way": "Roll"}}
    assert bot.does(**send, faces=[4])["lines"][0]["dice"][0]["face"] == 4
    assert bot.reads("prompts") == []


def test_a_retry_is_made_once_even_when_the_sheet_has_moved_on(cast, hero, bot):
    sent = {"move": "hp.hurt", "subject": hero, "inputs": {"amount": 2}, "token": new_code()}
    first = bot.does(**sent)
    cast.ada.does("hp.hurt", hero, amount=1)
    assert (bot.does(**sent), cast.character(hero).hp) == (first, 4)
    reused = (409, "That token has been used for something else.")
    assert told(bot.post("moves", **sent | {"inputs": {"amount": 3}})) == reused
    assert told(Bot(cast.gm).post("moves", **sent)) == reused


def test_the_seat_token_is_kept_out_of_the_log(cast, bot):
    response = bot.post("rolls", dice="d6", token=bot.token)
    assert (response.status_code, list(response.json()["fields"])) == (422, ["token"])
    assert len(cast.entries) == 3


def test_a_seat_can_do_only_what_its_browser_can(cast, hero):
    bos = Bot(cast.bo)
    hurt = bos.post("moves", move="hp.hurt", subject=hero, inputs={"amount": 1})
    assert told(hurt) == (403, "That is not yours to do.")
    assert told(bos.post("moves", move="foes.add")) == (403, "Only the GM can do that.")
    assert told(bos.post("moves", move="fly")) == (404, "This campaign has no such move.")
    assert bos.reads(f"characters/{hero}/moves") == []


@pytest.mark.parametrize(
    ("inputs", "field", "fault"),
    [
        ({}, "amount", "Amount needs a number."),
        ({"amount": -1}, "amount", "Amount cannot be below 0."),
        ({"amount": [1, 2]}, "amount", "“Amount” takes one value, not a list."),
        ({"amount": 1, "plain": "no"}, "plain", "“Only take off the HP” is true or false."),
        ({"amuont": 1}, "amuont", "This move has no input “amuont”. It has: amount, plain."),
    ],
)
def test_a_bad_input_is_named_and_nothing_is_written(cast, hero, bot, inputs, field, fault):
    before = cast.entries
    response = bot.post("moves", move="hp.hurt", subject=hero, inputs=inputs)
    assert response.json() == {"detail": fault, "fields": {field: fault}}
    assert (response.status_code, cast.entries) == (422, before)


@pytest.mark.parametrize(
    ("body", "status", "detail"),
    [
        (b'{"dice": "d6", "sigth": "gm"}', 422, "sigth: Extra inputs are not permitted."),
        (b"{}", 422, "dice: Field required."),
        (b'{"dice": "2d6", "faces": [1]}', 422, "The faces ran out: the roll still needs 1d6."),
        (b'{"dice": "d6"', 400, "The body cannot be read as JSON: Input data was truncated"),
        (b'{"dice": "\\udc00"}', 400, "The body cannot be read as JSON: "),
        (b"dice=d6", 400, "The body cannot be read as JSON: "),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(cast, bot, body, status, detail):
    response = bot.client.post("/api/v1/rolls", body, content_type="application/json")
    assert (response.status_code, response.json()["detail"][: len(detail)]) == (status, detail)
    assert len(cast.entries) == 3


def test_a_byte_order_mark_and_curls_own_content_type_are_fine(bot):
    body = codecs.BOM_UTF8 + b'{"dice": "d6", "faces": [4]}\r\n'
    response = bot.client.post("/api/v1/rolls", body, "application/x-www-form-urlencoded")
    assert response.json()["entry"]["total"] == 4
