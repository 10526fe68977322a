"""Gaining a level: the GM awards it, and the player chooses what it brings."""

from collections.abc import Callable, Sequence
from typing import Any

from characters.rules.basics.roster import is_a_person
from characters.rules.catalogue import give, need_room
from characters.rules.rows import Feat
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.inputs import Input
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin
from sessions.engine.text.wording import ordinal

HIGHEST_LEVEL = 99
USUAL_HP = 3


class Levels:
    """A ruleset's two moves, which award a level and take it.

    `gain` is called with the play, the character at their new level, and the answers to `inputs`.
    """

    def __init__(
        self,
        ruleset: str,
        *,
        question: str = "",
        label: str = "Take the level",
        inputs: Sequence[Input] | Callable[[Scene, Character], Sequence[Input]] = (),
        gain: Callable[..., None],
    ) -> None:
        @move(
            f"{ruleset}.level.award",
            "Award a level",
            on=Character,
            by=By.GM,
            guards=[is_a_person, _can_level_up],
        )
        def award(play: Play, character: Character) -> None:
            play.title = "has earned a level"
            self.offer(play, character)

        @move(
            f"{ruleset}.level.take",
            label,
            on=Character,
            by=By.ANSWER,
            inputs=inputs,
            guards=[_can_level_up],
        )
        def take(play: Play, character: Character, **choices: Any) -> None:
            need_room(play.scene, character.key)
            character = play.add(character, "level", 1, label="Level")
            play.title = f"reaches level {character.level}"
            gain(play, character, **choices)

        self.award, self.take, self._question = award, take, question
        self.moves = (award, take)

    def offer(self, play: Play, character: Character) -> None:
        question = f"{character.name} has earned a level. {self._question}".strip()
        play.ask(question, self.take, character, seats=[character.seat])


def record_level(
    play: Play, character: Character, *, hp: int = USUAL_HP, skill: str = "", text: str = ""
) -> None:
    """Add a row that holds a level's HP and its +1 to a skill, in a game with no feats."""
    name = f"{ordinal(character.level)} level"
    # A level that was lowered by hand can be earned twice, and two feats cannot share a name.
    feats = play.scene.sheet_of(character).all(Feat)
    if earlier := sum(feat.name.startswith(name) for feat in feats):
        name = f"{name}, {ordinal(earlier + 1)} time"
    row = Feat(name=name, text=text, origin=Origin.OURS, hp=hp, first_skill=skill, bonus=1)
    give(play, row, to=character.key, quietly=True)


def _can_level_up(scene: Scene, character: Character) -> str | None:
    return f"Level {HIGHEST_LEVEL} is the highest." if character.level >= HIGHEST_LEVEL else None
