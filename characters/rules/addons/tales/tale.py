"""A tale, the two rolls that decide it, and the bar on telling another's."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from characters.rules.catalogue import Catalogue
from characters.rules.recaps import attributed
from characters.rules.scene import Scene
from characters.rules.sheet import Row, description
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Input, Option, Text
from sessions.engine.records import LoggedChange, Op
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Outcome, Tone, Verdict, roll
from sessions.engine.text.typed import same_name

PROVEN = Outcome("proven", Tone.GOOD)
LIE = Outcome("lie", Tone.BAD)
PENDING = Outcome("pending", Tone.OPEN)
PERIL = Text("peril", "Peril", longest=200, required=False)
POINTS = (4, 5, 6, 8, 9, 10)


@roll("tale", outcomes=[PROVEN, PENDING, LIE])
def first_throw(dice: Dice) -> Verdict:
    """2, 7 and 12 prove the tale; 3 and 11 expose it; any other total is its point."""
    throw = dice.total(2, 6)
    outcome = {2: PROVEN, 7: PROVEN, 12: PROVEN, 3: LIE, 11: LIE}.get(throw, PENDING)
    return Verdict(outcome, throw, facts={"point": throw if outcome == PENDING else None})


@roll(
    "tale-test",
    Choice("point", "Point", options=[Option(str(n), str(n)) for n in POINTS], initial=6),
    outcomes=[PROVEN, PENDING, LIE],
)
def put_to_the_test(dice: Dice, *, point: int) -> Verdict:
    """The point proves a pending tale; a seven before it is a lie."""
    throw = dice.total(2, 6)
    return Verdict({point: PROVEN, 7: LIE}.get(throw, PENDING), throw, point)


class Standing(StrEnum):
    PENDING = "pending"
    PROVEN = "proven"
    LIE = "lie"
    VOID = "void"


class Tale(Row, frozen=True, kw_only=True):
    """`text` is the lasting benefit. `peril` is what the tale suits or, once told, was told in."""

    kind = "tale"
    peril: str = ""
    standing: Standing = Standing.PENDING
    point: int | None = None

    def inputs(self, scene: Scene) -> Sequence[Input]:
        name = Text("name", "Name of the tale")
        benefit = description("Lasting benefit", required=True)
        return [name, benefit, PERIL] if self.key else [name, benefit]

    def check(self, scene: Scene) -> None:
        if self.standing in (Standing.PENDING, Standing.PROVEN) and (reason := self.bar(scene)):
            raise Refusal(reason, field="name")

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[str, str]]:
        told = (each for each in changes if each.op is Op.CREATE or "standing" in each.fields)
        return [("Tales", attributed(change)) for change in told if change.wording]

    def loose_end(self, scene: Scene) -> str | None:
        teller = scene.sheet_of(self).character
        is_open = self.standing is Standing.PENDING and not teller.retired
        return f"{teller.name}: {self.name} is pending on {self.point}" if is_open else None

    def bar(self, scene: Scene) -> str | None:
        """Why this tale cannot be told by its owner, if it cannot."""
        for other in self.copies(scene):
            if other.standing is Standing.PROVEN:
                return f"{scene.sheet_of(other).name} has already proved {other.name}."
            if other.standing is Standing.PENDING and other.owner == self.owner:
                return f"{other.name} is already waiting to be tested."
            # A proof voids such copies, so only a change of name can bring this about.
            if other.standing is Standing.PENDING and self.standing is Standing.PROVEN:
                return f"{scene.sheet_of(other).name} is waiting on {other.name}."
        return None

    def copies(self, scene: Scene) -> list["Tale"]:
        tales = scene.every(Tale)
        return [tale for tale in tales if tale.key != self.key and same_name(tale.name, self.name)]


TALES = Catalogue.load(Tale(), "characters.rules.addons.tales", "tales.toml")
