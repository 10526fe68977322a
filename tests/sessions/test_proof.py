"""A downloaded log checks out, and any change to it is named."""

import hashlib
import hmac
import json

import pytest
import rfc8785
from django.db import connection

from characters.rules.items import Item
from characters.rules.rows import Skill
from gmtools.cli import main
from sessions.engine.log import copies
from sessions.engine.log.proof import Fault
from sessions.storage import triggers
from tests.cast import Cast

ROLL, HIDDEN, MINE, TYPED, REVEAL, END = 4, 5, 6, 7, 8, 9


@pytest.fixture
def played(cast):
    cast.ada.rolls("dice", "table", (6, 2), (6, 5), dice="2d6 # Жаба 🐉")
    cast.gm.does("dice", dice="d20", sight="gm")
    cast.ada.does("dice", dice="3d4", sight="me")
    cast.bo.does("dice", dice="d6", faces="3")
    cast.gm.amends("reveal", HIDDEN)
    cast.gm.send("end-session")
    cast.bo.does("dice", dice="4d8")
    return cast


@pytest.fixture
def copy(played):
    return json.loads(played.ada.download("download-log"))


def fault_in(copy):
    with pytest.raises(Fault) as raised:
        copies.read(json.dumps(copy).encode()).check()
    return str(raised.value)


def sha(value):
    return hashlib.sha256(rfc8785.dumps(value)).hexdigest()


def hash_of(entry):
    """Follow docs/log.md, and use none of the app's own code."""
    covers = [
        {
            "audience": part["audience"],
            "digest": part.get("digest") or sha({"salt": part["salt"], "body": part["body"]}),
        }
        for part in entry["parts"]
    ]
    return sha({name: value for name, value in entry.items() if name != "hash"} | {"parts": covers})


def rechained(copy):
    """Work out the hashes again, as a dishonest host would after a change."""
    previous = "0" * 64
    for entry in copy["entries"]:
        entry["previous"] = previous
        previous = entry["hash"] = hash_of(entry)
    return copy | {"head": previous, "count": len(copy["entries"])}


def body(copy, seq):
    return copy["entries"][seq - 1]["parts"][0]["body"]


@pytest.mark.parametrize(
    ("who", "checked", "unchecked", "hidden"), [("gm", 6, 0, 0), ("ada", 2, 3, 1), ("bo", 2, 0, 2)]
)
def test_each_seats_copy_verifies_as_far_as_it_can_see(played, who, checked, unchecked, hidden):
    found = copies.read(getattr(played, who).download("download-log").encode()).check()
    assert (found.checked, found.unchecked, found.hidden_entries) == (checked, unchecked, hidden)
    assert (found.last.seq, found.typed, found.waiting) == (11, 1, 4)


def test_the_documented_recipe_is_enough_to_check_a_copy(copy):
    assert rechained(json.loads(json.dumps(copy))) == copy
    secret = bytes.fromhex(body(copy, END)["seals"]["open secret"])
    assert hashlib.sha256(secret).hexdigest() == body(copy, 1)["seals"]["open seal"]
    token = copy["entries"][ROLL - 1]["token"]
    draws = [hmac.digest(secret, f"{token}:{n}:0".encode(), "sha256")[:8] for n in range(2)]
    assert [int.from_bytes(draw) % 6 + 1 for draw in draws] == [2, 5]


def test_no_copy_holds_the_open_sessions_secrets(played):
    session, text = played.campaign.open_session(), played.gm.download("download-log")
    assert (session.open_secret in text, session.hidden_secret in text) == (False, False)


def another(value):
    return not value if isinstance(value, bool) else (value or 0) + 1


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


@pytest.mark.parametrize("seq", [ROLL, HIDDEN, REVEAL])
def test_a_change_to_any_value_names_its_entry(copy, seq):
    for (*path, last), value in list(leaves(copy["entries"][seq - 1])):
        holder = copy["entries"][seq - 1]
        for key in path:
            holder = holder[key]
        holder[last] = f"{value}!" if isinstance(value, str) else another(value)
        assert fault_in(copy).startswith(f"Entry {seq} has been changed"), (path, last)
        holder[last] = value


