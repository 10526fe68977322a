from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.spells.spell import Spell
from characters.rules.catalogue import Brew
from characters.rules.creation.drafts import steps_of
from characters.rules.homebrew import lists_of, writing
from characters.rules.items import Item
from characters.rules.registry import ADDONS, RULESETS, rulebook
from characters.rules.rows import Background, Skill, Trait
from characters.rules.scene import Scene
from sessions.engine.inputs import Choice, nested
from sessions.engine.records import Table
from sessions.engine.refusals import NotYours, Refusal
from sessions.engine.running.bound import BoundMove
from sessions.engine.seals import Sealed
from sessions.forms.moves import MoveForm
from tests.game import ADA, BO, GM, Game, as_sent
from tests.random_moves import random_inputs

BACKGROUNDS, SKILLS = "homebrew.rules.backgrounds", "homebrew.adept.skills"
SKILLED = [name for name, ruleset in RULESETS.items() if ruleset.skills.rows]


class AnyGame(Game):
    """Any ruleset, with a random hero and dice that nobody has scripted."""

    def __init__(self, ruleset, addons=()):
        self.ruleset = ruleset
        self.scene = Scene(rulebook(ruleset, *addons), Table(addons=addons), [GM, ADA, BO])
        self._keys, self._seqs = (f"k{n}" for n in range(10**6)), iter(range(1, 10**6))
        self.hero = self.roll_up()

    def roll(self, move, subject="table", **typed):
        bound = BoundMove.of(self.scene, GM, move, getattr(subject, "key", subject))
        form = MoveForm(bound, as_sent(bound, typed))
        if not form.is_valid():
            raise Refusal(form.error_text())
        dice = Sealed("00", str(next(self._seqs)))
        self.play = bound.resolve(dice, form.cleaned_data, action=1, new_key=self._keys.__next__)
        self.scene = self.play.scene

    def roll_up(self):
        self.roll("create.random")
        return self.scene.party[-1].key

    def start(self, **answers):
        """A draft with those answers, and the rest rolled."""
        self.do("create.start")
        draft = self.scene.drafts[-1]
        for step, typed in answers.items():
            self.do(f"create.{step}.choose", draft, **typed)
        self.roll("create.rest", draft)
        return draft

    def lists(self, verb):
        return [it for it in self.scene.moves if it.startswith("homebrew.") and it.endswith(verb)]

    def printed_lists(self, verb):
        rules = self.scene.rules
        return [
            f"homebrew.{each.catalogue.id}{verb}"
            for each in lists_of(rules.ruleset, rules.addons)
            if any(verb != ".hide" or not each.needs(row) for row in each.catalogue.rows)
        ]

    def hide_everything(self):
        for move in self.printed_lists(".hide"):
            self.do(move, places=list(options(self, move, "table", "places")))


@pytest.fixture
def game():
    return Game(("orbs", "flip-weapons", "tales", "spells"))


def options(game, move, subject, name):
    inputs = BoundMove.of(game.scene, GM, move, getattr(subject, "key", subject)).inputs
    (found,) = (it for it, _ in nested(inputs) if it.name == name and isinstance(it, Choice))
    return {option.value: option for option in found.options}


def backgrounds(game):
    """As a new character is offered them."""
    (step,) = (each for each in game.scene.rules.steps if each.id == "backgrounds")
    return {each.value: each for each in step.inputs(game.scene)[0].options}


def last_brew(game):
    return [each for each in game.scene.unowned if isinstance(each, Brew)][-1]


def change(game, catalogue, printed, **fields):
    offered = options(game, f"{catalogue}.change", "table", "which")
    which = next(value for value, option in offered.items() if option.label == printed)
    game.do(f"{catalogue}.change", which=which, **{f"{which}_{k}": v for k, v in fields.items()})


def screen(game):
    return game.scene.rules.screens["homebrew"].panels_for(game.scene, GM)


