import json
import os
import shlex
import subprocess
import sys

import pytest

from gmtools.cli import main
from tests.worked_values import each_case


@pytest.fixture
def run(capsys):
    def run(line):
        main(shlex.split(line))
        return capsys.readouterr().out

    return run


def words(case):
    args = (f"{name}={json.dumps(value)}" for name, value in case["args"].items())
    return " ".join([case["roll"], *args])


@each_case("rolls")
def test_resolve_matches_the_worked_value(run, case):
    script = ",".join(map(str, case["faces"]))
    answer = json.loads(run(f"resolve {words(case)} --faces {script} --json"))
    assert (answer["outcome"], answer["facts"]) == (case["outcome"], case["facts"])


@each_case("odds")
def test_odds_match_the_worked_value(run, case):
    answer = json.loads(run(f"odds {words(case)} --json"))
    assert answer["outcomes"] == case["outcomes"]
    assert answer["exact"] is (case["roll"] != "qi")


def test_odds_give_the_prices_too(run):
    assert json.loads(run("odds witchcraft dice=1 --json"))["prices"] == {
        "price": {"0": "5/6", "1": "1/6"},
        "twisted": {"false": "1"},
        "triple": {"null": "1"},
    }


def test_a_roll_in_plain_text(run):
    text = run("resolve gloghack-save target=7 regret=yes bonus=1 --faces '1 4 5'")
    assert text == "Failure\n3d6: 1 (dropped), 4, 5\nDamage: 3\n"


def test_odds_in_plain_text(run):
    assert run("odds gloghack-save target=11 regret=no bonus=0").splitlines() == [
        "Success   97%  35/36",
        "Failure    3%  1/36",
        "",
        "Damage",
        "  0   97%  35/36",
        "  1    3%  1/36",
    ]
    assert "Not exact" in run("odds qi dice=1")


def test_with_no_faces_the_dice_are_thrown_and_the_outcome_follows_from_them(run):
    answers = [json.loads(run("resolve x-in-n x=1 n=2 --json")) for _ in range(60)]
    seen = {(*answer["faces"], answer["outcome"]) for answer in answers}
    assert seen == {(1, "success"), (2, "failure")}


@pytest.mark.parametrize(
    "line",
    [
        "--json --faces 9 d20 modifier=+2 dc=11",
        "d20 --json modifier=２ --faces=9 dc=11",
        "d20 dc=7 modifier=−2 --faces 9 --json",
    ],
)
def test_options_go_anywhere_and_numbers_are_read_as_typed(run, line):
    assert json.loads(run(f"resolve {line}"))["facts"] == {"margin": 0}


@pytest.mark.parametrize(
    ("typed", "flag"),
    [("TRUE", True), ("Yes", True), ("1", True), ("False", False), ("nO", False), ("0", False)],
)
def test_flags_are_read_in_any_case(run, typed, flag):
    answer = json.loads(run(f"odds birg attribute=12 skilled={typed} --json"))
    assert answer["args"]["skilled"] is flag


def test_an_argument_with_a_default_may_be_left_out_or_given(run):
    assert run("resolve adept-save score=5 --faces 2,3").startswith("Success")
    assert run("resolve adept-save score=5 tie_passes=no --faces 2,3").startswith("Failure")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds wichcraft dice=3", "The nearest is witchcraft"),
        ("odds ''", "There is no roll named"),
        ("odds luck lcuk=3", "no argument “lcuk”. luck takes luck."),
        ("odds tale point=4", "tale takes no arguments"),
        ("odds luck 12", "name=value"),
        ("odds luck luck=3 luck=3", "luck is given twice"),
        ("odds birg attribute=12", "No value is given for skilled"),
        ("odds birg attribute=12 skilled=maybe", "skilled must be true or false"),
        ("odds witchcraft dice=4", "dice must be a whole number from 1 to 3"),
        ("odds witchcraft dice=0", "from 1 to 3"),
        ("odds witchcraft dice=1.5", "not “1.5”"),
        ("odds witchcraft dice=", "from 1 to 3"),
        pytest.param(f"odds luck luck={'9' * 5000}", "from -999 to 999", id="huge"),
        ("odds dismemberment damage=1 die=24", "die must be 20 or 30"),
        ("odds luck luck=3 --faces 3", "unrecognized arguments"),
        ("resolve tale --faces 3,7", "A d6 cannot show 7"),
        ("resolve tale --faces 3", "still needs 1d6"),
        ("resolve tale --faces ''", "still needs 2d6"),
        ("resolve tale --faces 3,4,5 --json", "Left over: 5"),
        ("resolve tale --faces 3,four", "“four” is not a face"),
    ],
)
def test_a_refusal_exits_2_with_its_cause(capsys, line, cause):
    with pytest.raises(SystemExit) as stopped:
        main(shlex.split(line))
    printed = capsys.readouterr()
    assert (stopped.value.code, printed.out) == (2, "")
    assert cause in printed.err


@pytest.mark.parametrize("command", ["resolve", "odds"])
def test_a_command_imports_no_django_and_makes_no_data_folder(tmp_path, command):
    finished = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gmtools", command, "tale"],
        env=os.environ | {"GMTOOLS_DATA": str(tmp_path / "data")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "characters.rules.registry" in finished.stderr
    assert "django" not in finished.stderr
    assert list(tmp_path.iterdir()) == []


@each_case("notation")
def test_roll_matches_the_worked_value(capsys, case):
    line = ["roll", case["input"], "--faces", ",".join(map(str, case["faces"])), "--json"]
    if "total" in case:
        main(line)
        assert json.loads(capsys.readouterr().out)["total"] == case["total"]
    else:
        with pytest.raises(SystemExit, match="2"):
            main(line)
        assert capsys.readouterr().err.startswith("gmtools: ")


def test_roll_shows_its_working(run):
    assert run("roll 4D6k3 + 1 --faces 2,6,3,5") == (
        "4d6kh3+1\n4d6: 2 (dropped), 6, 3, 5\n14 + 1 = 15\n"
    )


def test_dice_may_start_with_a_minus(run):
    assert json.loads(run("roll -1d4 --faces 3 --json"))["total"] == -3


@pytest.mark.parametrize(
    ("dice", "outcomes"),
    [
        ("d2+d2", {"2": "1/4", "3": "1/2", "4": "1/4"}),
        ("dF", {"-1": "1/3", "0": "1/3", "1": "1/3"}),
        ("2d6 vs 7", {"success": "7/12", "failure": "5/12"}),
    ],
)
def test_odds_take_notation(run, dice, outcomes):
    assert json.loads(run(f"odds {dice} --json"))["outcomes"] == outcomes


def test_a_large_result_has_no_separator_and_a_label_keeps_its_comma(run):
    printed = run("roll 'd6[1,000 coins] * 1000' --faces 3").splitlines()
    assert printed[-1] == "3 [1,000 coins] × 1000 = 3000"
