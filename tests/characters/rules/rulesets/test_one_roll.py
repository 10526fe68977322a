"""One roll, one choice. Ash and Birch are smart and charming, but foolish, unless made anew."""

import pytest

from characters.rules.addons.spells.spell import Spell
from characters.rules.combat.turns import ranked
from characters.rules.items import Item
from characters.rules.roles import Role, score
from characters.rules.rows import Trait
from characters.rules.rulesets.one_roll import numbers
from sessions.engine.audience import can_see
from sessions.engine.refusals import Refusal
from tests.game import ADA, ANSWERS, BO, Game


class OneRollGame(Game):
    ruleset = "one-roll"
    answers = ANSWERS | {"traits": {"face": 20}, "flaw": {"dropped": "wise"}}

    def __init__(self, face=20, dropped="wise", addons=()):
        self.answers = self.answers | {"traits": {"face": face}, "flaw": {"dropped": dropped}}
        super().__init__(addons)

    def order(self):
        return [sheet.name for sheet in ranked(self.scene)]

    def swing(self, *script, **typed):
        self.do("attack", self.one(Item, "Sword"), *script, **typed)


@pytest.fixture
def game():
    return OneRollGame()


@pytest.mark.parametrize(
    ("face", "three"),
    [
        (1, "Strong, fast, tough"),
        (7, "Strong, tough, charming"),
        (11, "Fast, tough, smart"),
        (16, "Fast, wise, charming"),
        (20, "Smart, wise, charming"),
    ],
)
def test_the_d20_gives_the_posts_three_traits(game, face, three):
    game.do("create.start", by=ADA)
    game.do("create.traits.roll", game.scene.drafts[0], face)
    assert game.said == [f"Traits: {three}"]


def test_the_flaw_is_chosen_from_the_three_after_the_roll(game):
    game.do("create.start", by=ADA)
    (draft,) = game.scene.drafts
    with pytest.raises(Refusal, match="Traits comes first"):
        game.do("create.flaw.choose", draft)
    game.do("create.traits.roll", draft, 1)
    with pytest.raises(Refusal, match="no longer one of the choices"):
        game.do("create.flaw.choose", draft, dropped="wise")
    game.do("create.flaw.choose", draft, dropped="fast")
    assert game.said == ["Strong and tough, but clumsy"]


def test_roles_follow_traits_and_flaws(game):
    assert [each.name for each in game.all(Trait)] == ["Smart", "Charming", "Foolish"]
    assert [score(game.scene, game.sheet(), role) for role in Role] == [10, 10, 10, 7, 14, 14]


@pytest.mark.parametrize(
    ("call", "face", "told"),
    [
        ("heads", 1, "Won the toss: called heads, and it is heads"),
        ("heads", 2, "Lost the toss: called heads, and it is tails"),
        ("tails", 2, "Won the toss: called tails, and it is tails"),
    ],
)
def test_fate_is_a_called_coin(game, call, face, told):
    assert game.odds("one-roll.fate", game.hero, side=call) == {"Success": "1/2"}
    game.do("one-roll.fate", game.hero, face, side=call)
    assert game.said == [told]


def test_the_strong_deal_1_more_and_the_fast_hit_on_1_less():
    game = OneRollGame(1, "tough")
    (ogre,) = game.fight("Ogre, hp 20, defense 2")
    game.swing(10, targets=[ogre])
    assert game.hp(ogre) == (20, 20)
    game.swing(11, 4, targets=[ogre])
    assert game.hp(ogre) == (15, 20)
    assert game.said[1] == "Hit Ogre: 11 + 1 fast = 12, needed 12 (10 + defense 2)"
    public = [line.text for line in game.play.lines if can_see(ADA, line.audience)]
    assert public == ["Hit Ogre", "5 damage: rolled 4, plus 1 for Strong"]


def test_an_attack_with_no_fight_asks_for_the_defense(game):
    assert game.odds("attack", game.one(Item, "Sword"), armour=3) == {"Hit": "2/5"}


@pytest.mark.parametrize(
    ("dropped", "move", "reason"),
    [
        ("strong", "one-roll.force", "Ash is weak"),
        ("fast", "one-roll.first", "Ash is clumsy"),
        ("tough", "one-roll.resist", "Ash is sickly"),
    ],
)
def test_a_flaw_forbids_its_toss(game, dropped, move, reason):
    flawed = OneRollGame(1, dropped)
    for each in (game, flawed):
        each.fight("Ogre")
    game.do(move, game.hero, 1)
    with pytest.raises(Refusal, match=reason):
        flawed.do(move, flawed.hero)


def test_the_tough_have_2_more_hp(game):
    assert (game.hp(), OneRollGame(1, "fast").hp()) == ((6, 6), (8, 8))


@pytest.mark.parametrize(
    ("face", "dropped", "most"), [(20, "wise", 7), (20, "smart", 5), (1, "fast", 6)]
)
def test_wits_set_capacity(face, dropped, most):
    game = OneRollGame(face, dropped)
    assert numbers.capacity(game.scene, game.sheet()).total == most


def test_each_thing_too_many_costs_attack_and_defense():
    game = OneRollGame(20, "smart")
    for item in ("Torches", "Chalk", "Crowbar"):
        game.do("gear.add", game.hero, item=item)
    game.do("edit", game.one(Item, "Crowbar"), bulk="bulky")
    sheet = game.sheet()
    assert numbers.load(sheet) == 7
    assert (
        numbers.attack_bonus(game.scene, sheet).total,
        numbers.defense(game.scene, sheet).total,
    ) == (-2, -1)


