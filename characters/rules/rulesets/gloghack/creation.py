"""Making a gloghack character: three saves and a regret."""

from collections.abc import Sequence

from characters.rules.catalogue import give, name_picked, roll_pickers
from characters.rules.rulesets.gloghack.numbers import ATTACK_BONUS, REGRET, REGRETS, SAVES
from characters.rules.scene import Play, Scene
from characters.rules.shared.steps import DealtStatsStep
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input


class SavesStep(DealtStatsStep):
    id = "saves"
    title = "Saves"
    hint = "Share out 8, 7 and 6. Higher is safer. You Run from blows and Hide from missiles."
    stats = SAVES.rows

    def scores_to_share(self) -> Sequence[int]:
        return (8, 7, 6)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        super().apply(play, character, choices)
        give(play, ATTACK_BONUS, to=character.key, quietly=True)


class RegretStep(Step):
    id = REGRET
    title = "Regret"
    hint = "When it bears on a save, you throw three dice and keep the worst two."

    def inputs(self, scene: Scene) -> list[Input]:
        return [REGRETS.picker(scene, REGRET, "Regret")]

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, roll_pickers(play.dice, REGRETS.rows_in(play.scene), REGRET))

    def check(self, scene: Scene, choices: Choices) -> None:
        if choices[REGRET]:
            REGRETS.checked(scene, choices, REGRET)

    def summary(self, scene: Scene, choices: Choices) -> str:
        return name_picked(choices, REGRET) or "None"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        if choices[REGRET]:
            give(play, REGRETS.picked(play.scene, choices, REGRET), to=character.key, quietly=True)
