"""A tale: hazarding one, putting it to the test, and being given one that is already proven."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, Self

from msgspec import convert, to_builtins
from msgspec.structs import replace

from characters.rules.catalogue import Catalogue, name_picked, require_room
from characters.rules.recaps import attributed
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Row, description
from characters.rules.steps import Step
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.records import LoggedChange, Op
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Outcome, Tone, Verdict, roll
from sessions.engine.text import same_name

PROVEN = Outcome("proven", Tone.GOOD)
LIE = Outcome("lie", Tone.BAD)
PENDING = Outcome("pending", Tone.OPEN)
PERIL = Text("peril", "Peril", longest=200, required=False)
POINTS = (4, 5, 6, 8, 9, 10)

MOST_PENDING = Number(
    "tales-most-pending", "Most tales pending at once", least=1, most=20, initial=3
)
NEEDS_NOD = Flag("tales-need-nod", "A tale waits for the GM's nod")


@roll("tale", outcomes=[PROVEN, PENDING, LIE])
def first_throw(dice: Dice) -> Verdict:
    """Throw 2d6: 2, 7 and 12 prove the tale, 3 and 11 expose it, and any other is its point."""
    throw = dice.total(2, 6)
    outcome = {2: PROVEN, 7: PROVEN, 12: PROVEN, 3: LIE, 11: LIE}.get(throw, PENDING)
    return Verdict(outcome, throw, facts={"point": throw if outcome == PENDING else None})


@roll(
    "tale-test",
    Choice("point", "Point", options=[Option(str(n), str(n)) for n in POINTS], initial=6),
    outcomes=[PROVEN, PENDING, LIE],
)
def put_to_the_test(dice: Dice, *, point: int) -> Verdict:
    """Throw 2d6 for a pending tale: its point proves it, and a 7 exposes it."""
    throw = dice.total(2, 6)
    return Verdict({point: PROVEN, 7: LIE}.get(throw, PENDING), throw, point)


class Standing(StrEnum):
    """Whether a tale is true. A pending tale becomes void when someone else proves it."""

    PENDING = "pending"
    PROVEN = "proven"
    LIE = "lie"
    VOID = "void"


class Tale(Row, frozen=True, kw_only=True):
    """A past that a character has claimed. Its `text` is the lasting benefit."""

    kind = "tale"
    peril: str = ""  # The danger that it suits or, once told, that it was told in.
    standing: Standing = Standing.PENDING
    point: int | None = None  # The total that would prove a pending tale.

    def inputs(self, scene: Scene) -> list[Input]:
        name = Text("name", "Name of the tale")
        benefit = description("Lasting benefit", required=True)
        return [name, benefit, PERIL] if self.key else [name, benefit]

    def check(self, scene: Scene) -> None:
        is_claimed = self.standing in (Standing.PENDING, Standing.PROVEN)
        if is_claimed and (reason := self.why_not_tell(scene)):
            raise Refusal(reason, field="name")

    @property
    def is_in_force(self) -> bool:
        return self.standing is Standing.PROVEN

    def put_in_force(self) -> Self:
        return replace(self, standing=Standing.PROVEN)

    @property
    def is_story(self) -> bool:
        return True

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[str, str]]:
        told = (each for each in changes if each.op is Op.CREATE or "standing" in each.fields)
        return [("Tales", attributed(change)) for change in told if change.wording]

    def loose_end(self, scene: Scene) -> str | None:
        teller = scene.sheet_of(self).character
        is_open = self.standing is Standing.PENDING and not teller.retired
        return f"{teller.name}: {self.name} is pending on {self.point}" if is_open else None

    def why_not_tell(self, scene: Scene) -> str | None:
        """Return why the tale's owner cannot tell it, if they cannot."""
        for other in self.copies(scene):
            if other.standing is Standing.PROVEN:
                return f"{scene.sheet_of(other).name} has already proved {other.name}."
            if other.standing is Standing.PENDING and other.owner == self.owner:
                return f"{other.name} is already waiting to be tested."
            # Proving a tale voids its pending copies, so only a rename can reach this.
            if other.standing is Standing.PENDING and self.standing is Standing.PROVEN:
                return f"{scene.sheet_of(other).name} is waiting on {other.name}."
        return None

    def copies(self, scene: Scene) -> list["Tale"]:
        """Return the campaign's other tales that have the same name."""
        tales = scene.every(Tale)
        return [tale for tale in tales if tale.key != self.key and same_name(tale.name, self.name)]


TALES = Catalogue.load(Tale(), __package__, "tales.toml")


def _tale_picker(scene: Scene, owner: str | None = None) -> Choice:
    def note(tale: Tale) -> str:
        return f"Against {tale.peril}. {tale.text}" if tale.peril else tale.text

    return TALES.picker(scene, "tale", "Tale", owner=owner, note=note)


def _hazard_inputs(scene: Scene, teller: Character) -> list[Input]:
    peril = Text("peril", "Peril", longest=200, hint="What is about to go badly for you?")
    return [peril, _tale_picker(scene, teller.key)]


