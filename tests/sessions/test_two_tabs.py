"""Two pages on one sheet, each of which has not yet seen what the other did."""

import pytest

from characters.rules.items import Item


def rewrites(visitor, subject, field, *, was, to):
    return visitor.move("edit", subject, **{field: to, f"{field}.was": was})


def test_edits_to_different_fields_both_survive(cast, hero):
    cast.ada.does("edit", hero, name="Ash the Bold")
    cast.gm.does("edit", hero, money=5)
    assert (cast.character(hero).name, cast.character(hero).money) == ("Ash the Bold", 5)


def test_two_rewrites_of_one_note_keep_both_texts_and_show_the_conflict(cast, hero):
    rewrites(cast.ada, hero, "notes", was="", to="Owes the miller")
    rewrites(cast.gm, hero, "notes", was="", to="Cursed")
    both = "Owes the miller\n\n⚠ Written at the same time by Gwen:\nCursed"
    assert cast.character(hero).notes == both
    assert cast.last.said == ["Notes rewritten twice at once: both are kept"]
    assert "Two people rewrote this at once" in cast.ada.page("sheet", hero).text
    rewrites(cast.ada, hero, "notes", was=both, to="Owes the miller. Cursed")
    assert "Two people rewrote this at once" not in cast.ada.page("sheet", hero).text


@pytest.mark.parametrize(
    ("was", "to"), [("One\r\ntwo \r\n", "Three"), ("", "One\ntwo and more"), ("", "One\ntwo")]
)
def test_a_rewrite_that_loses_nothing_of_anothers_is_no_conflict(cast, hero, was, to):
    rewrites(cast.ada, hero, "notes", was="", to="One\ntwo")
    rewrites(cast.ada, hero, "notes", was=was, to=to)
    assert cast.character(hero).notes == to


def test_texts_too_long_to_keep_together_are_refused_with_the_others_text(cast, hero):
    rope = cast.scene.find(cast.row(hero, Item, "Rope"))
    rewrites(cast.ada, rope.key, "text", was=rope.text, to="a" * 400)
    response = rewrites(cast.gm, rope.key, "text", was=rope.text, to="b" * 400)
    assert (response.status_code, f"Theirs is: “{'a' * 400}”" in response.text) == (422, True)
    assert cast.scene.find(rope.key).text == "a" * 400


def test_a_receipt_says_whether_ones_own_submit_got_through(cast):
    cast.ada.does("dice", dice="d6", token="a" * 16)
    asks = [(cast.ada, "a" * 16), (cast.ada, "b" * 16), (cast.bo, "a" * 16)]
    assert [who.page("receipt", token).json()["seq"] for who, token in asks] == [4, None, None]


@pytest.mark.parametrize("shortened", ["Owes the miller.", ""])
def test_a_deletion_is_a_rewrite_too(cast, hero, shortened):
    was = "Owes the miller. Trusts Bo."
    cast.ada.does("edit", hero, notes=was)
    rewrites(cast.ada, hero, "notes", was=was, to=shortened)
    rewrites(cast.gm, hero, "notes", was=was, to=f"{was} Cursed.")
    assert cast.last.said == ["Notes rewritten twice at once: both are kept"]
