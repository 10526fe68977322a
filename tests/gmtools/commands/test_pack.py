import json
import os
import subprocess
import sys

import pytest

from characters.rules.packs.compiling import built_in_texts
from gmtools.cli import main
from tests.gmtools.rules.pack_tools.packs import MARSH, MARSH_FILE, pack


@pytest.fixture
def run(capsys):
    def run(*words):
        main([str(each) for each in words])
        return capsys.readouterr().out

    return run


@pytest.fixture
def refused(run, capsys):
    def refused(*words):
        with pytest.raises(SystemExit) as stopped:
            run(*words)
        out, error = capsys.readouterr()
        assert (stopped.value.code, out) == (2, "")
        return error

    return refused


def test_check_says_what_it_tried_and_needs_no_django():
    script = "import sys, gmtools.cli as cli; cli.main(); assert 'django' not in sys.modules"
    command = [sys.executable, "-c", script, "pack", "check", MARSH_FILE]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert lines[0] == "Marsh Magic, version 1.2, has no faults."
    assert lines[3:5] == ["Examples passed: 2", "Buttons pressed and undone: 3"]
    assert any(line.startswith("  feats: stew, talent") for line in lines)


def test_a_fault_exits_2_with_its_place_and_cause(refused, tmp_path):
    (file := tmp_path / "bad.toml").write_text(MARSH.replace("uses = 1", "usse = 1"), "utf-16")
    assert refused("pack", "check", file) == (
        f"gmtools: {file} cannot be used.\n"
        "Line 22, house_rules[2].effects[1].usse: There is no key “usse”. Did you mean “uses”?\n"
    )
    assert "Line 22" in refused("odds", "magic-dice", "--pack", file)
    assert "cannot be read" in refused("pack", "check", tmp_path / "missing.toml")


@pytest.mark.parametrize("game", ["adept", "oldschool"])
def test_a_built_in_game_exports_as_a_file_that_passes_the_check(run, tmp_path, game):
    (file := tmp_path / "game.toml").write_text(run("pack", "export", game), "utf-8")
    assert f"Tried in: pack-{game}\n" in run("pack", "check", file)


def test_the_schema_is_printed_and_the_other_actions_need_a_pack(run, refused):
    assert json.loads(run("pack", "schema"))["required"] == ["id", "name"]
    assert "Say which pack" in refused("pack", "check")


def test_only_a_pack_can_be_exported(refused):
    assert "written in Python. The packs are adept, oldschool." in refused("pack", "export", "stew")
    assert "Did you mean “adept”?" in refused("pack", "export", "adpet")


def test_a_pack_for_another_packs_game_is_checked_with_that_game(run, refused, tmp_path):
    (game := tmp_path / "game.toml").write_text(built_in_texts()["adept"], "utf-8")
    feat = '[[feats]]\nname = "Keen"\nfirst_skill = "archery"'
    (file := tmp_path / "more.toml").write_text(pack(feat, ruleset="pack-adept"))
    assert "the pack “adept”, which is not here" in refused("pack", "check", file)
    assert "has no faults" in run("pack", "check", file, "--game", game)


def test_a_pool_and_a_buttons_roll_are_named_rolls(run, refused):
    def answer(*words):
        return json.loads(run(*words, "--pack", MARSH_FILE, "--json"))

    thrown = answer("resolve", "magic-dice", "dice=3", "--faces", "4,2,4")
    assert (thrown["outcome"], thrown["facts"]["sum"], thrown["facts"]["spent"]) == (
        "doubles",
        10,
        2,
    )
    assert answer("odds", "magic-dice", "dice=2")["outcomes"]["doubles"] == "1/6"
    assert answer("odds", "haul-it-up", "level=3")["outcomes"]["success"] == "2/3"
    assert "the pack has magic-dice, haul-it-up." in refused("odds", "haul", "--pack", MARSH_FILE)


def test_a_games_rolls_are_named_by_their_keys_and_follow_the_file(run, tmp_path):
    def passes(game, *words):
        (file := tmp_path / "game.toml").write_text(game, "utf-8")
        return json.loads(run("odds", *words, "--pack", file, "--json"))["outcomes"]["success"]

    assert passes(built_in_texts()["oldschool"], "check", "modifier=2", "dc=12") == "11/20"
    on_a_d12 = built_in_texts()["adept"].replace('dice = "d20"', 'dice = "d12"')
    assert (
        passes(on_a_d12, "skill", "skill=3") == passes(on_a_d12, "adept-skill", "skill=3") == "1/4"
    )


def test_a_reader_that_stops_early_causes_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "gmtools", "pack", "export", "adept"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
