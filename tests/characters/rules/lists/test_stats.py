"""In ADEPT, Ash has Appeal 3, Dexterity 4, Endurance 5, Perception 6 and Tradition 7."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from characters.rules.registry import RULESETS
from characters.rules.rows import Skill, Stat
from sessions.engine.dice import faces
from sessions.engine.formulas import formula, no_names
from sessions.engine.refusals import Refusal
from tests.characters.rules.lists.game import add_effect, brew, cards, change, inputs, labels
from tests.characters.rules.test_homebrew import AnyGame
from tests.effects import EffectsGame, bonus, button
from tests.game import ADA

ADD, SANITY = "homebrew.stats.add", "brew-stat-sanity"
WITH_STATS = [name for name, ruleset in RULESETS.items() if ruleset.stats]
WITH_SKILLS = [name for name, ruleset in RULESETS.items() if ruleset.skills.rows]


@pytest.fixture
def game():
    return EffectsGame()


@pytest.fixture
def sane(game):
    """Ash has Sanity 6, and Birch 3."""
    game.do(ADD, "table", 4, 4, 5, 1, 2, 3, name="Sanity")
    return game


def tap(game, row):
    offer = next(it.tap for it in cards(game, row.owner) if it.record.key == row.key and it.tap)
    game.roll(offer.move.id, offer.subject, **offer.choices)


class TestANewStat:
    def test_it_is_rolled_for_everyone_in_the_games_own_way_and_can_be_undone(self, sane):
        assert sane.said == ["Ash's Sanity is 6", "Birch's Sanity is 3"]
        assert sane.one(Stat, "Sanity").score == 6
        sane.undo()
        assert [it.name for it in sane.all(Stat) if it.is_new] == []

    def test_the_gm_may_give_its_dice(self, game):
        game.do(ADD, "table", 4, 4, 5, 1, 2, 3, name="Sanity", dice="3d6 * 5")
        assert [game.one(Stat, "Sanity", who).score for who in game.scene.sheets] == [65, 30]
        game.do("edit", game.one(Stat, "Sanity"), score=64)

    @pytest.mark.parametrize(("dice", "reason"), [("level + 1", "not “level”"), ("3d", ".")])
    def test_dice_that_cannot_be_thrown_are_refused(self, game, dice, reason):
        with pytest.raises(Refusal, match=reason) as refused:
            game.do(ADD, name="Sanity", dice=dice)
        assert refused.value.field == "dice"

    @pytest.mark.parametrize(
        ("name", "word"),
        [("Street Cred", "street_cred"), ("Level", "level_2"), ("Not", "not_2"), ("運", "score")],
    )
    def test_formulas_know_it_by_its_name(self, game, name, word):
        game.do(ADD, name=name, dice="9")
        game.press(game.gift(button({"say": f"{{{word}}} of it"})))
        assert game.said[-1] == "9 of it"

    def test_effects_test_it_and_change_it(self, sane):
        shock = button({"when": "failed", "stat": SANITY, "by": "-1d4"}, test=SANITY)
        sane.press(sane.gift(shock), 3, 4, 2)
        assert sane.one(Stat, "Sanity").score == 4

    def test_its_own_effects_act_on_those_made_later(self, sane):
        add_effect(sane, "Sanity", bonus("max_hp", "sanity"))
        cedar = sane.build(ADA, "Cedar", **{"new-stats": {SANITY: 2}})
        assert sane.hp(cedar) == (9, 9)

    def test_a_button_on_it_is_in_its_drawer(self, sane):
        add_effect(sane, "Sanity", button({"stat": SANITY, "by": -1}, name="Gaze"))
        sane.do("homebrew.stats.update", brew(sane, "Sanity"))
        assert sane.card_of(sane.one(Stat, "Sanity")).more[-1].label == "Gaze"

    def test_a_skill_can_rest_on_it_and_outlives_it(self, sane):
        sane.do("homebrew.adept.skills.add", name="Nerve", first_stat=SANITY, ranks=2)
        assert sane.odds("adept.skill", sane.one(Skill, "Nerve"))["Success"] == "2/5"
        sane.do("edit.remove", sane.one(Stat, "Sanity"))
        assert sane.odds("adept.skill", sane.one(Skill, "Nerve"))["Success"] == "1/10"
        sane.do("homebrew.stats.teach", brew(sane, "Sanity"), 6, 6, 6)
        assert sane.changed == ["Ash: Gains Sanity 9"]

    def test_a_draft_rolls_or_chooses_it(self, sane):
        draft = sane.draft(ADA, "Cedar", **{"new-stats": {SANITY: 2}})
        sane.do("create.new-stats.roll", draft, 6, 6, 5)
        assert sane.said == ["Sanity 8"]
        sane.do("create.finish", draft)
        assert sane.said[1].endswith("Tradition 7, Sanity 8")

    def test_a_draft_from_before_it_rolls_it_as_it_is_finished(self, game):
        draft = game.draft(ADA, "Cedar")
        game.do(ADD, "table", 1, 2, name="Sanity", dice="1d8")
        game.do("create.finish", draft, 7)
        assert game.one(Stat, "Sanity", game.scene.party[-1].key).score == 7

    def test_hidden_it_stays_on_sheets_and_is_no_longer_asked(self, sane):
        sane.do("homebrew.stats.hide", places=[brew(sane, "Sanity").key])
        assert "Sanity" in [card.title for card in cards(sane)]
        assert "Sanity" not in [it.name for it in sane.all(Stat, sane.build(ADA, "Cedar"))]

    def test_it_cannot_share_a_name_with_a_number_that_the_game_keeps(self):
        with pytest.raises(Refusal, match="already keeps Fort"):
            AnyGame("stew").do(ADD, name="Fort")

    def test_a_game_with_no_stats_rolls_a_d20_under_it(self):
        game = AnyGame("one-roll")
        game.do(ADD, "table", 3, 4, 5, name="Luck")
        game.do("stat.roll", game.one(Stat, "Luck"), 13)
        assert game.said == ["Failed: rolled 13, needed 12 or less (Luck 12)"]

    def test_target_20_rolls_it_as_one_die_of_a_statline(self):
        dice = formula(RULESETS["target20"].stat_dice)
        throws = product(range(1, 7), repeat=5)
        scores = Counter(dice.value(no_names, faces(*each)) for each in throws)
        assert Fraction(scores[0], 6**5) == Fraction(1, 6)
        assert Fraction(scores[5], 6**5) == Fraction(5 * 4 * 3 * 2, 6**5)

    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_old_and_new_characters_roll_it_from_their_sheets(self, ruleset):
        game = AnyGame(ruleset)
        game.roll(ADD, name="Sanity")
        for who in (game.hero, game.roll_up()):
            tap(game, game.one(Stat, "Sanity", who))
            assert "Sanity" in game.play.title
            assert game.play.lines[0].verdict

    @pytest.mark.parametrize("ruleset", WITH_SKILLS)
    def test_it_bases_a_skill_in_every_game_with_skills(self, ruleset):
        game = AnyGame(ruleset)
        game.roll(ADD, name="Sanity", dice="14")
        (add,) = game.lists(".skills.add")
        game.do(add, name="Nerve", first_stat=labels(game, add, "first_stat")["Sanity"])
        game.roll_up()
        game.roll("edit", game.one(Skill, "Nerve"), ranks=1)
        tap(game, game.one(Skill, "Nerve"))
        assert "Sanity" in next(it for it in cards(game) if it.title == "Nerve").text
        game.do("edit.remove", game.one(Stat, "Sanity"))
        game.do("homebrew.stats.delete", brew(game, "Sanity"))
        tap(game, game.one(Skill, "Nerve"))
        assert "Sanity" not in next(it for it in cards(game) if it.title == "Nerve").text
        game.roll_up()


@pytest.mark.parametrize("ruleset", WITH_STATS)
class TestAPrintedStat:
    def test_it_cannot_be_hidden(self, ruleset):
        game = AnyGame(ruleset)
        with pytest.raises(Refusal, match="nothing left to hide"):
            game.do("homebrew.stats.hide", places=[game.scene.stats[0].name])

    def test_a_rename_reaches_creation_and_new_sheets(self, ruleset):
        game = AnyGame(ruleset)
        printed = game.scene.stats[0]
        change(game, "stats", printed.name, name="Moxie", text="Front.")
        draft = game.start()
        step = next(each for each in game.scene.rules.steps if each.gives_stats)
        assert inputs(game, f"create.{step.id}.choose", draft)[printed.id].label == "Moxie"
        game.roll("create.finish", draft)
        assert any("Moxie" in line for line in game.said)
        stat = game.one(Stat, "Moxie", game.scene.party[-1].key)
        assert (stat.slug, stat.text) == (printed.slug, "Front.")
        tap(game, stat)
        assert "Moxie" in game.play.title

    def test_one_tap_takes_a_rename_to_old_sheets_and_putting_it_back_restores_them(self, ruleset):
        game = AnyGame(ruleset)
        before = game.scene.stats_of(game.sheet())[0]
        change(game, "stats", before.name, name="Moxie")
        assert game.scene.find(before.key) == before
        game.do("homebrew.stats.update", brew(game, "Moxie"))
        tap(game, game.one(Stat, "Moxie"))
        assert "Moxie" in game.play.title
        game.do("homebrew.stats.put-back", brew(game, "Moxie"))
        assert game.scene.find(before.key) == before
