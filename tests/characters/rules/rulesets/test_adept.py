import pytest

from characters.rules.items import Item
from characters.rules.roles import Role, score
from characters.rules.rows import Feat, Skill, Stat
from sessions.engine.panels import available
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA
from tests.sheets import panel_of, rated


@pytest.mark.parametrize(
    ("skill", "face", "modifier", "working"),
    [
        ("Archery", 14, 0, "Missed: rolled 14, needed 11 or less"),
        ("Archery", 11, 0, "Hit: rolled 11, needed 11 or less"),
        ("Archery", 13, 2, "Hit: rolled 13, needed 13 or less (Archery 11 + modifier 2)"),
        (
            "Archery",
            19,
            9,
            "Missed: rolled 19, needed 18 or less (Archery 11 + modifier 9, at most 18)",
        ),
        ("Climbing", 1, 0, "Passed: rolled 1, needed 9 or less"),
        ("Climbing", 1, -9, "Failed: rolled 1, needed 0 or less (Climbing 9 − modifier 9)"),
    ],
)
def test_a_skill_is_a_d20_at_or_under(game, skill, face, modifier, working):
    game.do("adept.skill", game.one(Skill, skill), face, modifier=modifier)
    assert game.said == [working]


def test_a_tied_save_passes_unless_the_gm_rules_otherwise(game):
    game.do("adept.save", game.one(Stat, "Endurance"), 2, 3)
    assert game.said == ["Passed: rolled 5, needed 5 or less"]
    game.do("house-rules", **{"adept-tie-passes": False})
    game.do("adept.save", game.one(Stat, "Endurance"), 2, 3)
    assert game.said == ["Failed: rolled 5, needed less than Endurance 5"]


def test_a_skill_explains_its_number(game):
    assert rated(game, "Archery") == (11, "Endurance 5 + Perception 6")
    assert rated(game, "Animals") == (12, "Perception 6 + 4 + Drover 2")


def test_a_skills_odds_follow_its_stats_and_the_modifier(game):
    game.do("edit", game.one(Stat, "Perception"), score=8)
    panel = panel_of(game, "skills")
    archery = next(card for card in panel.cards if card.title == "Archery")
    assert archery.tap.odds == "65%"
    quick = available(archery.quick, game.scene, ADA)
    by_modifier = {each.choices["modifier"]: each.odds for each in quick}
    assert (by_modifier[-2], by_modifier[2]) == ("55%", "75%")


def test_a_skill_stops_at_18(game):
    game.do("edit", game.one(Stat, "Tradition"), score=12)
    assert rated(game, "Folklore") == (18, "Tradition 12 + 6 + Mummer 2 − over 18 by 2")


def test_a_renamed_skill_keeps_its_bonus(game):
    game.do("edit", game.one(Skill, "Animals"), name="Beasts")
    assert rated(game, "Beasts")[0] == 12


def test_a_skill_of_ones_own_can_be_trained(game):
    game.do(
        "adept.skill.add", game.hero, name="Cooking", first_stat="appeal", second_stat="", ranks=4
    )
    cooking = game.one(Skill, "Cooking").key
    game.do("adept.feat.add", game.hero, feat="own", feat_name="Chef", feat_first_skill=cooking)
    assert rated(game, "Cooking") == (9, "Appeal 3 + 4 + Chef 2")


def test_roles_are_twice_their_stats(game):
    assert [score(game.scene, game.sheet(), role) for role in Role] == [10, 8, 10, 12, 14, 6]


@pytest.mark.parametrize(
    ("first", "second", "hp"),
    [("Drover", "Mummer", 7), ("Poacher", "Mummer", 8), ("Poacher", "Deserter", 9)],
)
def test_hp_is_endurance_and_two_and_one_for_each_violent_background(game, first, second, hp):
    who = game.build(ADA, "Cedar", backgrounds={"first": first, "second": second})
    assert game.hp(who) == (hp, hp)


class TestLevels:
    @pytest.mark.parametrize(("feat", "hp"), [("Cleave", 4), ("Drilled", 3), ("Leechcraft", 2)])
    def test_a_level_is_a_feat_and_its_hp(self, game, feat, hp):
        game.do("hp.hurt", game.hero, amount=2)
        game.do("adept.level.award", game.hero)
        game.answer(by=ADA, feat=feat)
        assert (game.sheet().character.level, game.one(Feat).name) == (2, feat)
        assert game.hp() == (5 + hp, 7 + hp)

    def test_only_the_gm_awards_one(self, game):
        with pytest.raises(NotYours, match="Only the GM"):
            game.do("adept.level.award", game.hero, by=ADA)

    def test_skill_feats_stack_and_others_are_taken_once(self, game):
        for feat in ("Drilled", "Drilled", "Cleave"):
            game.do("adept.feat.add", game.hero, feat=feat)
        assert rated(game, "Archery")[0] == 15
        with pytest.raises(Refusal, match="Cleave is already on this sheet"):
            game.do("adept.feat.add", game.hero, feat="Cleave")


class TestAttacks:
    def test_armour_comes_off_fighting_and_a_miss_rolls_no_damage(self, game):
        game.do("attack", game.one(Item, "Sword"), 8, armour=2)
        assert game.said == ["Missed: rolled 8, needed 7 or less (Fighting 9 − armour 2)"]

    @pytest.mark.parametrize(
        ("weapon", "script", "said"),
        [
            (
                "Spear",
                (9, 4),
                ["Hit: rolled 9, needed 9 or less (Fighting 9)", "4 damage: rolled 4"],
            ),
            (
                "Knife",
                (9, 5, 2),
                [
                    "Hit: rolled 9, needed 9 or less (Fighting 9)",
                    "2 damage: rolled 2, the lower of two dice",
                ],
            ),
            (
                "Poleaxe",
                (9, 5, 2),
                [
                    "Hit: rolled 9, needed 9 or less (Fighting 9)",
                    "5 damage: rolled 5, the higher of two dice",
                ],
            ),
            (
                "Bow",
                (11, 3),
                ["Hit: rolled 11, needed 11 or less (Archery 11)", "3 damage: rolled 3"],
            ),
        ],
    )
    def test_the_weapon_sets_the_skill_and_the_damage(self, game, weapon, script, said):
        game.do("gear.add", game.hero, item=weapon)
        game.do("attack", game.one(Item, weapon), *script)
        assert game.said == said

    def test_fists_are_awkward_and_a_backstab_adds_a_d6(self, game):
        game.do("attack.unarmed", game.hero, 1, 6, 3, 4, backstab=True)
        assert game.said[1:] == ["7 damage: rolled 3, the lower of two dice, plus 4 for Backstab"]

    def test_rope_is_not_a_weapon(self, game):
        with pytest.raises(Refusal, match="Rope is not a weapon"):
            game.do("attack", game.one(Item, "Rope"))
