"""Hazarding a tale, and putting it to the test."""

from collections.abc import Sequence
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from characters.rules.addons.tales.tale import TALES, Standing, Tale, first_throw, put_to_the_test
from characters.rules.catalogue import need_room
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.inputs import Choice, Flag, Input, Number, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.text.typed import same_name

MOST_PENDING = Number(
    "tales-most-pending", "Most tales pending at once", least=1, most=20, initial=3
)
NEEDS_NOD = Flag("tales-need-nod", "A tale waits for the GM's nod")


def tale_picker(scene: Scene, owner: str | None = None) -> Choice:
    def note(tale: Tale) -> str:
        suits = f"Against {tale.peril}. " if tale.peril else ""
        return suits + tale.text

    return TALES.picker(scene, "tale", "Tale", owner=owner, note=note)


def _hazard_inputs(scene: Scene, teller: Character) -> Sequence[Input]:
    peril = Text("peril", "Peril", longest=200, hint="What is about to go badly for you?")
    return [peril, tale_picker(scene, teller.key)]


@move("tales.hazard", "Hazard a tale", on=Character, inputs=_hazard_inputs, sight=None)
def hazard(play: Play, teller: Character, *, peril: str, **choices: Any) -> None:
    tale = replace(TALES.checked(play.scene, choices, "tale", teller.key), peril=peril)
    _refuse_if_overreaching(play.scene, tale)
    if play.scene.option(NEEDS_NOD) and not play.player.is_gm:
        play.title = f"asks to hazard {tale.name}"
        play.say(f"The peril: {peril}")
        play.say("Waiting for the GM's nod", Tone.OPEN)
        question = f"May {teller.name} hazard {tale.name} against “{peril}”? {tale.text}"
        play.ask(question, nod, teller, carrying={"told": to_builtins(tale)})
    else:
        _throw_for(play, tale)


@move("tales.nod", "Allow", on=Character, by=By.ANSWER, search_label=hazard.label)
def nod(play: Play, teller: Character, *, told: dict[str, Any]) -> None:
    tale = convert(told, Tale)
    need_room(play.scene, teller.key)
    tale.check(play.scene)
    _refuse_if_overreaching(play.scene, tale)
    _throw_for(play, tale)


def _must_be_pending(scene: Scene, tale: Tale) -> str | None:
    return None if tale.standing is Standing.PENDING else f"{tale.name} is no longer pending."


@move(
    "tales.test",
    "Test",
    on=Tale,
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
    play.report(verdict, f"{verdict.throw} against the point of {tale.point}: {word}")
    if standing is not Standing.PENDING:
        _void_copies(play, play.set(tale, f"{tale.name} is {word}", standing=standing, point=None))


@move(
    "tales.grant",
    "Grant a proven tale",
    on=Character,
    by=By.GM,
    # With no owner, it offers the teller's own pending tales too.
    inputs=lambda scene, teller: [tale_picker(scene)],
)
def grant(play: Play, teller: Character, **choices: Any) -> None:
    play.title = "turns out to have a past"
    for copy in TALES.picked(play.scene, choices, "tale").copies(play.scene):
        if copy.owner == teller.key and copy.standing is Standing.PENDING:
            play.remove(copy, "")
    enter_as_proven(play, TALES.checked(play.scene, choices, "tale", teller.key))


def enter_as_proven(play: Play, tale: Tale) -> None:
    proven = replace(tale, standing=Standing.PROVEN)
    _void_copies(play, play.create(proven, f"{tale.name} is proven"))


def _refuse_if_overreaching(scene: Scene, tale: Tale) -> None:
    told = scene.sheet_of(tale).all(Tale)
    most = scene.option(MOST_PENDING)
    if sum(each.standing is Standing.PENDING for each in told) >= most:
        raise Refusal(f"The limit on pending tales is {most}. The GM must test one first.")
    lies = [each for each in told if each.standing is Standing.LIE]
    if any(same_name(lie.name, tale.name) and same_name(lie.peril, tale.peril) for lie in lies):
        raise Refusal(f"{tale.name} was a lie in that peril. It needs a new one.", field="peril")


def _throw_for(play: Play, tale: Tale) -> None:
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
    play.report(verdict, f"{verdict.throw}: {standing}. {upshot}")
    tale = replace(tale, standing=standing, point=point)
    _void_copies(play, play.create(tale, f"{tale.name} is {word}"))


def _void_copies(play: Play, tale: Tale) -> None:
    """Once a tale is proven, everyone else who was waiting on it has lost it."""
    if tale.standing is Standing.PROVEN:
        for copy in tale.copies(play.scene):
            if copy.standing is Standing.PENDING:
                play.set(copy, f"{copy.name} is void", standing=Standing.VOID, point=None)


MOVES = (hazard, nod, test, grant)
