import pytest

from characters.rules.roles import Role, Trial
from characters.rules.rows import Skill
from sessions.engine.dice import faces
from sessions.engine.play import Play
from sessions.engine.refusals import Refusal
from tests.characters.rules.rulesets.stew.test_creation import SEEKER, ranks
from tests.game import ADA, GM


@pytest.mark.parametrize(
    ("die", "told"),
    [
        (3, "Failed: rolled 3, needed over 3 (obstacle) and 10 or less (Strength 6 + Striking 4)"),
        (4, "Passed: rolled 4, needed over 3 (obstacle) and 10 or less (Strength 6 + Striking 4)"),
        (
            10,
            "Passed: rolled 10, needed over 3 (obstacle) and 10 or less (Strength 6 + Striking 4)",
        ),
        (
            11,
            "Failed: rolled 11, needed over 3 (obstacle) and 10 or less (Strength 6 + Striking 4)",
        ),
    ],
)
def test_a_check_is_over_the_obstacle_and_at_or_under_the_total(game, die, told):
    game.do("stew.check", game.hero, die, stat="strength", skill="striking", obstacle=3)
    assert game.said == [told]


def test_every_skill_that_helps_counts_once(game):
    how = {"stat": "wits", "skill": "striking", "also": ["striking", "fencing"]}
    assert game.odds("stew.check", game.hero, **how) == {"Success": "11/20"}


@pytest.mark.parametrize(
    ("dice", "winner"),
    [((5, 4), "Ash"), ((5, 9), "The other side"), ((1, 10), "Ash"), ((7, 10), "Nobody")],
)
def test_an_opposed_roll_goes_to_the_higher_success(game, dice, winner):
    game.do("stew.oppose", game.hero, *dice, stat="strength", theirs=9)
    assert game.play.lines[0].headline == f"{winner} wins"


def test_another_character_may_oppose_with_a_skill_of_their_own(game):
    how = {"stat": "dexterity", "skill": "stealth", "their_way": "skill:hypnosis"}
    game.do("stew.oppose", game.hero, 8, 2, rival=game.friend, **how)
    assert game.said == [
        "Birch wins: Ash rolled 8, needed 7 or less (Dexterity 7). "
        "Birch rolled 2, needed 9 or less (Charm 8 + Hypnosis 1). The higher roll that passes wins"
    ]
    assert [each.id for each in game.all(Skill, game.friend) if each.uses] == ["hypnosis"]


def test_opposing_a_foe_keeps_its_total_hidden(game, thugs):
    game.do("stew.oppose", game.hero, 6, 12, by=ADA, rival=thugs[0])
    assert game.content_for(ADA) == ["Thug 1 wins"]
    assert game.odds("stew.oppose", game.hero, by=ADA, rival=thugs[0]) == {}


def test_an_add_ons_test_is_an_attempt(game):
    play = Play(game.scene, faces(2), player=GM, actor=None, action=0, new_key=str)
    verdict = Trial(Role.AGILITY, "to duck", dc=15).taken_by(play, game.sheet())
    assert (verdict.args, verdict.succeeded) == ({"total": 7 + 2, "obstacle": 2}, False)


class TestImprovement:
    @pytest.fixture(autouse=True)
    def _adventure(self, game):
        game.do("attack.unarmed", game.hero, 20)
        game.do("stew.check", game.hero, 20, skill="riding", also=["fencing", "shooting"])
        game.do("stew.adventure.end")

    def test_two_dice_must_be_over_the_ranks(self, game):
        game.answer(2, 2, 1, 1, 2, 2, by=ADA, skills=["fencing", "riding", "striking"])
        now = {"fencing": 4, "hypnosis": 1, "riding": 1, "shooting": 2, "striking": 4}
        assert ranks(game, game.hero) == now
        with pytest.raises(Refusal, match="Nobody has used a skill"):
            game.do("stew.adventure.end")

    def test_only_three_of_the_skills_that_were_used_are_offered(self, game):
        assert [prompt.subject for prompt in game.scene.prompts] == [game.hero]
        with pytest.raises(Refusal, match="no longer one of the choices"):
            game.answer(skills=["hypnosis"])
        with pytest.raises(Refusal, match="3 at most"):
            game.answer(skills=["fencing", "riding", "shooting", "striking"])

    def test_a_season_trains_any_skill(self, game):
        game.do("stew.season", game.friend)
        game.answer(1, 1, skills=["physics"])
        assert ranks(game, game.friend)["physics"] == 1


def test_no_skill_passes_ten_ranks(game):
    who = game.build(ADA, "Cedar", build=SEEKER)
    game.do("edit", game.one(Skill, "Striking", who), ranks=8)
    game.do("orbs.award-template", who)
    game.answer(first_skill="striking", second_skill="riding")
    assert (ranks(game, who)["striking"], ranks(game, who)["riding"]) == (10, 1)
    game.do("stew.season", who)
    with pytest.raises(Refusal, match="no longer one of the choices"):
        game.answer(skills=["striking"])


def test_with_three_skills_used_or_fewer_all_are_ticked_to_improve(game):
    game.do("stew.check", game.hero, 20, skill="riding", also=["fencing"])
    game.do("stew.adventure.end")
    game.answer(1, 1, 1, 1, by=ADA)
    assert game.said == [
        "Fencing is no better: rolled 2, needed more than its 3 ranks",
        "Riding gains a rank: rolled 2, needed more than its 0 ranks",
    ]
