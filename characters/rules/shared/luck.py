"""The Luck score. A character has one, which every rule that needs it shares."""

from msgspec.structs import replace

from characters.rules.catalogue import give, require_room
from characters.rules.rows import Pool, Stat
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input, Number
from sessions.engine.moves import move
from sessions.engine.rolls import Origin

LUCK = Stat(
    slug="luck",
    name="Luck",
    text="Whether the rope is long enough, and who the ceiling lands on.",
    origin=Origin.OURS,
)

LUCK_DICE = "3d6"

# In a game with no Luck it is a pool, because the game would treat a stat as one of its own.
LENT_LUCK = Pool(slug="lent-luck", name=LUCK.name, text=LUCK.text, origin=LUCK.origin, most=30)


def luck_row(sheet: Sheet) -> Stat | None:
    return next(iter(sheet.marked(Stat, LUCK.slug)), None)


def luck_of(sheet: Sheet) -> int | None:
    """Return a character's Luck, or None for a foe and for anyone who has not rolled it."""
    if row := luck_row(sheet):
        return row.score
    return next((lent.count for lent in sheet.marked(Pool, LENT_LUCK.slug)), None)


class LuckStep(Step):
    """The step that rolls Luck for an add-on. A game that has its own rolls it in its own way."""

    id = "luck"
    title = "Luck"
    hint = "3d6, for when only chance can help you."

    def _of_the_game(self, scene: Scene) -> Step | None:
        return next((step for step in scene.rules.ruleset.steps if step.id == self.id), None)

    def is_asked(self, scene: Scene) -> bool:
        return all(stat.id != LUCK.id for stat in scene.rules.ruleset.stats)

    def inputs(self, scene: Scene) -> list[Input]:
        own = self._of_the_game(scene)
        return own.inputs(scene) if own else [Number("luck", LUCK.name, least=3, most=18)]

    def roll(self, play: Play) -> Choices:
        own = self._of_the_game(play.scene)
        return own.roll(play) if own else self.rolled(play, {"luck": play.dice.total(3, 6)})

    def summary(self, scene: Scene, choices: Choices) -> str:
        return str(choices["luck"])

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        if own := self._of_the_game(play.scene):
            own.apply(play, character, choices)
        else:
            give(play, replace(LENT_LUCK, count=choices["luck"]), to=character.key, quietly=True)


def _has_no_luck(scene: Scene, character: Character) -> str | None:
    has_some = luck_of(scene.sheet_of(character)) is not None
    return f"{character.name} has rolled their Luck already." if has_some else None


@move("luck.roll", "Roll 3d6 for Luck", guards=[_has_no_luck])
def roll_luck(play: Play, character: Character) -> None:
    require_room(play.scene, character.key)
    play.title = "finds out how lucky they are"
    step = LuckStep()
    step.apply(play, character, step.roll(play))
