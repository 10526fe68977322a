"""The form for a witching, and the odds that it shows."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction

from characters.rules.addons.witchcraft import rolls
from characters.rules.addons.witchcraft.curses import CURSES
from characters.rules.addons.witchcraft.means import WORD, ways_to_hand
from characters.rules.rows import NONE, Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Choice, Choices, Flag, Input, Option, Text
from sessions.engine.odds import odds
from sessions.engine.text.wording import percent

TRIPLES_TWIST = Flag("witchcraft-triples-twist", "A witch's triples twist, too", initial=True)
NO_DICE = "A witching needs will, words or ways."


class Will(StrEnum):
    ROLLED = "rolled"
    SURE = "sure"
    LACKING = "lacking"


class Aim(StrEnum):
    EVENT = "event"
    CURSE = "curse"
    MESMERISM = "mesmerism"


_INTENT = Text("intent", "What you want", longest=200, hint="Doubles will hold you to the letter.")
_WILL = Choice(
    "will",
    "Will",
    options=[
        Option(Will.ROLLED, "Roll for it"),
        Option(Will.SURE, "To save a life"),
        Option(Will.LACKING, "None"),
    ],
    initial=Will.ROLLED.value,
    spread=True,
)


def inputs(scene: Scene, witch: Character) -> Sequence[Input]:
    sheet = scene.sheet_of(witch)
    aims = [
        Option(Aim.EVENT, "Make something happen"),
        Option(Aim.CURSE, "Curse someone", inputs=[CURSES.picker(scene, "curse", "Curse")]),
        Option(Aim.MESMERISM, "Mesmerise someone", "It holds for as long as you keep muttering."),
    ]
    return [
        _INTENT,
        Choice("aim", "Witching", options=aims),
        *_victims(scene, sheet),
        _WILL,
        *_one_of("words", "Words", sheet.marked(Trait, WORD)),
        *_one_of("ways", "Ways", ways_to_hand(sheet)),
    ]


def _victims(scene: Scene, witch: Sheet) -> list[Input]:
    foes = [each for each in scene.fighters if each.is_foe and not is_down(each)]
    options = [Option(each.key, each.name) for each in (*foes, *scene.party) if each is not witch]
    hint = "For someone with no sheet, tick nobody and name them above."
    asked = Choice("targets", "On whom", options=options, most=1, required=False, hint=hint)
    return [asked] if options else []


def _one_of(name: str, label: str, rows: Sequence[Trait]) -> list[Input]:
    options = [NONE, *(Option(row.key, row.name, row.text) for row in rows)]
    return [Choice(name, label, options=options, required=False)] if rows else []


def tally(scene: Scene, witch: Character, choices: Choices) -> str:
    """Until the Will roll is made the number of dice is open, so this gives both cases."""
    dice = bool(choices.get("words")) + bool(choices.get("ways"))
    if choices["will"] == Will.ROLLED:
        return f"With the will, {_risks(scene, dice + 1)}. Without it, {_risks(scene, dice)}."
    dice += choices["will"] == Will.SURE
    return f"{_risks(scene, dice)}." if dice else NO_DICE


def _risks(scene: Scene, dice: int) -> str:
    if not dice:
        return "nothing happens"
    found = odds(rolls.witching, dice=dice)
    demon = 1 - found.prices["triple"][None]
    twisted = found.prices["twisted"].get(True, Fraction())
    chances = {
        "works": 1 - found.outcomes[rolls.NOTHING],
        "a price": 1 - found.prices["price"][0],
        "doubles": twisted if scene.option(TRIPLES_TWIST) else twisted - demon,
        "a demon": demon,
    }
    told = ", ".join(f"{what} {percent(chance)}" for what, chance in chances.items() if chance)
    return f"{dice}d6: {told}"
