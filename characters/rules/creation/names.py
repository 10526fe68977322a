"""The step of creation that names a character."""

from collections.abc import Sequence

from msgspec import Struct, convert

from characters.rules.catalogue import read_content
from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input


class _Names(Struct, forbid_unknown_fields=True):
    given: list[str]
    bynames: list[str]


class NameStep(Step):
    id = "name"
    title = "Name"
    hint = "What the table will shout when things go wrong."

    def __init__(self, package: str = "characters.rules", file: str = "content/names.toml") -> None:
        self.names = convert(read_content(package, file), _Names)

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [NAME]

    def roll(self, play: Play) -> Choices:
        in_use = {sheet.name.split()[0] for sheet in play.scene.party}
        given = [name for name in self.names.given if name not in in_use] or self.names.given
        name = f"{play.dice.pick(given)} {play.dice.pick(self.names.bynames)}"
        return self.rolled(play, {"name": name})

    def summary(self, scene: Scene, choices: Choices) -> str:
        return str(choices["name"])

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        play.set(character, "", name=choices["name"])
