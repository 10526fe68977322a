import pytest

from characters.rules.registry import ROLLS
from sessions.engine.dice import Scripted, faces
from tests.worked_values import each_case


def resolve(name, *script, **args):
    dice = faces(*script)
    verdict = ROLLS[name](dice, **args)
    dice.finish()
    return verdict


def outcome(name, *script, **args):
    return resolve(name, *script, **args).outcome.id


@each_case("rolls")
def test_a_roll_matches_its_worked_value(case):
    verdict = resolve(case["roll"], *case["faces"], **case["args"])
    assert (verdict.outcome.id, verdict.facts) == (case["outcome"], case["facts"])


def test_a_natural_face_is_only_a_number():
    assert outcome("d20", 1, modifier=10, dc=11) == "success"
    assert outcome("d20", 20, modifier=-1, dc=20) == "failure"
    assert outcome("stew", 20, total=20, obstacle=0) == "success"
    assert outcome("stew", 1, total=20, obstacle=1) == "failure"
    assert outcome("check-number", 1, number=1, steps=0) == "success"
    assert outcome("luck", 20, luck=21) == "yes"
    assert outcome("luck", 1, luck=0) == "no"


def test_an_adept_skill_stops_at_18():
    assert [outcome("adept-skill", face, skill=25) for face in (18, 19)] == ["success", "failure"]


def test_dice_that_outlast_five_rounds_are_fives_and_are_not_thrown_again():
    assert resolve("statline", *[6] * 30).facts == {"stats": [5] * 6}


def test_a_statline_ends_when_its_dice_do():
    verdict = resolve("statline", 1, 1, 1, 1, 2, 6, 2, 1)
    assert (verdict.outcome.id, verdict.facts) == ("highest-1", {"stats": [0, 0, 0, 0, 1, 1]})


@pytest.mark.parametrize(("missing", "target"), [(0, 5), (1, 6), (2, 7), (3, 8)])
def test_each_missing_thing_raises_the_target(missing, target):
    assert outcome("talent", 2, target - 2, missing=missing, bonus=0) == "success"
    assert outcome("talent", 2, target - 2, missing=missing, bonus=-1) == "failure"


def test_a_penalty_can_spoil_a_clean_success():
    assert outcome("talent", 5, 5, missing=0, bonus=-1) == "success"


def test_four_ones_succeed_with_no_skill_and_no_attribute():
    assert outcome("birg", 1, 1, 1, 1, attribute=-3, skilled=False) == "success"


def test_opposed_tasks_compare_throws_and_not_margins():
    sides = {"first": 18, "first_skilled": True, "second": 9, "second_skilled": False}
    assert outcome("birg-opposed", 2, 3, 3, 2, 2, 2, 3, **sides) == "second"


def test_a_lone_success_beats_a_higher_failure():
    assert outcome("stew-opposed", 20, 1, first=19, second=1) == "second"


def test_a_contest_is_judged_once_as_a_whole():
    judged = []

    class Watched(Scripted):
        def judge(self, verdict):
            judged.append(verdict.roll.id)
            return verdict

    ROLLS["stew-opposed"](Watched([4, 9]), first=13, second=9)
    assert judged == ["stew-opposed"]


def test_the_tenth_rank_can_be_earned():
    assert outcome("stew-improve", 5, 5, ranks=9) == "success"


def test_two_dice_can_twist_but_let_nothing_in():
    facts = resolve("witchcraft", 1, 1, dice=2).facts
    assert facts == {"price": 4, "twisted": True, "triple": None}


def test_doubles_twist_though_they_are_not_the_highest_dice():
    facts = resolve("witchcraft", 2, 6, 2, dice=3).facts
    assert facts == {"price": 0, "twisted": True, "triple": None}


@pytest.mark.parametrize(
    ("face", "expected"),
    [(1, "death"), (5, "maimed"), (6, "defeated"), (15, "defeated"), (16, "supine"), (20, "fine")],
)
def test_the_bands_of_the_dismemberment_table(face, expected):
    assert outcome("dismemberment", face, damage=0, die=30) == expected


def test_only_a_natural_1_kills_however_great_the_damage():
    assert outcome("dismemberment", 2, damage=99, die=20) == "maimed"
    assert outcome("dismemberment", 30, damage=99, die=30) == "fine"


def test_each_psychic_die_is_read_against_its_own_score():
    scores = {"intellect": 3, "awareness": 10, "charm": 18}
    assert outcome("psychic", 18, 11, 19, **scores) == "failure"
    assert outcome("psychic", 3, 100, 100, **scores) == "success"


def test_a_class_skill_rises_every_second_level_and_stops_at_five():
    verdicts = [resolve("class-skill", 1, level=level, own=True, die=6) for level in range(1, 11)]
    assert [verdict.facts["chance"] for verdict in verdicts] == [2, 2, 3, 3, 4, 4, 5, 5, 5, 5]


@pytest.mark.parametrize(("steps", "sides"), [(0, 20), (1, 24), (2, 30)])
def test_each_step_is_a_bigger_die(steps, sides):
    dice = faces(15)
    assert ROLLS["check-number"](dice, number=15, steps=steps).succeeded
    assert [die.sides for die in dice.thrown] == [sides]


def test_a_regret_drops_the_lowest_die():
    dice = faces(4, 2, 4)
    assert ROLLS["gloghack-save"](dice, target=7, regret=True, bonus=0).facts == {"damage": 1}
    assert [die.dropped for die in dice.thrown] == [False, True, False]


def test_a_save_that_is_well_under_does_not_heal():
    assert resolve("gloghack-save", 1, 1, target=7, regret=False, bonus=0).facts == {"damage": 0}
