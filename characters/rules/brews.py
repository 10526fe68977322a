"""A brew is one change that a campaign has made to a list of content."""

from typing import Any

from msgspec import convert, field, to_builtins

from characters.rules.scene import Scene
from characters.rules.sheet import Editable, R
from sessions.engine.audience import GM_ONLY, Audience
from sessions.engine.names import same_name
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin


class Brew(Editable, frozen=True, kw_only=True):
    """It `replaces` the printed row of that name or, with none, is a new row.

    `written` holds the fields that the GM filled in. One that only hides a row has none.
    """

    kind = "brew"
    catalogue: str
    replaces: str = ""
    written: dict[str, Any] = field(default_factory=dict)
    hidden: bool = False

    @property
    def audience(self) -> Audience:
        return GM_ONLY

    @property
    def place(self) -> str:
        """What its row is known by in the list, whatever it is renamed."""
        return self.replaces or self.key

    def over(self, row: R) -> R:
        if not self.written:
            return row
        ours = {"name": self.name, "origin": Origin.TABLE}
        return convert(to_builtins(row) | self.written | ours, type(row))

    def check(self, scene: Scene) -> None:
        for other in brews_of(scene, self.catalogue):
            if other.key == self.key:
                continue
            if self.replaces and other.replaces == self.replaces:
                raise Refusal(f"{self.replaces} has been changed or hidden again since.")
            if same_name(other.name, self.name):
                raise Refusal(f"This list already has {other.name}.", field="name")


def brews_of(scene: Scene, catalogue: str) -> list[Brew]:
    return [each for each in scene.loose if isinstance(each, Brew) and each.catalogue == catalogue]
