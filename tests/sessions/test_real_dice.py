"""Real dice: asking for their faces, and logging those that were tried against a hidden number."""

import pytest

from characters.rules.items import Item
from sessions.engine.dice import Source
from tests.gmtools.api.bots import Bot


def asked(response):
    assert (response.status_code, response["HX-Retarget"]) == (422, "#drawer-body")
    needed = response.context["needed"]
    return needed.count, needed.sides


@pytest.mark.parametrize("typed", ["3 5", "3,5", " 3, 5 ", "3+5", "3;5", "３ ５", ["3", "", "5"]])
def test_faces_are_read_as_people_type_them_and_labelled(cast, typed):
    cast.ada.does("dice", dice="2d6", faces=typed)
    assert [(die.face, die.source) for die in cast.last.dice] == [(3, "typed"), (5, "typed")]
    assert '<span class="tag">Real dice</span>' in cast.bo.page().text


def test_the_server_asks_for_each_throw_in_turn_and_writes_nothing_meanwhile(cast):
    def tries(faces):
        return cast.ada.move("dice", dice="3d6!", faces=faces)

    assert [asked(tries(faces)) for faces in ("", "6", "6 6 2", "6 6 2 6 1")] == [
        (3, 6),
        (2, 6),
        (2, 6),
        (1, 6),
    ]
    assert cast.campaign.last_seq == 3
    tries("6 6 2 6 1 4")
    assert cast.last.said == ["Total 25"]


def test_an_attack_asks_for_damage_only_once_it_has_hit(cast, hero):
    sword = cast.row(hero, Item, "Sword")
    assert asked(cast.ada.move("attack", sword, faces="")) == (1, 20)
    assert asked(cast.ada.move("attack", sword, faces="9")) == (1, 6)
    cast.ada.does("attack", sword, faces="10")
    assert cast.last.said == ["Missed: rolled 10, needed 9 or less (Fighting 9)"]


def test_each_throw_of_a_move_that_has_several_says_what_it_is_for(cast, hero):
    def purposes(move, subject, *scripts, **typed):
        responses = (cast.gm.move(move, subject, faces=each, **typed) for each in scripts)
        return [each.context["needed"].purpose for each in responses]

    assert purposes("create.random", "table", "", "1 1") == ["Name", "Stats"]
    initiatives = purposes("foes.add", "table", "", "3", line="Ogre")
    assert initiatives == ["Ash's initiative", "Ogre's initiative"]
    cast.gm.does("foes.add", line="Ogre")
    ogre = next(each.key for each in cast.scene.fighters if each.is_foe)
    blow = purposes("attack", cast.row(hero, Item, "Sword"), "", "1", targets=ogre)
    assert blow == ["The attack on Ogre", "Damage"]


def test_the_server_can_throw_the_rest(cast):
    cast.ada.does("create.random", faces="1", rest="sealed")
    first, *rest = [die.source for die in cast.last.dice]
    assert (first, set(rest)) == (Source.TYPED, {Source.SEALED})


def test_a_ten_sided_die_shows_its_ten_as_a_nought(cast):
    cast.ada.does("dice", dice="d10+d%", faces="0 00")
    assert [die.face for die in cast.last.dice] == [10, 100]


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ("7 1", "A d6 cannot show 7."),
        ("0 1", "A d6 cannot show 0."),
        ("1 2 3", "There are more faces than the roll has dice. Left over: 3."),
        ("1 two", "“two” is not a face. Give whole numbers, like 3 5."),
    ],
)
def test_faces_that_do_not_fit_are_refused(cast, faces, cause):
    response = cast.ada.move("dice", dice="2d6", faces=faces)
    assert (response.status_code, response.text, cast.campaign.last_seq) == (422, cause, 3)


@pytest.mark.parametrize("faces", ["", "4"])
def test_the_gm_can_turn_them_off(cast, hero, faces):
    cast.gm.does("house-rules", **{"real-dice": "false"})
    assert cast.ada.move("dice", dice="d6", faces=faces).text == "The GM has turned real dice off."
    cast.ada.does("hp.hurt", hero, amount=1, faces="")
    cast.ada.does("dice", dice="2d6", faces=faces, rest="sealed")
    assert not cast.last.has_real_dice


def test_a_roll_that_is_hidden_from_its_roller_is_not_theirs_to_throw(cast):
    assert "hidden from you" in cast.ada.move("dice", dice="d6", faces="", sight="gm").text
    cast.gm.does("dice", dice="d6", faces="4", sight="gm")


def test_a_retry_keeps_its_faces_and_other_faces_are_another_submit(cast):
    def tries(faces):
        return cast.ada.move("dice", dice="d6", faces=faces, token="a" * 16).status_code

    assert ([tries("2"), tries("2"), tries("6")], cast.campaign.last_seq) == ([204, 204, 409], 4)


@pytest.fixture
def ogre(cast, hero):
    """Return the key of a foe with hidden numbers, whom Ash hits on a 7."""
    cast.gm.does("foes.add", line="Ogre, hp 20, armour 2")
    return next(each.key for each in cast.scene.fighters if each.is_foe)


@pytest.fixture
def attacks(cast, hero, ogre):
    """Send an attack, and return its status with what each new entry says to Bo."""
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
    assert attacks("7 3") == (204, [["Hit Ogre", "3 damage: rolled 3"]])


def test_the_same_face_with_another_modifier_is_another_try(attacks):
    assert [len(attacks("3", modifier=by)[1]) for by in (0, -1, -1)] == [1, 1, 0]


def test_the_move_can_still_be_finished_with_its_own_token(cast, attacks):
    bot = Bot(cast.ada)
    assert attacks("7", bot, token="a" * 16)[0] == 422
    assert attacks("7 3", bot, token="a" * 16) == (200, [["Hit Ogre", "3 damage: rolled 3"]])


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
