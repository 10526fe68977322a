"""Making a character: stats, skills, a build and a shopping trip."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from characters.rules.catalogue import give
from characters.rules.rulesets.stew import fighters
from characters.rules.rulesets.stew.approach import DEFENSE_OPTIONS, SKILL_OPTIONS
from characters.rules.rulesets.stew.content import DEFENSES, NAMES, SKILLS, STATS, WARES, Ware
from characters.rules.rulesets.stew.money import BY_NAME, priced, zorkmids
from characters.rules.rulesets.stew.numbers import PAIRED_WITH, PAIRS
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Choices, Input, Number, Option
from sessions.engine.refusals import Refusal

RANKS, MOST_IN_ONE = 10, 4
BUDGET = 10_000


class StatsStep(Step):
    id = "stats"
    title = "Stats and defenses"
    hint = (
        "A stat is 3d6 halved. A defense is the better of two stats' lowest dice: Strength and "
        "Constitution for FORT, Dexterity and Wits for REF, Intellect and Charm for WILL."
    )
    rows = (*STATS.rows, *DEFENSES.rows)

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [
            *(Number(stat.id, stat.name, least=1, most=9) for stat in STATS.rows),
            *(Number(each.id, each.name, least=1, most=6) for each in DEFENSES.rows),
        ]

    def roll(self, play: Play) -> Choices:
        scores = dict.fromkeys(PAIRS, 0)
        for stat in STATS.rows:
            faces, defense = play.dice.pool(3, 6), PAIRED_WITH[stat.id]
            scores[stat.id] = sum(faces) // 2
            scores[defense] = max(scores[defense], min(faces))
            play.say(f"{sum(faces)} halved: {stat.name} {scores[stat.id]}")
        play.say(", ".join(f"{each.name} {scores[each.id]}" for each in DEFENSES.rows))
        return scores

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(f"{row.name} {choices[row.id]}" for row in self.rows)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for row in self.rows:
            give(play, replace(row, score=choices[row.id]), to=character.key, quietly=True)


class SkillsStep(Step):
    id = "skills"
    title = "Skills"
    hint = f"Share out {RANKS} ranks, with at most {MOST_IN_ONE} in any one skill."
    # Ten ranks scattered singly would make someone who is good at nothing.
    random_spread = (4, 3, 2, 1)

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [
            Number(skill.id, skill.name, least=0, most=MOST_IN_ONE, initial=0, required=False)
            for skill in SKILLS.rows
        ]

    def roll(self, play: Play) -> Choices:
        ranks = {skill.id: 0 for skill in SKILLS.rows}
        for share in self.random_spread:
            ranks[play.dice.pick([each for each in ranks if not ranks[each]])] = share
        return self.rolled(play, ranks)

    def check(self, scene: Scene, choices: Choices) -> None:
        if (spent := sum(choices.values())) != RANKS:
            raise Refusal(f"Share out exactly {RANKS} ranks. These come to {spent}.")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(f"{NAMES[each]} {n}" for each, n in Counter(choices).most_common() if n)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for skill in SKILLS.rows:
            give(play, replace(skill, ranks=choices[skill.id]), to=character.key, quietly=True)


class Build(NamedTuple):
    """It asks for a defense for each fighter template, and two skills for each orbseeker's."""

    name: str
    note: str
    defenses: Sequence[Choice] = ()
    skill_pairs: Sequence[tuple[Choice, Choice]] = ()

    @property
    def inputs(self) -> list[Choice]:
        return [*self.defenses, *(each for pair in self.skill_pairs for each in pair)]


def _defense(name: str, label: str) -> Choice:
    return Choice(name, label, options=DEFENSE_OPTIONS)


def _skills(name: str, template: str) -> tuple[Choice, Choice]:
    options = [Option("", "Choose a skill"), *SKILL_OPTIONS]
    return (
        Choice(f"{name}_first", f"{template}: first skill", options=options),
        Choice(f"{name}_second", f"{template}: second skill", options=options),
    )


