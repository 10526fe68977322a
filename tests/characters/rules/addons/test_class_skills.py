import re

import pytest

from characters.rules.addons.spells.spell import Spell
from characters.rules.combat.aiming import aim_inputs
from characters.rules.items import Item
from sessions.engine.panels import prompts_panel
from sessions.engine.refusals import Refusal
from tests.cast import Cast
from tests.characters.rules.addons.test_check_numbers import switch
from tests.characters.rules.rulesets.stew.game import StewGame
from tests.game import ADA, Game

HIT, MISS = 1, 20


class Brawl(Game):
    """Ash is a fighter with a sword, and Birch a thief. They face an ogre and a troll."""

    def __init__(self):
        super().__init__(["class-skills"])
        self.do("class.choose", self.friend, chosen="thief")
        (self.ogre,) = self.fight("ogre, hp 20", 6, 5, 3)
        (self.troll,) = self.fight("troll, hp 20", 1)

    def swing(self, *script, who=None, weapon="Sword", **aim):
        self.do("attack", self.one(Item, weapon, who), *script, targets=[self.ogre], **aim)

    @property
    def buttons(self):
        return [label for label, _ in self.scene.prompts[-1].answers]


@pytest.fixture
def game():
    return Brawl()


@pytest.mark.parametrize(("level", "chance"), [(1, "1/3"), (3, "1/2"), (7, "5/6"), (20, "5/6")])
def test_ones_own_trade_improves_and_no_other(game, level, chance):
    game.do("edit", game.friend, level=level)
    assert game.odds("class-skills.try", game.friend, trade="thief") == {"Success": chance}
    assert game.odds("class-skills.try", game.friend, trade="cleric") == {"Success": "1/6"}


def test_someone_with_no_class_has_one_chance_and_no_stunts():
    game = Game(())
    switch(game, "class-skills")
    game.do("class-skills.try", game.hero, 2, trade="fighter")
    assert game.said == ["Failed: rolled 2, needed 1 or less"]
    game.do("attack", game.one(Item, "Sword"), HIT, 1)
    assert game.said[1:] == ["1 damage: rolled 1"]


class TestTheDamageDie:
    def test_a_low_one_allows_a_stunt(self, game):
        game.swing(HIT, 3)
        assert (game.said[-1], game.scene.prompts) == (
            "No stunt: the damage die rolled 3, needed 2 or less",
            [],
        )
        game.swing(HIT, 2)
        assert game.hp(game.ogre) == (15, 20)
        assert game.buttons[:4] == ["Called shot", "Trip", "Cleave", "Pull its shield away"]

    def test_it_is_thrown_on_a_miss_too(self, game):
        game.swing(MISS, 2)
        assert game.hp(game.ogre) == (20, 20)
        assert game.buttons == ["Pull its shield away", "Make cover", "Something else"]
        with pytest.raises(Refusal, match="no opening for “Called shot”"):
            game.answer(stunt="called-shot")

    def test_a_stunt_on_a_foe_who_has_since_fallen_is_no_longer_offered(self, game):
        game.swing(MISS, 2)
        game.do("hp.hurt", game.ogre, amount=20)
        (question,) = prompts_panel(game.scene, ADA).cards
        assert [each.label for each in question.offers[:2]] == ["Make cover", "Something else"]

    def test_only_the_first_counts(self, game):
        game.do("attack.unarmed", game.hero, HIT, 5, 1, targets=[game.ogre])
        assert game.said[2:] == [
            "1 damage: rolled 1, the lower of two dice",
            "No stunt: the damage die rolled 5, needed 2 or less",
        ]

    def test_the_odds_show_beside_the_hit(self, game):
        assert game.odds("attack", game.one(Item, "Sword"), targets=[game.ogre]) == {
            "Hit": "9/20",
            "Stunt": "1/3",
        }

    def test_an_attack_with_none_throws_a_d6(self):
        game = StewGame(["class-skills"])
        game.do("attack.unarmed", game.hero, 5)
        game.answer(4, 1, dice=1)
        assert game.said[-1] == "A stunt: the damage die rolled 1, needed 2 or less"

    def test_a_thief_has_no_stunts(self, game):
        game.swing(HIT, 1, who=game.friend)
        assert (game.said[-1], game.scene.prompts) == ("1 damage: rolled 1", [])


