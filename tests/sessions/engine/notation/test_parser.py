import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sessions.engine.dice import faces
from sessions.engine.notation import TargetNumber, Unreadable, parse
from tests.sessions.engine.notation.strategies import accepted, near_misses, rolls

CASES = json.loads((Path(__file__).parents[3] / "cases" / "notation.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["input"])
def test_worked_values(case):
    if "refuse" in case:
        with pytest.raises(Unreadable) as refusal:
            parse(case["input"])
        assert refusal.value.code == case["refuse"]
    else:
        dice = faces(*case["faces"])
        assert parse(case["input"]).roll(dice).total == case["total"]
        assert not dice.unused


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" 2 d 6 - 1 ", "2d6-1"),
        ("２ｄ６＋１［火］＃Ｈｉ", "2d6+1[火] # Ｈｉ"),
        ("3d + D% − 4Df", "3d6+1d100-4dF"),
        ("d6 × 10 ÷ 3", "1d6*10/3"),
        ("+-+-3 - -(2)", "3--(2)"),
        ("/ROLL d20", "1d20"),
        ("!roll d20", "1d20"),
        ("/r [[1d6[Fire]]]", "1d6[Fire]"),
        ("4d6 kh3", "4d6kh3"),
        ("4d6k", "4d6kh1"),
        ("4d6d1", "4d6dl1"),
        ("4d6pl1", "4d6dl1"),
        ("4d6ph2", "4d6dh2"),
        ("2d6r", "2d6r1"),
        ("2d6ro<=2", "2d6r<=2"),
        ("2d6rr=2", "2d6rr2"),
        ("3d6e6", "3d6!"),
        ("3d6x", "3d6!"),
        ("3d6x+2", "3d6!+2"),
        ("4d6xdl1", "4d6!dl1"),
        ("3d6x>=5", "3d6!>=5"),
        ("3d6 x6", "3d6*6"),
        ("3d6×6", "3d6*6"),
        ("3d6x7", "3d6*7"),
        ("4d6! hit", "4d6! # hit"),
        ("4d6 r1", "4d6r1"),
        ("d20 w/ adv", "2d20kh1"),
        ("3d6x60", "3d6*60"),
        ("d6 x d6", "1d6*1d6"),
        ("10d10!>=8", "10d10!>=8"),
        ("10d10xcs>=8", "10d10!10>=8"),
        ("5d6cs=6", "5d6=6"),
        ("5d6 ≥ 5", "5d6>=5"),
        ("5d6!!6>=8", "5d6!!6>=8"),
        ("d20+d4 Advantage", "2d20kh1+1d4"),
        ("(d20[Hit]+2)dis", "(2d20kl1[Hit]+2)"),
        ("d20 DC15 adv", "2d20kh1 vs 15"),
        ("d20 adv vs. 15 Sneak", "2d20kh1 vs 15 # Sneak"),
        ("d20 vs >=15", "1d20 vs 15"),
        ("d20 vs <=12", "1d20 vs 12 or less"),
        ("d20 vs 12 or under", "1d20 vs 12 or less"),
        ("4dF vs −1", "4dF vs -1"),
        ("3d dc 9", "3d6 vs 9"),
        ("d20 Dex save adv", "2d20kh1 # Dex save"),
        ("d20 with dis", "2d20kl1"),
        ("d20 # with adv", "1d20 # with adv"),
        ("d6 [a # b] # ½ × 2d6", "1d6[a # b] # ½ × 2d6"),
    ],
)
def test_each_tools_spelling_has_one_reading(typed, read):
    assert str(parse(typed)) == read
    assert parse(read) == parse(typed)


@pytest.mark.parametrize(
    "words",
    [
        "dex save",
        "disarm the trap",
        "attack goblin 2",
        "red",
        "a trap",
        "I attack",
        "to hit",
        "e-tool",
        "secret door",
        "fire",
        "keep watch",
        "drop the rope",
        "save vs poison",
        "half-elf lore",
        "d'Artagnan strikes!",
        "Атака",
        "🗡",
    ],
)
def test_plain_words_after_the_dice_are_a_comment(words):
    notation = parse(f"3d {words}")
    assert (notation.formula, notation.comment) == ("3d6", words)


def test_a_target_can_come_from_its_own_field():
    assert parse("d20+5 # Climb").with_target(15) == parse("d20+5 vs 15 # Climb")


@pytest.mark.parametrize(
    ("typed", "number", "code"), [("d20 vs 10", 15, "two_targets"), ("d20", 10**16, "too_large")]
)
def test_a_target_from_its_own_field_is_checked(typed, number, code):
    with pytest.raises(Unreadable) as refusal:
        parse(typed).with_target(number)
    assert refusal.value.code == code


def test_a_target_is_met_by_its_own_number():
    assert [TargetNumber(12).is_met(total) for total in (11, 12, 13)] == [False, True, True]
    at_most = TargetNumber(12, at_most=True)
    assert [at_most.is_met(total) for total in (11, 12, 13)] == [True, True, False]


@pytest.mark.parametrize(
    ("typed", "total"),
    [("+1" * 500, 500), ("-" * 901 + "1", -1), ("1+1*-(" * 50 + "1" + ")[a]" * 50, 1)],
    ids=["sum", "signs", "brackets"],
)
def test_the_longest_and_deepest_rolls_work(typed, total):
    notation = parse(typed)
    assert notation.roll(faces()).total == total
    assert {notation} == {parse(str(notation))}


@given(rolls)
def test_a_roll_reads_back_as_it_is_written(text):
    notation = accepted(text)
    assert parse(str(notation)) == notation


@settings(max_examples=200)
@given(st.text() | near_misses)
def test_any_text_is_read_or_refused_with_spellings_that_read(text):
    try:
        readable = [str(parse(text))]
    except Unreadable as refusal:
        readable = filter(None, [*refusal.spellings, refusal.as_comment])
    for notation in map(parse, readable):
        assert parse(str(notation)) == notation
