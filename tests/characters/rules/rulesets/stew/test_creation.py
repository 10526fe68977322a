import pytest

from characters.rules.items import Item
from characters.rules.rows import Skill, Template
from characters.rules.rulesets.stew import numbers
from sessions.engine.refusals import Refusal
from tests.game import ADA

SEEKER = {
    "build": "orbseeker",
    "a_first": "striking",
    "a_second": "stealth",
    "b_first": "striking",
    "b_second": "physics",
}


def ranks(game, who):
    totals = {row.id: numbers.ranks(game.sheet(who), row).total for row in game.all(Skill, who)}
    return {skill: total for skill, total in totals.items() if total}


def templates(game, who=None):
    return [template.name for template in game.all(Template, who)]


def test_a_random_character_takes_each_defense_from_the_better_lowest_die_of_its_pair(game):
    name, skills, build, shopping = (1, 1), (1, 1, 1, 1), (1, 1, 3), (1, 1, 1)
    stats = (6, 6, 1, 2, 3, 4, 5, 5, 5, 1, 1, 1, 6, 6, 6, 3, 4, 4)
    game.do("create.random", "table", *name, *stats, *skills, *build, *shopping, by=ADA)
    who = game.scene.party[-1].key
    assert game.stats(who) == [6, 4, 7, 1, 9, 5]
    assert (game.defenses(who), game.hp(who)) == ([2 + 1, 5, 6 + 1], (15, 15))
    assert ranks(game, who) == {"striking": 4, "acrobatics": 3, "attraction": 2, "engineering": 1}
    assert [item.name for item in game.all(Item, who)] == ["Candy", "Sunglasses", "Soft drink"]
    assert game.sheet(who).character.money == 950


@pytest.mark.parametrize(
    ("strength", "pick", "shopping", "attack", "gear", "hit"),
    [
        (6, (), (1, 1, 1), "striking", "Candy", "1/2"),
        (2, (1,), (1, 1, 1), "striking", "Candy", "2/5"),
        (2, (2,), (), "shooting", "Gun", "2/5"),
    ],
)
def test_a_random_character_can_fight(game, strength, pick, shopping, attack, gear, hit):
    stats = (*[strength] * 3, *[3] * 3, *[5] * 3, *[3] * 9)
    game.do("create.random", "table", 1, 1, *stats, *pick, 1, 1, 1, 1, 1, 3, *shopping, by=ADA)
    who = game.scene.party[-1].key
    assert (ranks(game, who)[attack], game.all(Item, who)[0].name) == (4, gear)
    how = {"stat": "strength" if strength == 6 else "dexterity", "skill": attack, "armour": 3}
    assert game.odds("stew.attack", who, **how) == {"Hit": hit}


def test_fighter_b_has_two_templates_two_more_defense_and_two_qi_dice(game):
    assert templates(game) == ["Fighter A", "Fighter B"]
    assert (game.defenses(), game.hp(), game.qi()) == ([4, 3, 4], (11, 11), 2)
    assert len(game.all(Skill)) == 18


def test_an_orbseekers_ranks_come_after_the_ten_and_may_pass_four(game):
    who = game.build(ADA, "Cedar", build=SEEKER)
    assert templates(game, who) == ["Orbseeker A", "Orbseeker B"]
    assert (ranks(game, who)["striking"], sum(ranks(game, who).values())) == (6, 14)
    assert (game.hp(who), game.qi(who)) == ((9, 9), 0)
    assert "orb" not in {row.kind for row in game.sheet(who).rows}


def test_one_template_of_each_brings_no_qi(game):
    both = {"build": "both", "defense": "will", "skill_first": "riding", "skill_second": "sailing"}
    who = game.build(ADA, "Cedar", build=both)
    assert templates(game, who) == ["Fighter A", "Orbseeker A"]
    assert (game.defenses(who), game.hp(who), game.qi(who)) == ([3, 2, 5], (10, 10), 0)


@pytest.mark.parametrize(
    ("wares", "cash"), [([], 1000), (["Gun"], 0), (["Hard helmet", "Shoes"], 330)]
)
def test_cash_is_a_tenth_of_what_was_not_spent(game, wares, cash):
    who = game.build(ADA, "Cedar", shopping={"wares": wares})
    assert game.sheet(who).character.money == cash


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [
        ({"skills": {"striking": 4, "fencing": 4, "riding": 1}}, "These come to 9"),
        ({"skills": {"striking": 4, "fencing": 4, "riding": 3}}, "These come to 11"),
        ({"skills": {"striking": 5, "fencing": 4, "riding": 1}}, "Striking.*4"),
        ({"build": SEEKER | {"b_second": "striking"}}, "two different skills"),
        ({"shopping": {"wares": ["Gun", "Candy"]}}, "comes to 10,098 zm"),
    ],
)
def test_a_step_refuses_what_is_over_or_under_its_budget(game, answers, complaint):
    with pytest.raises(Refusal, match=complaint):
        game.build(ADA, "Cedar", **answers)
