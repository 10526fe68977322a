"""New skills, and the rank that comes with each level."""

from collections.abc import Sequence

from characters.rules.rows import Skill
from characters.rules.rulesets.target20.checks import STAT_OPTIONS
from characters.rules.rulesets.target20.numbers import ranks, skill_of
from characters.rules.rulesets.target20.rolls import BEST_SKILL
from characters.rules.scene import Play, Scene
from characters.rules.shared.levels import Levels, record_level
from characters.rules.shared.skills import skill_writing
from characters.rules.sheet import Character
from sessions.engine.inputs import Choice, Input, Number, Option

SKILL_INPUTS = (
    Choice("first_stat", "Usual stat", options=STAT_OPTIONS),
    Number("ranks", "Ranks", least=0, most=BEST_SKILL, initial=0),
)


add_skill = skill_writing("target20")


def _improvable(scene: Scene, character: Character) -> Sequence[Input]:
    sheet = scene.sheet_of(character)
    options = [
        Option(skill.id, f"{skill.name} {now} → {now + 1}", skill.text)
        for skill in sheet.all(Skill)
        if (now := ranks(sheet, skill).total) < BEST_SKILL
    ]
    return [Choice("skill", "Skill", options=options)] if options else []


def _gain(play: Play, character: Character, *, skill: str = "") -> None:
    if skill:
        name, was, _ = skill_of(play.scene.sheet_of(character), skill)
        play.say(f"{name} {was} → {was + 1}")
    record_level(play, character, skill=skill)


LEVELS = Levels("target20", question="Which skill improves?", inputs=_improvable, gain=_gain)
MOVES = (add_skill, *LEVELS.moves)
