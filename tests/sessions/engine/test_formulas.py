from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.rules.acting.rolls import own_roll
from sessions.engine.dice import faces
from sessions.engine.formulas import BadFormula, filled_formula, formula
from sessions.engine.formulas.parser import LARGEST, MOST_DICE
from sessions.engine.odds import odds
from sessions.engine.rolls import Tone
from sessions.engine.seals import Sealed

NUMBERS = {"level": 3, "dice": 2, "sum": 7, "low": -4, "huge": LARGEST}


def names(name, text):
    return len(text) or NUMBERS.get(name, 0)


@pytest.mark.parametrize(
    ("text", "script", "value"),
    [
        ("2 + 3 * level", (), 11),
        ("(2 + 3) × LEVEL − 1", (), 14),
        ("7 / 2", (), 3),
        ("-7 / 2", (), -4),
        ("7 / nothing", (), 0),
        ("huge * huge", (), LARGEST),
        ("[sum] + [dice]", (), 9),
        ("has(“Rope”) + has('Axe')", (), 7),
        ("level ≥ 3 and not low > 0", (), 1),
        ("0 or level == 2", (), 0),
        ("min(level, 2) + max(low, 0) + abs(low)", (), 6),
        ("pick(level, 10, 20, 30, 40) + pick(99, 1, 2) + pick(low, 100, 200)", (), 132),
        ("if(level > 5, d20, d4)", (4,), 4),
        ("[dice]d6 + level d4", (1, 2, 3, 3, 3), 12),
        ("d(2 * level)", (6,), 6),
        ("(low)d6 + d(low)", (), 0),
        ("(huge)d6", (1,) * MOST_DICE, MOST_DICE),
        ("4d6kh3", (1, 4, 5, 6), 15),
        ("(1)d6kh3", (5,), 5),
        ("2d6<=7", (4, 4), 0),
        ("3d6cs>=4", (4, 1, 6), 2),
        ("d6!", (6, 2), 8),
        ("d6!=6", (6,), 0),
        ("2[backgrounds] + 1", (), 3),
    ],
)
def test_a_formulas_value(text, script, value):
    dice = faces(*script)
    assert formula(text).value(names, dice) == value
    dice.finish()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("(level + 1", "lacks a closing bracket"),
        ("level +", "lacks its end"),
        ("level x 10", "To multiply, write *"),
        ("1 < 2 < 3", "cannot be read from “< 3”"),
        ("mxa(1, 2)", "no function “mxa”"),
        ("maxx(1, 2)", "Did you mean max"),
        ("has(Rope)", 'Names go in quotes: has("Rope")'),
        ("if(1, 2)", "if takes 3 in its brackets, not 2"),
        ("101d6", "at most 100 dice"),
        ("d1001", "at most 1,000 sides"),
        ("d1!", "never ends"),
        ("level 2d6", "give a plain die"),
        ("9" * 400, "may pass 1,000,000,000"),
        ("(" * 200 + "1" + ")" * 200, "at most 20 deep"),
        ("-" * 400 + "1", "at most 20 deep"),
        ("+".join(["d6"] * 11), "at most 10 times"),
        ("1+" * 300 + "1", "at most 500 characters"),
        ("__import__('os').system('ls')", "cannot be read"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(BadFormula) as refusal:
        formula(text)
    assert cause in str(refusal.value)


WHOLE = st.one_of(st.integers(0, 12).map(str), st.sampled_from(["level", "low", "sum"]))
DICE = st.sampled_from(["d4", "2d3", "3d2kh2", "(level)d2", "d(level)", "2d4cs>=3", "d4r1"])


def sums_of(atoms, signs):
    def grown(inner):
        return st.one_of(
            st.builds("({} {} {})".format, inner, st.sampled_from(signs), inner),
            st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner),
            inner.map("(-{})".format),
        )

    return st.recursive(atoms, grown, max_leaves=6)


@given(sums_of(WHOLE, ["+", "-", "*", "<", ">=", "!="]))
def test_arithmetic_agrees_with_python(text):
    assert formula(text).value(names) == eval(text, {"min": min, "max": max}, NUMBERS)


@given(sums_of(WHOLE | DICE, ["+", "-", "*", "/", "<=", "and", "or"]))
def test_a_formula_reads_back_as_itself_and_keeps_its_value_with_its_numbers_filled_in(text):
    read = formula(text)
    assert formula(str(read)).node == read.node
    filled = filled_formula(str(read.with_numbers(names)))
    assert not filled.names
    assert filled.value(names, Sealed("00", text)) == read.value(names, Sealed("00", text))


PIECES = [
    *"0123456789d()[]+-*/<>=!,.\"' x%",
    "level",
    "[sum]",
    "kh",
    "cs",
    "not ",
    "min(",
    "é",
    "\0",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=30))
def test_any_text_is_refused_or_has_a_value(text):
    try:
        read = formula(text)
    except BadFormula:
        return
    assert abs(read.value(names, Sealed("00", "seed"))) <= LARGEST
    assert formula(str(read)).node == read.node


@pytest.mark.parametrize(
    ("test", "sides"),
    [("2d6 + 1 >= 8", (6, 6)), ("3d4kh2 > d8", (4, 4, 4, 8)), ("max(d6, d10) / 2 = 2", (6, 10))],
)
def test_the_odds_of_a_test_are_those_of_trying_every_face(test, sides):
    throws = list(product(*(range(1, each + 1) for each in sides)))
    passes = sum(own_roll(faces(*each), test=test).succeeded for each in throws)
    assert odds(own_roll, test=test).of(Tone.GOOD) == Fraction(passes, len(throws))


@pytest.mark.parametrize("test", ["100d1000 > 1", "20d20kh1 > 1", "d100 + d100 > 1", "9d6! > 1"])
def test_a_test_past_the_budget_has_no_odds(test):
    assert not odds(own_roll, test=test).are_known
