"""Asking for a roll: the GM's form, and the question that it puts to each player."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as with_fields

from characters.rules.combat.aiming import is_elsewhere
from characters.rules.items import as_damage
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from gmtools.rules.requests.answers import answer, ways_to_roll
from gmtools.rules.requests.records import GroupRoll, Request, Standing, group_rolls
from gmtools.rules.requests.rolls import RollKind, roll_kinds, starts_ticked, why_not
from gmtools.rules.requests.stakes import describe_stakes, stake_inputs
from sessions.engine.audience import GM_ONLY
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal
from sessions.engine.text import numeral

MOST_WAITING = 10
MOST_KEPT = 50  # How many group rolls are kept, so that their answers can be undone or overruled.

_COST = "What failing costs"
_DIFFICULTY = "Difficulty and secrecy"


def _available(scene: Scene) -> list[Sheet]:
    return [each for each in scene.party if not is_elsewhere(scene, each)]


def _ask_inputs(scene: Scene, table: Table) -> list[Input]:
    who = [Option(sheet.key, sheet.name) for sheet in _available(scene)]
    kinds = roll_kinds(scene)
    labels = Counter(each.move.search_label for each in kinds)
    options = [
        Option(it.move.id, _label(it, labels[it.move.search_label] > 1), inputs=_kind_inputs(it))
        for it in kinds
    ]
    told = Text("stakes", "At stake", longest=200, required=False, hint="The players read this.")
    first = options[0].value if options else None
    return [
        Choice("kind", "Kind of roll", options=options, initial=first, spread=True),
        Choice("who", "Of whom", options=who, most=len(who), initial=[it.value for it in who]),
        *(replace(each, fold=_COST) for each in (*stake_inputs(scene), told)),
        Flag("is_shown", "Show the target and the odds", initial=True, fold=_DIFFICULTY),
    ]


def _label(kind: RollKind, is_shared: bool) -> str:
    """Name a kind of roll. One whose label another kind has too is named by its first roll."""
    if not is_shared:
        return kind.move.search_label
    return f"{kind.move.search_label}: {kind.names[0]}…" if kind.usual > 1 else kind.names[0]


def _kind_inputs(kind: RollKind) -> list[Input]:
    """Return the kind's inputs, prefixed with its move's id, since two kinds may share a name."""
    options = [Option(name, name) for name in kind.names]
    which = Choice(
        "", "Roll", options=options, initial=kind.names[0], spread=True, shown=kind.usual or None
    )
    settings = (replace(each, private=True, fold=_DIFFICULTY) for each in kind.settings)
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
    damage, condition = rest.pop("damage", ""), rest.pop("condition")
    settings = {name.removeprefix(f"{kind}:"): value for name, value in rest.items()}
    name = settings.pop("")
    (asked,) = (each for each in roll_kinds(play.scene) if each.move.id == kind)
    for each in filter(starts_ticked, asked.settings):
        if settings[each.name]:
            del settings[each.name]
    request = Request(name=name, text=stakes, move=kind, settings=settings, is_shown=is_shown)
    sheets = [play.scene.sheets[key] for key in who]
    for sheet in sheets:
        ways = ways_to_roll(play.scene, sheet, request).values()
        lack = f"{name} is not on the sheet of {sheet.name}."
        if reason := next((why_not(play.scene, way) for way in ways), lack):
            raise Refusal(reason, field="who")
        own = {each.key for each in sheet.all(Request)}
        if sum(prompt.subject in own for prompt in play.scene.prompts) >= MOST_WAITING:
            too_many = f"{sheet.name} has {MOST_WAITING} rolls to make. Decline one first."
            raise Refusal(too_many, field="who")
    terms = ", ".join(_describe_settings(asked, settings))
    play.title = f"asks for {name}"
    play.say(f"To roll: {', '.join(each.name for each in sheets)}")
    if terms:
        play.say(terms, to=None if is_shown else GM_ONLY)
    if stakes:
        play.say(f"At stake: {stakes}")
    _remove_declined(play)
    _put_earlier_away(play)
    sent = {sheet.key: _send(play, sheet, request, terms).key for sheet in sheets}
    damage = damage and as_damage(damage)
    group = play.create(GroupRoll(name=name, requests=sent, damage=damage, condition=condition), "")
    if cost := describe_stakes(play.scene, group):
        play.say(f"Failing costs {cost}", to=GM_ONLY)


def _send(play: Play, sheet: Sheet, request: Request, terms: str) -> Request:
    own = play.create(with_fields(request, owner=sheet.key), "")
    asked = f"{sheet.name}: roll {request.name}"
    if not request.is_shown:
        asked += ". Only the GM knows the target"
    elif terms:
        asked += f" ({terms})"
    question = f"{asked}. {request.text}"
    seats = play.scene.seats_of(sheet.character)
    ways = [(label, {"way": label}) for label in ways_to_roll(play.scene, sheet, request)]
    play.ask(question.strip(), answer, own, seats=seats, answers=ways, apart=True)
    return own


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


def _put_earlier_away(play: Play) -> None:
    """Put away the cards that have nothing left to do, and remove the oldest."""
    scene, groups = play.scene, group_rolls(play.scene)
    for age, group in enumerate(reversed(groups), start=1):
        if group.who(scene, Standing.WAITING):
            continue
        is_owed = describe_stakes(scene, group) and group.who(scene, Standing.FAILED)
        if age >= MOST_KEPT:
            play.remove(group, "")
        elif not is_owed:
            play.set(group, "", put_away=group.state)
