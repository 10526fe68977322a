"""The records of a roll that the GM has asked for: one for each character, and one for them all."""

from enum import StrEnum
from typing import Any

from msgspec import Struct, field

from characters.rules.rows import Bookkeeping
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.audience import GM_ONLY
from sessions.engine.entries import digest
from sessions.engine.records import Prompt, Record
from sessions.engine.rolls import Tone


class Request(Bookkeeping, frozen=True, kw_only=True):
    """A roll that its owner has been asked for. Its `text` is what is at stake."""

    kind = "request"
    audience = GM_ONLY

    move: str = ""
    # These are kept here, and not in the prompt, because the player can read the prompt.
    settings: dict[str, Any] = field(default_factory=dict)
    is_shown: bool = True  # Whether the player sees the target and the odds.


class Standing(StrEnum):
    """Where one character stands in a group roll."""

    WAITING = "waiting"
    EXCUSED = "excused"  # The request was declined, or could no longer be rolled.
    DECIDING = "deciding"  # They have rolled, and a question that followed is still open.
    PASSED = "passed"
    FAILED = "failed"
    MIXED = "mixed"  # The roll neither passed nor failed.


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """How one character's roll went."""

    tone: Tone
    action: int  # The action that made it, which a reroll or a choice of dice may join.
    suffered: str = ""  # The damage and the condition that they were given for it, in words.


class GroupRoll(Record, frozen=True, kw_only=True):
    """One roll that several were asked for, with their results and what failing it costs.

    Undo treats each key of `results` by itself, so each answer can be taken back separately.
    """

    kind = "group-roll"
    audience = GM_ONLY

    name: str
    requests: dict[str, str]  # The key of each character's `Request`, by the character's key.
    results: dict[str, Result] = field(default_factory=dict)  # By the character's key.
    damage: str = ""  # Dice, or a number.
    condition: str = ""  # A name from the list of conditions.
    # The `state` in which its card was put away. Any change to the results brings the card back.
    put_away: str = ""

    @property
    def state(self) -> str:
        return digest(self.results)

    def sheets(self, scene: Scene) -> list[Sheet]:
        """Return those who were asked and are still in the party."""
        return [sheet for sheet in scene.party if sheet.key in self.requests]

    def prompt_for(self, scene: Scene, sheet: Sheet) -> Prompt | None:
        request = self.requests[sheet.key]
        return next((each for each in scene.prompts if each.subject == request), None)

    def standing(self, scene: Scene, sheet: Sheet) -> Standing:
        if not (result := self.results.get(sheet.key)):
            return Standing.WAITING if self.prompt_for(scene, sheet) else Standing.EXCUSED
        follows = (each.subject for each in scene.prompts if each.action == result.action)
        if sheet.key in follows and not result.suffered:
            return Standing.DECIDING
        decided = {Tone.GOOD: Standing.PASSED, Tone.BAD: Standing.FAILED}
        return decided.get(result.tone, Standing.MIXED)

    def who(self, scene: Scene, *standings: Standing) -> list[Sheet]:
        """Return those who stand in one of these ways, and have suffered nothing for it yet."""
        harmed = {key for key, result in self.results.items() if result.suffered}
        spared = (sheet for sheet in self.sheets(scene) if sheet.key not in harmed)
        return [sheet for sheet in spared if self.standing(scene, sheet) in standings]

    def is_showing(self, scene: Scene) -> bool:
        is_news = self.state != self.put_away and bool(self.sheets(scene))
        return is_news or bool(self.who(scene, Standing.WAITING))


def group_rolls(scene: Scene) -> list[GroupRoll]:
    """Return the group rolls, oldest first."""
    return [each for each in scene.unowned if isinstance(each, GroupRoll)]


def set_result(play: Play, group: GroupRoll, key: str, result: Result) -> None:
    play.set(group, "", results=play.current(group).results | {key: result})
