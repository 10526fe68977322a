"""Requested rolls: the GM names a roll, and each of those asked makes it in one tap."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import field
from msgspec.structs import replace as with_fields

from characters.rules.chapters import read_rules
from characters.rules.combat.aiming import is_elsewhere
from characters.rules.modules import Module
from characters.rules.rows import Bookkeeping
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from gmtools.rules.requests import rolls
from gmtools.rules.requests.rolls import RollKind, roll_kinds, starts_ticked, why_not
from sessions.engine.audience import GM_ONLY
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.panels import Offer
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal
from sessions.engine.text import numeral

MOST_WAITING = 10

_ROLL = "Roll"


class Request(Bookkeeping, frozen=True, kw_only=True):
    """A roll that its owner has been asked for. Its `text` is what is at stake."""

    kind = "request"
    audience = GM_ONLY

    move: str = ""
    # These are kept here, and not in the prompt, because the player can read the prompt.
    settings: dict[str, Any] = field(default_factory=dict)
    is_shown: bool = True  # Whether the player sees the target and the odds.


def _available(scene: Scene) -> list[Sheet]:
    return [each for each in scene.party if not is_elsewhere(scene, each)]


def _ask_inputs(scene: Scene, table: Table) -> list[Input]:
    who = [Option(sheet.key, sheet.name) for sheet in _available(scene)]
    kinds = [
        Option(each.move.id, _label(each), inputs=_kind_inputs(each)) for each in roll_kinds(scene)
    ]
    return [
        Choice("kind", "Kind of roll", options=kinds),
        Flag("is_shown", "Show the target and the odds", initial=True),
        Text("stakes", "At stake", longest=200, required=False, hint="The players read this."),
        Choice("who", "Of whom", options=who, most=len(who), initial=[it.value for it in who]),
    ]


def _label(kind: RollKind) -> str:
    """Name the kind of roll with an example, since a game may have several kinds of check."""
    label, first = kind.move.search_label, kind.names[0]
    return label if first == label else f"{label}{', such as' if kind.names[1:] else ':'} {first}"


def _kind_inputs(kind: RollKind) -> list[Input]:
    """Return the kind's inputs, prefixed with its move's id, since two kinds may share a name."""
    which = Choice("", "Roll", options=[Option(name, name) for name in kind.names])
    settings = (replace(each, private=True) for each in kind.settings)
    return [replace(each, name=f"{kind.move.id}:{each.name}") for each in (which, *settings)]


def _has_a_party(scene: Scene, table: Table) -> str | None:
    return None if _available(scene) else "There is nobody to ask."


@move(
    "request.ask",
    "Ask for a roll",
    by=By.GM,
    inputs=_ask_inputs,
    guards=[_has_a_party],
    button="Ask",
)
def ask(
    play: Play, table: Table, *, kind: str, is_shown: bool, stakes: str, who: list[str], **rest: Any
) -> None:
    settings = {name.removeprefix(f"{kind}:"): value for name, value in rest.items()}
    name = settings.pop("")
    (asked,) = (each for each in roll_kinds(play.scene) if each.move.id == kind)
    for each in filter(starts_ticked, asked.settings):
        if settings[each.name]:
            del settings[each.name]
    request = Request(name=name, text=stakes, move=kind, settings=settings, is_shown=is_shown)
    sheets = [play.scene.sheets[key] for key in who]
    for sheet in sheets:
        ways = _buttons(play.scene, sheet, request).values()
        lack = f"{name} is not on the sheet of {sheet.name}."
        if reason := next((why_not(play.scene, way) for way in ways), lack):
            raise Refusal(reason, field="who")
        own = {each.key for each in sheet.all(Request)}
        if sum(prompt.subject in own for prompt in play.scene.prompts) >= MOST_WAITING:
            too_many = f"{sheet.name} has {MOST_WAITING} rolls to make. Decline one first."
            raise Refusal(too_many, field="who")
    terms = ", ".join(_describe_settings(asked, settings))
    play.title = f"asks for {name}"
    play.say(f"Of {', '.join(each.name for each in sheets)}")
    if terms:
        play.say(terms, to=None if is_shown else GM_ONLY)
    if stakes:
        play.say(f"At stake: {stakes}")
    _remove_declined(play)
    for sheet in sheets:
        _send(play, sheet, request, terms if is_shown else "target hidden")


def _send(play: Play, sheet: Sheet, request: Request, terms: str) -> None:
    own = play.create(with_fields(request, owner=sheet.key), "")
    question = f"{sheet.name}: {request.name}{f' ({terms})' if terms else ''}. {request.text}"
    seats = play.scene.seats_of(sheet.character)
    ways = [(label, {"way": label}) for label in _buttons(play.scene, sheet, request)]
    play.ask(question.strip(), answer, own, seats=seats, answers=ways, apart=True)


def _describe_settings(kind: RollKind, settings: Choices) -> Iterator[str]:
    """Yield each setting in words, leaving out those that are empty or zero."""
    for each in kind.settings:
        value = settings.get(each.name)
        if starts_ticked(each) and value is False:
            yield f"{each.label}: no"
        elif isinstance(each, Choice):
            value = value and next(it.label for it in each.options if it.value == value)
        elif isinstance(each, Number):
            value = value and numeral(value)
        if value:
            yield each.label if value is True else f"{each.label} {value}"


def _remove_declined(play: Play) -> None:
    for request in play.scene.every(Request):
        if not play.scene.open_prompts(answer, request):
            play.remove(request, "")


def _buttons(scene: Scene, sheet: Sheet, request: Request) -> dict[str, Offer]:
    """Return the ways in which this sheet can make the roll, by the label of each button."""
    for name, ways in rolls.rolls_on(scene, sheet):
        if (name, ways[0].move.id) == (request.name, request.move):
            return {each.label: each for each in ways} if ways[1:] else {_ROLL: ways[0]}
    return {}


def _why_not_roll(scene: Scene, request: Request) -> str | None:
    """Require that one of the ways can be rolled now. With none left, answering says so."""
    ways = _buttons(scene, scene.sheet_of(request), request).values()
    reasons = [why_not(scene, way) for way in ways]
    return reasons[0] if reasons and all(reasons) else None


@move(
    "request.answer",
    _ROLL,
    by=By.ANSWER,
    inputs=[Text("way", "Way", initial=_ROLL, longest=200)],
    guards=[_why_not_roll],
    search_label="Requested roll",
)
def answer(play: Play, request: Request, *, way: str) -> None:
    scene = play.scene
    play.remove(request, "")
    if not (roll := _buttons(scene, scene.sheet_of(request), request).get(way)):
        play.say(f"{request.name} is no longer on the sheet")
    elif reason := why_not(scene, roll):
        raise Refusal(reason)
    else:
        with play.hiding_targets(not request.is_shown):
            roll.move.rule(play, roll.subject, **rolls.choices_for(scene, roll, request.settings))
    play.title = f"rolls {request.name}, as asked"


REQUESTS = Module(
    id="requests",
    name="Requested rolls",
    summary="The GM asks for a roll, and it arrives on each phone as one button.",
    credit="the gmtools project",
    rules=read_rules(__name__),
    moves=[ask, answer],
)
