"""Making an ADEPT character."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.catalogue import Catalogue, give
from characters.rules.moves.kit import GEAR, describe
from characters.rules.rows import Damage, Item
from characters.rules.rulesets.adept.content import BACKGROUNDS, SKILLS, STATS
from characters.rules.rulesets.adept.moves import training_picker
from characters.rules.scene import Play, Scene
from characters.rules.sheet import MONEY, Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input, Number, filled
from sessions.engine.names import same_name
from sessions.engine.refusals import Refusal
from sessions.engine.wording import counted


class StatsStep(Step):
    id = "stats"
    title = "Stats"
    hint = "Each is 3d6 halved, rounding down, so 9 at most."

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [Number(stat.id, stat.name, least=0, most=9) for stat in STATS.rows]

    def roll(self, play: Play) -> Choices:
        scores = {}
        for stat in STATS.rows:
            throw = play.dice.total(3, 6)
            scores[stat.id] = throw // 2
            play.say(f"{throw} halved: {stat.name} {scores[stat.id]}")
        return scores

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(f"{stat.name} {choices[stat.id]}" for stat in STATS.rows)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        stats = [replace(stat, score=choices[stat.id]) for stat in STATS.rows]
        for row in (*stats, *SKILLS.rows):
            give(play, row, to=character.key, quietly=True)


class BackgroundsStep(Step):
    id = "backgrounds"
    title = "Backgrounds"
    hint = "Two lives that you led before this one. Each is +2 on two skills."
    pickers = {"first": "First background", "second": "Second background"}

    def inputs(self, scene: Scene) -> Sequence[Input]:
        pickers = [training_picker(BACKGROUNDS, scene, *each) for each in self.pickers.items()]
        return filled(pickers, {"second": BACKGROUNDS.rows[1].name})

    def roll(self, play: Play) -> Choices:
        first, second = play.dice.pick_two(BACKGROUNDS.rows)
        return self.rolled(play, {"first": first.name, "second": second.name})

    def check(self, scene: Scene, choices: Choices) -> None:
        first, second = (BACKGROUNDS.checked(scene, choices, name) for name in self.pickers)
        if same_name(first.name, second.name):
            raise Refusal("Choose two different backgrounds.", field="second")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return " and ".join(BACKGROUNDS.picked(choices, name).name for name in self.pickers)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for name in self.pickers:
            give(play, BACKGROUNDS.picked(choices, name), to=character.key, quietly=True)


_WEAPONS = Catalogue(
    Item(damage=Damage.ORDINARY), [item for item in GEAR.rows if item.damage is not Damage.NONE]
)
_SUNDRIES = Catalogue(Item(), [item for item in GEAR.rows if item.damage is Damage.NONE])


class GearStep(Step):
    id = "gear"
    title = "Gear"
    hint = "A weapon, two useful things and 3d6 × 10 coins."
    pickers = {
        "weapon": ("Weapon", _WEAPONS),
        "first": ("A useful thing", _SUNDRIES),
        "second": ("Another", _SUNDRIES),
    }

    def inputs(self, scene: Scene) -> Sequence[Input]:
        pickers = [
            catalogue.picker(scene, name, label, note=describe)
            for name, (label, catalogue) in self.pickers.items()
        ]
        return filled([*pickers, MONEY], {"first": "Rope", "second": "Lantern", "money": 100})

    def roll(self, play: Play) -> Choices:
        weapon = play.dice.pick(_WEAPONS.rows)
        first, second = play.dice.pick_two(_SUNDRIES.rows)
        items = {"weapon": weapon.name, "first": first.name, "second": second.name}
        return self.rolled(play, {**items, "money": 10 * play.dice.total(3, 6)})

    def summary(self, scene: Scene, choices: Choices) -> str:
        names = ", ".join(item.name for item in self._items(choices))
        return f"{names}, {counted(choices['money'], 'coin')}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for item in self._items(choices):
            give(play, item, to=character.key, quietly=True)
        play.add(character, "money", choices["money"])

    def _items(self, choices: Choices) -> list[Item]:
        return [catalogue.picked(choices, name) for name, (_, catalogue) in self.pickers.items()]