@move("tales.hazard", "Hazard a tale", inputs=_hazard_inputs, sight=None)
def hazard(play: Play, teller: Character, *, peril: str, **choices: Any) -> None:
    tale = replace(TALES.checked(play.scene, choices, "tale", teller.key), peril=peril)
    _require_within_limits(play.scene, tale)
    if play.scene.option(NEEDS_NOD) and not play.player.is_gm:
        play.title = f"asks to hazard {tale.name}"
        play.say(f"The peril: {peril}")
        play.say("Waiting for the GM's nod", Tone.OPEN)
        question = f"May {teller.name} hazard {tale.name} against “{peril}”? {tale.text}"
        play.ask(question, nod, teller, carrying={"told": to_builtins(tale)})
    else:
        _tell(play, tale)


@move("tales.nod", "Allow", by=By.ANSWER, search_label=hazard.label)
def nod(play: Play, teller: Character, *, told: dict[str, Any]) -> None:
    tale = convert(told, Tale)
    require_room(play.scene, teller.key)
    tale.check(play.scene)
    _require_within_limits(play.scene, tale)
    _tell(play, tale)


def _must_be_pending(scene: Scene, tale: Tale) -> str | None:
    return None if tale.standing is Standing.PENDING else f"{tale.name} is no longer pending."


@move(
    "tales.test",
    "Test",
    by=By.GM,
    guards=[_must_be_pending],
    sight=None,
    search_label="Test a tale",
)
def test(play: Play, tale: Tale) -> None:
    assert tale.point, "A pending tale has a point."
    verdict = put_to_the_test(play.dice, point=tale.point)
    standing = Standing(verdict.outcome.id)
    play.title = f"has {tale.name} put to the test"
    word = {Standing.PROVEN: "proven", Standing.LIE: "a lie"}.get(standing, "still pending")
    working = f"rolled {verdict.throw}, where {tale.point} proves it and 7 exposes it"
    play.report(verdict, working, headline=word.capitalize())
    if standing is not Standing.PENDING:
        _void_copies(play, play.set(tale, f"{tale.name} is {word}", standing=standing, point=None))


@move(
    "tales.grant",
    "Grant a proven tale",
    by=By.GM,
    # With no owner, the picker also offers the teller's own pending tales.
    inputs=lambda scene, teller: [_tale_picker(scene)],
)
def grant(play: Play, teller: Character, **choices: Any) -> None:
    play.title = "turns out to have a past"
    for copy in TALES.picked(play.scene, choices, "tale").copies(play.scene):
        if copy.owner == teller.key and copy.standing is Standing.PENDING:
            play.remove(copy, "")
    _add_as_proven(play, TALES.checked(play.scene, choices, "tale", teller.key))


def _add_as_proven(play: Play, tale: Tale) -> None:
    proven = replace(tale, standing=Standing.PROVEN)
    _void_copies(play, play.create(proven, f"{tale.name} is proven"))


def _require_within_limits(scene: Scene, tale: Tale) -> None:
    """Raise a refusal if too many tales are pending, or this one was a lie in the same peril."""
    told = scene.sheet_of(tale).all(Tale)
    most = scene.option(MOST_PENDING)
    if sum(each.standing is Standing.PENDING for each in told) >= most:
        raise Refusal(f"The limit on pending tales is {most}. The GM must test one first.")
    lies = [each for each in told if each.standing is Standing.LIE]
    if any(same_name(lie.name, tale.name) and same_name(lie.peril, tale.peril) for lie in lies):
        raise Refusal(f"{tale.name} was a lie in that peril. It needs a new one.", field="peril")


def _tell(play: Play, tale: Tale) -> None:
    play.title = f"hazards {tale.name}"
    play.say(f"The peril: {tale.peril}")
    verdict = first_throw(play.dice)
    standing, point = Standing(verdict.outcome.id), verdict.facts["point"]
    word, upshot = {
        Standing.PROVEN: ("proven", "It is true, and the peril is escaped"),
        Standing.LIE: ("a lie", "Nobody believes it, and the peril stands"),
        Standing.PENDING: (
            f"pending on {point}",
            f"The peril remains. Later, another {point} proves it and a 7 exposes it",
        ),
    }[standing]
    play.report(verdict, f"rolled {verdict.throw}. {upshot}", headline=word.capitalize())
    tale = replace(tale, standing=standing, point=point)
    _void_copies(play, play.create(tale, f"{tale.name} is {word}"))


def _void_copies(play: Play, tale: Tale) -> None:
    """Void everyone else's pending copies of the tale, if it is proven."""
    if tale.standing is Standing.PROVEN:
        for copy in tale.copies(play.scene):
            if copy.standing is Standing.PENDING:
                play.set(copy, f"{copy.name} is void", standing=Standing.VOID, point=None)


class TaleGift(Step):
    """The starting gift of a proven tale."""

    id = "tale"
    title = "A proven tale"
    hint = "One unlikely story about you is true, and nobody else may tell it."

    def inputs(self, scene: Scene) -> list[Input]:
        return [_tale_picker(scene)]

    def can_roll(self, scene: Scene) -> bool:
        return bool(_unclaimed(scene))

    def roll(self, play: Play) -> Choices:
        return {"tale": play.dice.pick(_unclaimed(play.scene)).name}

    def check(self, scene: Scene, choices: Choices) -> None:
        TALES.checked(scene, choices, "tale")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return f"The tale {name_picked(choices, 'tale')}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        tale = TALES.picked(play.scene, choices, "tale")
        _add_as_proven(play, replace(tale, owner=character.key))


def _unclaimed(scene: Scene) -> list[Tale]:
    return [tale for tale in TALES.rows_in(scene) if not tale.why_not_tell(scene)]
