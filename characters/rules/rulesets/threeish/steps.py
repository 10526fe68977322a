"""Making a 3eish character."""

from collections.abc import Sequence
from contextlib import suppress

from characters.rules.catalogue import give
from characters.rules.items import Item
from characters.rules.rows import Feat
from characters.rules.rulesets.threeish.content import CAREER, GEAR, MARTIAL, SKILLS
from characters.rules.scene import Play, Scene
from characters.rules.shared import six_stats
from characters.rules.shared.outfitting import GearStep
from characters.rules.sheet import Character
from sessions.engine.inputs import Choices, Flag
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin

HARDY_START = Flag("3eish-hardy-start", "New characters start with 4 more HP")

_HARDY = Feat(name="Hardy", text="Born sturdy, by house rule.", origin=Origin.OURS, hp=4)


class ScoresStep(six_stats.ScoresStep):
    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        super().apply(play, character, choices)
        hardy = [_HARDY] if play.scene.option(HARDY_START) else []
        for row in (*SKILLS.rows_in(play.scene), *hardy):
            give(play, row, to=character.key, quietly=True)


class KitStep(GearStep):
    def __init__(self) -> None:
        super().__init__(GEAR)
        self.hint += " A martial weapon is at −3, unless a background of yours adds HP."

    def weapons_to_roll(self, scene: Scene) -> Sequence[Item]:
        """Only those that the character is known to be proficient with."""
        weapons, past = self.weapons.rows_in(scene), self.earlier.get(CAREER.step.id)
        # A background may have left the list since, which its own step will say.
        with suppress(Refusal):
            if past and any(each.hp for each in CAREER.step.chosen(scene, past)):
                return weapons
        return [weapon for weapon in weapons if weapon.effect != MARTIAL]
