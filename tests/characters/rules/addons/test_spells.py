import pytest

from characters.rules.addons.spells.spell import SPELLS, Spell
from sessions.engine.refusals import Refusal
from tests.game import ADA, Game


class SpellGame(Game):
    """With intellect 14, Ash casts on a 10."""

    def learn(self, name, **written):
        self.do("spells.learn", self.hero, spell=name, **written)

    def cast(self, *script, **typed):
        self.do("spells.cast", self.spell, *script, **typed)

    @property
    def spell(self):
        return self.one(Spell)


@pytest.fixture
def game():
    return SpellGame(["spells"])


def test_there_are_twelve_spells_and_one_is_our_reading_of_the_posts():
    assert [spell.origin for spell in SPELLS.rows] == ["ruling"] + ["ours"] * 11


def test_clay_and_stone_takes_ten_dungeons_and_then_10_20_and_5_casts(game):
    game.learn("Clay and Stone")
    for dungeon in ["The Pit", "the  pit!", "", *(f"Tomb {n}" for n in range(8))]:
        game.cast(10, dungeon=dungeon)
    assert (len(game.spell.dungeons), game.spell.unlocked) == (9, 0)
    game.cast(10, dungeon="The Last")
    for unlocked, casts in enumerate((10, 20, 5), start=1):
        for _ in range(casts):
            assert game.spell.unlocked == unlocked
            game.cast(10)
    assert (game.spell.unlocked, game.spell.casts) == (4, 47)


@pytest.mark.parametrize("failures_count", [True, False])
def test_a_failure_fizzles_until_a_nights_rest(game, failures_count):
    game.do("house-rules", **{"spells-failures-count": failures_count})
    game.learn("Thistledown")
    game.cast(9)
    game.do("rest.breather", game.hero)
    with pytest.raises(Refusal, match="fizzled"):
        game.cast(20)
    game.do("rest.night", game.hero, 1)
    game.cast(10)
    assert game.spell.casts == 1 + failures_count


def test_a_twist_has_disadvantage_for_five_casts(game):
    game.learn("Thistledown")
    assert game.tally("spells.cast", game.spell, twist="Float").startswith("Disadvantage")
    game.cast(20, 9, twist="Float")
    assert game.spell.fizzled
    game.do("rest.night", game.hero, 1)
    for _ in range(4):
        game.cast(10, 10, twist="FLOAT")
    game.cast(10, twist="Float")
    game.cast(10, 10, twist="Sink")
    assert game.spell.twists == {"Float": 5, "Sink": 1}


def test_the_odds_of_a_twist_are_those_of_passing_twice(game):
    game.learn("Thistledown")
    assert game.odds("spells.cast", game.spell) == {"To cast": "11/20"}
    assert game.odds("spells.cast", game.spell, twist="Float") == {"To cast": "121/400"}


@pytest.mark.parametrize(
    ("script", "chances"), [((10, 10), [None, "121/400"]), ((9, 20), ["121/400", None])]
)
def test_the_throw_that_decides_a_twist_logs_the_chance_of_both(game, script, chances):
    game.learn("Thistledown")
    game.cast(*script, twist="Float")
    assert [line.chance and str(line.chance) for line in game.play.lines[:2]] == chances


def test_damage_lands_and_grows(game):
    game.learn("Spit Cinders")
    (ogre,) = game.fight("Ogre, hp 30", 1, 1, 1)
    game.do("edit", game.spell, unlocked=1, progress=9)
    game.cast(10, 4, targets=[ogre])
    game.cast(10, 4, 5, targets=[ogre])
    game.cast(9, targets=[ogre])
    assert game.hp(ogre) == (17, 30)


def test_healing_brings_a_friend_round(game):
    game.learn("Needle and Thread")
    game.do("hp.hurt", game.friend, amount=7)
    game.cast(10, 3, patient=game.friend)
    assert (game.hp(game.friend), game.conditions(game.friend)) == ((3, 7), [])


def test_the_sleeping_cannot_act(game):
    game.learn("Forty Winks")
    (ogre,) = game.fight("Ogre", 1, 1, 1)
    game.cast(10, 2, targets=[ogre])
    with pytest.raises(Refusal, match="cannot act: Forty Winks"):
        game.do("foes.attack", ogre, targets=[game.hero])


def test_the_gm_writes_a_spell_that_others_learn_afresh(game):
    written = {"spell_name": "Zap", "spell_effect": "damage"}
    with pytest.raises(Refusal, match="needs dice"):
        game.learn("own", **written)
    game.learn("own", **written, spell_dice="d4")
    with pytest.raises(Refusal, match="Only the GM"):
        game.do("spells.step.add", game.spell, by=ADA, text="More")
    for text in ("LVL forks", "A mistake"):
        game.do("spells.step.add", game.spell, after=1, text=text, dice="d12")
    game.do("spells.step.remove", game.spell)
    game.cast(10, 4)
    assert "Zap grows: 1 forks" in game.said
    game.do("spells.list", game.one(Spell, "Zap"))
    game.do("spells.learn", game.friend, spell="Zap")
    copy = game.one(Spell, who=game.friend)
    assert (game.spell.current_dice, copy.current_dice, len(copy.unlocks)) == ("d12", "d4", 1)


def test_a_cast_that_unlocks_can_be_undone(game):
    game.learn("Corpse Candle")
    for dungeon in "AB":
        game.cast(10, dungeon=dungeon)
    before = game.spell
    game.cast(10, 10, dungeon="C", twist="Blue")
    assert game.spell.unlocked == 1
    game.undo()
    assert game.spell == before


def test_a_mistyped_dungeon_or_twist_can_be_forgotten_and_a_fizzle_undone(game):
    game.learn("Clay and Stone")
    game.cast(20, dungeon="Abbey")
    game.cast(1, 1, dungeon="Abey", twist="Pottry")
    game.do("spells.forget", game.spell, by=ADA, what="Dungeon: Abey")
    game.do("spells.forget", game.spell, by=ADA, what="Twist: Pottry")
    game.do("edit", game.spell, fizzled=False)
    assert (game.spell.dungeons, game.spell.twists, game.spell.fizzled) == (("Abbey",), {}, False)