class TestAList:
    def test_a_new_row_is_offered_and_labelled(self, game):
        game.do(f"{BACKGROUNDS}.add", name="Beekeeper", text="Stung.", first_skill="animals")
        assert backgrounds(game)["Beekeeper"].note == "+2 Animals. Stung. (Written at this table)"
        (card,) = (card for panel in screen(game) for card in panel.cards)
        assert card.note == "Written at this table · First skill: Animals · Bonus to each: 2"

    def test_a_new_row_can_be_rolled(self, game):
        game.do(f"{BACKGROUNDS}.add", name="Beekeeper")
        game.do("create.start", by=ADA)
        game.do("create.backgrounds.roll", game.scene.drafts[0], 15, 1)
        assert game.said[0].startswith("Backgrounds: Beekeeper and ")

    def test_a_change_keeps_its_place_and_can_be_put_back(self, game):
        printed, sheet = backgrounds(game), game.sheet()
        change(game, BACKGROUNDS, "Drover", name="Cowhand", hp=5)
        assert list(backgrounds(game)) == [it.replace("Drover", "Cowhand") for it in printed]
        assert game.sheet() == sheet
        game.do(f"{BACKGROUNDS}.put-back", last_brew(game))
        assert backgrounds(game) == printed

    def test_a_changed_row_is_still_changed_after_hiding(self, game):
        change(game, BACKGROUNDS, "Drover", name="Cowhand")
        game.do(f"{BACKGROUNDS}.hide", places=["Drover"])
        assert not {"Drover", "Cowhand"} & set(backgrounds(game))
        game.do(f"{BACKGROUNDS}.show", last_brew(game))
        assert "Cowhand" in backgrounds(game)

    def test_deleting_one_in_use_harms_no_sheet(self, game):
        game.do(f"{BACKGROUNDS}.add", name="Beekeeper", hp=2)
        game.do("adept.background.add", game.hero, background="Beekeeper")
        game.do(f"{BACKGROUNDS}.delete", last_brew(game))
        assert "Beekeeper" not in backgrounds(game)
        assert (game.one(Background, "Beekeeper").hp, game.hp()) == (2, (9, 9))

    @pytest.mark.parametrize("name", ["drover", "cow-hand"])
    def test_a_name_is_taken_by_a_row_and_by_what_it_replaced(self, game, name):
        change(game, BACKGROUNDS, "Drover", name="Cowhand")
        with pytest.raises(Refusal, match="already has"):
            game.do(f"{BACKGROUNDS}.add", name=name)

    def test_a_refused_change_points_at_its_own_field(self, game):
        with pytest.raises(Refusal, match="two different skills") as refused:
            change(game, BACKGROUNDS, "Drover", first_skill="stealth", second_skill="stealth")
        assert refused.value.field.endswith("_second_skill")

    def test_an_undo_cannot_change_one_row_twice(self, game):
        game.do(f"{BACKGROUNDS}.hide", places=["Drover"])
        game.do(f"{BACKGROUNDS}.put-back", last_brew(game))
        putting_back = game.play
        change(game, BACKGROUNDS, "Drover", name="Cowhand")
        with pytest.raises(Refusal, match="changed or hidden again"):
            game.undo(putting_back)

    def test_it_has_a_limit(self, game, monkeypatch):
        monkeypatch.setattr(writing, "MOST_NEW", 1)
        game.do(f"{BACKGROUNDS}.add", name="Beekeeper")
        with pytest.raises(Refusal, match="holds 1 of your own"):
            game.do(f"{BACKGROUNDS}.add", name="Ratcatcher")

    def test_it_is_the_gms_to_change(self, game):
        with pytest.raises(NotYours):
            game.do(f"{BACKGROUNDS}.add", name="Beekeeper", by=ADA)

    def test_only_the_lists_in_use_are_shown(self):
        titles = [panel.title for panel in screen(Game(["tales"]))[1:]]
        assert titles[:3] == ["House rules", "Classes", "Stats"]
        assert titles[3:] == ["Skills", "Backgrounds", "Feats", "Gear", "Tales", "Conditions"]


