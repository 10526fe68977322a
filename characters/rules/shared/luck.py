"""The Luck score. A character has one, which every rule that needs it shares."""

from msgspec.structs import replace

from characters.rules.catalogue import give, require_room
from characters.rules.rows import Pool, Stat
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Flag, Input, Number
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
    """The step that rolls Luck. With `only_with`, it is skipped while that house rule is off."""

    id = "luck"
    title = "Luck"
    hint = "3d6, for when only chance can help you."

    def __init__(self, only_with: Flag | None = None) -> None:
        self.only_with = only_with

    def is_asked(self, scene: Scene) -> bool:
        return not self.only_with or bool(scene.option(self.only_with))

    def inputs(self, scene: Scene) -> list[Input]:
        return [Number("luck", LUCK.name, least=3, most=18)]

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, {"luck": play.dice.total(3, 6)})

    def summary(self, scene: Scene, choices: Choices) -> str:
        return str(choices["luck"])

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        score = choices["luck"]
        is_native = any(step.id == self.id for step in play.scene.rules.ruleset.steps)
        row = replace(LUCK, score=score) if is_native else replace(LENT_LUCK, count=score)
        give(play, row, to=character.key, quietly=True)


def _has_no_luck(scene: Scene, character: Character) -> str | None:
    has_some = luck_of(scene.sheet_of(character)) is not None
    return f"{character.name} has rolled their Luck already." if has_some else None


@move("luck.roll", "Roll 3d6 for Luck", guards=[_has_no_luck])
def roll_luck(play: Play, character: Character) -> None:
    require_room(play.scene, character.key)
    play.title = "finds out how lucky they are"
    step = LuckStep()
    step.apply(play, character, step.roll(play))
