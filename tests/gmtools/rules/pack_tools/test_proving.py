import copy
from random import Random

import pytest
import tomli
from msgspec import json
from msgspec.structs import replace

from characters.rules.acting import results
from characters.rules.homebrew import lists_of
from characters.rules.packs.compiling import built_in_texts
from characters.rules.packs.faults import BadPack
from characters.rules.packs.forms import RowForm
from characters.rules.packs.writing import as_toml
from characters.rules.registry import bare_rulebook
from characters.rules.scene import Scene
from gmtools.rules.pack_tools.proving import prove
from tests.gmtools.rules.pack_tools.packs import MARSH, faults_in, pack

SALVE = """
[[gear]]
name = "Salve"
effects = [{ kind = "button", at = "ally", then = [{ heal = "d6", use_up = true }] }]

[[examples]]
name = "It heals"
start = { hp = 1, max_hp = 9 }
"""
PRESS = 'holds = ["Salve"]\npress = "Salve"\n'


@pytest.mark.parametrize(
    ("example", "fault"),
    [
        ('faces = [3]\nexpect = "hp = 5"', "expect: This is not true: hp is 4."),
        ('faces = [3]\nexpect = "hpp = 4"', "expect: There is no name “hpp”. Did you mean “hp”?"),
        ('faces = [3]\nsays = "5 HP"', "says: The log says: uses Salve on Hero / 3 HP: rolled d6"),
        ('faces = [3]\nrefused = "no"', "refused: It was not refused."),
        ('says = "HP"', "faces: The faces ran out: the roll still needs 1d6."),
        ('faces = [3, 4]\nsays = "HP"', "faces: There are more faces than the roll has dice."),
        ('form = { dise = 2 }\nsays = "HP"', "form.dise: There is no field “dise”."),
        ('faces = [3]\nthen = [{ press = "Salve", says = "HP" }]', "then[1].press: There is no"),
        ('on = "foe"\nsays = "HP"', "on: There is no foe here."),
    ],
)
def test_an_example_that_fails_names_its_place_and_cause(example, fault):
    [found] = faults_in(pack(SALVE + PRESS + example, ruleset="adept"), prove)
    assert found.partition(", examples[1].")[2].startswith(fault)


def test_an_example_must_say_what_follows_and_hold_rows_that_exist():
    assert "Say what must follow" in faults_in(pack(SALVE + PRESS, ruleset="adept"), prove)[0]
    assert faults_in(pack(SALVE + 'holds = ["Slave"]', ruleset="adept"), prove) == [
        "Line 12, examples[1].holds[1]: There is no row “Slave”. Did you mean “Salve”?"
    ]


def test_an_example_can_be_attacked_answer_a_question_and_rest():
    example = """
[[examples]]
name = "The leeches let go"
holds = ["Leech Friend"]
start = { hp = 8, max_hp = 8 }
foe = "Bog hound"
by = "foe"
press = "Attack"
on = "hero"
faces = [1, 3]
then = [
  { press = "Yes", expect = "hp = 6" },
  { press = "End the fight" },
  { press = "Night's rest", faces = [1], expect = "hp = 7 and not in_fight" },
]
"""
    assert len(prove(MARSH + example).pack.examples) == 3


def test_a_whole_game_can_add_to_and_change_the_lists_that_every_game_has():
    more = """
[[stats]]
name = "Grit"
dice = "10"

[[house_rules]]
name = "Dig deep"
text = "Spend grit."

[[house_rules.effects]]
kind = "button"
test = "grit"
then = [{ heal = "grit + ac", stat = "grit", by = -1 }]

[[classes]]
changes = "Fighter"
abilities = [{ name = "Parry", effects = [{ kind = "bonus", to = "defence", amount = 1 }] }]

[[examples]]
name = "Grit heals by a number of the game's"
holds = ["Fighter"]
start = { hp = 1, max_hp = 40, grit = 12, dex = 10 }
press = "Dig deep"
faces = [19]
expect = "grit = 11 and hp = 23"
"""
    proof = prove(built_in_texts()["oldschool"] + more)
    assert (("house_rules", 0), "Dig deep") in proof.pressed


