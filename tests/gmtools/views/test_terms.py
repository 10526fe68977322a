import pytest

from characters.rules.registry import RULESETS, rulebook
from gmtools.rules.terms import explain, split
from gmtools.templatetags.terms import terms
from tests.cast import Visitor


def found_in(text):
    return [piece for piece, is_term in split(text) if is_term]


def test_only_the_first_use_of_a_whole_word_is_a_term():
    text = "Save or lose [sum] HP. It saved him: save again, and he will spend Will on qi dice."
    assert found_in(text) == ["Save", "[sum]", "HP", "Will", "qi dice"]
    assert "".join(piece for piece, _ in split(text)) == text


def test_the_text_around_a_term_stays_text():
    button = '<button type="button" class="term" data-term="HP">HP</button>'
    assert terms("<b>HP</b>") == f"&lt;b&gt;{button}&lt;/b&gt;"


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("word", ["save", "armour"])
def test_each_game_explains_its_own_saves_and_armour(game, word):
    assert explain(word, rulebook(game)).chapter.id == game


def test_a_term_is_never_explained_by_another_game():
    assert explain("regret", rulebook("gloghack")).rule.id == "regrets"
    assert explain("regret", rulebook("adept")) is None


@pytest.mark.django_db
def test_a_listed_row_is_explained_by_its_name(cast):
    assert "You will not go nearer to it" in cast.ada.page("term", q="frightened").text
    assert "&lt;i&gt;" in cast.ada.page("term", q="<i>").text


def test_a_panel_with_no_rule_of_its_own_lists_its_chapters_rules():
    page = Visitor(None).get("/rules/orbs/all-orbs/").text
    assert 'hx-get="/rules/orbs/madness/"' in page
    assert Visitor(None).get("/rules/nothing/orbs/").status_code == 404


@pytest.mark.parametrize("name", ["serif", "sans"])
def test_a_font_is_small_and_may_be_cached(name):
    response = Visitor(None).get(f"/fonts/{name}.woff2")
    assert (response.content[:4], response["Content-Type"]) == (b"wOF2", "font/woff2")
    assert len(response.content) < 30_000
    assert "max-age=2592000" in response["Cache-Control"]
