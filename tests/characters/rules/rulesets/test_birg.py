"""Ash and Birch each have DX 11, ST 10, WT 8, Melee +1, Stealth, a sword and 7 readiness left."""

import pytest

from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.items import Item
from characters.rules.pools import left_in
from characters.rules.roles import Role, score
from characters.rules.rows import Skill, Stat, Trait
from characters.rules.rulesets.birg.readiness import UNSPENT, total_readiness
from sessions.engine.audience import can_see
from sessions.engine.refusals import Refusal
from tests.game import ADA, ANSWERS, Game


class BirgGame(Game):
    ruleset = "birg"
    answers = ANSWERS | {
        "attributes": {"dx": 11, "st": 10, "wt": 8},
        "skills": {"melee": 2, "stealth": 1},
    }

    def __init__(self, *addons):
        super().__init__(addons)

    def skill(self, name):
        return self.one(Skill, name)

    def buy(self, ability):
        self.do("birg.spend", self.hero, ware="ability", ability=ability)

    def suffer(self, drawback):
        self.do("birg.drawback", self.hero, drawback=drawback)

    def study(self, name, **how):
        self.do("birg.study", self.hero, skill=self.skill(name).key, **how)

    def wait(self, days):
        self.do("time.pass", amount=days, unit="days")

    def readiness(self):
        return total_readiness(self.sheet()).total, left_in(self.sheet(), UNSPENT)

    @property
    def read_by_ada(self):
        return [line.text for line in self.play.lines if can_see(ADA, line.audience)]


@pytest.fixture
def game():
    return BirgGame()


@pytest.fixture
def ogre(game):
    return game.fight("ogre, hp 20, dx 9, st 16, wt 7, armour 2", 6, 5, 1)[0]


def test_a_new_character_keeps_what_they_did_not_spend(game):
    assert str(total_readiness(game.sheet())) == "attributes 10 + skills 3 + unspent 7"
    assert game.hp() == (10, 10)
    assert [score(game.scene, game.sheet(), role) for role in Role] == [10, 11, 10, 8, 8, 8]


def test_each_step_tallies_the_budget_so_far(game):
    draft = game.draft(ADA, "Cob", drawbacks={"lame": True}, abilities={"thick-skin": True})
    tallies = [
        game.tally("create.drawbacks.choose", draft, foreign=True),
        game.tally("create.attributes.choose", draft, dx=14, st=14),
        game.tally("create.skills.choose", draft, **{"extraordinary-alchemy": 2}),
    ]
    assert tallies == [
        "0 of 25 readiness spent: 25 left",
        "24 of 23 readiness spent: 1 too many",
        "19 of 23 readiness spent: 4 left",
    ]


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [
        ({"attributes": {"dx": 14, "st": 13}}, "22 of 20 readiness spent: 2 too many"),
        ({"attributes": {"dx": 15}}, "14"),
        ({"skills": {"melee": 4, "lore": 4, "locks": 3}}, "1 too many"),
    ],
)
def test_creation_refuses_too_much(game, answers, complaint):
    with pytest.raises(Refusal, match=complaint):
        game.draft(ADA, "Cob", **answers)


def test_rolled_steps_spend_the_whole_budget(game):
    draft = game.draft(ADA, "Cob")
    game.do("create.drawbacks.roll", draft, 2, 1)
    game.do("create.attributes.roll", draft, 1, 1, 1, 2, 3)
    game.do("create.abilities.roll", draft, 2)
    game.do("create.skills.roll", draft, 2, 14, 14, 1, 1, 4, 5, 6)
    assert game.said == ["Skills: Melee +1, Missiles, Climbing, Locks, Riding, Alchemy +1"]
    game.do("create.finish", draft)
    cob = game.scene.party[-1]
    assert str(total_readiness(cob)) == "attributes 10 + skills 9 + abilities 3 − drawbacks 2"
    assert game.hp(cob.key) == (13, 13)


def test_an_attribute_is_four_dice_and_a_skill_three_with_its_raises(game):
    game.do("birg.task", game.one(Stat, "DX"), 3, 3, 3, 3)
    assert game.said == ["Failed: rolled 12, needed 11 or less (DX 11)"]
    game.do("birg.task", game.skill("Melee"), 4, 4, 4)
    assert game.said == ["Passed: rolled 12, needed 12 or less (DX 11 + raises 1)"]
    assert game.odds("birg.task", game.skill("Stealth")) == {"Success": "5/8"}


def test_four_always_succeeds(game):
    game.do("birg.task", game.one(Stat, "WT"), 1, 1, 1, 1, modifier=-6)
    assert game.said == ["Passed: rolled 4, needed 4 or less (WT 8 − modifier 6, at least 4)"]


