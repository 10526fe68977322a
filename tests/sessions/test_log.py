"""The write path: exactly once, chained, sealed and append-only."""

import hashlib
import json
import re

import pytest
import rfc8785
from django.db import IntegrityError, connection, transaction

from characters.rules.rows import Skill
from characters.rules.sheet import Character
from sessions import registry
from sessions.engine.seals import Sealed, seal_of
from sessions.models import Campaign, Entry, Seat, new_code
from tests.cast import Cast
from tests.loaded_dice import token_for


def sha(value):
    return hashlib.sha256(rfc8785.dumps(value)).hexdigest()


def faces_of(entry):
    return [die["face"] for die in entry.parts[0].body["lines"][0]["dice"]]


def test_an_entry_holds_who_the_move_its_inputs_dice_outcome_and_wording(cast):
    hero = cast.ada.builds("Ash")
    archery = cast.row(hero, Skill, "Archery")
    token = token_for(cast.campaign.open_session().open_secret, (20, 14))
    cast.ada.does("adept.skill", archery, token=token)
    entry = cast.entries[-1]
    assert (entry.who, entry.seat, entry.token) == ("Ada", cast.ada.seat, token)
    assert entry.parts[0].body == {
        "move": "adept.skill",
        "subject": archery,
        "actor": {"key": hero, "name": "Ash"},
        "title": "rolls Archery",
        "inputs": {"modifier": 0},
        "lines": [
            {
                "order": 0,
                "text": "Missed: rolled 14, needed 11 or less",
                "headline": "Missed",
                "tone": "bad",
                "chance": "11/20",
                "dice": [{"number": 0, "sides": 20, "face": 14}],
                "roll": {
                    "id": "adept-skill",
                    "args": {"skill": 11},
                    "outcome": "failure",
                    "facts": {},
                },
            }
        ],
    }


def test_each_campaign_is_numbered_from_one_with_no_gaps(cast):
    other = Cast("Elsewhere")
    cast.ada.does("talk", words="Hello")
    assert cast.ada.move("dice", dice="nonsense").status_code == 422
    cast.bo.does("dice", dice="d6")
    assert [entry.seq for entry in cast.entries] == [1, 2, 3, 4, 5]
    assert [entry.seq for entry in other.entries] == [1, 2, 3]


def test_the_chain_checks_by_the_documented_recipe(cast):
    hero = cast.ada.builds("O'Hârn 🐉")
    cast.ada.does("edit", hero, notes="Two parts")
    cast.gm.send("end-session")
    previous = "0" * 64
    for entry in cast.entries:
        parts = [
            {
                "audience": part["audience"],
                "digest": sha({"salt": part["salt"], "body": part["body"]}),
            }
            for part in entry.stored_parts
        ]
        assert entry.previous == previous
        previous = sha({**entry.head(), "parts": parts})
        assert entry.hash == previous
    assert cast.campaign.last_hash == previous


def test_a_failure_half_way_writes_nothing(cast, monkeypatch):
    hero = cast.ada.builds("Ash")
    before = cast.scene.sheets, cast.entries
    apply = registry.appliers[Character]

    def apply_then_fail(campaign, change):
        apply(campaign, change)
        raise OSError("disk full")

    monkeypatch.setitem(registry.appliers, Character, apply_then_fail)
    with pytest.raises(OSError, match="disk full"):
        cast.ada.move("hp.hurt", hero, amount=1)
    assert (cast.scene.sheets, cast.entries) == before


def test_an_edit_that_changes_nothing_is_not_logged(cast):
    hero = cast.ada.builds("Ash")
    before = cast.entries
    cast.ada.does("edit", hero, money="100")
    assert cast.entries == before


