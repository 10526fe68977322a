import pytest

from characters.rules.basics.edits import CONDITIONS
from characters.rules.homebrew import lists_of
from characters.rules.packs.compiling import built_in_texts
from characters.rules.registry import fitted, rulebook
from characters.rules.rows import Feat, Stat
from gmtools.rules.pack_tools.contents import contents_of
from sessions.engine.rolls import Origin
from tests.gmtools.rules.pack_tools.packs import MARSH, PackGame, faults_in, pack, scene_with

SEA = """
[[stats]]
name = "Sea legs"
id = "legs"
dice = "{}"

[[skills]]
name = "Sailing"
first_stat = "legs"

[[feats]]
name = "Tar Hands"
first_skill = "sailing"

[[feats.effects]]
kind = "button"
then = [{{ money = "legs", say = "{{legs}} legs", stat = "legs", by = 1 }}]
"""


def rows(scene, key):
    (listed,) = (it for it in lists_of(scene.rules.ruleset, scene.rules.addons) if it.key == key)
    return listed.catalogue.by_name(scene)


def test_a_pack_adds_changes_and_hides_rows_while_it_is_on():
    scene = scene_with(MARSH)
    conditions = CONDITIONS.by_name(scene)
    assert "Prone" not in conditions
    assert (conditions["Poisoned"].text, conditions["Poisoned"].pack) == ("It is the water.", "")
    assert (conditions["Fen fever"].origin, conditions["Fen fever"].pack) == (
        Origin.PACK,
        "pack-marsh",
    )
    assert CONDITIONS.rows_in(scene.with_rules(scene.rules.with_addons())) == CONDITIONS.rows


def test_a_changed_row_keeps_its_printed_effects_unless_it_gives_others():
    changes = '[[feats]]\nchanges = "{}"\n{}\n'.format
    body = changes("Cleave", 'name = "Hew"') + changes("Bodyguard", "hp = 1")
    plain, scene = scene_with(), scene_with(pack(body + changes("First to Draw", "effects = []")))

    def effects(scene, name):
        return scene.rules.effects_of(rows(scene, "feats")[name])

    assert effects(scene, "Hew") == effects(plain, "Cleave") != ()
    assert effects(scene, "Bodyguard") == effects(plain, "Bodyguard") != ()
    assert [type(each).__name__ for each in effects(scene, "First to Draw")] == ["Button"]


def test_no_pack_takes_the_place_of_a_row_by_using_its_name():
    first = pack('[[gear]]\nname = "Net"\n[[gear]]\nname = "Rope"', id="one")
    second = pack('[[gear]]\nchanges = "Lantern"\nname = "Net"', id="two")
    gear = rows(scene_with(first, second), "gear")
    assert [gear[name].pack for name in ("Rope", "Rope (One)", "Net", "Net (Two)")] == [
        *("", "pack-one", "pack-one", "")
    ]


def test_a_packs_stats_and_skills_have_ids_that_no_other_pack_shares():
    texts = [pack(SEA.format(dice), id=at, ruleset="adept") for at, dice in (("a", 5), ("b", 7))]
    game = PackGame()
    game.scene = game.scene.with_rules(scene_with(*texts).rules)
    feats, skills = rows(game.scene, "feats"), rows(game.scene, "skills")
    stats = rows(game.scene, "stats")
    for suffix in ("", " (B)"):
        assert feats[f"Tar Hands{suffix}"].first_skill == skills[f"Sailing{suffix}"].slug
        assert skills[f"Sailing{suffix}"].first_stat == stats[f"Sea legs{suffix}"].slug
    assert stats["Sea legs"].slug != stats["Sea legs (B)"].slug

    game.gift(row=stats["Sea legs"].scored(5))
    game.gift(row=stats["Sea legs (B)"].scored(7))
    game.do("adept.feat.add", game.hero, feat="Tar Hands (B)")
    game.press(game.one(Feat, "Tar Hands"))
    assert game.said[0] == "7 legs"
    assert game.sheet().character.money == 107
    assert [it.score for it in game.all(Stat) if "Sea" in it.name] == [5, 8]


