"""Fusion's secret bids.

The first bid waits in a prompt that only its bidder and the GM can read. The second throws no dice,
even on a match: if it did, its odds or a request for real dice would tell which number matches.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from characters.rules.combat.aiming import hindrance
from characters.rules.combat.waiting import waiting
from characters.rules.conditions import end_effect
from characters.rules.rows import Ability
from characters.rules.rulesets.stew.fighters import BRACED
from characters.rules.rulesets.stew.golden_core import dice_input, qi_left
from characters.rules.rulesets.stew.techniques.fusion import FUSION, fuse
from characters.rules.rulesets.stew.techniques.shadows import shadows_of
from characters.rules.rulesets.stew.techniques.using import knows, technique
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import By, Move, move
from sessions.engine.records import Prompt
from sessions.engine.rolls import Tone


def _unready(scene: Scene, sheet: Sheet, dice: int = 1) -> str | None:
    if sheet.character.retired or not knows(sheet, FUSION):
        return f"{sheet.name} cannot fuse."
    if shadows_of(scene, sheet) or scene.max_hp(sheet) != scene.lasting_hp(sheet):
        return f"{sheet.name} must first be back in their own shape."
    if not sheet.character.hp:
        return f"{sheet.name} has no HP to give."
    if any(attack.target == sheet.key for _, attack in waiting(scene)):
        return f"A blow is about to land on {sheet.name}."
    if qi_left(scene, sheet) < dice:
        return f"{sheet.name} has too few qi dice."
    return hindrance(scene, sheet)


def _partners(scene: Scene, ability: Ability) -> list[Option]:
    others = (sheet for sheet in scene.party if sheet.key != ability.owner)
    return [Option(sheet.key, sheet.name) for sheet in others if not _unready(scene, sheet)]


def _can_propose(scene: Scene, ability: Ability) -> str | None:
    if not _partners(scene, ability):
        return "Nobody else is ready to fuse."
    return _unready(scene, scene.sheet_of(ability))


@technique(
    FUSION,
    inputs=lambda scene, ability: [Choice("partner", "With", options=_partners(scene, ability))],
    guards=[_can_propose],
)
def propose(play: Play, sheet: Sheet, *, partner: str) -> None:
    other = play.scene.sheets[partner]
    play.say(f"{sheet.name} and {other.name} each bid in secret")
    for bidder, with_whom in ((sheet, other), (other, sheet)):
        _forget(play, bidder.character)
        play.ask(
            f"{bidder.name} is fusing with {with_whom.name}. How many qi dice? Do not confer.",
            bid,
            bidder.character,
            seats=[bidder.character.seat],
            optional=True,
            carrying={"partner": with_whom.key},
            answers=[(f"{n} QD", {"dice": n}) for n in range(1, qi_left(play.scene, bidder) + 1)],
        )


def _secret_dice(scene: Scene, character: Character) -> Sequence[Input]:
    return [replace(dice_input(scene, character), private=True)]


@move(
    "stew.fusion.bid", "Bid", on=Character, by=By.ANSWER, inputs=_secret_dice, search_label="Fusion"
)
def bid(play: Play, character: Character, *, partner: str, dice: int) -> None:
    play.title = "bids for a fusion"
    if sealed := _awaiting(play.scene, withdraw, partner, character):
        play.close(sealed)
        _compare(
            play, play.scene.sheets[partner].character, sealed.carried["dice"], character, dice
        )
    elif _awaiting(play.scene, bid, partner, character):
        awaited = f"Waiting for {play.scene.sheets[partner].name}"
        play.say(awaited)
        question = f"{character.name}'s bid is sealed. {awaited}."
        carried = {"partner": partner, "dice": dice}
        play.ask(question, withdraw, character, seats=[character.seat], carrying=carried)
    else:
        play.say("It comes to nothing, because the other has backed out")


@move("stew.fusion.withdraw", "Back out", on=Character, by=By.ANSWER, search_label="Fusion")
def withdraw(play: Play, character: Character, *, partner: str, **sealed: Any) -> None:
    play.title = "backs out of a fusion"
    if unanswered := _awaiting(play.scene, bid, partner, character):
        play.close(unanswered)


def _compare(play: Play, first: Character, sealed: int, second: Character, dice: int) -> None:
    told = f"{first.name} bid {sealed}, and {second.name} bid {dice}"
    if sealed != dice:
        play.say(f"{told}: the fusion fails", Tone.BAD)
        return
    play.say(f"{told}: a match", Tone.GOOD)
    question = f"{first.name} and {second.name} both bid {dice}. Either may throw for both."
    seats, carried = sorted({first.seat, second.seat}), {"partner": second.key, "dice": dice}
    play.ask(question, complete, first, seats=seats, optional=True, carrying=carried)


@move("stew.fusion.complete", "Fuse", on=Character, by=By.ANSWER, search_label="Fusion")
def complete(play: Play, character: Character, *, partner: str, dice: int) -> None:
    play.title = "completes a fusion"
    pair = [each for key in (character.key, partner) if (each := play.scene.sheets.get(key))]
    reasons = [_unready(play.scene, each, dice) for each in pair]
    if reason := "The other has gone." if len(pair) == 1 else next(filter(None, reasons), None):
        play.say(f"It comes to nothing. {reason}")
        return
    for each in pair:
        end_effect(play, each.key, BRACED)
    fuse(play, pair, dice)


def _awaiting(scene: Scene, answer: Move, whose: str, partner: Character) -> Prompt | None:
    sheet = scene.sheets.get(whose)
    prompts = scene.open_prompts(answer, sheet.character) if sheet else []
    return next((each for each in prompts if each.carried["partner"] == partner.key), None)


def _forget(play: Play, character: Character) -> None:
    """A new attempt replaces whatever is left of an earlier one."""
    play.withdraw_prompts(character, bid, withdraw, complete)


MOVES = (propose, bid, withdraw, complete)