class TestSkills:
    def test_a_new_one_reaches_every_sheet_and_is_rolled(self, game):
        game.do(f"{SKILLS}.add", name="Cooking", first_stat="tradition", ranks=3)
        assert game.changed == ["Ash: Gains Cooking", "Birch: Gains Cooking"]
        game.do("adept.skill", game.one(Skill, "Cooking"), 10)
        verdict = game.play.lines[0].verdict
        assert (verdict.target, verdict.succeeded) == (10, True)

    @pytest.mark.parametrize("ruleset", SKILLED)
    def test_old_and_new_characters_can_roll_it(self, ruleset):
        game = AnyGame(ruleset)
        (add,) = game.lists(".skills.add")
        game.do(add, name="Cooking")
        for who in (game.hero, game.roll_up()):
            skill = game.one(Skill, "Cooking", who)
            game.roll("edit", skill, ranks=1)
            panels = game.scene.rules.panels(game.scene, game.sheet(who))
            (tap,) = (it.tap for each in panels for it in each.cards if it.record.key == skill.key)
            game.roll(tap.move.id, tap.subject, **tap.choices)
            assert "Cooking" in game.play.title
            assert game.play.lines[0].verdict

    def test_it_can_be_removed_from_a_sheet_and_given_again(self, game):
        game.do(f"{SKILLS}.add", name="Cooking")
        game.do("edit.remove", game.one(Skill, "Cooking"))
        game.do(f"{SKILLS}.teach", last_brew(game))
        assert game.changed == ["Ash: Gains Cooking"]

    def test_fighting_can_be_changed_but_not_hidden(self, game):
        with pytest.raises(Refusal):
            game.do(f"{SKILLS}.hide", places=["Fighting"])
        change(game, SKILLS, "Fighting", name="Brawling")
        assert game.one(Skill, "Brawling", game.build(ADA, "Cedar")).slug == "fighting"

    def test_whoever_was_made_while_one_was_hidden_gets_it_when_it_is_put_back(self, game):
        game.do(f"{SKILLS}.hide", places=["Swimming"])
        game.build(ADA, "Cedar")
        game.do(f"{SKILLS}.put-back", last_brew(game))
        assert game.changed == ["Cedar: Gains Swimming"]

    def test_a_task_needs_its_skill(self):
        game = AnyGame("3eish")
        game.do("homebrew.threeish.skills.hide", places=["Stealth"])
        who, tasks = game.roll_up(), options(game, "3eish.task", game.hero, "task")
        task = next(name for name, option in tasks.items() if option.note.startswith("Stealth"))
        with pytest.raises(Refusal, match="That takes Stealth"):
            game.do("3eish.task", who, task=task)


def test_a_homebrew_orb_comes_up_at_an_awakening_once(game):
    game.do("homebrew.orbs.orbs.add", name="Orb of the Moth", text="Eat cloth.", domain="lamps")
    gift = {"gift": "orb", "first_skill": "archery", "second_skill": "stealth"}
    first, second = (game.build(ADA, name, gift=gift) for name in ("Cedar", "Dock"))
    game.do("orbs.awaken", game.one(Orb, who=first), 13)
    assert game.one(Orb, "Moth", first).origin.label == "Written at this table"
    game.do("orbs.awaken", game.one(Orb, who=second), 13, 1)
    assert game.said[:2] == ["That power is taken: roll again", "It is the Orb of the Ram"]


def test_a_homebrew_flip_weapon_flips_on_its_trigger(game):
    faces = {"front_name": "PEN", "front_trigger": "story", "back_name": "SWORD"}
    game.do("homebrew.flip_weapons.weapons.add", name="PEN // SWORD", **faces)
    game.do("flip.grant", game.hero, weapon="PEN // SWORD")
    game.do("flip.story", game.one(FlipWeapon))
    assert game.one(FlipWeapon).up.name == "SWORD"


def test_a_deleted_flip_weapon_still_flips_on_its_damage(game):
    faces = {"front_name": "PEN", "back_name": "SWORD"}
    game.do("homebrew.flip_weapons.weapons.add", name="PEN // SWORD", **faces)
    game.do("flip.grant", game.hero, weapon="PEN // SWORD")
    game.do("homebrew.flip_weapons.weapons.delete", last_brew(game))
    for damage, showing in ((5, "PEN"), (6, "SWORD"), (1, "PEN")):
        game.do("flip.attack", game.one(FlipWeapon), 5, damage)
        assert game.one(FlipWeapon).up.name == showing


def test_a_deleted_spell_still_throws_its_dice(game):
    game.do("homebrew.spells.spells.add", name="Poultice", effect="healing", dice="1d4")
    game.do("spells.learn", game.hero, spell="Poultice")
    game.do("homebrew.spells.spells.delete", last_brew(game))
    game.do("edit", game.friend, hp=1)
    game.do("spells.cast", game.one(Spell), 10, 3, patient=game.friend)
    assert game.hp(game.friend) == (4, 7)


