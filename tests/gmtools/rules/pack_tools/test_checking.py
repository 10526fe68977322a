# ruff: noqa: E501
import codecs

import pytest

from characters.rules.packs.faults import MOST_FAULTS, BadPack
from characters.rules.packs.reading import MOST_BYTES
from gmtools.rules.pack_tools.checking import check_pack, text_of
from tests.gmtools.rules.pack_tools.packs import MARSH, faults_in, pack

FEAT = '[[feats]]\nname = "Knack"\n'
FOR_ONE_GAME = ' If the pack is for one game, put ruleset = "adept" at its top.'


def effect(written):
    return f"{FEAT}effects = [{{ {written} }}]"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('sumary = "x"', "Line 4, sumary: There is no key or list “sumary”. Did you mean “summary”?"),
        ('[[feets]]\nname = "x"', "Line 4, feets: There is no key or list “feets”. Did you mean “feats”?"),
        (FEAT + 'txet = "x"', "Line 6, feats[1].txet: There is no key “txet”. Did you mean “text”?"),
        (FEAT + 'hp = "3"', "Line 6, feats[1].hp: This takes a whole number, not text in quotes. Take the quotes off."),
        (FEAT + "hp = 21", "Line 6, feats[1].hp: This cannot be above 20."),
        (FEAT + "text = 2024-01-01", "Line 6, feats[1].text: This takes text in quotes, not a date or time."),
        (FEAT + f'text = "{"x" * 601}"', "Line 6, feats[1].text: This takes at most 600 characters, and has 601."),
        (FEAT + r'text = "a\u0000"', "Line 6, feats[1].text: This has the control character U+0000. Delete it."),
        (FEAT + FEAT.replace("Knack", "KNACK!"), "Line 7, feats[2].name: This list has KNACK! twice. Rename one."),
        ('[[feats]]\ntext = "x"', "Line 4, feats[1].name: This row needs “name”."),
        ('[feats]\nname = "x"', "Line 5, feats: This takes a list. Head each entry [[feats]], or put them all in [ ]."),
        ('[[house_rules]]\nname = "x"', "Line 4, house_rules[1].text: A house rule needs its text, or else effects."),
        ('[[spells]]\nname = "Zap"\neffect = "damage"', "Line 4, spells[1].dice: A spell that rolls for damage needs dice."),
        ('needs = ["spels"]', "Line 4, needs[1]: There is no add-on “spels”. Did you mean “spells”?"),
        ('[[feats]]\nchanges = "Cleeve"', "Line 5, feats[1].changes: There is no printed row “Cleeve”. Did you mean “Cleave”?"),
        ('[hide]\ngear = ["Rope",\n"Rope"]', "Line 6, hide.gear[2]: The pack changes or hides Rope twice."),
        ('[[gear]]\nchanges = "Rope"\nname = "Lantern"', "Line 6, gear[1].name: The printed list already has Lantern."),
        (effect('kind = "bonsu"'), "Line 6, feats[1].effects[1].kind: There is no kind “bonsu”. Did you mean “bonus”?"),
        (effect('kind = "bonus", to = "atack", amount = 1'), "Line 6, feats[1].effects[1].to: “atack” is not one of the choices. Did you mean “attack”?"),
        (effect('kind = "bonus", to = "attack", amuont = 1'), "Line 6, feats[1].effects[1].amuont: There is no key “amuont”. Did you mean “amount”?"),
        (effect('kind = "bonus", to = "attack"'), "Line 6, feats[1].effects[1]: This needs “amount”."),
        (effect('kind = "bonus", to = "attack", amount = "d6"'), "Line 6, feats[1].effects[1].amount: Only a bonus to damage can throw dice."),
        (effect('kind = "pool", name = "Mana", size = ""'), "Line 6, feats[1].effects[1].size: Give a number or a formula."),
        (effect('kind = "button", targets = ""'), "Line 6, feats[1].effects[1].targets: Give a number or a formula."),
        (effect('kind = "button", when = "wonded"'), "Line 6, feats[1].effects[1].when: There is no name “wonded”. Did you mean “wounded”?"),
        (effect('kind = "button", pool = "Manna" }, { kind = "pool", name = "Mana"'), "Line 6, feats[1].effects[1].pool: There is no pool “Manna”. Did you mean “Mana”?"),
        (effect('kind = "button", then = [{ end = "Posioned" }]'), "Line 6, feats[1].effects[1].then[1].end: There is no condition “Posioned”. Did you mean “Poisoned”? If not, add it to [[conditions]]."),
        ('[[foes]]\nname = "Rat"\nnumbers.adept.skil = 3', "Line 6, foes[1].numbers.adept.skil: There is no number “skil”. Did you mean “skill”?"),
        ('[[foes]]\nname = "Rat"\nnumbers.adpet.skill = 3', "Line 6, foes[1].numbers.adpet: There is no ruleset “adpet”. Did you mean “adept”?"),
        ('[[foes]]\nname = "Rat"\nnumbers = { armour = 9 }', "Line 6, foes[1].numbers.armour: armour must be a whole number from 0 to 3, not “9”."),
        ('[[tables]]\nname = "A"\nrows = ["[[A]]", "x"]', "Line 6, tables[1].rows: In this table's rows: A loop: A → A."),
        (FEAT + "text = d6", 'Line 6: This is not TOML, at column 8: Invalid value. Put text and dice in straight quotes, as in damage = "d6".'),
        ("```toml", "Line 4: This is not TOML, at column 1: Invalid statement. Delete the lines of backticks around the pack."),
        ("credit =\xa0'x'", "Line 4: This is not TOML, at column 9: Invalid value. This is a non-breaking space. Replace each with a plain one."),
        ("a = " + "[" * 100_000, "Line 4: Brackets and dotted keys nest at most 16 deep."),
        ("a = " + "[" * 50 + "]" * 50, "Line 4: Brackets and dotted keys nest at most 16 deep."),
        ("a" + ".a" * 500_000 + " = 1", "Line 4: Brackets and dotted keys nest at most 16 deep."),
        ("".join(f"k{at} = 1\n" for at in range(101)) + "z = " + ("{" + "a." * 44 + "a = ") * 70 + "1" + "}" * 70, "Line 105: Brackets and dotted keys nest at most 16 deep."),
        (FEAT + "hp = " + "9" * 5000, "Line 6: This number is too large."),
        (FEAT + "".join(f"k{at} = 1\n" for at in range(100)), "Line 4, feats[1]: This has 101 keys, and the most is 100."),
        ("[[feats]]\n" * 3001, "A pack's lists have at most 3,000 rows in all. Split it in two."),
        ("#" * MOST_BYTES, "A pack takes at most 2 MB, and this is more. Split it in two."),
        ("[[feats]]\n" * 1001, "Line 1004, feats[1001]: A pack has at most 1,000 of these."),
    ],
    ids=lambda text: text[:60],
)  # fmt: skip
def test_a_fault_is_refused_with_its_place_and_what_to_do(body, fault):
    assert faults_in(pack(body)) == [fault]


