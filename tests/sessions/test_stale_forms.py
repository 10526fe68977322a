"""A form that was opened before someone else's change leaves that change alone."""

import re
from dataclasses import replace
from html import unescape

import pytest

from sessions.engine.inputs import Number, Relative, current, nested
from sessions.engine.moves import Call
from sessions.forms import OPENED_ON, MoveForm
from tests.game import as_sent


def opening_values(response):
    return unescape(re.search(f'name="{OPENED_ON}" value="(.*?)"', response.text)[1])


class OpenForm:
    """A move's form, as a browser holds it."""

    def __init__(self, cast, move, subject):
        self.gm, self.move = cast.gm, move
        call = Call.of(cast.scene, cast.gm.seat.player, move, subject)
        carried = opening_values(cast.gm.page("move-form", move, subject=subject))
        self.values = as_sent(call, {"subject": subject, OPENED_ON: carried})

    def send(self, **typed):
        return self.gm.send("move-form", self.move, **self.values | typed)


@pytest.fixture
def rope(cast):
    """Two forms, both open on one piece of homebrew gear."""
    plain = {"quantity": 1, "damage": "none", "armour": 0}
    cast.gm.does("homebrew.rules.gear.add", name="Elf rope", text="Grey", **plain)
    key = next(each.key for each in cast.scene.records if getattr(each, "name", "") == "Elf rope")
    return [OpenForm(cast, "homebrew.rules.gear.edit", key) for _ in range(2)]


def stored(cast, form):
    call = Call.of(cast.scene, cast.gm.seat.player, form.move, form.values["subject"])
    return {each.name: each.initial for each, _ in nested(call.inputs)}


def test_what_was_left_alone_keeps_the_other_persons_change(cast, rope):
    first, second = rope
    assert first.send(quantity=9, text="Silver", ranged="on").status_code == 204
    assert second.send(name="Hithlain").status_code == 204
    wanted = {"name": "Hithlain", "quantity": 9, "text": "Silver", "ranged": True}
    assert stored(cast, first).items() >= wanted.items()


def test_a_number_that_both_changed_is_the_later_one(cast, rope):
    first, second = rope
    first.send(quantity=9)
    second.send(quantity=3)
    assert stored(cast, first)["quantity"] == 3


def test_a_passage_that_both_rewrote_keeps_both(cast, rope):
    first, second = rope
    first.send(text="Silver")
    second.send(text="Light")
    assert stored(cast, first)["text"] == "Silver\n\n⚠ Written at the same time by Gwen:\nLight"


def test_a_refused_form_still_knows_what_it_opened_on(rope):
    first, second = rope
    first.send(quantity=9)
    assert opening_values(second.send(name="")) == second.values[OPENED_ON]


def test_opening_values_that_cannot_be_read_are_refused(rope):
    assert rope[0].send(**{OPENED_ON: "[1"}).status_code == 400


@pytest.mark.parametrize(
    ("typed", "total", "kind"), [("+10", 80, Relative), ("-10", 60, Relative), ("7", 7, int)]
)
def test_a_rule_can_tell_a_typed_change_from_a_typed_total(cast, typed, total, kind):
    ash = cast.ada.builds("Ash")
    call = Call.of(cast.scene, cast.gm.seat.player, "edit", ash)
    money = current([Number("money", "Money", least=0, most=999, initial=70)])
    form = MoveForm(replace(call, move=replace(call.move, inputs=money)), {"money": typed})
    assert form.is_valid()
    assert (form.cleaned_data["money"], type(form.cleaned_data["money"])) == (total, kind)