def test_a_spell_gets_its_steps_from_a_sheet_and_keeps_them_through_an_edit(game):
    game.do("homebrew.spells.spells.add", name="Sneeze")
    game.do("spells.learn", game.hero, spell="Sneeze")
    game.do("spells.step.add", game.one(Spell), text="A gale")
    game.do("spells.list", game.one(Spell))
    game.do("homebrew.spells.spells.edit", last_brew(game), text="Achoo.")
    game.do("spells.learn", game.friend, spell="Sneeze")
    assert game.one(Spell, who=game.friend).in_full == "Achoo. After 10 more casts: A gale"


def test_the_shop_sells_a_homebrew_ware_at_its_price():
    game = AnyGame("stew")
    game.do("homebrew.stew.wares.add", name="Senzu bean", price=400)
    game.do("edit", game.hero, money=1000)
    game.do("stew.buy", game.hero, ware="Senzu bean", quantity=2)
    assert (game.sheet().character.money, game.one(Item, "Senzu").quantity) == (200, 2)
    assert "Senzu bean" in options(game, "gear.add", game.hero, "item")


def test_a_ware_named_as_a_find_takes_its_place_among_the_gear():
    game = AnyGame("stew")
    game.do("homebrew.stew.wares.add", name="Staff", text="It extends.", price=5)
    (picker,) = BoundMove.of(game.scene, GM, "gear.add", game.hero).inputs[:1]
    assert [option.value for option in picker.options].count("Staff") == 1
    game.do("gear.add", game.hero, item="Staff")
    assert game.one(Item, "Staff").text == "It extends."


def test_a_draft_cannot_carry_off_what_has_become_a_service():
    game = AnyGame("stew")
    game.do("homebrew.stew.wares.add", name="Massage", price=5)
    draft = game.start(shopping={"wares": ["Massage"]})
    game.do("homebrew.stew.wares.edit", last_brew(game), is_service=True)
    with pytest.raises(Refusal, match="Massage is no longer on offer"):
        game.do("create.finish", draft)


@pytest.mark.parametrize(
    ("step", "answer", "name"),
    [
        ("drawbacks", {"lame": True}, "Lame"),
        ("abilities", {"hair-trigger": True}, "Hair Trigger"),
        ("skills", {"climbing": "1"}, "Climbing"),
    ],
)
def test_a_draft_does_not_lose_what_it_spent_readiness_on_unawares(step, answer, name):
    game = AnyGame("birg")
    steps = {"drawbacks": {}, "attributes": {}, "abilities": {}, "skills": {}}
    draft = game.start(**steps | {step: answer})
    game.do(f"homebrew.birg.{step}.hide", places=[name])
    with pytest.raises(Refusal, match=f"One of the {step} that you chose is no longer on offer"):
        game.do("create.finish", draft)
    game.do(f"create.{step}.choose", draft)
    game.do("create.finish", draft)
    assert len(game.scene.party) == 2


def test_giving_up_the_study_of_a_deleted_skill_leaves_it_on_the_sheet():
    game = AnyGame("birg")
    game.do("homebrew.birg.skills.add", name="Cooking")
    cooking = game.one(Skill, "Cooking")
    game.do("birg.study", game.hero, skill=cooking.key)
    game.do("homebrew.birg.skills.delete", last_brew(game))
    game.do("edit.remove", game.one(Trait, "Cooking"))
    assert game.one(Skill, "Cooking") == cooking


@pytest.mark.parametrize("is_the_players", [True, False])
def test_a_skill_of_the_same_name_counts_as_the_lists(game, is_the_players):
    def a_feat(name):
        skill = f"brew-{last_brew(game).key}"
        game.do("homebrew.adept.feats.add", name=name, first_skill=skill, bonus=2)

    if is_the_players:
        game.do(
            "adept.skill.add", game.hero, name="cooking", first_stat="tradition", second_stat=""
        )
    else:
        game.do(f"{SKILLS}.add", name="cooking", first_stat="tradition")
        deleted = last_brew(game)
        a_feat("Chef")
        game.do(f"{SKILLS}.delete", deleted)
    game.do("adept.background.add", game.hero, background="own", **raising(game, "cooking"))
    game.do(f"{SKILLS}.add", name="Cooking", first_stat="appeal")
    if is_the_players:
        a_feat("Chef")
    game.do("adept.feat.add", game.hero, feat="Chef")
    game.do("adept.skill", game.one(Skill, "ooking"), 10)
    assert game.play.lines[0].verdict.target == 7 + 1 + 2


