"""The move that adds a skill of the player's own, in games where any skill can be rolled."""

from typing import Any

from characters.rules.basics.edits import BY_HAND
from characters.rules.catalogue import give, need_room
from characters.rules.rows import Skill
from characters.rules.scene import Play
from characters.rules.sheet import Character
from sessions.engine.moves import Move, move


def skill_writing(ruleset: str) -> Move:
    @move(
        f"{ruleset}.skill.add",
        "Write your own skill",
        on=Character,
        inputs=lambda scene, character: Skill().inputs(scene),
        button="Add the skill",
    )
    def add_skill(play: Play, character: Character, **fields: Any) -> None:
        skill = Skill(owner=character.key, **fields)
        need_room(play.scene, character.key)
        skill.check(play.scene)
        play.title = BY_HAND
        give(play, skill)

    return add_skill
