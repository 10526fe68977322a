import hashlib
import hmac
from collections import Counter

import pytest

from sessions.engine.dice import BadFaces, OutOfFaces, faces
from sessions.engine.seals import Sealed, seal_of

SECRET = "ab" * 32


def test_a_source_remembers_its_dice_in_the_order_thrown():
    dice = faces(5, 2, 17)
    assert dice.pool(2, 6) == [2, 5]
    assert dice.die(20) == 17
    assert [(die.number, die.sides, die.face) for die in dice.thrown] == [
        (0, 6, 5),
        (1, 6, 2),
        (2, 20, 17),
    ]


def test_a_lone_option_needs_no_die():
    assert faces().pick(["only"]) == "only"
    assert faces(2).pick("abc") == "b"


def test_a_script_that_runs_out_names_the_die():
    with pytest.raises(OutOfFaces, match="still needs 1d6"):
        faces(1).total(2, 6)


def test_a_script_cannot_show_a_face_that_the_die_lacks():
    with pytest.raises(BadFaces, match="A d6 cannot show 7"):
        faces(7).die(6)


def test_sealed_faces_follow_the_documented_recipe():
    def face(number, sides):
        mac = hmac.new(bytes.fromhex(SECRET), f"token:{number}:0".encode(), hashlib.sha256)
        return int(mac.hexdigest()[:16], 16) % sides + 1

    dice = Sealed(SECRET, "token")
    assert [dice.die(sides) for sides in (20, 6, 100)] == [face(0, 20), face(1, 6), face(2, 100)]
    assert seal_of(SECRET) == hashlib.sha256(b"\xab" * 32).hexdigest()


def test_a_draw_that_would_bias_the_die_is_thrown_away():
    # With this many sides, plain modulo would put half of the faces in the lowest third.
    sides = 3 * 2**62
    thirds = Counter((face - 1) // 2**62 for face in Sealed(SECRET, "token").pool(3000, sides))
    assert all(900 < thirds[third] < 1100 for third in range(3))
