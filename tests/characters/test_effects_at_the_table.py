"""In each game, an effect's roll can be hidden and revealed, thrown on real dice, and overruled."""

import pytest

from characters.rules.registry import RULESETS
from characters.rules.rows import Feat
from sessions import registry
from sessions.engine.records import Change, Op
from tests.cast import Cast
from tests.effects import bonus, button, effects

BOX = "tick-knack.1"
KNACK = effects(
    button({"money": 5}, test="agility", uses=9),
    bonus("roll", "advantage", tick="in the dark"),
)
pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


class Table(Cast):
    """A campaign in which Ada's character has a knack that earns money on a test."""

    def __init__(self, ruleset):
        super().__init__(ruleset=ruleset, addons=())
        self.ada.does("create.random")
        self.hero = self.scene.party[0].key
        row = Feat(key="knack", owner=self.hero, name="Knack", hp=0, effects=KNACK)
        registry.save(self.campaign, [Change(Op.CREATE, row, "", row.audience)])
        self.money = self.character(self.hero).money

    @property
    def earned_and_used(self):
        return self.character(self.hero).money - self.money, len(self.scene.find("knack").used)

    def faces_that_fail_and_pass(self):
        self.ada.does("use.knack.0", self.hero, faces="20")
        earned, _ = self.earned_and_used
        self.gm.amends("undo")
        return (1, 20) if earned else (20, 1)


def test_real_dice_are_asked_for_again_with_advantage(db, ruleset):
    table = Table(ruleset)
    fails, passes = table.faces_that_fail_and_pass()
    short = table.ada.move("use.knack.0", table.hero, faces=str(fails), **{BOX: "on"})
    assert (short.status_code, short.context["needed"].sides) == (422, 20)
    assert table.earned_and_used == (0, 0)
    table.ada.does("use.knack.0", table.hero, faces=f"{fails} {passes}", **{BOX: "on"})
    assert table.earned_and_used == (5, 1)
    table.gm.amends("undo")
    assert table.earned_and_used == (0, 0)


def test_a_hidden_roll_keeps_its_box_and_its_results_until_revealed(db, ruleset):
    table = Table(ruleset)
    fails, passes = table.faces_that_fail_and_pass()
    dice = (20, fails), (20, passes)
    hidden = table.ada.rolls("use.knack.0", table.hero, *dice, sight="gm", **{BOX: "on"})
    assert table.earned_and_used == (0, 0)
    assert "one more try" not in table.bo.page().text
    table.gm.amends("reveal", hidden)
    assert table.earned_and_used == (5, 1)
    assert "Advantage from Knack gives one more try" in table.bo.page().text


def test_an_overruled_test_has_its_results_and_costs_one_use(db, ruleset):
    table = Table(ruleset)
    fails, _ = table.faces_that_fail_and_pass()
    table.ada.does("use.knack.0", table.hero, faces=f"{fails} {fails}", **{BOX: "on"})
    assert table.earned_and_used == (0, 1)
    table.gm.amends("overrule", ruling="1.success")
    assert table.earned_and_used == (5, 1)


def test_a_requested_roll_shows_its_box_and_keeps_the_button_that_was_tapped(db, ruleset):
    table = Table(ruleset)
    table.gm.does("request.ask", kind="role", who=[table.hero], **{"role:": "Charm"})
    form = table.ada.page("move-form", "request.answer", subject=table.scene.prompts[0].key).text
    assert "In the dark" in form
    assert '<input type="hidden" name="way" value="Roll"' in form
    assert ">Way<" not in form
