import re
from dataclasses import replace
from inspect import signature

import pytest

from characters.rules.basics import BASICS
from characters.rules.chapters import read_rules
from characters.rules.registry import CHAPTERS, ROLLS
from sessions.engine.rolls import read_argument

RULE = '[[rules]]\nid = "nap"\nname = "Naps"\norigin = "ours"\ntext = "Sleep."\n'


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "Expected `array`"),
        (RULE.replace('"Sleep."', '" "'), "$[0].text"),
        (RULE.replace('"nap"', '"A nap"'), "$[0].id"),
        (RULE.replace("ours", "rumour"), "$[0].origin"),
        (RULE.replace("ours", "table"), "post, ruling or ours"),
        (RULE + 'credits = "Me"', "unknown field `credits`"),
        (RULE + 'rulings = [{ text = "Snore." }]', "missing required field `origin`"),
    ],
)
def test_rule_text_is_checked_on_load(tmp_path, monkeypatch, text, complaint):
    package = tmp_path / tmp_path.name
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "rules.toml").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ValueError, match=f"{package.name}.*{re.escape(complaint)}"):
        read_rules(package.name)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"rolls": [ROLLS["luck"]]}, "one rule for luck, and has 0"),
        ({"content": {"loot": BASICS.content["gear"]}}, "one rule for loot, and has 0"),
        ({"rules": [*BASICS.rules, BASICS.rules[0]]}, "one rule for conventions, and has 2"),
    ],
)
def test_a_chapter_needs_one_rule_for_each_thing_in_it(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        replace(BASICS, **changes)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.id)
def test_a_star_stands_for_a_house_rule_that_exists(chapter):
    stars = sum("★" in ruling.text for rule in chapter.rules for ruling in rule.rulings)
    assert stars == len(getattr(chapter, "options", ()))


@pytest.mark.parametrize("roll", ROLLS.values(), ids=ROLLS)
def test_a_rolls_inputs_are_its_arguments_and_start_within_their_bounds(roll):
    assert [each.name for each in roll.inputs] == list(signature(roll.rule).parameters)[1:]
    for each in roll.inputs:
        assert read_argument(each, str(each.initial), called=each.name) == each.initial