@pytest.mark.parametrize("junk", [None, 5, [], {}, {"seq": 4}, {"parts": [2**60]}])
def test_an_entry_that_is_no_entry_is_named(copy, junk):
    copy["entries"][3] = junk
    assert fault_in(copy) == "Entry 4 has been changed: it is not well formed."


@pytest.mark.parametrize(
    ("order", "fault"),
    [
        ([1, 2, 3, 5, 6], "Entry 4 is missing."),
        ([2, 3], "Entry 1 is missing."),
        ([1, 2, 3, 5, 4, 6], "Entry 4 is out of order: entry 5 comes before it."),
        ([1, 2, 3, 3], "Entry 3 appears again, after entry 3."),
        ([1, 2, 3, 4], "The log is cut off after entry 4: it should end at 11."),
    ],
)
def test_a_dropped_reordered_or_cut_off_entry_is_named(copy, order, fault):
    assert fault_in(copy | {"entries": [copy["entries"][seq - 1] for seq in order]}) == fault


def test_an_entry_that_is_rehashed_no_longer_joins_the_next(copy):
    body(copy, ROLL)["title"] = "wins"
    copy["entries"][ROLL - 1]["hash"] = hash_of(copy["entries"][ROLL - 1])
    assert fault_in(copy) == "Entry 4 or 5 has been rewritten: they do not join."


def test_a_part_that_the_reader_may_see_cannot_be_passed_off_as_hidden(copy):
    (part,) = copy["entries"][ROLL - 1]["parts"]
    part["digest"] = sha({"salt": part.pop("salt"), "body": part.pop("body")})
    assert fault_in(copy) == "Entry 4 has been changed: a part of it has been taken out."


def test_a_key_that_is_taken_out_or_repeated_is_a_change(copy):
    text = json.dumps(copy).replace('"who": "Bo"', '"who": "Eve", "who": "Bo"', 1)
    with pytest.raises(Fault, match="Entry 3 has been changed"):
        copies.read(text.encode()).check()
    del copy["entries"][ROLL - 1]["parts"][0]["audience"]["seats"]
    assert fault_in(copy).startswith("Entry 4 has been changed")


class TestAHostWhoRewritesTheWholeChain:
    def test_cannot_change_a_sealed_face(self, copy):
        body(copy, ROLL)["lines"][0]["dice"][0]["face"] = 6
        assert fault_in(rechained(copy)) == "Entry 4 shows 6 on a d6 where the sealed dice gave 2."

    def test_cannot_pick_among_later_dice(self, copy):
        del body(copy, ROLL)["lines"][0]["dice"][0]
        assert fault_in(rechained(copy)) == "Entry 4 skips or repeats a die."

    def test_cannot_publish_another_secret(self, copy):
        body(copy, END)["seals"]["open secret"] = "ab" * 32
        assert "Entry 9 publishes a secret that is not" in fault_in(rechained(copy))

    def test_cannot_reveal_something_other_than_what_was_hidden(self, copy):
        body(copy, REVEAL)["disclosure"]["parts"][0]["body"]["title"] = "rolls 1d4"
        assert fault_in(rechained(copy)) == "Entry 8 reveals what entry 5 lacks."

    def test_cannot_reveal_an_entry_that_there_never_was(self, copy):
        body(copy, REVEAL)["disclosure"]["seq"] = 9999
        assert fault_in(rechained(copy)) == "Entry 8 reveals what entry 9999 lacks."

    def test_cannot_pass_off_a_face_as_carried_over(self, copy):
        body(copy, ROLL)["lines"][0]["dice"][0] |= {"face": 6, "source": "carried"}
        assert fault_in(rechained(copy)) == "Entry 4 carries over dice that were never thrown."

    def test_is_exposed_by_an_earlier_copy(self, copy, tmp_path, capsys):
        (earlier := tmp_path / "earlier.json").write_text(json.dumps(copy))
        body(copy, TYPED)["title"] = "wins"
        (later := tmp_path / "later.json").write_text(json.dumps(rechained(copy)))
        assert verify(capsys, later)[0] == 0
        status, said = verify(capsys, later, "--earlier", earlier)
        assert (status, "Entry 7 is not as the earlier copy has it." in said) == (1, True)


