import pytest

from characters.rules import roles
from characters.rules.items import Item
from characters.rules.roles import Role
from characters.rules.rows import Skill, Stat
from characters.rules.rulesets.target20.numbers import SKILLS
from sessions.engine.audience import can_see
from sessions.engine.refusals import Refusal
from tests.game import ADA, Game

LINE = {f"die_{place}": stat for place, stat in enumerate([4, 3, 2, 2, 1, 0], start=1)}


class ModernGame(Game):
    """STR 3, DEX 4, CON 2, INT 2, WIS 1 and CHA 0, with Shooting 4, Driving 3 and Fighting 1."""

    ruleset = "target20"
    answers = {
        "statline": LINE,
        "stats": {"str": 1, "dex": 0},
        "skills": {"shooting": 4, "driving": 3, "fighting": 1},
        "gear": {"weapon": "Pistol", "first": "Phone", "second": "Ballistic vest", "money": 100},
    }


@pytest.fixture
def game():
    return ModernGame(())


@pytest.fixture
def draft(game):
    game.do("create.start", by=ADA)
    return game.scene.drafts[-1]


class TestCreation:
    def test_each_round_of_the_statline_has_a_line_with_its_own_dice(self, game, draft):
        rounds = [[1, 2, 3, 4, 5, 6], [2, 1, 4, 5, 6], [4, 5, 6], [4, 5, 6], [5, 6], [], []]
        game.do("create.statline.roll", draft, *(face for each in rounds for face in each))
        assert game.said == [
            "Round 1: 1 stat of 0",
            "Round 2: 2 stats of 1",
            "Round 3: no stat of 2",
            "Round 4: 1 stat of 3",
            "Round 5: 1 stat of 4",
            "Left over: 1 stat of 5",
            "Statline: 5, 4, 3, 1, 1, 0",
        ]
        assert [[die.face for die in line.dice] for line in game.play.lines] == rounds
        assert [die.face for die in game.play.lines[1].dice if not die.dropped] == [2, 1]

    def test_the_rounds_end_when_the_dice_do(self, game, draft):
        game.do("create.statline.roll", draft, *[1] * 6)
        assert game.said == ["Round 1: 6 stats of 0", "Statline: 0, 0, 0, 0, 0, 0"]

    def test_the_player_assigns_the_line(self, game):
        assert [stat.score for stat in game.all(Stat)] == [3, 4, 2, 2, 1, 0]
        assert game.hp() == (6, 6)

    def test_the_dice_can_assign_it(self, game, draft):
        game.do("create.statline.choose", draft, **LINE)
        game.do("create.stats.roll", draft, 6, 1, 4, 1, 2)
        assert game.said == ["Stats: STR 0, DEX 4, CON 1, INT 3, WIS 2, CHA 2"]

    def test_a_number_goes_to_one_stat(self, game, draft):
        game.do("create.statline.choose", draft, **LINE)
        with pytest.raises(Refusal, match="“STR” already has that one"):
            game.do("create.stats.choose", draft, dex=0)

    def test_assigning_waits_for_a_line_and_is_dropped_with_it(self, game, draft):
        with pytest.raises(Refusal, match="Statline comes first"):
            game.do("create.stats.choose", draft)
        game.do("create.statline.choose", draft, **LINE)
        game.do("create.stats.choose", draft)
        game.do("create.statline.roll", draft, *[1] * 6)
        assert list(game.scene.drafts[-1].answers) == ["statline"]

    def test_eight_ranks_are_a_live_budget(self, game, draft):
        assert game.tally("create.skills.choose", draft, notice=5) == "5 of 8 ranks spent: 3 left"
        with pytest.raises(Refusal, match="These come to 9"):
            game.do("create.skills.choose", draft, notice=5, repair=4)

    def test_random_skills_spend_all_eight(self, game, draft):
        game.do("create.skills.roll", draft, 1, 1, 1, 10)
        assert game.said == ["Skills: Athletics 3, Burglary 2, Computers 2, Talking 1"]


