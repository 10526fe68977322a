"""A new character can play at once, however they were made, and is introduced in the log."""

from itertools import count

import pytest

from characters.rules.addons.rituals.ritual import Ritual
from characters.rules.addons.spells.spell import Spell, SpellEffect
from characters.rules.creation import drafts
from characters.rules.creation.classes import Class, class_of
from characters.rules.creation.portraits import Portrait
from characters.rules.items import Item
from characters.rules.registry import ADDONS, RULESETS, rulebook
from characters.rules.rows import Pool, Skill, Trait
from characters.rules.scene import Scene
from gmtools.rules.paper import spares
from sessions.engine.records import Table
from sessions.engine.running.bound import BoundMove
from sessions.engine.seals import Sealed
from tests.characters.rules.test_creation import BACKGROUNDS, GEAR, NAME, STATS
from tests.game import ADA, GM, Game

FIRST_SPELL = {Class.WIZARD: SpellEffect.DAMAGE, Class.CLERIC: SpellEffect.HEALING}
_keys = (f"key{number}" for number in count())


def empty_table(ruleset, addons):
    return Scene(rulebook(ruleset, *addons), Table(addons=tuple(addons)), [GM, ADA])


def seeded(scene, seed, move, subject="table", **choices):
    dice = Sealed("0" * 64, f"seed {seed}")
    bound = BoundMove.of(scene, GM, move, subject)
    return bound.resolve(dice, choices, action=1, new_key=_keys.__next__)


def at_random(scene, seed):
    return seeded(scene, seed, "create.random").scene


def by_steps(scene, seed):
    """Roll each step in turn, and draw the preview after each."""
    scene = seeded(scene, seed, "create.start").scene
    while left := drafts.unanswered(scene, draft := scene.drafts[0]):
        portrait(scene, draft.answers)
        scene = seeded(scene, (seed, left[0].id), f"create.{left[0].id}.roll", draft.key).scene
    shown = portrait(scene, draft.answers)
    scene = seeded(scene, seed, "create.finish", draft.key).scene
    made = scene.party[-1].character
    assert (shown.name, shown.hp) == (made.name, made.hp if scene.rules.shows_hp else None)
    return scene


def as_a_spare(scene, seed):
    scene = seeded(scene, seed, "spares.roll", count=1).scene
    return seeded(scene, seed, "spares.bring-in", spares.all_spares(scene)[0].key, seat="ada").scene


def as_a_hireling(scene, seed):
    scene = at_random(scene, "employer")
    terms = {"name": "Porter", "wage": 0, "period": "day", "called": ""}
    return seeded(scene, seed, "hireling.hire", scene.party[0].key, **terms).scene


def portrait(scene, answers):
    return Portrait.of(scene, ADA, drafts.steps_of(scene, answers), answers)


@pytest.mark.parametrize("make", [at_random, by_steps, as_a_spare, as_a_hireling])
@pytest.mark.parametrize("every_addon", [False, True])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_rolled_character_lacks_nothing(ruleset, every_addon, make):
    start = empty_table(ruleset, ADDONS if every_addon else RULESETS[ruleset].suggests)
    for seed in range(6):
        scene = make(start, seed)
        sheet = scene.party[-1]
        assert sheet.character.hp == scene.max_hp(sheet).total
        ranks = {skill.id: skill.ranks for skill in sheet.all(Skill)}
        weapons = [item for item in sheet.all(Item) if item.deals]
        assert weapons or ranks["striking"] == 4
        if ruleset == "birg":
            assert ranks["missiles" if weapons[0].ranged else "melee"]
            assert [pool.count for pool in sheet.all(Pool) if "readiness" in pool.slug] == [0]
        assert class_of(sheet) or not every_addon
        first = FIRST_SPELL.get(class_of(sheet)) if scene.rules.has("spells") else None
        spells = sheet.all(Spell)
        assert (len(spells), spells and spells[0].effect) == ((2, first) if first else (0, []))
        cults = {cult.name for cult in sheet.marked(Trait, "initiate")}
        assert sorted(each.cult for each in sheet.all(Ritual)) == sorted([*cults] * 3)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_preview_can_be_drawn_with_any_step_missing(ruleset):
    scene = seeded(empty_table(ruleset, ADDONS), 0, "create.start").scene
    scene = seeded(scene, 0, "create.rest", scene.drafts[0].key).scene
    answers = scene.drafts[0].answers
    for gap in answers:
        gone = {gap, *(step.id for step in scene.rules.steps if gap in step.follows)}
        left = {step: choices for step, choices in answers.items() if step not in gone}
        assert portrait(scene, left).name == left.get("name", {"name": ""})["name"]