def raising(game, skill):
    own = {"name": "Cook", "first_skill": game.one(Skill, skill).id, "bonus": 1, "hp": 0}
    return {f"background_{name}": value for name, value in own.items()}


def test_a_deleted_feat_still_raises_a_deleted_skill(game):
    game.do(f"{SKILLS}.add", name="Cooking", first_stat="tradition")
    skill, cooking = last_brew(game), game.one(Skill, "Cooking")
    game.do("homebrew.adept.feats.add", name="Chef", first_skill=cooking.id, bonus=4, hp=1)
    game.do("adept.feat.add", game.hero, feat="Chef")
    game.do("homebrew.adept.feats.delete", last_brew(game))
    game.do(f"{SKILLS}.delete", skill)
    game.do("adept.skill", cooking, 10)
    assert (game.play.lines[0].verdict.target, game.hp()) == (11, (8, 8))


def test_a_homebrew_job_pays_the_rent_of_a_homebrew_lodging():
    game = Game(["wages"])
    game.do("homebrew.wages.jobs.add", name="Lamplighter", amount=30, shifts=7, days=1)
    game.do("homebrew.wages.lodgings.add", name="Belfry", amount=4, days=1)
    game.do("wages.job", game.hero, job="Lamplighter")
    game.do("wages.lodging", game.hero, home="Belfry")
    game.do("homebrew.wages.lodgings.delete", last_brew(game))
    game.do("time.pass", amount=1, unit="days")
    assert game.sheet().character.money == 126


def test_a_draft_is_told_what_has_gone_and_can_choose_again(game):
    draft = game.draft(ADA, "Cedar")
    game.do(f"{BACKGROUNDS}.hide", places=["Drover"])
    with pytest.raises(Refusal, match="Drover is no longer on offer"):
        game.do("create.finish", draft)
    game.do("create.backgrounds.choose", draft, first="Poacher", second="Mummer")
    game.do("create.finish", draft)
    assert game.scene.party[-1].name == "Cedar"


@pytest.mark.parametrize("ruleset", RULESETS)
class TestEveryRuleset:
    def test_characters_are_rolled_with_everything_hidden(self, ruleset):
        game = AnyGame(ruleset, tuple(ADDONS))
        game.hide_everything()
        for _ in range(3):
            assert not game.all(Item, game.roll_up())
            game.roll("create.start")
            game.roll("create.rest", game.scene.drafts[0])
            game.roll("create.finish", game.scene.drafts[0])

    def test_a_draft_outlives_its_picks(self, ruleset):
        game = AnyGame(ruleset, tuple(ADDONS))
        for _ in range(8):
            game.roll("create.start")
            game.roll("create.rest", game.scene.drafts[-1])
        game.hide_everything()
        for draft in game.scene.drafts:
            for step in steps_of(game.scene, draft.answers):
                assert step.summary(game.scene, draft.answers[step.id])
            with pytest.raises(Refusal, match=r"no longer on offer|Share out"):
                game.roll("create.finish", draft)

    def test_every_printed_row_passes_its_own_form(self, ruleset):
        game = AnyGame(ruleset, tuple(ADDONS))
        for move in game.printed_lists(".change"):
            bound = BoundMove.of(game.scene, GM, move, "table")
            for option in bound.inputs[0].options:
                alone = Choice("which", "Which", options=[option])
                only = BoundMove(game.scene, GM, replace(bound.move, inputs=[alone]), bound.subject)
                form = MoveForm(only, as_sent(only, {}))
                assert form.is_valid(), (move, option.label, form.errors)

    def test_characters_are_rolled_from_homebrew_alone(self, ruleset):
        game, chance = AnyGame(ruleset, tuple(ADDONS)), Random(0)
        game.hide_everything()
        for move in game.lists(".add") * 3:
            with suppress(Refusal):
                bound = BoundMove.of(game.scene, GM, move, "table")
                game.roll(move, **random_inputs(chance, bound))
        # The random items may all be armour, which is not among the things that are rolled.
        for move in game.lists("gear.add"):
            game.do(move, name="Bucket")
        sheets = [game.sheet(game.roll_up()) for _ in range(5)]
        assert all(game.scene.rules.panels(game.scene, sheet) for sheet in sheets)
        assert all(any(row.origin == "table" for row in sheet.rows) for sheet in sheets)
