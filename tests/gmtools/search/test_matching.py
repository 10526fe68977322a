import pytest

from gmtools.search.matching import Fit, Query, Words

WIGHT = Words.of("Barrow Wíght’s Door", "Dungeon", "It opens at moonrise.")


@pytest.mark.parametrize(
    ("typed", "fit"),
    [
        ("barrow wight's door", Fit.WHOLE_NAME),
        ("  BARROW   wi", Fit.START_OF_NAME),
        ("door barrow", Fit.WORDS_OF_NAME),
        ("doors", Fit.WORDS_OF_NAME),
        ("ｗíｇｈｔ", Fit.WORDS_OF_NAME),
        ("arrow", Fit.INSIDE_NAME),
        ("dungeon door", Fit.NAME_AND_NOTE),
        ("dungeon", Fit.NOTE),
        ("moon door", Fit.TEXT),
        ("ar", None),
        ("mo", None),
        ("door window", None),
        ("", None),
        (".*", None),
        ("[(\\", None),
    ],
)
def test_how_well_a_query_fits(typed, fit):
    assert Query(typed).fit(WIGHT) is fit


@pytest.mark.parametrize(("typed", "name"), [("🐉", "A 🐉"), ("龍", "青龍刀"), ("ΣΊΒ", "Σίβυλλα")])
def test_any_script_is_found(typed, name):
    assert Query(typed).fit(Words.of(name))