def test_what_a_campaign_cannot_use_is_named():
    text = MARSH + '\n[[spells]]\nname = "Bog Light"\n'
    assert contents_of(text, scene_with(ruleset="stew")).left_out == [
        "Spells are unused until Spells is switched on: Bog Light.",
        "Reverse dragonball stew has no gear, so these are left out: Bog iron knife, Eel trap.",
        "Reverse dragonball stew has no feats, so these are left out: Leech Friend.",
    ]
    assert contents_of(text, scene_with(addons=["spells"])).left_out == [
        "Bog iron knife loses its “dice”, which ADEPT does not use."
    ]


def test_a_row_for_another_game_is_left_out_and_named():
    text = pack('[[feats]]\nname = "Keen"\nfirst_skill = "archery"', ruleset="adept")
    scene = scene_with(text, ruleset="3eish")
    assert "Keen" not in rows(scene, "feats")
    [sentence] = contents_of(text, scene).left_out
    assert sentence.startswith("Keen is left out of 3eish. “archery” is not one of the choices.")


def test_a_foe_has_the_numbers_of_the_campaigns_game():
    def numbers(ruleset):
        return contents_of(MARSH, scene_with(ruleset=ruleset)).foes[0].numbers

    assert numbers("adept") == {"skill": 12, "armour": 1}
    assert numbers("oldschool") == {"ac": 13, "attack": 1}
    assert numbers("echo") == {}


def test_a_pack_has_a_chapter_with_its_rules_and_its_rows():
    sections = {it.rule.name: it for it in scene_with(MARSH).rules.addons[-1].sections}
    assert sections["The fens"].rule.text == "Nobody runs in the fens."
    assert sections["Conditions"].rule.text == (
        "Added by this pack: 1. Changed by this pack: Poisoned. Hidden by this pack: Prone."
    )
    cornered = sections["House rules"].listing.cards[0]
    assert (cornered.title, cornered.note) == ("Cornered", "+2 · to attacks · while wounded.")


def test_a_text_is_compiled_once_for_a_game():
    text = pack('[[gear]]\nname = "Compiled once"')
    first, misses = rulebook("adept", "pack-mine", packs=(text,)), fitted.cache_info().misses
    second = rulebook("adept", "orbs", "pack-mine", packs=(text,))
    assert second.addons[-1] is first.addons[-1]
    assert fitted.cache_info().misses == misses


@pytest.mark.parametrize(
    ("dice", "kind"),
    [("d4", "awkward"), ("1d6", "ordinary"), ("d8", "dangerous"), ("2d4 - 3", "awkward")],
)
def test_gear_with_only_dice_is_a_weapon_in_every_game(dice, kind):
    text = pack(f'[[gear]]\nname = "Gaff"\ndice = "{dice}"')
    for ruleset, deals in [("adept", (kind, "")), ("oldschool", ("none", dice))]:
        scene = scene_with(text, ruleset=ruleset)
        gaff = scene.rules.ruleset.gear.by_name(scene)["Gaff"]
        assert (gaff.damage, gaff.dice) == deals


def test_a_house_rule_needs_text_only_if_it_has_no_effects():
    rule = '[[house_rules]]\nname = "Tough"\n'
    tough = PackGame(pack(rule + 'effects = [{ kind = "bonus", to = "max_hp", amount = 2 }]'))
    assert tough.hp() == (9, 9)
    (fault,) = faults_in(pack(rule))
    assert fault.endswith("A house rule needs its text, or else effects.")


def test_a_feat_of_ones_own_game_adds_no_hp_unless_it_says_so():
    text = built_in_texts()["oldschool"] + '\n[[feats]]\nname = "Keen"\n'
    ruleset = rulebook("pack-oldschool", packs=(text,)).ruleset
    (feats,) = (each.catalogue for each in ruleset.brewables if each.key == "feats")
    assert [each.hp for each in (*feats.rows, feats.blank)] == [0, 0]