def verify(capsys, *arguments):
    try:
        main(["verify", *map(str, arguments)])
        status = 0
    except SystemExit as stop:
        status = stop.code
    return status, "".join(capsys.readouterr())


class TestTheCommand:
    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
    def test_a_copy_verifies_however_an_editor_saves_it(self, copy, tmp_path, capsys, encoding):
        text = json.dumps(copy, indent=2, sort_keys=True, ensure_ascii=False)
        (path := tmp_path / "log.json").write_text(text, encoding, newline="\r\n")
        status, said = verify(capsys, path)
        assert (status, "whole, from entry 1 to entry 11" in said, copy["head"] in said) == (
            0,
            True,
            True,
        )

    def test_a_file_that_is_cut_off_or_broken_exits_1_and_says_where(
        self, played, tmp_path, capsys
    ):
        lines = played.ada.download("download-log").encode().split(b"\n")
        path = tmp_path / "log.json"
        path.write_bytes(b"\n".join([*lines[:4], lines[4][: lines[4].index("🐉".encode()) + 2]]))
        assert verify(capsys, path) == (1, "gmtools: The file is cut off after entry 3.\n")
        path.write_bytes(b"\n".join([*lines[:6], b"?" + lines[6], *lines[7:]]))
        assert verify(capsys, path)[1].endswith("its JSON is broken after entry 5.\n")

    @pytest.mark.parametrize(
        ("content", "cause"),
        [
            (b"", "not JSON"),
            (b"\x89PNG\r\n", "not JSON"),
            (b"[" * 100_000, "not JSON"),
            (b'{"name": "Ash"}', "not a gmtools log"),
            (b'{"format": "gmtools-log", "version": 2}', "version 2 of the log format"),
        ],
        ids=["empty", "picture", "deep", "foreign", "newer"],
    )
    def test_what_is_no_log_exits_2(self, tmp_path, capsys, content, cause):
        (path := tmp_path / "log.json").write_bytes(content)
        status, said = verify(capsys, path)
        assert (status, cause in said) == (2, True)

    def test_a_missing_file_exits_2(self, tmp_path, capsys):
        status, said = verify(capsys, tmp_path / "nothing.json")
        assert (status, "nothing.json: No such file" in said) == (2, True)


def test_each_sessions_page_shows_the_same_check(played):
    first, second = (played.ada.page("session", number).context["findings"] for number in (1, 2))
    assert (first.first, first.last.seq, first.checked, first.unchecked) == (1, END, 2, 3)
    assert (second.first, second.last.seq, second.waiting) == (10, 11, 4)


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE play_entry SET who = 'Eve' WHERE seq = 4", "Entry 4 has been changed"),
        ("DELETE FROM play_entry WHERE seq = 4", "Entry 4 is missing."),
        ("DELETE FROM play_entry WHERE seq = 9", "cut off after entry 8"),
    ],
)
def test_the_page_names_an_entry_that_was_tampered_with_in_the_database(played, tampering, fault):
    triggers.lift_for_migration(using="default", plan=[tampering])
    with connection.cursor() as cursor:
        cursor.execute(tampering)
    assert fault in played.bo.page("session", 1).text


def test_a_die_carried_over_from_the_gms_part_does_not_fault_a_players_copy(db):
    cast = Cast(addons=["rush", "tales"])
    hero = cast.ada.builds("Ash")
    cast.gm.does("foes.add", line="2 x ogre")
    ogres = [each.key for each in cast.scene.fighters[1:]]
    cast.ada.does("attack", cast.row(hero, Item, "Sword"), targets=ogres, faces="20 1 2")
    cast.gm.amends("overrule", ruling="0.success")
    assert [die.face for die in cast.entries[-1].content_for(cast.ada.seat.player).dice][:2] == [
        20,
        2,
    ]
    assert copies.read(cast.ada.download("download-log").encode()).check().last.seq == len(
        cast.entries
    )


def test_overruled_and_undone_entries_verify(cast, hero):
    cast.ada.rolls("adept.skill", cast.row(hero, Skill, "Archery"), (20, 15))
    cast.gm.amends("overrule", ruling="0.success")
    cast.gm.amends("undo")
    cast.gm.send("end-session")
    assert copies.read(cast.bo.download("download-log").encode()).check().checked == 1
