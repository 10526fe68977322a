import pytest
from hypothesis import given
from hypothesis import strategies as st

from sessions.engine.notation import Notation, parse
from sessions.engine.refusals import Refusal


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1d20", (1, 20, 0)),
        ("d6", (1, 6, 0)),
        ("3d6+2", (3, 6, 2)),
        ("1d20+0", (1, 20, 0)),
        ("1D100", (1, 100, 0)),
        (" 2 d 6 - 1 ", (2, 6, -1)),
        ("1d20−2", (1, 20, -2)),
        ("1d20–3", (1, 20, -3)),
        ("２ｄ６＋１", (2, 6, 1)),
        ("1000d6", (1000, 6, 0)),
    ],
)
def test_dice_are_read_as_people_type_them(typed, read):
    assert parse(typed) == Notation(*read)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("banana", "“banana” is not dice"),
        ("2d6+", "is not dice"),
        ("1 0d6", "is not dice"),
        ("0d6", "from 1 to 1,000 dice, not 0"),
        ("1001d6", "not 1,001"),
        ("6d0", "sides, not 0"),
        ("d6+1000001", "at most 1,000,000"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed)


@given(st.builds(Notation, st.integers(1, 1000), st.integers(1, 1000), st.integers(-99, 99)))
def test_notation_reads_back_as_it_is_written(notation):
    assert parse(str(notation)) == notation
