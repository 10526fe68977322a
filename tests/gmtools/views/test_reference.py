"""These tests have no database, so any query that a page made would fail them."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from characters.rules.chapters import Rule
from characters.rules.modules import Module
from characters.rules.registry import CHAPTERS, ROLLS
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Origin, Verdict, roll


def flat(text):
    return " ".join(text.split())


@pytest.fixture
def read(client):
    def read(url, status=200):
        response = client.get(url)
        assert response.status_code == status
        assert not response.cookies
        return flat(unescape(strip_tags(response.text.replace("><", "> <").replace("<br>", " "))))

    return read


def test_the_index_links_to_every_chapter_and_roll(client):
    links = set(re.findall(r'href="([^"]+)"', client.get("/rules/").text))
    assert {f"/rules/{chapter.id}/" for chapter in CHAPTERS} <= links
    assert {f"/rolls/{name}/" for name in ROLLS} <= links


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.id)
def test_a_stranger_reads_a_whole_chapter(client, read, chapter):
    text, html = read(f"/rules/{chapter.id}/"), client.get(f"/rules/{chapter.id}/").text
    assert chapter.credit in text
    for rule in chapter.rules:
        assert html.count(f' id="{rule.id}"') == 1
        for words in (rule.text, rule.origin.label, rule.credit, *(r.text for r in rule.rulings)):
            assert flat(words) in text
    for listing in chapter.content.values():
        assert all(f"{row.name} {row.origin.title()}" in text for row in listing.catalogue.rows)
    assert all(f'href="/rolls/{each.id}/"' in html for each in chapter.rolls)


@pytest.mark.parametrize("name", ROLLS)
def test_a_stranger_tries_every_roll(client, read, name):
    chapter = next(each for each in CHAPTERS if ROLLS[name] in each.rolls)
    rule = chapter.rule_for(ROLLS[name])
    text, html = read(f"/rolls/{name}/"), client.get(f"/rolls/{name}/?throw=1").text
    for words in (rule.text, rule.origin.label, rule.credit or chapter.credit):
        assert flat(words) in text
    assert all(each.label in text for each in (*ROLLS[name].inputs, *ROLLS[name].outcomes))
    assert "<svg" in html
    assert 'class="die"' in html
    assert "style=" not in html


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("/rules/adept/", "Animals Post Perception + 4"),
        ("/rules/adept/", "A save passes on a tie: yes"),
        ("/rules/tales/", "Most tales pending at once: 3"),
        ("/rules/flip-weapons/", "WRAITH (Not a weapon)."),
        ("/rolls/tale/", "3 or 11 It is a lie."),
        ("/rolls/adept-skill/?skill=7", "Success 7/20 35%"),
        ("/rolls/d20/?modifier=−2", "Success 2/5 40%"),
        ("/rolls/stew-improve/?ranks=10", "Success 0% ✕ Failure 1 100%"),
        ("/rolls/dismemberment/?damage=10&die=30", "Fine 11/30 37%"),
        ("/rolls/witchcraft/?dice=3", "Twisted No 5/9 56% Yes 4/9 44%"),
        ("/rolls/statline/", "407986701724225/1156831381426176"),
        ("/rolls/qi/", "Not exact"),
    ],
)
def test_what_a_page_says(read, url, words):
    assert words in read(url)


@pytest.mark.parametrize(
    ("query", "passes"),
    [
        ("", True),
        ("tie_passes=true", True),
        ("tie_passes=false", False),
        ("tie_passes=no", False),
        ("tie_passes=false&tie_passes=true", True),
    ],
)
def test_a_flag_is_as_the_query_says_or_else_typical(client, query, passes):
    html = client.get(f"/rolls/adept-save/?score=5&{query}").text
    assert ("checked" in html) is passes
    assert f"Success: {'28%' if passes else '17%'}" in html


@pytest.mark.parametrize(
    ("name", "field", "typed", "message"),
    [
        ("witchcraft", "dice", "4", "Dice cannot be above 3."),
        ("luck", "luck", "", "Luck needs a number."),
        ("luck", "luck", "lots", "Luck must be a whole number."),
        ("birg", "skilled", "maybe", "“Skilled” must be true or false, not “maybe”."),
        ("dismemberment", "die", "24", "“Die” must be 20 or 30, not “24”."),
    ],
)
def test_bad_input_gets_a_message_by_its_field_and_no_odds(client, name, field, typed, message):
    response = client.get(f"/rolls/{name}/", {field: typed, "throw": "1"})
    assert response.status_code == 422
    assert f'id="id_{field}_error" role="alert">{message}<' in response.text
    assert 'class="chart' not in response.text
    assert 'class="die"' not in response.text


def test_a_throw_shows_the_dice_and_what_they_came_to(client):
    response = client.get("/rolls/d20/?modifier=30&dc=5&throw=1")
    [face] = re.findall(r'data-sides="20" data-face="(\d+)"', response.text)
    assert '<b class="outcome good">Success</b>' in response.text
    assert f"Margin: {int(face) + 25}" in response.text
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("url", ["/rules/chess/", "/rolls/chess/", "/rolls/adept/"])
def test_there_is_no_page_for_what_is_not_in_the_registry(client, url):
    assert client.get(url).status_code == 404


@pytest.fixture
def pennies():
    @roll("toss", Number("coins", "Coins", least=1, most=9, initial=3))
    def toss(dice, *, coins):
        heads = dice.hits(coins, 2, at_most=1)
        return Verdict(SUCCESS if heads else FAILURE, heads)

    rule = Rule(id="toss", name="Tossing", text="Any head wins.", origin=Origin.OURS)
    CHAPTERS.append(
        Module(id="pennies", name="Pennies", summary="", credit="Ada", rules=[rule], rolls=[toss])
    )
    yield
    CHAPTERS.pop()


@pytest.mark.usefixtures("pennies")
def test_a_new_chapter_appears_by_itself(read):
    assert "Pennies Tossing" in read("/rules/")
    assert "Any head wins." in read("/rules/pennies/")
    assert "Success 7/8 88%" in read("/rolls/toss/")
