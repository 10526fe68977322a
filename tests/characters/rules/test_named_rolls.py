import json
from pathlib import Path

import pytest

from characters.rules.addons.tales.tale import first_throw, put_to_the_test
from characters.rules.attacks import qi
from characters.rules.rulesets.adept.numbers import save, skill_roll
from sessions.engine.dice import faces

ROLLS = {roll.id: roll for roll in (save, skill_roll, qi, first_throw, put_to_the_test)}
CASES = json.loads((Path(__file__).parents[2] / "cases" / "rolls.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['roll']}{case['faces']}")
def test_a_roll_matches_its_worked_value(case):
    dice = faces(*case["faces"])
    verdict = ROLLS[case["roll"]](dice, **case["args"])
    assert (verdict.outcome.id, verdict.facts) == (case["outcome"], case["facts"])
    assert not dice.unused