@pytest.mark.parametrize(
    "key", ["key", "owner", "used", "pack", "slug", "group", "effect", "kind", "source"]
)
@pytest.mark.parametrize("listed", ["conditions", "house_rules", "classes", "feats"])
def test_a_row_cannot_set_what_only_the_rules_set(listed, key):
    [fault] = faults_in(pack(f'[[{listed}]]\nname = "x"\ntext = "x"\n{key} = "down"'))
    assert fault.startswith(f"Line 7, {listed}[1].{key}: There is no key “{key}”.")


def test_only_a_pack_for_one_game_may_name_its_skills():
    body = effect('kind = "bonus", to = "skill", of = "archery", amount = 1')
    assert faults_in(pack(body)) == [
        f"Line 6, feats[1].effects[1].of: There is no skill “archery”.{FOR_ONE_GAME}"
    ]
    assert check_pack(pack(body, ruleset="adept")).ruleset == "adept"
    [fault] = faults_in(pack(body, ruleset="stew"))
    assert fault.startswith("Line 4, feats: Reverse dragonball stew has no list of these.")


def test_a_row_that_the_rules_roll_cannot_be_hidden():
    assert faults_in(pack('hide.skills = ["Archery"]', ruleset="adept")) == [
        "Line 4, hide.skills[1]: The rules need Archery. It can only be changed."
    ]


def test_a_pack_cannot_change_or_hide_the_rows_of_another():
    text = pack('hide.gear = ["Eel trap"]\n[[feats]]\nchanges = "Leech Friend"')
    faults = faults_in(text, lambda text: check_pack(text, [MARSH]))
    assert [each.partition(": There is no printed row")[0] for each in faults] == [
        "Line 4, hide.gear[1]",
        "Line 6, feats[1].changes",
    ]


def test_faults_in_every_section_are_given_together_in_the_order_of_the_file():
    text = MARSH.replace('"marsh"', '"Marsh!"').replace("spent_on", "spend_on")
    text = text.replace("hp = 9", "hp = 0").replace('"wounded"', '"wounded +"')
    lines = text.split("\n")
    with pytest.raises(BadPack) as refused:
        check_pack(text)
    assert [(lines[it.line - 1].split()[0], it.place) for it in refused.value.faults] == [
        ("id", "id"),
        ("effects", "house_rules[1].effects[1].when"),
        ("spend_on", "classes[1].abilities[1].effects[1].spend_on"),
        ("hp", "foes[1].hp"),
    ]


def test_only_the_first_faults_are_given():
    with pytest.raises(BadPack, match=r"There are more faults\.") as refused:
        check_pack(pack("[[feats]]\nnmae = 1\n" * 900))
    assert len(refused.value.faults) == MOST_FAULTS


def test_a_pack_needs_an_id_and_a_name():
    assert faults_in("") == ["Line 1: This needs “id”.", "Line 1: This needs “name”."]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(mark, encoding, ending):
    text = MARSH.replace("The ferryman", "The café’s ferryman")
    assert text_of(mark + text.replace("\n", ending).encode(encoding)) == text


def test_a_file_that_is_too_large_or_not_text_is_refused():
    assert "at most 2 MB" in faults_in(b"\0" * (MOST_BYTES + 1), text_of)[0]
    assert "not a text file" in faults_in(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), text_of)[0]
