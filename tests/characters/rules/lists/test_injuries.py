"""Ash has 7 HP, and a charm modifier of -2."""

import pytest

from characters.rules.combat.aiming import why_not_act
from characters.rules.rows import Condition, Stat
from sessions.engine.refusals import Refusal
from tests.characters.rules.lists.game import add_effect, change, hide_all
from tests.effects import bonus, trigger
from tests.game import Game

MAIMED, DEFEATED, SUPINE, FINE = 5, 10, 18, 20  # Throws on the table, against 1 damage.
HOLDS, BREAKS = 20, 1
RESULTS, LOSSES, MARKS, WAYS = (
    f"dismemberment.{name}" for name in ("results", "losses", "marks", "losing_it")
)


@pytest.fixture
def game():
    """Ash is at 0 HP, and can bear two hits."""
    game = Game(["dismemberment"])
    game.do("edit", game.one(Stat, "Endurance"), score=7)
    game.do("hp.hurt", game.hero, amount=99)
    return game


def hit(game, *script, amount=1):
    game.do("hp.hurt", game.hero, *script, amount=amount)
    return [die.sides for line in game.play.lines for die in line.dice]


def test_the_die_follows_the_rows_and_a_new_one_acts(game):
    game.do(f"homebrew.{LOSSES}.add", name="Lost an ear")
    add_effect(game, "Lost an ear", bonus("max_hp", -2))
    assert hit(game, MAIMED, 4, HOLDS) == [20, 4, 20]
    assert (game.conditions(), game.hp()) == (["Lost an ear"], (0, 7))
    game.do(f"homebrew.{LOSSES}.hide", places=["Lost a limb", "Lost an eye"])
    assert hit(game, MAIMED, 1, HOLDS) == [20, 2, 20]
    assert "Maimed: Lost some fingers" in game.said


def test_an_injury_can_act_as_it_is_gained_and_is_undone_whole(game):
    change(game, LOSSES, "Lost a limb", name="Lost a hand")
    add_effect(game, "Lost a hand", trigger("gain", {"stat": "dexterity", "by": "-1d4"}))
    hit(game, MAIMED, 1, 3, HOLDS)
    assert game.one(Stat, "Dexterity").score == 1
    game.undo()
    assert (game.one(Stat, "Dexterity").score, game.conditions()) == (4, [])


def test_an_injury_that_hurts_stops_at_the_triggers_depth_or_at_death(game):
    hide_all(game, LOSSES)
    game.do(f"homebrew.{LOSSES}.add", name="Gushing")
    add_effect(game, "Gushing", trigger("gain", {"damage": 1}))
    hit(game, MAIMED, 1)
    assert game.sheet().character.dead
    game.undo()
    hit(game, *[MAIMED] * 5, HOLDS, HOLDS, HOLDS, 4, HOLDS, HOLDS)
    assert game.conditions().count("Gushing") == 5


def test_emptied_tables_throw_no_die(game):
    for table in (LOSSES, MARKS, WAYS):
        hide_all(game, table)
    assert hit(game, MAIMED, BREAKS) == [20, 20]
    assert hit(game, DEFEATED) == [20]
    assert game.conditions() == ["Unhinged", "Defeated"]


def test_a_reworded_concussion_still_lasts_a_day(game):
    change(game, MARKS, "Concussion", name="Addled")
    hit(game, DEFEATED, 1)
    assert "It leaves a mark: Addled" in game.said
    assert game.one(Condition, "Addled").ends_at == game.scene.table.minute + 24 * 60


def test_drugs_end_a_new_way_of_losing_it_and_a_reworded_one_keeps_its_rule(game):
    game.do(f"homebrew.{WAYS}.add", name="Giggling")
    change(game, WAYS, "Given up", name="Despair")
    hit(game, MAIMED, 1, BREAKS, 7)
    assert game.conditions() == ["Lost a limb", "Giggling"]
    game.do("dismemberment.drug", game.friend, patient=game.hero)
    assert game.conditions() == ["Lost a limb"]
    hit(game, MAIMED, 2, BREAKS, 3)
    assert "Despair" in game.conditions()
    assert why_not_act(game.scene, game.sheet().character) == "Ash has given up."


def test_a_waiting_hit_rolls_on_the_tables_as_they_are_when_it_is_answered(game):
    game.do("edit", game.hero, level=5)
    hit(game)
    hide_all(game, LOSSES)
    game.answer(MAIMED, HOLDS, die="30")
    assert game.said[0].startswith("Maimed: 5 − 1 damage")
    assert game.conditions() == []


@pytest.mark.django_db
def test_a_hidden_hit_is_revealed_as_it_fell(cast, hero):
    cast.gm.does("add-ons", dismemberment=True)
    cast.gm.does(f"homebrew.{LOSSES}.add", name="Lost an ear")
    cast.gm.does("foes.add", line="Bandit, hp 5, d6")
    cast.gm.does("hp.hurt", hero, amount=7)
    bandit = next(sheet.key for sheet in cast.scene.fighters if sheet.is_foe)
    script = (20, 1), (6, 1), (20, MAIMED), (4, 4), (20, HOLDS), (4, 4)
    cast.gm.rolls("foes.attack", bandit, *script, targets=[hero], sight="gm")
    cast.gm.amends("reveal")
    assert "Lost an ear" in [each.name for each in cast.scene.sheets[hero].all(Condition)]


class TestTheMainTable:
    def test_a_reworded_row_keeps_its_odds_and_its_rule(self, game):
        odds = game.odds("hp.hurt", game.hero, amount=1)
        change(game, RESULTS, "Supine", name="Floored", text="Mind the boots.")
        assert game.odds("hp.hurt", game.hero, amount=1) == odds
        hit(game, SUPINE)
        assert game.said[0].startswith("Floored: 18 − 1 damage")
        assert (game.said[1], game.conditions()) == ("Mind the boots.", ["Floored"])
        game.do("dismemberment.rally", game.friend, patient=game.hero)
        assert game.conditions() == []

    def test_a_row_with_effects_stays_on_the_sheet_once(self, game):
        change(game, RESULTS, "Maimed", name="Mangled")
        add_effect(game, "Mangled", bonus("max_hp", -2))
        for _ in range(2):
            hit(game, MAIMED, 1, HOLDS)
        assert (game.conditions().count("Mangled"), game.hp()) == (1, (0, 7))

    def test_its_rows_are_fixed_in_number(self, game):
        with pytest.raises(Refusal, match="fix how many rows"):
            game.do(f"homebrew.{RESULTS}.add", name="Bruised")
        with pytest.raises(Refusal, match="nothing left to hide"):
            game.do(f"homebrew.{RESULTS}.hide", places=["Death"])


class TestRush:
    @pytest.fixture
    def game(self):
        game = Game(["rush"])
        game.do("homebrew.rush.criticals.add", name="Cracked ribs")
        return game

    @pytest.mark.parametrize(("face", "left"), [(1, ["Down"]), (2, ["Down", "Cracked ribs"])])
    def test_critical_damage_rolls_on_the_gms_table(self, game, face, left):
        assert game.odds("hp.hurt", game.hero, amount=2)["Critical damage"] == "3/8"
        assert hit(game, 6, face, amount=2) == [8, 2]
        assert game.conditions() == left

    def test_with_no_rows_it_only_puts_someone_down(self, game):
        hide_all(game, "rush.criticals")
        assert hit(game, 6, amount=2) == [8]
        assert game.conditions() == ["Down"]