def test_the_wise_have_1_defense_unless_surprised():
    game = OneRollGame(20, "smart")
    (ogre,) = game.fight("Ogre, attack 2")
    assert game.odds("foes.attack", ogre, targets=[game.hero]) == {"Hit": "3/5"}
    game.do("one-roll.ambush", warned=False)
    assert game.odds("foes.attack", ogre, targets=[game.hero]) == {"Hit": "13/20"}


@pytest.mark.parametrize(("face", "wise_one"), [(1, []), (2, ["Surprised"])])
def test_the_foolish_are_surprised_even_if_the_party_is_not(game, face, wise_one):
    cedar = game.build(BO, "Cedar", flaw={"dropped": "smart"})
    game.do("one-roll.ambush", warned=True)
    game.answer(face, by=BO, side="heads")
    assert (game.conditions(), game.conditions(cedar)) == (["Surprised"], wise_one)


def test_the_surprised_go_last_and_lose_a_turn(game):
    game.fight("Ogre")
    game.do("one-roll.first", game.hero, 1)
    game.do("one-roll.ambush", warned=False)
    assert game.scene.prompts == []
    assert [game.next_turn(), game.next_turn()] == ["Ogre", "Ash"]
    with pytest.raises(Refusal, match="cannot act: Surprised"):
        game.swing()
    assert [game.next_turn(), game.next_turn()] == ["Birch", "Ash"]
    assert game.conditions() == []


def test_one_toss_decides_who_goes_before_the_foes(game):
    game.fight("Ogre")
    assert game.order() == ["Ogre", "Ash", "Birch"]
    game.answer(2, by=BO, side="tails")
    game.answer(2, by=ADA, side="heads")
    assert game.order() == ["Birch", "Ogre", "Ash"]
    with pytest.raises(Refusal, match="has tossed for that already"):
        game.do("one-roll.first", game.hero)


def test_the_offer_to_go_first_lapses_as_the_fight_begins(game):
    game.fight("Ogre")
    game.next_turn()
    assert game.scene.prompts == []


def test_a_negotiation_takes_8(game):
    assert game.odds("one-roll.negotiate", game.hero) == {"Affirmative": "5/12", "Negative": "7/12"}
    game.do("one-roll.negotiate", game.hero, 4, 4)
    assert (game.said, game.scene.prompts) == (["They agree: rolled 8, needed 8 or more"], [])


@pytest.mark.parametrize(
    ("face", "last"),
    [
        (4, "They want something more in return, which the GM names"),
        (3, "They refuse: 6 + 1 modifier = 7, needed 8"),
    ],
)
def test_the_charming_roll_again_once_and_at_a_price(game, face, last):
    game.do("one-roll.negotiate", game.hero, 3, 3, modifier=1)
    game.answer(3, face, by=ADA)
    assert (game.said[-1], game.scene.prompts) == (last, [])


def test_the_off_putting_risk_a_bad_impression(game):
    with pytest.raises(Refusal, match="without tempting fate"):
        game.do("one-roll.meet", game.hero)
    game = OneRollGame(20, "charming")
    game.do("one-roll.meet", game.hero, 1, side="heads")
    assert game.conditions() == []
    game.do("one-roll.meet", game.hero, 2, side="heads")
    game.do("one-roll.negotiate", game.hero, 4, 5)
    assert game.said == ["They refuse: 9 − 2 Bad impression = 7, needed 8"]
    assert (game.conditions(), game.scene.prompts) == ([], [])


def test_a_level_is_3_hp_and_1_to_attack(game):
    game.do("one-roll.level.award", game.hero)
    game.answer(by=ADA)
    assert (game.hp(), game.said) == ((9, 9), ["Attacks are now at +1"])


def test_a_surprise_outside_a_fight_holds_nobody_up_until_one_starts(game):
    game.do("one-roll.ambush", warned=False)
    game.do("one-roll.negotiate", game.hero, 6, 6)
    game.fight("Ogre")
    with pytest.raises(Refusal, match="cannot act: Surprised"):
        game.do("one-roll.negotiate", game.hero)
    game.do("fight.end", game.scene.fight)
    assert game.conditions() == []


def test_a_rest_ends_a_surprise(game):
    game.do("one-roll.ambush", warned=False)
    game.do("rest.night", game.hero, 3)
    assert game.conditions() == []


def test_strength_adds_nothing_to_a_spell():
    game = OneRollGame(1, "tough", ["spells"])
    (ogre,) = game.fight("Ogre, hp 30")
    game.do("spells.learn", game.hero, spell="Bottled Thunder")
    game.do("spells.cast", game.one(Spell), 20, 3, targets=[ogre])
    assert game.hp(ogre) == (27, 30)


def test_a_trait_or_a_flaw_can_be_added_by_hand(game):
    with pytest.raises(Refusal, match="Ash is foolish"):
        game.do("one-roll.trait.add", game.hero, trait="Wise")
    game.do("one-roll.trait.add", game.hero, by=ADA, trait="Tough")
    game.do("one-roll.flaw.add", game.hero, by=ADA, flaw="own", flaw_name="Vain")
    assert game.hp() == (8, 8)
    assert [each.name for each in game.sheet().marked(Trait, "flaw")] == ["Foolish", "Vain"]
