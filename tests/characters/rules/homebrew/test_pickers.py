from random import Random

import pytest
from msgspec import json, to_builtins
from msgspec.structs import replace

from characters.rules.effects import Action, DicePool, Per
from characters.rules.effects.sentences import sentence
from characters.rules.homebrew import pickers
from characters.rules.homebrew.holders import kind_of, vocabulary_of
from characters.rules.homebrew.pickers.parts import Names
from characters.rules.registry import ADDONS, RULESETS, rulebook
from characters.rules.scene import Scene
from tests.effects import bonus, button, effects, pool, trigger
from tests.random_effects import RandomEffects


def names_in(ruleset="adept"):
    scene = Scene(rulebook(ruleset, *ADDONS))
    return Names(vocabulary_of(scene), scene.titles, ["Poisoned", "Prone"], ["Magic dice"])


NAMES = names_in()


def as_sent(picked):
    """What a browser sends for the form as it stands, which leaves out an unticked box."""
    return {it.name: it.value for it in picked.form.questions if it.value or it.kind != "flag"}


def after(kind, *changes, old=None, names=NAMES):
    picked = pickers.pick(kind, names, {}, old)
    for change in changes:
        picked = pickers.pick(kind, names, as_sent(picked) | change)
    return picked


def faults(picked):
    return {each.label: each.fault for each in picked.errors}


def only_words(row):
    """Return a table's row as its words, if it does nothing else."""
    return row if isinstance(row, str) or set(row) - {"say", "when", "to"} else row.get("say", "")


def plainly(value):
    """Return an effect's data without the differences that mean nothing, such as "1" for 1."""
    if isinstance(value, dict):
        idle = [(name, 0) for name in ("damage", "heal", "money", "reduce", "leave")]
        value = {name: plainly(each) for name, each in value.items() if (name, each) not in idle}
        if "rows" in value:
            value["rows"] = [only_words(row) for row in value["rows"]]
        return value
    return [plainly(each) for each in value] if isinstance(value, list | tuple) else str(value)


def survives(effect, names=NAMES):
    picked = after(kind_of(effect), {}, old=effect, names=names)
    assert not faults(picked), effect
    assert plainly(to_builtins(picked.effect)) == plainly(to_builtins(effect))


def test_a_bonus_reads_as_a_sentence():
    made = after("bonus", {"when": "wounded"}).effect
    assert (made,) == effects(bonus("attack", 2, when="wounded"))
    assert sentence(made, {}) == "+2 · to attacks · while wounded"


def test_a_choice_brings_up_what_it_needs():
    boxed = after("bonus", {"amount": "advantage", "to": "skill:stealth", "when": "tick"})
    assert faults(boxed) == {"The box": "Fill in “The box”."}
    made = after("bonus", as_sent(boxed), {"tick": "in the dark"}).effect
    assert (made,) == effects(bonus("skill", "advantage", of="stealth", tick="in the dark"))


def test_results_are_added_and_removed():
    made = after(
        "button",
        {"at": "foe", "uses": "2", "pressed": "add then"},
        {"per": "fight", "pressed": "add then", "then1-does": "condition"},
        {"then1-condition": "Prone", "then1-lasts": "rounds", "pressed": "add then1-effects"},
        {"then1-effects0-amount": "-2", "then2-damage": "[sum] + 1", "then2-when": "failed"},
        {"pressed": "remove then0"},
    ).effect
    prone = {"condition": "Prone", "rounds": 3, "effects": [bonus("attack", -2)]}
    failed = {"when": "failed", "damage": "sum + 1"}
    assert (made,) == effects(button(prone, failed, at="foe", uses=2, per="fight"))


def test_a_table_is_typed_a_row_to_a_line_and_a_row_can_do_more():
    made = after(
        "pool",
        {"name": "Magic dice", "die": "6", "pressed": "add then"},
        {"then0-does": "table", "then0-when": "doubles", "pressed": "add then"},
        {"then0-table": "Mishaps", "then0-rows": "Sparks\n\nYou burn\n", "then1-when": "row"},
        {"then1-row": "2"},
    ).effect
    rows = ["Sparks", {"say": "You burn", "damage": "d6"}]
    mishaps = {"when": "doubles", "table": "Mishaps", "rows": rows}
    assert (made,) == effects(pool("Magic dice", mishaps, die=6, spent_on=4))