class Casters(Game):
    """Spells come before class skills in the registry, and their step must still follow Class."""

    def __init__(self):
        super().__init__(addons=["spells", "class-skills"])

    def up_to_spells(self, chosen):
        self.do("create.start", by=ADA)
        draft = self.scene.drafts[-1]
        for step in ("stats", "backgrounds", "gear"):
            self.do(f"create.{step}.choose", draft, **self.answers[step])
        self.do("create.name.choose", draft, name="Mim")
        self.do("create.class.choose", draft, chosen=chosen)
        return draft

    def still_to_do(self):
        return [step.id for step in drafts.unanswered(self.scene, self.scene.drafts[-1])]


@pytest.mark.parametrize(
    ("chosen", "script", "known"),
    [
        ("wizard", (2, 1), ["Bottled Thunder", "Clay and Stone"]),
        ("cleric", (3,), ["Needle and Thread", "Forty Winks"]),
    ],
)
def test_a_casters_first_rolled_spell_does_their_job(chosen, script, known):
    game = Casters()
    draft = game.up_to_spells(chosen)
    game.do("create.spells.roll", draft, *script)
    game.do("create.finish", draft)
    assert [spell.name for spell in game.scene.party[-1].all(Spell)] == known


def test_only_a_caster_is_asked_for_spells():
    game = Casters()
    draft = game.up_to_spells("wizard")
    assert game.still_to_do() == ["spells"]
    game.do("create.spells.choose", draft, spells=["Pea Soup"])
    game.do("create.class.choose", draft, chosen="thief")
    assert game.still_to_do() == []
    game.do("create.finish", draft)
    assert game.scene.party[-1].all(Spell) == []


def test_a_draft_with_no_history_and_no_spells_still_finishes():
    game = Casters()
    game.up_to_spells("wizard")
    stored = game.play.set(game.scene.drafts[-1], "", history={})
    game.scene = game.play.scene
    game.do("create.finish", stored)
    assert game.said == [
        "Wizard · Drover · Mummer · 7 HP",
        "Appeal 3, Dexterity 4, Endurance 5, Perception 6, Tradition 7",
        "Gear: Sword, Rope, Lantern, 100 coins",
    ]


def test_a_random_characters_entry_opens_with_who_they_are(game):
    game.do("create.random", "table", *NAME, *STATS, *BACKGROUNDS, *GEAR, 3, 1)
    assert game.said[:5] == [
        "Poacher · River Pirate · 9 HP",
        "Appeal 1, Dexterity 9, Endurance 5, Perception 4, Tradition 7",
        "Gear: Bow, Rope, Lantern, 60 coins",
        "Starting gift: The tale Survived A Massacre",
        "Name: Bram Tallow",
    ]
    assert [len(line.dice) for line in game.play.lines[:6]] == [0, 0, 0, 0, 2, 3]


def test_the_last_entry_counts_rerolls_and_names_what_was_chosen(game):
    draft = game.draft(ADA, "Mim")
    for _ in range(3):
        game.do("create.stats.roll", draft, *STATS)
    for _ in range(2):
        game.do("create.gear.roll", draft, *GEAR)
    game.do("create.gear.choose", draft, **game.answers["gear"])
    game.do("create.finish", draft)
    assert game.said[-1] == (
        "3 rerolls (stats 2, gear 1). Chosen, not rolled: name, backgrounds, gear, starting gift."
    )


def test_a_draft_left_to_the_dice_says_so(game):
    game.do("create.start")
    game.do("create.rest", game.scene.drafts[0], *NAME, *STATS, *BACKGROUNDS, *GEAR, 3, 1)
    game.do("create.finish", game.scene.drafts[0])
    assert game.said[-1] == "No rerolls."


def test_undoing_an_earlier_step_leaves_a_later_ones_dice(game):
    game.do("create.start")
    (draft,) = game.scene.drafts
    game.do("create.name.roll", draft, *NAME)
    named = game.play
    game.do("create.backgrounds.roll", draft, *BACKGROUNDS)
    game.undo(named)
    ((step, history),) = game.scene.drafts[0].history.items()
    assert (step, [die.face for die in history.lines[0].dice]) == ("backgrounds", [10, 10])
