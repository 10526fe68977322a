import pytest
from msgspec import to_builtins

from characters.rules.registry import ADDONS, RULESETS, rulebook
from characters.rules.scene import Scene
from gmtools.rules import paper
from gmtools.rules.paper import spares
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal
from tests.game import ADA, GM, Game


class Unpeopled(Game):
    def __init__(self, ruleset, addons):
        self.ruleset = ruleset
        super().__init__(addons)

    def build(self, player, name):
        return None


def written_on(sheet):
    unkeyed = {"key": "", "owner": "", "seat": ""}
    return [to_builtins(record) | unkeyed for record in sheet.records]


@pytest.mark.parametrize("addons", [(), tuple(ADDONS)], ids=["plain", "every add-on"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_spare_comes_in_as_it_was_printed_and_throws_no_die(ruleset, addons):
    game = Unpeopled(ruleset, addons)
    game.do("spares.roll", count=4)
    assert game.scene.party == []
    printed = {
        it: spares.preview_sheet(game.scene, GM, game.scene.find(it))[1] for it in keys(game)
    }
    assert len({sheet.name for sheet in printed.values()}) == 4
    for key, sheet in printed.items():
        game.do("spares.bring-in", key, seat=ADA.key)
        assert written_on(game.scene.party[-1]) == written_on(sheet)
        assert game.scene.party[-1].character.seat == ADA.key
    assert keys(game) == []


def keys(game):
    return [spare.key for spare in spares.all_spares(game.scene)]


def test_undo_puts_a_spare_back(game):
    game.do("spares.roll", count=1)
    before = game.scene
    game.do("spares.bring-in", *keys(game), seat=ADA.key)
    game.undo()
    assert list(game.scene.records) == list(before.records)


def test_spares_stop_at_thirty(game):
    game.do("spares.roll", count=28)
    with pytest.raises(Refusal, match="2"):
        game.do("spares.roll", count=3)
    game.do("spares.roll", count=2)
    with pytest.raises(Refusal, match="holds 30 spares"):
        game.do("spares.roll", count=1)


def test_no_two_spares_share_a_name_when_the_first_names_run_short():
    game = Unpeopled("oldschool", [])
    for _ in range(10):
        game.do("spares.roll", count=spares.MOST_SPARES)
        assert len({spare.name for spare in spares.all_spares(game.scene)}) == spares.MOST_SPARES
        game.undo()


def test_a_spare_that_the_rules_have_left_behind_can_only_be_discarded():
    game = Unpeopled("adept", [])
    game.do("spares.roll", count=1)
    game.scene = game.scene.with_rules(rulebook("adept", "class-skills"))
    assert spares.ready(game.scene) == []
    with pytest.raises(Refusal, match="The rules have changed since"):
        game.do("spares.bring-in", *keys(game), seat=ADA.key)
    game.do("spares.discard", *keys(game))
    assert keys(game) == []


def summarised(ruleset, *addons):
    parts = paper.summary_parts(Scene(rulebook(ruleset, *addons)))
    return {chapter.id: [rule.id for rule in rules] for chapter, rules in parts}


def test_the_summary_keeps_one_rule_of_each_add_on_when_there_are_many():
    assert summarised("adept", "orbs")["orbs"] == ["orbs", "consulting", "madness", "qi"]
    crowded = summarised("adept", *ADDONS)
    assert crowded["orbs"] == ["orbs"]
    assert crowded["adept"] == ["adept-save", "adept-skill", "attacks", "feats", "roles"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_has_rules_to_summarise(ruleset):
    assert len(summarised(ruleset)[ruleset]) >= 4


def test_the_summary_has_the_house_rules_as_they_are_set():
    rules = rulebook("adept")
    (ties,) = rules.ruleset.options
    scene = Scene(rules, Table(options={ties.name: False}))
    assert ("A save passes on a tie", "no") in paper.house_rules(scene)
