"""What the log and refusals say: outcomes first, who did what, and nothing that is hidden."""

import pytest

from characters.rules.items import Item
from characters.rules.modifiers import Modifier, Sum, roll_over, roll_under
from characters.rules.rows import Stat
from sessions.engine.audience import EVERYONE
from sessions.engine.log.bodies import build_entry
from sessions.engine.log.content import EntryContent
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from tests.game import ADA, GM, Game

DEXTERITY = Sum.of("Dexterity", 2)


@pytest.fixture
def game():
    return Game()


def read_by_everyone(game):
    return [(each.headline, each.working) for each in game.play.lines if each.audience.everyone]


@pytest.mark.parametrize(
    ("total", "bonus", "working"),
    [
        (7, DEXTERITY, "5 + 2 Dexterity = 7, needed 12"),
        (-1, DEXTERITY.plus([Modifier("", -4)]), "1 + 2 Dexterity − 4 modifier = −1, needed 12"),
        (7, Sum(), "rolled 7, needed 12 or more"),
    ],
)
def test_a_roll_over_shows_the_dice_apart_from_each_modifier(total, bonus, working):
    assert roll_over(total, bonus, 12) == working


@pytest.mark.parametrize(
    ("extra", "options", "needed"),
    [
        (0, {"in_title": True}, "15 or less"),
        (0, {}, "15 or less (Stealth 15)"),
        (-2, {"in_title": True}, "13 or less (Stealth 15 − modifier 2)"),
        (5, {"needed": 18}, "18 or less (Stealth 15 + modifier 5, at most 18)"),
    ],
)
def test_a_roll_under_explains_its_target(extra, options, needed):
    target = Sum.of("Stealth", 15).plus([Modifier("", extra)])
    assert roll_under(9, target, **options) == f"rolled 9, needed {needed}"


def test_a_hidden_foes_numbers_stay_out_of_the_public_lines(game):
    (ogre,) = game.fight("Ogre, hp 20, armour 2", 1, 1, 1)
    game.do("attack", game.one(Item, "Sword"), 3, 4, targets=[ogre])
    assert read_by_everyone(game) == [("Hit Ogre", ""), ("4 damage", "rolled 4")]
    assert game.said[1] == "Hit Ogre: rolled 3, needed 7 or less (Fighting 9 − armour 2)"


def test_the_steps_of_damage_share_a_line_that_holds_all_their_dice(game):
    game.do("attack", game.one(Item, "Sword"), 3, 4, 5, backstab=True)
    _, damage = game.play.lines
    assert damage.text == "9 damage: rolled 4, plus 5 for Backstab"
    assert [die.face for die in damage.dice] == [4, 5]


@pytest.mark.parametrize(
    ("dice", "face", "text", "total"),
    [
        ("d6*1000", 4, "Total 4,000: 4 × 1,000 = 4,000", 4000),
        ("d20+2 vs 12", 5, "Failed: 5 + 2 = 7, needed 12 or more", 7),
        ("d20 vs <=15", 9, "Passed: rolled 9, needed 15 or less", 9),
    ],
)
def test_a_free_roll_says_its_result_first_and_keeps_its_total(game, dice, face, text, total):
    game.do("dice", "table", face, dice=dice)
    (line,) = game.play.lines
    assert (line.text, line.headline, line.total) == (text, text.partition(":")[0], total)


class TestHandEdits:
    def test_the_entry_names_the_person_the_character_and_the_change(self, game):
        bound = BoundMove.of(game.scene, ADA, "edit", game.hero)
        game.do("edit", game.hero, by=ADA, money=15000)
        entry = EntryContent(build_entry(bound, {}, game.play, EVERYONE).parts())
        assert entry.summary("Ada") == "Ada changes Ash's money from 100 to 15,000"
        assert game.changed == ["Money 100 → 15,000"]

    def test_a_row_is_named(self, game):
        game.do("edit", game.one(Stat, "Appeal"), score=5)
        assert game.play.title == "changes Ash's Appeal from 3 to 5"
        game.do("edit.remove", game.one(Item, "Rope"))
        assert game.play.title == "removes Ash's Rope"

    def test_private_notes_are_not_quoted(self, game):
        game.do("edit", game.hero, by=ADA, notes="I stole it")
        assert game.play.title == "changes Ash's notes"

    def test_a_hidden_foes_numbers_are_not_quoted(self, game):
        (ogre,) = game.fight("Ogre, hp 20", 1, 1, 1)
        game.do("edit", ogre, by=GM, hp=13)
        assert (game.play.title, game.hp(ogre)) == ("changes Ogre's sheet", (13, 20))


def test_a_form_that_picks_someone_who_has_left_says_so(game):
    game.build(ADA, "Cedar")
    cedar = game.scene.party[-1].key
    for key in (game.friend, cedar):
        game.do("hp.hurt", key, amount=7)
    game.do("roster.retire", game.friend)
    with pytest.raises(Refusal, match=r"^Birch has left the party\. Pick someone else\.$"):
        game.do("hp.tend", game.hero, patient=game.friend)
