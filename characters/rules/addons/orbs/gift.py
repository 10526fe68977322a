"""The first orbseeker template, with a dormant orb, as a new character's gift."""

from collections.abc import Sequence

from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.orbs.seekers import nth_template
from characters.rules.catalogue import give
from characters.rules.rows import Template, need_skills, skill_choices
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input


class OrbGift(Step):
    id = "orb"
    title = "Orbseeker A, with a dormant orb"
    hint = "An orb that you can awaken, and +1 on two skills."

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return skill_choices(scene, None, required=True)

    def roll(self, play: Play) -> Choices:
        skills = play.scene.rules.ruleset.skills.rows_in(play.scene)
        if not skills:
            return {}
        first, second = play.dice.pick_two(skills)
        return {"first_skill": first.id, "second_skill": second.id}

    def check(self, scene: Scene, choices: Choices) -> None:
        _template(choices).check(scene)
        need_skills(scene, _template(choices).skills)

    def summary(self, scene: Scene, choices: Choices) -> str:
        raised = _template(choices).summary(scene.rules.ruleset.skills.rows_in(scene))
        return f"{self.title} ({raised})" if raised else self.title

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for row in (_template(choices), Orb()):
            give(play, row, to=character.key, quietly=True)


def _template(choices: Choices) -> Template:
    return nth_template(
        0, **{name: choices.get(name, "") for name in ("first_skill", "second_skill")}
    )
