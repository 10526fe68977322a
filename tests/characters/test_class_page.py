"""The page on which the GM pastes, corrects, tries and saves a class."""

import pytest

from characters.rules.catalogue import brews_of
from characters.rules.creation.class_list import CLASSES
from characters.rules.effects.sentences import describe
from tests.characters.rules.classes.game import CASES

PASTE = (CASES / "classes/summary.txt").read_text(encoding="utf-8")


def as_shown(page, **changes):
    """Return what the page's form sends, with every effect ticked if `ticks` is given."""
    form, ticks = page.context["form"], changes.pop("ticks", False)
    sent = {field.name: field.value() for field in form if field.value() is not None}
    for name in (each for each in form.fields if ticks and each.endswith("effects")):
        sent[name] = [value for value, _ in form.fields[name].choices]
    return sent | {"version": page.context["version"]} | changes


def split(cast, text=PASTE):
    return cast.gm.send("class", do="split", paste=text)


def saved(cast):
    return CLASSES.rows_in(cast.scene)[4:]


def brew_key(cast):
    return brews_of(cast.scene, CLASSES.id)[0].key


def test_a_paste_is_saved_with_the_suggestions_that_were_ticked(cast):
    page = split(cast)
    assert ("stay in the class&#x27;s text: Moths." in page.text, saved(cast)) == (True, [])
    assert cast.gm.send("class", **as_shown(page, do="save", ticks=True)).status_code == 302
    (made,) = saved(cast)
    assert made.text.endswith("\n\nMoths: They follow you about.")
    assert describe(made.effects, {}) == "+1 per template · to maximum HP."
    assert [(it.template, it.name, describe(it.effects, {})) for it in made.abilities[:4]] == [
        ("A", "Steady Flame", ""),
        ("A", "+1 Attack", "+1 · to attacks."),
        ("B", "Night Eyes", "+2 · to saves · against illusions."),
        ("B", "Hook", "Once a fight."),
    ]
    cast.gm.amends("undo")
    assert saved(cast) == []


def test_no_suggestion_is_taken_unasked_and_the_split_can_be_corrected(cast):
    changes = {"1.template": "removed", "3.template": "joined", "7.template": "Δ"}
    cast.gm.send("class", **as_shown(split(cast), do="save", **changes))
    (made,) = saved(cast)
    assert [(each.template, each.name) for each in made.abilities] == [
        ("A", "Steady Flame"),
        ("B", "Night Eyes"),
        ("C", "Flare"),
        ("C", "+1 Attack (C)"),
        ("D", "Dawn in a Jar"),
        ("Δ", "Moths"),
    ]
    assert "illusions.\n\nHook: Once per fight" in made.abilities[1].text
    assert not any(each.effects for each in (made, *made.abilities))


def test_trying_it_saves_nothing(cast):
    last = cast.campaign.last_seq
    page = cast.gm.send("class", **as_shown(split(cast), do="try", templates="A", ticks=True))
    found = page.context["tryout"].findings
    assert [each.name for each in found] == ["Lamplighter", "+1 Attack"]
    assert all(each.shifts for each in found)
    assert (saved(cast), cast.campaign.last_seq) == ([], last)


def test_an_ability_is_saved_on_the_way_to_its_effects(cast):
    sent = as_shown(split(cast), do="effects 3", **{"0.template": "removed"})
    page = cast.gm.get(cast.gm.send("class", **sent).url)
    assert ("Hook" in page.text, "Night Eyes" in page.text) == (True, False)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"name": ""}, "Name cannot be empty"),
        ({"name": "wizard"}, "printed list already has Wizard"),
        ({"hit_die": "1"}, "at least 2 sides"),
        ({"gear": "x" * 61}, "over 60 characters"),
        ({"0.name": ""}, "needs a name"),
        ({"2.name": "steady flame"}, "Another ability is called"),
        ({"0.effects": ['{"kind": "spell"}']}, "no longer one of the choices"),
        ({"0.effects": ['{"kind":"bonus","to":"attack","amount":"x"}']}, "no name “x”"),
        ({"text": "x" * 19_999}, "no template, it is too long"),
    ],
)
def test_a_refused_class_keeps_what_was_typed(cast, changes, reason):
    page = cast.gm.send("class", **as_shown(split(cast), do="save", **changes))
    assert (page.status_code, reason in page.text, saved(cast)) == (422, True, [])
    assert "They follow you about.</textarea>" in page.text


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "cannot be empty"), ("x" * 15_001, "15,000"), ("A: Bite\n" * 501, "501 lines")],
    ids=["empty", "long", "tall"],
)
def test_an_empty_or_overlong_paste_is_refused(cast, text, reason):
    page = split(cast, text)
    assert (page.status_code, reason in page.text, page.context["form"]) == (422, True, None)


def test_a_class_that_changed_in_another_tab_is_replaced_only_on_the_second_try(cast):
    cast.gm.send("class", **as_shown(split(cast), do="save", ticks=True))
    key = brew_key(cast)
    opened = cast.gm.page("class", key)
    cast.gm.send("class", key, **as_shown(opened, do="save", name="Linkboy"))
    page = cast.gm.send("class", key, **as_shown(opened, do="save", name="Torchbearer"))
    assert ("has changed since" in page.text, saved(cast)[0].name) == (True, "Linkboy")
    cast.gm.send("class", key, **as_shown(page, do="save"))
    assert (saved(cast)[0].name, len(saved(cast)[0].abilities[1].effects)) == ("Torchbearer", 1)


def test_pasted_markup_stays_text_and_only_the_gm_has_the_page(cast):
    page = split(cast, "Imp\nA: Sting. <script>alert(1)</script>\n\n<b>Hello</b> there.")
    assert ("<script>alert" in page.text, "&lt;script&gt;alert" in page.text) == (False, True)
    assert cast.ada.page("class").status_code in (403, 404)


def test_players_read_the_classes_on_offer_in_the_campaigns_rules(cast):
    cast.gm.send("class", **as_shown(split(cast), do="save", ticks=True))
    page = cast.ada.page("campaign-rules").text
    assert ("Dawn in a Jar" in page, "Once a week." in page) == (True, True)
    cast.gm.does(f"homebrew.{CLASSES.id}.hide", places=[brew_key(cast)])
    assert "Lamplighter" not in cast.ada.page("campaign-rules").text
