"""Real dice cannot be tried against a hidden number without an entry. Ash hits the ogre on a 7."""

import pytest

from characters.rules.items import Item
from tests.gmtools.api.bots import Bot


@pytest.fixture
def ogre(cast, hero):
    cast.gm.does("foes.add", line="Ogre, hp 20, armour 2")
    return next(each.key for each in cast.scene.fighters if each.is_foe)


@pytest.fixture
def attacks(cast, hero, ogre):
    """Sends an attack, and returns its status with what each new entry says to Bo."""
    sword = cast.row(hero, Item, "Sword")

    def attacks(faces, by=cast.ada, **typed):
        before = cast.campaign.last_seq
        if isinstance(by, Bot):
            typed |= {"inputs": {"targets": [ogre]}, "faces": [int(it) for it in faces.split()]}
            sent = by.post("moves", move="attack", subject=sword, **typed)
        else:
            sent = by.move("attack", sword, targets=ogre, faces=faces, **typed)
        entries = cast.campaign.entries.after(before)
        return sent.status_code, [each.content_for(cast.bo.seat.player).said for each in entries]

    return attacks


@pytest.mark.parametrize("is_a_program", [False, True])
@pytest.mark.parametrize("faces", ["7", "7 99", "8 99", "8 3", "7 3 3"])
def test_a_face_that_met_a_hidden_number_is_logged_however_the_move_stops(
    cast, attacks, ogre, faces, is_a_program
):
    by = Bot(cast.ada) if is_a_program else cast.ada
    tried = "7, 3" if faces == "7 3 3" else faces[0]
    assert attacks(faces, by) == (422, [[f"Real dice so far: {tried}"]])
    assert (cast.last.summary("Ada"), cast.last.changes) == ("Ash attacks with Sword", [])
    assert cast.character(ogre).hp == 20


def test_a_slip_of_the_finger_is_named_and_logs_the_face_only_once(cast, attacks, hero, ogre):
    assert attacks("7") == (422, [["Real dice so far: 7"]])
    slip = cast.ada.move("attack", cast.row(hero, Item, "Sword"), targets=ogre, faces="7 9")
    assert (slip.text, cast.last.said) == ("A d6 cannot show 9.", ["Real dice so far: 7"])
    assert attacks("7 9") == (422, [])
    assert attacks("7 3") == (204, [["Ogre: hit", "3 damage"]])


def test_the_same_face_with_another_modifier_is_another_try(attacks):
    assert [len(attacks("3", modifier=by)[1]) for by in (0, -1, -1)] == [1, 1, 0]


def test_the_move_can_still_be_finished_with_its_own_token(cast, attacks):
    bot = Bot(cast.ada)
    assert attacks("7", bot, token="a" * 16)[0] == 422
    assert attacks("7 3", bot, token="a" * 16) == (200, [["Ogre: hit", "3 damage"]])


def test_nothing_is_logged_where_nothing_hidden_was_met(cast, attacks):
    assert attacks("") == attacks("99") == attacks("7", cast.gm) == (422, [])


def test_a_secret_try_stays_secret_and_reveals_no_more_than_its_faces(cast, attacks, ogre):
    assert attacks("7", sight="me") == (422, [[]])
    cast.gm.amends("reveal")
    assert (cast.last.disclosed.said, cast.character(ogre).hp) == (["Real dice so far: 7"], 20)


def test_the_next_throw_keeps_the_token_and_so_any_dice_that_the_server_threw(cast, hero, ogre):
    sword = cast.row(hero, Item, "Sword")
    asked = cast.ada.move("attack", sword, targets=ogre, faces="7", token="a" * 16)
    assert f'name="token" value="{"a" * 16}"' in asked.text
