"""Classes in packs: in a game that is one, changed by one, refused, and exported."""

import pytest

from characters.rules.acting.situations import left_in_pool
from characters.rules.catalogue import brews_of
from characters.rules.creation.class_list import CLASSES
from characters.rules.creation.classes import class_of, listed
from characters.rules.homebrew.class_editor import FIELDS
from characters.rules.packs.reading import read_pack
from characters.rules.registry import rulebook
from characters.rules.scene import Scene
from gmtools.rules.pack_tools.exporting import export_pack
from tests.characters.rules.classes.game import ClassGame
from tests.effects import bonus
from tests.gmtools.rules.pack_tools.manual import SMALL_GAME, WIZARD
from tests.gmtools.rules.pack_tools.packs import faults_in, pack

HEADER = WIZARD[: WIZARD.index("[[classes]]")]


@pytest.mark.parametrize("texts", [(SMALL_GAME, WIZARD), (SMALL_GAME + WIZARD[len(HEADER) :],)])
def test_a_game_from_a_pack_has_a_class_of_its_own_or_from_another_pack(texts):
    game, (own, *others) = ClassGame(), [read_pack(each).module_id for each in texts]
    game.ruleset = own
    game.scene = Scene(rulebook(own, *others, packs=texts), game.scene.table, game.scene.players)
    game.makes(game.slug("Hedge Wizard"))
    game.advances()
    game.press(game.row("Knit"), 1, 4, dice=2, targets=[game.hero])
    assert (game.abilities, left_in_pool(game.scene, game.sheet(), "Magic dice")) == (
        ["Ember", "Knit"],
        1,
    )


def test_a_packs_class_keeps_its_effects_when_the_gm_renames_it():
    game = ClassGame(pack=WIZARD)
    game.do(f"homebrew.{CLASSES.id}.change", which="row4", row4_name="Ditch Witch")
    game.makes(game.slug("Ditch Witch"))
    assert left_in_pool(game.scene, game.sheet(), "Magic dice") == 1
    assert game.scene.rules.effects_of(game.row("Ember"))[0].pool == "Magic dice"


def test_a_pack_gives_a_printed_class_abilities():
    body = """
[[classes]]
changes = "Thief"
name = "Burglar"
abilities = [{ name = "Soft Shoes", effects = [{ kind = "bonus", to = "defence", amount = 1 }] }]
"""
    game = ClassGame("oldschool", pack=HEADER + body)
    game.makes("thief")
    assert (class_of(game.sheet()), game.templates) == ("thief", ["Burglar A"])
    assert [each.label for each in game.scene.protection(game.sheet())] == ["Soft Shoes"]


def test_a_homebrew_class_is_the_same_once_it_has_been_through_a_pack():
    game = ClassGame()
    abilities = (("A", "Oath", bonus("attack", "templates")), ("Δ", "Scar"))
    game.writes("Knight", *abilities, gear=["Banner"], hit_die=10, hp=1, counts_as="fighter")
    keys = [brews_of(game.scene, CLASSES.id)[0].key]
    other = ClassGame("talent", pack=export_pack(game.scene, keys, id="hedge-wizard", name="It"))
    was, now = (listed(each.scene)[each.slug("Knight")] for each in (game, other))
    for name in set(FIELDS) - {"effects"}:
        assert getattr(now, name) == getattr(was, name)


@pytest.mark.parametrize(
    ("ability", "fault"),
    [
        ('name = "Oath"\ntemplate = "1"', "“1” is not a template"),
        ('name = "Oath"\ntempalte = "A"', "template"),
        ('template = "A"', "name"),
        ('name = "Oath"\n[[classes.abilities]]\nname = "Oath"', "Two abilities are called Oath"),
    ],
)
def test_a_fault_in_an_ability_is_named(ability, fault):
    (found,) = faults_in(pack(f'[[classes]]\nname = "Knight"\n[[classes.abilities]]\n{ability}'))
    assert fault in found


@pytest.mark.parametrize(("last", "letters"), [("A", "A"), ("B", "AB"), ("", "ABCD")])
def test_a_class_stops_at_its_last_template(last, letters):
    body = f'[[classes]]\nname = "Page"\nstops_at = "{last}"\nabilities = [{{ name = "Run" }}]'
    game = ClassGame(pack=HEADER + body)
    game.makes(game.slug("Page"))
    for _ in range(4):
        game.advances()
    assert game.templates == [f"Page {letter}" for letter in letters]


def test_a_class_cannot_stop_before_one_of_its_abilities():
    body = '[[classes]]\nname = "Page"\nstops_at = "A"\nabilities = [{name="Run", template="B"}]'
    (found,) = faults_in(pack(body))
    assert "Run comes with template B, and the class stops before that" in found