class TestStunts:
    def test_a_called_shot_halves_the_targets_damage(self, game):
        game.swing(HIT, 1)
        game.answer(by=ADA, stunt="called-shot")
        game.do("foes.attack", game.ogre, HIT, 5, targets=[game.hero])
        assert game.hp() == (5, 7)

    @pytest.mark.parametrize(("stunt", "cause"), [("trip", "Tripped"), ("cover", "In cover")])
    def test_a_trip_or_cover_has_a_hit_thrown_again(self, game, stunt, cause):
        game.swing(HIT, 1)
        game.answer(stunt=stunt)
        game.do("foes.attack", game.ogre, HIT, MISS, targets=[game.hero])
        assert f"{cause} means rolling again" in game.said
        assert game.hp() == (7, 7)

    def test_cover_lasts_through_the_fighters_next_turn(self, game):
        game.next_turn()
        game.swing(MISS, 1)
        game.answer(stunt="cover")
        assert [game.next_turn() for _ in range(4)][-1] == "Ash"
        assert game.conditions() == ["In cover"]
        game.next_turn()
        assert game.conditions() == []

    def test_a_cleave_attacks_the_other_foe_and_earns_no_stunt(self, game):
        game.swing(HIT, 1)
        game.answer(HIT, 2, stunt="cleave")
        assert (game.hp(game.troll), game.scene.prompts) == ((18, 20), [])

    def test_a_cleave_among_several_asks_which(self, game):
        (imp,) = game.fight("imp", 1)
        game.swing(HIT, 1)
        game.answer(stunt="cleave")
        assert game.buttons == ["Troll", "Imp"]
        with pytest.raises(Refusal, match="needs another foe"):
            game.answer(targets=[game.ogre])
        game.answer(HIT, 4, targets=[imp])
        assert game.hp(imp) == (2, 6)

    def test_pulling_a_shield_away_tells_on_this_blow_and_the_next(self, game):
        game.swing(MISS, 1)
        game.answer(HIT, 4, stunt="shield")
        game.swing(MISS, HIT, 6, who=game.friend)
        assert (game.hp(game.ogre), game.conditions(game.ogre)) == ((10, 20), ["Exposed"])

    def test_anything_else_is_described(self, game):
        game.swing(MISS, 1)
        game.answer(stunt="other")
        game.answer(words="Swings from the chandelier")
        assert game.said == ["Swings from the chandelier"]

    def test_a_foe_that_is_out_leaves_only_the_other_stunts(self, game):
        game.do("edit", game.ogre, hp=1)
        game.swing(HIT, 1)
        assert game.buttons == ["Cleave", "Make cover", "Something else"]

    def test_one_that_is_not_announced_goes_with_the_turn_or_the_fight(self, game):
        game.next_turn()
        game.swing(MISS, 1)
        game.swing(MISS, 1)
        assert len(game.scene.prompts) == 1
        game.next_turn()
        assert game.scene.prompts == []
        game.swing(MISS, 1)
        game.do("fight.end", game.scene.fight)
        assert game.scene.prompts == []


class TestBackstab:
    def test_the_damage_die_decides_it(self, game):
        game.swing(HIT, 3, who=game.friend, backstab=True)
        assert game.hp(game.ogre) == (17, 20)
        game.swing(HIT, 2, 5, who=game.friend, backstab=True)
        assert game.said[-3:] == [
            "2 damage: rolled 2",
            "A backstab: the damage die rolled 2, needed 2 or less",
            "7 damage: was 2, plus 5 for Backstab",
        ]

    def test_a_fighters_takes_the_place_of_a_stunt(self, game):
        game.swing(HIT, 1, 4, backstab=True)
        assert (game.hp(game.ogre), game.scene.prompts) == ((15, 20), [])

    @pytest.mark.parametrize("chosen", ["wizard", "cleric"])
    def test_nobody_else_is_offered_one(self, game, chosen):
        game.do("class.choose", game.hero, chosen=chosen)
        asked = aim_inputs(game.scene, game.sheet().character)
        assert [each.name for each in asked] == ["targets", "modifier"]

    def test_a_foes_always_works(self, game):
        game.do("foes.attack", game.ogre, HIT, 5, 1, targets=[game.hero], backstab=True)
        assert game.hp() == (1, 7)


@pytest.mark.django_db
def test_a_players_log_holds_nothing_of_the_blow_that_tells_a_foes_hp():
    cast = Cast(addons=["class-skills"])
    cast.ada.does("create.random")
    hero = cast.scene.party[0].key
    cast.ada.does("class.choose", hero, chosen="fighter")
    cast.gm.does("foes.add", line="Ogre, hp 737")
    ogre = cast.scene.fighters[-1].key
    cast.ada.does("attack.unarmed", hero, targets=[ogre], faces="1 1 1")
    assert (cast.character(ogre).hp, cast.scene.prompts[0].move) == (736, "class-skills.stunt")
    log = cast.ada.download("download-log")
    assert set(re.findall(r'"(?:was_at|natural)": ?(\d+)', log)) == {"0"}


def test_a_spell_earns_no_stunt():
    game = Brawl()
    game.do("add-ons", spells=True)
    game.do("spells.learn", game.hero, spell="Bottled Thunder")
    game.do("spells.cast", game.one(Spell), 20, 1, targets=[game.ogre])
    assert (game.hp(game.ogre), game.scene.prompts) == ((19, 20), [])


def test_someone_who_is_down_tries_no_trade():
    game = Brawl()
    game.do("hp.hurt", game.hero, amount=7)
    with pytest.raises(Refusal, match="cannot act: Down"):
        game.do("class-skills.try", game.hero)
