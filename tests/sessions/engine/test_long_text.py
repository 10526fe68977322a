import pytest

from sessions.engine.inputs import Choice, Option, Text
from sessions.engine.text import fold, legend
from sessions.forms.moves import field_for

DICE, SUM = "[dice] is how many dice you spend.", "[sum] is the total that your dice roll."


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Sum the dice.", ""), ("Fly [sum] paces.", SUM), ("[sum] [dice] [sum]", f"{DICE} {SUM}")],
)
def test_a_legend_explains_only_the_words_used(text, expected):
    assert legend(text) == expected


def test_a_form_explains_them_in_notes_and_hints():
    picker = field_for(Choice("it", "It", options=[Option("fly", "Fly", "[sum] paces.")]))
    assert picker.widget.notes == {"fly": f"[sum] paces.\n{SUM}"}
    assert field_for(Text("it", "It", hint="[dice] turns.")).help_text == f"[dice] turns.\n{DICE}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a" * 280, ("a" * 280, "")),
        ("a" * 281, ("a" * 180, "a" * 101)),
        (f"{'a' * 99}. b {'c' * 200}", (f"{'a' * 99}.", f"b {'c' * 200}")),
        (f"A. {'b' * 99} {'c' * 200}", (f"A. {'b' * 99}", "c" * 200)),
    ],
)
def test_a_long_text_folds_at_a_sentence_or_else_a_word(text, expected):
    assert fold(text) == expected
