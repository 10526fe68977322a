"""Fusion: the secret bids that lead to it, the joint sheet, and splitting it again.

The first bid waits in a prompt that only its bidder and the GM can read. The second throws no dice,
even on a match, because its odds or a request for real dice would reveal which number matches.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace as with_changes
from typing import Any

from msgspec.structs import replace

from characters.rules.catalogue import give
from characters.rules.combat import turns
from characters.rules.combat.aiming import hindrance
from characters.rules.combat.stages import waiting_attacks
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.items import Item
from characters.rules.rows import HIGHEST_SCORE, Ability, Condition, Skill, Stat
from characters.rules.rulesets.stew import fighters, shadows, techniques
from characters.rules.rulesets.stew.fighters import (
    BRACED,
    FUSED,
    QI,
    dice_input,
    qi_dice,
    qi_left,
    throw_qi,
)
from characters.rules.rulesets.stew.numbers import DEFENSES, base_stat, ranks
from characters.rules.rulesets.stew.techniques import condition_for, knows, technique
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Row, Sheet
from characters.rules.vitality import delete_character, shift_hp
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import By, Move, move
from sessions.engine.records import Prompt
from sessions.engine.rolls import Origin, Tone

FUSION = "fusion"
# These keep a fusion's stats and name within what a sheet's own form allows.
_HIGHEST_STAT = 30
_LONGEST_HALF = 29


def _why_not_fuse(scene: Scene, sheet: Sheet, dice: int = 1) -> str | None:
    if sheet.character.retired or not knows(sheet, FUSION):
        return f"{sheet.name} cannot fuse."
    if shadows.shadows_of(scene, sheet) or scene.max_hp(sheet) != scene.permanent_max_hp(sheet):
        return f"{sheet.name} must first be back in their own shape."
    if not sheet.character.hp:
        return f"{sheet.name} has no HP to give."
    if any(attack.target == sheet.key for _, attack in waiting_attacks(scene)):
        return f"A blow is about to land on {sheet.name}."
    if qi_left(scene, sheet) < dice:
        return f"{sheet.name} has too few qi dice."
    return hindrance(scene, sheet)


def _partners(scene: Scene, ability: Ability) -> list[Option]:
    others = (sheet for sheet in scene.party if sheet.key != ability.owner)
    return [Option(sheet.key, sheet.name) for sheet in others if not _why_not_fuse(scene, sheet)]


def _can_propose(scene: Scene, ability: Ability) -> str | None:
    if not _partners(scene, ability):
        return "Nobody else is ready to fuse."
    return _why_not_fuse(scene, scene.sheet_of(ability))


@technique(
    FUSION,
    inputs=lambda scene, ability: [Choice("partner", "With", options=_partners(scene, ability))],
    guards=[_can_propose],
)
def propose(play: Play, sheet: Sheet, *, partner: str) -> None:
    other = play.scene.sheets[partner]
    play.say(f"{sheet.name} and {other.name} each bid in secret")
    for bidder, with_whom in ((sheet, other), (other, sheet)):
        play.withdraw_prompts(bidder.character, bid, withdraw, complete)
        play.ask(
            f"{bidder.name} is fusing with {with_whom.name}. How many qi dice? Do not confer.",
            bid,
            bidder.character,
            seats=[bidder.character.seat],
            optional=True,
            carrying={"partner": with_whom.key},
            answers=[(qi_dice(n), {"dice": n}) for n in range(1, qi_left(play.scene, bidder) + 1)],
        )


def _secret_dice(scene: Scene, character: Character) -> list[Input]:
    return [with_changes(dice_input(scene, character), private=True)]


@move("stew.fusion.bid", "Bid", by=By.ANSWER, inputs=_secret_dice, search_label="Fusion")
def bid(play: Play, character: Character, *, partner: str, dice: int) -> None:
    play.title = "bids for a fusion"
    if sealed := _open_prompt(play.scene, withdraw, partner, character):
        play.close(sealed)
        first = play.scene.sheets[partner].character
        _compare_bids(play, first, sealed.carried["dice"], character, dice)
    elif _open_prompt(play.scene, bid, partner, character):
        awaited = f"Waiting for {play.scene.sheets[partner].name}"
        play.say(awaited)
        question = f"{character.name}'s bid is sealed. {awaited}."
        carried = {"partner": partner, "dice": dice}
        play.ask(question, withdraw, character, seats=[character.seat], carrying=carried)
    else:
        play.say("It comes to nothing, because the other has backed out")


@move("stew.fusion.withdraw", "Back out", by=By.ANSWER, search_label="Fusion")
def withdraw(play: Play, character: Character, *, partner: str, **sealed: Any) -> None:
    play.title = "backs out of a fusion"
    if unanswered := _open_prompt(play.scene, bid, partner, character):
        play.close(unanswered)


def _compare_bids(play: Play, first: Character, sealed: int, second: Character, dice: int) -> None:
    bids = f"{first.name} bid {sealed}, and {second.name} bid {dice}"
    if sealed != dice:
        play.say(f"{bids}: the fusion fails", Tone.BAD)
        return
    play.say(f"{bids}: a match", Tone.GOOD)
    question = f"{first.name} and {second.name} both bid {dice}. Either may throw for both."
    seats, carried = sorted({first.seat, second.seat}), {"partner": second.key, "dice": dice}
    play.ask(question, complete, first, seats=seats, optional=True, carrying=carried)


@move("stew.fusion.complete", "Fuse", by=By.ANSWER, search_label="Fusion")
def complete(play: Play, character: Character, *, partner: str, dice: int) -> None:
    play.title = "completes a fusion"
    pair = [each for key in (character.key, partner) if (each := play.scene.sheets.get(key))]
    reasons = [_why_not_fuse(play.scene, each, dice) for each in pair]
    if reason := "The other has gone." if len(pair) == 1 else next(filter(None, reasons), None):
        play.say(f"It comes to nothing. {reason}")
        return
    for each in pair:
        end_effect(play, each.key, BRACED)
    fuse(play, pair, dice)


def _open_prompt(scene: Scene, answer: Move, whose: str, partner: Character) -> Prompt | None:
    sheet = scene.sheets.get(whose)
    prompts = scene.open_prompts(answer, sheet.character) if sheet else []
    return next((each for each in prompts if each.carried["partner"] == partner.key), None)


def fuse(play: Play, pair: Sequence[Sheet], dice: int) -> None:
    throws = [throw_qi(play, each, dice) for each in pair]
    unspent = sum(max(0, dice - throw.facts["rerolls"]) for throw in throws)
    joint = _joint_character(play.scene, pair)
    body = fighters.create_body(play, joint, _joint_rows(pair, unspent))
    play.say(f"They are {body.name}, with {body.hp:,} HP and {qi_dice(unspent)}")
    text = "When this ends, each of the two gets half of the HP that is left."
    rounds = min(throw.throw for throw in throws)
    give_condition(
        play, body.key, condition_for(play.scene.sheets[body.key], FUSION, text), rounds=rounds
    )
    is_their_turn = shadows.has_the_turn(play, *pair)
    for each in pair:
        turns.leave(play, each)
        text = f"You are half of {body.name}, and play on that sheet."
        tie = Condition(name="Fused", text=text, origin=Origin.POST, effect=FUSED, helpless=True)
        give(play, replace(tie, source=body.key), to=each.key, quietly=True)
    if (initiative := fighters.best_initiative(*pair)) is not None:
        turns.join(play, play.scene.sheet_of(body), initiative=initiative)
    if is_their_turn:
        shadows.take_the_turn(play, body.key)


def split(play: Play, body: Sheet, *, is_slain: bool = False) -> None:
    if not (fusion := techniques.end_costly_stances(play, body)):
        return
    share = 0 if is_slain else fusion.character.hp // 2
    pair, initiative = fighters.tied_to(play.scene, fusion, FUSED), fighters.best_initiative(fusion)
    play.say(f"{fusion.name} comes apart, with {share} HP for each")
    is_its_turn, is_spent = shadows.has_the_turn(play, fusion), shadows.has_acted(play, fusion)
    delete_character(play, fusion.character)
    for each in pair:
        for tie in conditions_with(each, FUSED):
            play.remove(tie, "")
        if initiative is not None:
            turns.join(play, play.scene.sheets[each.key], initiative=initiative)
        shift_hp(play, each.character, share - each.character.hp)
    if is_its_turn:
        shadows.take_the_turn(play, pair[0].key)
    elif is_spent:
        shadows.sit_out_the_round(play, *pair)


def _joint_character(scene: Scene, pair: Sequence[Sheet]) -> Character:
    first, second = (each.character for each in pair)
    # A fusion's maximum HP comes from its defenses, so `extra_hp` holds whatever else they had.
    defenses = sum(base_stat(each, row.id).total for each in pair for row in DEFENSES.rows)
    return Character(
        name="-".join(each.name.split()[0][:_LONGEST_HALF] for each in pair),
        nature=Nature.PASSING,
        seat=first.seat,
        partner=second.seat,
        hp=first.hp + second.hp,
        extra_hp=sum(scene.permanent_max_hp(each).total for each in pair) - defenses,
        level=max(first.level, second.level),
    )


def _joint_rows(pair: Sequence[Sheet], dice: int) -> Iterator[Row]:
    for stat in {row.id: row for each in pair for row in each.all(Stat)}.values():
        together = sum(base_stat(each, stat.id).total for each in pair)
        yield replace(stat, score=min(together, HIGHEST_SCORE if stat.is_new else _HIGHEST_STAT))
    for skill in {row.id: row for each in pair for row in each.all(Skill)}.values():
        rows = ((each, row) for each in pair for row in each.all(Skill) if row.id == skill.id)
        best = max(ranks(each, row).total for each, row in rows)
        yield replace(skill, uses=0, ranks=best)
    # Their templates are already counted in the defenses. This one only gives Bronze Body.
    yield replace(fighters.nth_template(0), hp=0)
    yield replace(QI, count=dice, most=dice)
    yield from fighters.techniques_to_copy(*pair)
    yield from (item for each in pair for item in each.all(Item))
