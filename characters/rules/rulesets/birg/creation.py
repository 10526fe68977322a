"""Making a BIRG character: four steps that share one budget of readiness."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.catalogue import Catalogue, noted
from characters.rules.items import Item
from characters.rules.rows import Pool, Skill, Trait
from characters.rules.rulesets.birg import numbers, readiness
from characters.rules.rulesets.birg.numbers import ABILITIES, ATTRIBUTES, DRAWBACKS, SKILLS
from characters.rules.rulesets.birg.readiness import HUMAN_LEAST, next_rank_cost, skill_cost
from characters.rules.scene import Play, Scene
from characters.rules.shared.steps import GearStep, RowsStep, StatsStep
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option
from sessions.engine.refusals import Refusal
from sessions.engine.text import budgeted

STARTING_READINESS = 20
STARTING_MOST = 14

_ROLLED_POINTS = 5
_WEAPON_SKILLS = ("melee", "missiles")
_RANKS = [
    Option("0", "No"),
    Option("1", "Yes"),
    *(Option(str(ranks), f"+{ranks - 1}") for ranks in range(2, numbers.MOST_RANKS + 1)),
]


def _ticked(scene: Scene, catalogue: Catalogue[Trait], choices: Choices) -> list[Trait]:
    return [trait for trait in catalogue.rows_in(scene) if choices.get(trait.slug)]


def _ranks(skill: Skill, choices: Choices) -> int:
    return int(choices.get(skill.id, 0))


def _raisable(skills: Sequence[Skill], choices: Choices, left: int) -> list[Skill]:
    """Return the skills whose next rank costs no more than the readiness that is `left`."""
    unfinished = (each for each in skills if _ranks(each, choices) < numbers.MOST_RANKS)
    return [each for each in unfinished if next_rank_cost(each, _ranks(each, choices)) <= left]


class _BudgetStep(RowsStep):
    """A step that spends from the budget that the earlier steps have left."""

    keeps_answer = True

    def spent_and_budget(self, scene: Scene, choices: Choices) -> tuple[int, int]:
        """Return what is spent by the end of this step, and the budget with its drawbacks."""
        made = {k: v for step in self.follows for k, v in self.earlier[step].items()} | {**choices}
        spent = [
            *(readiness.attribute_cost(made.get(each.id, 0)) for each in ATTRIBUTES.rows),
            *(each.count for each in _ticked(scene, ABILITIES, made)),
            *(skill_cost(each, _ranks(each, made)) for each in SKILLS.rows_in(scene)),
        ]
        given_back = sum(each.count for each in _ticked(scene, DRAWBACKS, made))
        return sum(spent), STARTING_READINESS + given_back

    def left(self, scene: Scene, choices: Choices) -> int:
        spent, budget = self.spent_and_budget(scene, choices)
        return budget - spent

    def tally(self, scene: Scene, choices: Choices) -> str:
        return budgeted(*self.spent_and_budget(scene, choices), "readiness")

    def check(self, scene: Scene, choices: Choices) -> None:
        chosen = {name for name, answer in choices.items() if int(answer)}
        if chosen - {each.name for each in self.inputs(scene)}:
            gone = f"One of the {self.title.lower()} that you chose is no longer on offer."
            raise Refusal(f"{gone} Choose again.")
        if self.left(scene, choices) < 0:
            raise Refusal(f"{self.tally(scene, choices)}.")


class _TraitListStep(_BudgetStep):
    """A step with a tick box for each of `traits`."""

    traits: Catalogue[Trait]

    def inputs(self, scene: Scene) -> list[Input]:
        rows = self.traits.rows_in(scene)
        return [
            Flag(each.slug, f"{each.name} ({each.count})", hint=noted(scene, each, each.text))
            for each in rows
        ]

    def roll_one_or_none(self, play: Play, *, takes_one: bool) -> Choices:
        traits = self.traits.rows_in(play.scene)
        chosen = play.dice.pick(traits) if takes_one and traits else None
        return self.rolled(play, {each.slug: each is chosen for each in traits})

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(each.name for each in self.rows(scene, choices)) or "None"

    def rows(self, scene: Scene, choices: Choices) -> list[Trait]:
        return _ticked(scene, self.traits, choices)


class DrawbacksStep(_TraitListStep):
    id = "drawbacks"
    title = "Drawbacks"
    hint = f"You have {STARTING_READINESS} readiness to spend. Each drawback gives you more."
    traits = DRAWBACKS

    def roll(self, play: Play) -> Choices:
        return self.roll_one_or_none(play, takes_one=play.dice.die(6) <= 2)


class AttributesStep(_BudgetStep, StatsStep):
    id = "attributes"
    title = "Attributes"
    hint = f"Each starts at {HUMAN_LEAST}, and a point more costs 2. Keep some back for skills."
    follows = ("drawbacks",)
    stats = ATTRIBUTES.rows

    def inputs(self, scene: Scene) -> list[Input]:
        least, most = HUMAN_LEAST, STARTING_MOST
        return [
            Number(each.id, each.name, least=least, most=most, initial=least, hint=each.text)
            for each in self.stats_in(scene)
        ]

    def roll(self, play: Play) -> Choices:
        points = Counter(play.dice.pick(ATTRIBUTES.rows).id for _ in range(_ROLLED_POINTS))
        scores = {each.id: HUMAN_LEAST + points[each.id] for each in ATTRIBUTES.rows}
        return self.rolled(play, scores)


class AbilitiesStep(_TraitListStep):
    id = "abilities"
    title = "Abilities"
    hint = "Each costs 3 readiness. You need not take any."
    follows = ("drawbacks", "attributes")
    traits = ABILITIES

    def roll(self, play: Play) -> Choices:
        can_afford = self.left(play.scene, {}) > ABILITIES.blank.count
        return self.roll_one_or_none(play, takes_one=can_afford)


class BuySkillsStep(_BudgetStep):
    id = "skills"
    title = "Skills"
    hint = "A skill costs 1, or 2 if extraordinary, and each +1 costs 1. You keep what is left."
    follows = ("drawbacks", "attributes", "abilities")

    def inputs(self, scene: Scene) -> list[Input]:
        return [
            Choice(
                each.id,
                f"{each.name} ({numbers.skill_note(each, scene.title_of(each.first_stat))})",
                options=_RANKS,
                initial="0",
                spread=True,
                hint=each.text,
            )
            for each in SKILLS.rows_in(scene)
        ]

    def roll(self, play: Play) -> Choices:
        """Buy skills at random, starting with a weapon's, because 4d6 seldom hits."""
        skills = SKILLS.rows_in(play.scene)
        choices = {each.id: "0" for each in skills}
        among = [each for each in skills if each.id in _WEAPON_SKILLS]
        while affordable := _raisable(among, choices, self.left(play.scene, choices)):
            skill = play.dice.pick(affordable)
            choices[skill.id] = str(_ranks(skill, choices) + 1)
            among = skills
        return self.rolled(play, choices)

    def summary(self, scene: Scene, choices: Choices) -> str:
        names = [
            each.name if ranks == 1 else f"{each.name} +{ranks - 1}"
            for each in SKILLS.rows_in(scene)
            if (ranks := _ranks(each, choices))
        ]
        kept = f". {left} readiness unspent" if (left := self.left(scene, choices)) else ""
        return (", ".join(names) or "None") + kept

    def rows(self, scene: Scene, choices: Choices) -> list[Skill | Pool]:
        skills = [replace(each, ranks=_ranks(each, choices)) for each in SKILLS.rows_in(scene)]
        return [*skills, replace(readiness.UNSPENT, count=self.left(scene, choices))]


class SkilledGearStep(GearStep):
    def weapons_to_roll(self, scene: Scene) -> Sequence[Item]:
        """Return the weapons that the character has the skill for or, failing that, all of them."""
        ranks, weapons = self.earlier.get(BuySkillsStep.id, {}), super().weapons_to_roll(scene)
        skilled = [it for it in weapons if int(ranks.get("missiles" if it.ranged else "melee", 0))]
        return skilled or weapons