def test_a_button_that_can_never_be_pressed_is_named():
    body = '[[gear]]\nname = "Key"\neffects = [{ kind = "button", when = "level > 50" }]'
    proof = prove(pack(body, ruleset="adept"))
    assert proof.unpressed == ["Key: Key needs this to be true: level > 50."]


def test_a_button_that_breaks_is_a_fault_of_its_row(monkeypatch):
    monkeypatch.setattr(results.AppliedResult, "_heal", lambda self: 1 // 0)
    [fault] = faults_in(pack(SALVE.partition("[[examples]]")[0], ruleset="echo"), prove)
    assert fault.startswith("Line 5, gear[1]: In GLOG/echo, “Salve” fails: ZeroDivisionError")


ODD = [0, -1, 1, 7, 10**9, 1.5, True, "", " ", "d6", "100d100", "level", "1 / 0", "{", [], {}, [{}]]


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in list(keys):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def with_a_value_changed(random, content):
    content = copy.deepcopy(content)
    (holder, key), (other, other_key) = random.sample(list(places_in(content)), 2)
    match random.randrange(5):
        case 0:
            del holder[key]
        case 1:
            holder[key] = copy.deepcopy(other[other_key])
        case 2 if isinstance(holder, dict) and isinstance(other_key, str):
            holder[other_key] = copy.deepcopy(other[other_key])
        case _:
            alike = [each for each in ODD if type(each) is type(holder[key])]
            holder[key] = random.choice(random.choice([ODD, alike or ODD]))
    return as_toml(content)


def with_a_slip(random, text):
    at = random.randrange(len(text))
    return (
        text[:at] + random.choice(["", *"[]{}\"'=,.#\n\\\0x9"]) + text[at + random.randrange(3) :]
    )


def outcome_of(text):
    try:
        prove(text)
    except BadPack as refusal:
        for fault in refusal.faults:
            assert 1 <= fault.line <= text.count("\n") + 1, fault
            assert " fails: " not in fault.message, text
        return "refused"
    return "played"


def mutants(text, seed, many):
    random, content = Random(seed), tomli.loads(text)
    for _ in range(many):
        yield with_a_value_changed(random, content)
        yield with_a_slip(random, text)


@pytest.mark.parametrize("ruleset", ["adept", "3eish"])
def test_a_mutated_pack_is_refused_at_a_line_or_else_plays(ruleset):
    text = f'ruleset = "{ruleset}"\n' + MARSH.partition("[[examples]]")[0]
    text = text.replace('\ndice = "d4"', "")
    assert {outcome_of(each) for each in mutants(text, ruleset, 40)} == {"refused", "played"}


@pytest.mark.parametrize("game", built_in_texts())
def test_a_mutated_game_is_refused_at_a_line_or_else_plays(game):
    text = built_in_texts()[game]
    assert {outcome_of(each) for each in mutants(text, game, 6)} == {"refused", "played"}


def test_every_printed_row_with_effects_plays_as_a_packs_row():
    rules, lists = bare_rulebook("adept"), {}
    for brewable in lists_of(rules.ruleset, rules.addons):
        form, catalogue = RowForm.of(brewable, Scene(rules)), brewable.catalogue
        for row in () if brewable.is_closed else catalogue.rows:
            if effects := catalogue.effects.get(row.printed_as):
                values = json.decode(json.encode(replace(row, effects=effects)))
                own = {key: values[key] for key in (*form.inputs, "effects")}
                lists.setdefault(brewable.key, []).append(own | {"name": f"My {row.name}"})
    proof = prove(as_toml({"id": "all", "name": "All", "ruleset": "adept"} | lists))
    assert len(proof.pressed) > 50