def test_an_extraordinary_skill_cannot_be_tried_unlearned(game):
    with pytest.raises(Refusal, match="has to be learned first"):
        game.do("birg.task", game.skill("Alchemy"))


def test_opposing_a_bare_number(game):
    game.do("birg.oppose", game.hero, 3, 3, 3, 4, 4, 1, way="stealth", theirs=12, skilled=True)
    assert game.said == [
        "Nobody wins: Ash rolled 9, needed 11 or less (DX 11). "
        "The other side rolled 9, needed 12 or less. The higher roll that passes wins"
    ]


def test_opposing_a_character_who_lacks_the_skill(game):
    rival = {"against": "here", "rival": game.friend, "answer": "searching"}
    game.do("birg.oppose", game.hero, 1, 2, 3, 2, 2, 2, 2, way="stealth", **rival)
    assert game.said == [
        "Birch wins: Ash rolled 6, needed 11 or less (DX 11). "
        "Birch rolled 8, needed 8 or less (WT 8). The higher roll that passes wins"
    ]


def test_opposing_a_foe_hides_its_attribute(game, ogre):
    rival = {"way": "st", "against": "here", "rival": ogre}
    assert game.odds("birg.oppose", game.hero, by=ADA, **rival) == {}
    game.do("birg.oppose", game.hero, 2, 2, 2, 2, 4, 4, 4, 4, **rival)
    assert game.read_by_ada == ["Ogre wins"]
    assert (
        game.said[-1] == "Ogre wins: Ash rolled 8, needed 10 or less (ST 10). "
        "Ogre rolled 16, needed 16 or less (ST 16). The higher roll that passes wins"
    )


def test_spending_on_the_sheet_keeps_readiness_the_same(game):
    game.do("birg.spend", game.hero, ware=game.one(Stat, "ST").key)
    game.do("birg.spend", game.hero, ware=game.skill("Alchemy").key)
    game.do("birg.spend", game.hero, ware=game.skill("Alchemy").key)
    assert (game.readiness(), game.hp(), game.skill("Alchemy").ranks) == ((20, 2), (11, 11), 2)
    with pytest.raises(Refusal, match="costs 3 readiness, and you have 2"):
        game.buy("Thick Skin")


def test_awards_and_levels_bring_readiness_to_spend(game):
    game.do("birg.award", game.hero, amount=2)
    game.do("birg.level.award", game.hero)
    game.answer(by=ADA)
    assert (game.readiness(), game.hp()) == ((23, 10), (13, 13))


def test_learning_ends_by_the_calendar_and_can_be_undone(game):
    game.study("Lore")
    game.wait(19)
    assert game.skill("Lore").ranks == 0
    with pytest.raises(Refusal, match="still learning Lore"):
        game.study("Locks")
    game.wait(1)
    assert (game.skill("Lore").ranks, game.readiness(), game.all(Trait)) == (1, (21, 7), [])
    game.undo()
    assert (game.skill("Lore").ranks, game.one(Trait).name) == (0, "Lore")


@pytest.mark.parametrize(
    ("skill", "how", "told"),
    [
        ("Melee", {}, "20 days, until day 21"),
        ("Lore", {"pace": "week"}, "20 weeks, until day 141"),
        ("Alchemy", {"teacher": True}, "30 days, until day 31"),
    ],
)
def test_how_long_learning_takes(game, skill, how, told):
    game.study(skill, **how)
    assert game.said == [f"It takes {told}, 08:00"]


def test_an_extraordinary_skill_of_ones_own_needs_a_teacher(game):
    own = {"skill": "own", "name": "Flying", "extraordinary": True}
    with pytest.raises(Refusal, match="needs a teacher"):
        game.do("birg.study", game.hero, **own)
    game.do("birg.study", game.hero, teacher=True, **own)
    game.wait(30)
    assert (game.skill("Flying").ranks, game.readiness()) == (1, (22, 7))


def test_practice_does_not_pass_the_last_raise(game):
    game.study("Melee")
    for _ in range(2):
        game.do("birg.spend", game.hero, ware=game.skill("Melee").key)
    game.wait(20)
    assert game.skill("Melee").ranks == 4


def test_a_quick_study_with_a_new_drawback_learns_sooner(game):
    game.buy("Quick Study")
    game.suffer("Lame")
    game.study("Lore")
    assert game.said == ["It takes 8 days, until day 9, 08:00"]


def test_a_foes_armour_comes_off_the_die_unseen(game, ogre):
    game.do("attack", game.one(Item, "Sword"), 4, 4, 4, 5, targets=[ogre])
    assert game.read_by_ada == [
        "Hit Ogre: rolled 12, needed 12 or less (DX 11 + raises 1)",
        "5 damage: rolled 5",
        "Armour takes its share",
    ]
    assert game.hp(ogre) == (17, 20)


