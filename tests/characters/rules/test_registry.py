from dataclasses import replace

from characters.rules.modules import Module
from characters.rules.registry import ADDONS, CHAPTERS, ROLLS, RULESETS, rulebook


def test_a_campaign_gets_what_its_ruleset_includes_and_what_that_needs(monkeypatch):
    monkeypatch.setitem(RULESETS, "trial", replace(RULESETS["adept"], includes=["tales"]))
    monkeypatch.setitem(ADDONS, "tales", replace(ADDONS["tales"], needs=["flip-weapons"]))
    rules = rulebook.__wrapped__("trial")
    assert [addon.id for addon in rules.addons] == ["flip-weapons", "tales"]


def test_no_two_modules_claim_one_move_or_house_rule():
    modules = [*RULESETS.values(), *ADDONS.values()]
    moves = {id(move): move for module in modules for move in module.moves}
    names = [move.id for move in moves.values()]
    names += [option.name for module in modules for option in module.options]
    assert len(names) == len(set(names))


def test_no_add_on_keeps_a_mark_that_another_module_keeps():
    modules = [chapter for chapter in CHAPTERS if isinstance(chapter, Module)]
    shared = [
        (addon.id, other.id, mark)
        for addon in ADDONS.values()
        for other in modules
        for mark in addon.keeps
        if other is not addon and mark in other.keeps
    ]
    assert shared == []


def test_no_two_chapters_or_rolls_share_an_id():
    assert len({chapter.id for chapter in CHAPTERS}) == len(CHAPTERS)
    assert len(ROLLS) == sum(len(chapter.rolls) for chapter in CHAPTERS)


def test_a_monster_slayer_brings_flip_weapons():
    addons = rulebook("adept", "monster-slayer").addons
    assert [addon.id for addon in addons] == ["flip-weapons", "monster-slayer"]