class BuildStep(Step):
    id = "build"
    title = "Build"
    hint = "Two templates. A fighter's raises a defense, and an orbseeker's raises two skills."
    builds = {
        "fighter": Build(
            "Fighter B",
            "Bronze Body, and two qi dice to throw for damage.",
            [
                _defense("a_defense", "Fighter A: defense"),
                _defense("b_defense", "Fighter B: defense"),
            ],
        ),
        "orbseeker": Build(
            "Orbseeker B",
            "You can smell, wake and consult orbs. You have yet to find one.",
            skill_pairs=[_skills("a", "Orbseeker A"), _skills("b", "Orbseeker B")],
        ),
        "both": Build(
            "Fighter A and Orbseeker A",
            "Bronze Body, and you can smell and wake orbs.",
            [_defense("defense", "Fighter: defense")],
            [_skills("skill", "Orbseeker")],
        ),
    }

    def inputs(self, scene: Scene) -> Sequence[Input]:
        options = [Option(key, it.name, it.note, it.inputs) for key, it in self.builds.items()]
        return [Choice("build", "Build", options=options)]

    def roll(self, play: Play) -> Choices:
        key = play.dice.pick(list(self.builds))
        build, choices = self.builds[key], {"build": key}
        for defense in build.defenses:
            choices[defense.name] = play.dice.pick(DEFENSE_OPTIONS).value
        for pair in build.skill_pairs:
            picks = play.dice.pick_two(SKILL_OPTIONS)
            choices |= {each.name: pick.value for each, pick in zip(pair, picks, strict=True)}
        return self.rolled(play, choices)

    def check(self, scene: Scene, choices: Choices) -> None:
        for first, second in self.builds[choices["build"]].skill_pairs:
            if choices[first.name] == choices[second.name]:
                raise Refusal("Choose two different skills.", field=second.name)

    def summary(self, scene: Scene, choices: Choices) -> str:
        build = self.builds[choices["build"]]
        raised = Counter(NAMES[choices[each.name]] for each in build.inputs)
        return f"{build.name}, with {', '.join(f'+{by} {name}' for name, by in raised.items())}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        build = self.builds[choices["build"]]
        for defense in build.defenses:
            fighters.gain_template(play, character.key, choices[defense.name], quietly=True)
        for held, (first, second) in enumerate(build.skill_pairs):
            skills = {"first_skill": choices[first.name], "second_skill": choices[second.name]}
            template = replace(play.scene.rules.template("orbseeker", held), **skills)
            give(play, template, to=character.key, quietly=True)


class ShoppingStep(Step):
    id = "shopping"
    title = "Shopping"
    hint = f"Spend up to {zorkmids(BUDGET)}. You keep a tenth of what is left as cash."
    wares = [ware for ware in WARES.rows if ware.price <= BUDGET and not ware.is_service]
    random_purchases = 3

    def inputs(self, scene: Scene) -> Sequence[Input]:
        options = [_described(ware) for ware in reversed(self.wares)]
        return [
            Choice("wares", "Things to buy", options=options, most=len(options), required=False)
        ]

    def roll(self, play: Play) -> Choices:
        bought: list[Ware] = []
        for _ in range(self.random_purchases):
            left = BUDGET - _cost(bought)
            if wanted := [each for each in self.wares if each.price <= left and each not in bought]:
                bought.append(play.dice.pick(wanted))
        return self.rolled(play, {"wares": [ware.name for ware in bought]})

    def check(self, scene: Scene, choices: Choices) -> None:
        if (cost := _cost(_basket(choices))) > BUDGET:
            over = f"That comes to {zorkmids(cost)}, and you have {zorkmids(BUDGET)}."
            raise Refusal(over, field="wares")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join([*choices["wares"], f"{zorkmids(_cash(choices))} in cash"])

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for ware in _basket(choices):
            give(play, ware.item, to=character.key, quietly=True)
        play.add(character, "money", _cash(choices))


def _described(ware: Ware) -> Option:
    """A tick box shows no note, so what a thing does goes in its label."""
    return Option(ware.name, ". ".join(filter(None, [priced(ware).label, ware.text])))


def _basket(choices: Choices) -> list[Ware]:
    return [BY_NAME[name] for name in choices["wares"]]


def _cost(wares: Sequence[Ware]) -> int:
    return sum(ware.price for ware in wares)


def _cash(choices: Choices) -> int:
    return (BUDGET - _cost(_basket(choices))) // 10
