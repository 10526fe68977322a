"""Experience, and the ranks that it earns. A rank is a level."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.rules.pools import add_to, left_in
from characters.rules.rows import Pool, Stat
from characters.rules.rulesets.gloghack.content import ATTACK_BONUS
from characters.rules.scene import Play, Scene
from characters.rules.shared.levels import Levels, record_level
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import By, move
from sessions.engine.records import Table

THRESHOLDS = (3, 5, 8, 13, 21, 34, 45)
BEST_SAVE, BEST_BONUS = 10, 4

EXPERIENCE = Pool(slug="experience")


class Deed(NamedTuple):
    name: str
    worth: int

    @property
    def label(self) -> str:
        return f"{self.name} +{self.worth}"


DEEDS = {
    "expedition": Deed("Expedition survived", 1),
    "scheme": Deed("Puzzle or scheme", 2),
    "foe": Deed("Stronger foe", 3),
}


def progress(sheet: Sheet) -> str:
    earned = left_in(sheet, EXPERIENCE)
    due = next((f"next rank at {each}" for each in THRESHOLDS if each > earned), "no ranks to come")
    return f"{earned} experience, {due}"


def _improvements(scene: Scene, character: Character) -> Sequence[Input]:
    options = [
        Option(each.id, f"{each.name} {each.score + 1}")
        for each in scene.sheet_of(character).all(Stat)
        if each.score < (BEST_BONUS if each.id == ATTACK_BONUS.id else BEST_SAVE)
    ]
    return [Choice("raised", "Raise", options=options)] if options else []


def _gain(play: Play, character: Character, *, raised: str = "") -> None:
    record_level(play, character)
    for each in play.scene.sheet_of(character).marked(Stat, raised):
        play.add(each, "score", 1, label=each.name)


LEVELS = Levels(
    "gloghack", question="What improves?", label="Take the rank", inputs=_improvements, gain=_gain
)


def _inputs(scene: Scene, table: Table) -> Sequence[Input]:
    party = [Option(sheet.key, sheet.name) for sheet in scene.party]
    hint = "Tick nobody, and everyone gets it."
    return [
        Choice("deed", "For", options=[Option(key, deed.label) for key, deed in DEEDS.items()]),
        Choice(
            "earners", "To", options=party, most=len(party), initial=[], required=False, hint=hint
        ),
    ]


def _has_a_party(scene: Scene, table: Table) -> str | None:
    return None if scene.party else "There is nobody to earn it."


@move("gloghack.experience", "Award experience", by=By.GM, inputs=_inputs, guards=[_has_a_party])
def award(play: Play, table: Table, *, deed: str, earners: Sequence[str]) -> None:
    name, worth = DEEDS[deed]
    play.title = f"awards {worth} experience: {name.lower()}"
    for sheet in [play.scene.sheets[key] for key in earners] or play.scene.party:
        earned = add_to(play, sheet.key, EXPERIENCE, worth)
        play.say(f"{sheet.name}: {progress(play.scene.sheets[sheet.key])}")
        # By what they are owed, since experience and rank can both be set by hand.
        due = 1 + sum(threshold <= earned for threshold in THRESHOLDS)
        offered = len(play.scene.open_prompts(LEVELS.take, sheet.character))
        for _ in range(due - sheet.character.level - offered):
            LEVELS.offer(play, sheet.character)


MOVES = (award, *LEVELS.moves)