class TestRolls:
    def test_a_check_adds_stat_skill_and_circumstance(self, game):
        driving = game.one(Skill, "Driving")
        game.do("target20.skill", driving, 9)
        assert game.said == ["Passed: 9 + 4 Dexterity + 3 Driving + 4 circumstance = 20, needed 20"]
        game.do("target20.skill", driving, 14, stat="int", circumstance=0)
        assert game.said == ["Failed: 14 + 2 Intelligence + 3 Driving = 19, needed 20"]

    def test_a_stat_can_be_rolled_alone(self, game):
        assert game.odds("target20.stat", game.one(Stat, "STR"), circumstance=8) == {
            "Success": "3/5"
        }

    @pytest.mark.parametrize(
        ("against", "needed"),
        [("death", 14), ("incapacitation", 16), ("injury", 17), ("other", 18)],
    )
    def test_what_is_at_stake_sets_a_saves_circumstance(self, game, against, needed):
        game.do("target20.save", game.one(Stat, "CON"), needed, against=against)
        assert game.said[0].endswith("= 20, needed 20")

    def test_a_skill_may_help_a_save(self, game):
        game.do("target20.save", game.one(Stat, "DEX"), 5, against="injury", skill="driving")
        assert game.play.title == "saves against injury with DEX"
        assert game.said == ["Failed: 5 + 4 Dexterity + 3 Driving + 1 circumstance = 13, needed 20"]

    def test_a_role_is_seven_and_twice_its_stat(self, game):
        scores = [roles.score(game.scene, game.sheet(), role) for role in Role]
        assert scores == [13, 15, 11, 9, 11, 7]


class TestAttacks:
    def test_a_shot_is_dex_and_shooting_at_six_less_armour(self, game):
        game.do("attack", game.one(Item, "Pistol"), 8, 7, armour=2)
        assert game.said == [
            "Hit: 8 + 4 Dexterity + 4 Shooting + 6 circumstance − 2 armour = 20, needed 20",
            "7 damage: rolled 7",
        ]

    def test_a_blow_is_str_and_fighting(self, game):
        game.do("attack.unarmed", game.hero, 9)
        assert game.said == ["Missed: 9 + 3 Strength + 1 Fighting + 6 circumstance = 19, needed 20"]

    @pytest.mark.parametrize(("modifier", "chance"), [(20, "17/20"), (-20, "9/20")])
    def test_no_modifier_takes_the_circumstance_past_its_limits(self, game, modifier, chance):
        assert game.odds("attack", game.one(Item, "Pistol"), modifier=modifier) == {"Hit": chance}

    def test_a_foe_adds_its_attack_which_players_do_not_see(self, game):
        (agent,) = game.fight("agent, attack 7, d8", 1, 1, 1)
        game.do("foes.attack", agent, 8, targets=[game.hero])
        game.do("foes.attack", agent, 9, 4, targets=[game.hero])
        seen = [line.text for line in game.play.lines if can_see(ADA, line.audience)]
        assert (seen, game.hp()) == (["Hit Ash", "4 damage: rolled 4"], (2, 6))


class TestLearning:
    def test_a_level_is_three_hp_and_a_rank_up_to_five(self, game):
        game.do("target20.level.award", game.hero)
        game.answer(by=ADA, skill="shooting")
        assert (game.said, game.hp()) == (["Shooting 4 → 5"], (9, 9))
        assert game.odds("attack", game.one(Item, "Pistol")) == {"Hit": "4/5"}
        game.do("target20.level.award", game.hero)
        with pytest.raises(Refusal, match="no longer one of the choices"):
            game.answer(skill="shooting")

    def test_an_expert_at_everything_still_gains_hp(self, game):
        for skill in SKILLS.rows:
            game.do("edit", game.one(Skill, skill.name), ranks=5)
        game.do("target20.level.award", game.hero)
        game.answer()
        assert game.hp() == (9, 9)

    def test_a_skill_of_ones_own_rolls_like_any_other(self, game):
        game.do("target20.skill.add", game.hero, name="Piloting", first_stat="wis", ranks=2)
        game.do("target20.skill", game.one(Skill, "Piloting"), 13)
        assert game.said == ["Passed: 13 + 1 Wisdom + 2 Piloting + 4 circumstance = 20, needed 20"]