@pytest.mark.parametrize(
    ("kind", "typed", "label", "fault"),
    [
        ("bonus", {"when": "…", "when.formula": "wonded"}, "Formula", "Did you mean “wounded”?"),
        ("bonus", {"amount": "d6"}, "Bonus", "Only a bonus to damage can throw dice."),
        ("bonus", {"when": "…", "when.formula": "d6 > 3"}, "Formula", "“Formula” cannot throw"),
        ("bonus", {"to": "skill:gone"}, "Applies", "no longer one of the choices"),
        ("bonus", {"name": "x" * 61}, "What rolls call it", "at most 60 characters"),
        ("button", {"then0-heal": "d6 + levl"}, "HP healed", "Did you mean “level”?"),
        ("button", {"test": "…", "roll": "3 > 2"}, "Dice", "A roll throws dice"),
        ("button", {"test": "charm", "dc": "41"}, "DC, if not the usual", "from 0 to 40"),
        ("trigger", {"on": "rest", "then0-does": "attack_again"}, "What happens", "can only"),
        ("pool", {"name": "Qi", "die": "…", "die.own": "1"}, "Sides", "from 2 to 100"),
    ],
)
def test_a_fault_is_put_on_its_field(kind, typed, label, fault):
    picked = after(kind, typed)
    assert picked.effect is None
    assert list(faults(picked)) == [label]
    assert fault in faults(picked)[label]


def test_the_rare_parts_start_folded_unless_they_are_used():
    def open_folds(old):
        parts = after("button", old=old).form.parts
        return [each.title for each in parts if each.kind == "fold" and each.is_open]

    assert open_folds(None) == []
    assert open_folds(*effects(button(at="foe", save="agility"))) == ["More"]


CURSE = {"condition": "Hexed", "minutes": "d6 * 10", "helpless": True}
ROWS = [
    "One\ntwo",
    {"damage": 1},
    {"say": "Ouch {d4}", "when": "hp > 1", "to": "self", "dies": True},
]


@pytest.mark.parametrize(
    "effect",
    effects(
        bonus(
            "role", "level / 2", of="charm", name="Poise", when='not has("Mud")', tick="at court"
        ),
        pool("Qi", {"when": "triples", "down": True}, size="level + 1", die=7, per="week"),
        button(
            {"say": "Zap\n[sum]", "stat": "appeal", "pool": "Qi", "by": -1, "to": "self"},
            CURSE | {"effects": [bonus("save", "disadvantage"), bonus("load", -1, when="melee")]},
            {"when": 1, "table": "Woe", "rows": ROWS, "roll": "d2 + 1", "money": -5},
            **{"name": "Hex", "at": "anyone", "targets": "level", "uses": 4, "per": "rest"},
            **{"each_target": True, "shares_uses": True, "pool": "Qi", "cost": 2, "dc": 12},
            **{"roll": "2d6 >= 7", "attack": "intellect", "save": "toughness", "when": "hp > 2"},
        ),
        trigger("struck", {"reduce": "damage", "lose": "Hat"}, ask="Duck?", name="Duck", at="foe"),
    ),
    ids=kind_of,
)
def test_editing_loses_no_field(effect):
    survives(effect)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_printed_effect_comes_through_its_pickers_unchanged(ruleset):
    rules = rulebook(ruleset, *(ADDONS if ruleset == "adept" else ()))
    names, printed = (
        names_in(ruleset),
        {it for each in rules.printed_effects.values() for it in each},
    )
    # The rulebook knows the effects of lists that only other games use.
    usable = [each for each in printed if not any(names.vocabulary.unknown_in(each))]
    assert usable
    for effect in usable:
        survives(effect, names)


@pytest.mark.parametrize("kind", pickers.KINDS)
def test_any_answers_give_an_effect_or_a_fault(kind):
    chance, picked = Random(kind), after(kind)
    texts = ["", "1", "-3", "d6", "Жаба", '"', "{", "a\nb", "9" * 30, "sum", "0 1 7"]
    for _ in range(400):
        asked = chance.choice(list(picked.form.questions))
        change = {asked.name: chance.choice(list(asked.options) or texts)}
        if asked.kind == "hidden" and chance.random() < 0.8:
            change = {"pressed": chance.choice([f"add {asked.name}", f"remove {asked.name}0"])}
        picked = pickers.pick(kind, NAMES, as_sent(picked) | change)
        assert bool(picked.effect) != bool(picked.errors)
        assert not picked.effect or json.encode(picked.effect)


def test_random_effects_come_through_their_pickers_unchanged():
    made = RandomEffects(Random(0), Scene(rulebook("adept")))
    for effect in (each for _ in range(80) for each in made.some()):
        # These fields mean nothing without the one that they go with, so nothing asks for them.
        if isinstance(effect, Action):
            effect = replace(effect, per=Per.DAY) if effect.uses == "" else effect
            effect = effect if effect.at.is_picked else replace(effect, targets=1)
        elif isinstance(effect, DicePool) and not effect.die:
            effect = replace(effect, spent_on=1)
        if not any(NAMES.vocabulary.unknown_in(effect)):
            survives(effect)