class TestTokens:
    def test_a_retry_gets_the_first_result(self, cast):
        token = new_code()
        first, retry = (cast.ada.does("create.random", token=token) for _ in range(2))
        assert retry["HX-Redirect"] == first["HX-Redirect"]
        assert len(cast.scene.party) == 1

    def test_a_new_token_is_a_new_roll(self, cast):
        for _ in range(2):
            cast.ada.does("dice", dice="d6")
        assert len(cast.entries) == 5

    def test_another_seat_or_other_inputs_get_409(self, cast):
        token = new_code()
        cast.ada.does("dice", dice="d6", token=token)
        reuses = [
            cast.bo.move("dice", dice="d6", token=token),
            cast.ada.move("dice", dice="d8", token=token),
            cast.ada.move("dice", dice="d6", token=token, sight="gm"),
            cast.gm.send("end-session", token=token),
        ]
        assert [response.status_code for response in reuses] == [409] * 4
        assert len(cast.entries) == 4

    @pytest.mark.parametrize("token", ["", "short", "x" * 65, "has:a:colon:in:the:middle"])
    def test_a_malformed_token_is_refused(self, cast, token):
        assert cast.ada.move("dice", dice="d6", token=token).status_code == 400


class TestSeals:
    def test_the_end_of_a_session_publishes_what_its_opening_sealed(self, cast):
        cast.ada.does("dice", dice="20d20")
        cast.ada.does("dice", dice="20d20", sight="me")
        cast.gm.send("end-session")
        opening, _, _, in_the_open, hidden, ending, next_opening = cast.entries
        seals = opening.parts[0].body["seals"]
        for part, entry, kind in zip(
            ending.parts, (in_the_open, hidden), ("open", "hidden"), strict=True
        ):
            secret = part.body["seals"][f"{kind} secret"]
            dice = Sealed(secret, entry.token)
            assert seal_of(secret) == seals[f"{kind} seal"]
            assert faces_of(entry) == [dice.die(20) for _ in range(20)]
        assert (ending.session.number, next_opening.session.number) == (1, 2)

    def test_no_secret_leaves_early_and_the_hidden_one_goes_to_the_gm_alone(self, cast):
        first = cast.campaign.open_session()
        assert first.open_secret not in json.dumps([entry.stored_parts for entry in cast.entries])
        cast.gm.send("end-session")
        second = cast.campaign.open_session()
        secrets = [first.open_secret, first.hidden_secret, second.open_secret, second.hidden_secret]

        def shown_to(reader):
            drawers = (reader.page("entry", entry.seq) for entry in cast.entries)
            text = "".join(page.text for page in (reader.page(), *drawers))
            return [each in text for each in secrets]

        assert shown_to(cast.ada) == [True, False, False, False]
        assert shown_to(cast.gm) == [True, True, False, False]

    def test_a_retried_ending_ends_one_session(self, cast):
        token = new_code()
        for _ in range(2):
            cast.gm.send("end-session", token=token)
        assert cast.campaign.open_session().number == 2


class TestAppendOnly:
    @pytest.mark.parametrize(
        "statement",
        [
            "UPDATE play_entry SET who = 'Nobody'",
            "DELETE FROM play_entry WHERE seq = 3",
            "DELETE FROM play_entry",
            pytest.param(
                "INSERT OR REPLACE INTO play_entry SELECT * FROM play_entry",
                marks=pytest.mark.sqlite,
            ),
        ],
    )
    def test_raw_sql_cannot_touch_an_entry(self, cast, statement):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            connection.cursor().execute(statement)
        assert [entry.who for entry in cast.entries] == ["Gwen", "Ada", "Bo"]

    def test_an_unmarked_campaign_cannot_be_deleted(self, cast):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            cast.campaign.delete()

    def test_a_marked_campaign_goes_whole_and_takes_no_other_with_it(self, cast):
        cast.ada.builds("Ash")
        Cast("Elsewhere")
        Campaign.objects.filter(key=cast.key).update(deleting=0)
        cast.campaign.delete()
        assert (Entry.objects.count(), Seat.objects.count()) == (3, 3)

    def test_the_mark_cannot_outlast_its_transaction(self, cast):
        marked = Campaign.objects.filter(key=cast.key)
        marked.update(deleting=0)
        with pytest.raises(IntegrityError, match="deleting_id"), transaction.atomic():
            connection.check_constraints()
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            marked.update(deleting=None)
        marked.delete()


def test_with_no_wrapper_a_stream_is_one_batch(cast):
    assert re.findall(r"^id: (\d+)", cast.ada.page("stream", after=1).text, re.M) == ["2", "3"]
    assert cast.ada.page("stream", after=3).text == "event: ping\ndata:\n\n"