def test_a_flip_weapon_still_sees_the_die_that_armour_reduced():
    game = BirgGame("flip-weapons")
    cob = game.build(ADA, "Cob", gift={"gift": "flip-weapon"})
    (ogre,) = game.fight("ogre, hp 20, armour 2", 1, 1, 1, 1)
    game.do("flip.attack", game.one(FlipWeapon, who=cob), 1, 1, 1, 6, targets=[ogre])
    assert (game.hp(ogre), game.one(FlipWeapon, who=cob).up.name) == ((16, 20), "LASH")


def test_fists_are_four_dice_without_brawling(game):
    game.do("attack.unarmed", game.hero, 3, 3, 3, 2, 5, 3, armour=1)
    assert game.said[0] == "Hit: rolled 11, needed 11 or less (DX 11)"
    assert game.said[-1] == "2 damage: rolled 3, the lower of two dice, less 1 for armour"


def test_a_foe_attacks_the_unwary_at_plus_two_and_thick_skin_helps(game, ogre):
    game.suffer("Cannot notice nearby movement")
    game.buy("Thick Skin")
    game.do("foes.attack", ogre, 4, 4, 3, 4, targets=[game.hero])
    assert game.hp() == (7, 10)


def test_an_unskilled_foe_throws_four_dice(game):
    (yokel,) = game.fight("yokel, skilled no", 1, 1, 1)
    game.do("foes.attack", yokel, 3, 3, 3, 2, targets=[game.hero])
    assert game.read_by_ada == ["Missed Ash"]


def test_a_heavy_hand_adds_to_blows_and_not_to_missiles(game):
    game.buy("Heavy Hand")
    game.do("gear.add", game.hero, item="Bow")
    game.do("attack", game.one(Item, "Sword"), 1, 1, 1, 3)
    assert game.said[-1] == "4 damage: rolled 3, plus 1 for Heavy Hand"
    game.do("attack", game.one(Item, "Bow"), 1, 1, 1, 1, 3)
    assert game.said[-1] == "3 damage: rolled 3"


def test_one_hand_is_too_few_for_a_poleaxe(game):
    game.suffer("One-handed")
    game.do("gear.add", game.hero, item="Poleaxe")
    game.do("attack", game.one(Item, "Poleaxe"), 3, 3, 3)
    assert game.said == ["Missed: rolled 9, needed 8 or less (DX 11 + raises 1 − One-handed 4)"]


@pytest.mark.parametrize(
    ("drawback", "skill", "target"),
    [
        ("No local language", "Parley", 4),
        ("Cannot read", "Lore", 4),
        ("Lame", "Marching", 6),
        ("One-handed", "Locks", 7),
        ("Cannot make out surroundings", "Missiles", 7),
    ],
)
def test_a_drawback_hampers_its_skills(game, drawback, skill, target):
    game.suffer(drawback)
    game.do("birg.task", game.skill(skill), 1, 1, 1, 1)
    assert game.play.lines[0].verdict.args == {"attribute": target, "skilled": False}


def test_abilities_and_drawbacks_change_initiative(game):
    game.buy("Hair Trigger")
    game.suffer("Lame")
    game.fight("rat", 3, 3, 4)
    assert "Lame makes Ash's initiative 4" in game.said
    assert [game.next_turn() for _ in range(3)] == ["Ash", "Rat", "Birch"]


def test_the_hard_to_kill_and_sound_sleepers(game):
    game.buy("Hard to Kill")
    game.buy("Sound Sleeper")
    game.do("hp.hurt", game.hero, amount=10)
    game.do("rest.breather", game.hero)
    game.do("rest.night", game.hero, 2)
    assert game.hp() == (10, 14)


def test_a_slayer_adds_to_a_save():
    game = BirgGame("monster-slayer")
    game.do("slayer.award-template", game.hero)
    game.do("birg.save", game.one(Stat, "ST"), 3, 3, 3, 2)
    assert game.play.lines[0].verdict.target == 11


def test_a_skill_that_was_only_begun_goes_with_its_study(game):
    before = game.all(Skill)
    game.do("birg.study", game.hero, skill="own", name="Flyng", extraordinary=True, teacher=True)
    game.do("edit.remove", game.sheet().marked(Trait, "study")[0])
    assert game.all(Skill) == before


def test_later_steps_stand_while_the_budget_still_covers_them(game):
    draft = game.draft(ADA, "Cedar")
    game.do("create.attributes.choose", draft, dx=12, st=10, wt=8)
    assert "skills" in game.scene.find(draft.key).answers
    game.do("create.attributes.choose", draft, dx=14, st=12, wt=8)
    assert game.said[-1] == "Skills: to do again"
    assert {"abilities", "skills"} & set(game.scene.find(draft.key).answers) == {"abilities"}
