"""A witching, from the Will roll to what it does and what it costs."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, convert, to_builtins

from characters.rules.addons.witchcraft import asking, curses, demons, mesmerism, nerve, rolls
from characters.rules.addons.witchcraft.asking import Aim, Will
from characters.rules.addons.witchcraft.means import WILL_ROLL
from characters.rules.addons.witchcraft.reach import Reach
from characters.rules.combat.aiming import can_act
from characters.rules.rows import Condition, Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Choice, Choices, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone, Verdict

_UPSHOTS = {
    rolls.FULL: "it works at once and in full",
    rolls.PARTIAL: "it works at once or in full, but not both",
    rolls.NOTHING: "nothing comes of it",
}
_HALVES = [Option(Reach.AT_ONCE, "At once"), Option(Reach.IN_FULL, "In full")]


class Wish(Struct, frozen=True):
    """What the witch is after. With no `target`, it is on nobody who has a sheet."""

    intent: str
    aim: Aim
    target: str
    curse: Condition | None


def _owes_nothing(scene: Scene, witch: Character) -> str | None:
    is_open = scene.open_prompts(nerve.pay, witch) or scene.open_prompts(choose, witch)
    return f"{witch.name} must settle the last witching first." if is_open else None


@move(
    "witchcraft.bewitch",
    "Bewitch",
    on=Character,
    inputs=asking.inputs,
    guards=[nerve.must_be_a_witch, can_act, _owes_nothing],
    sight=None,
    tally=asking.tally,
)
def bewitch(play: Play, witch: Character, *, will: str, **choices: Any) -> None:
    sheet, wish = play.scene.sheet_of(witch), _wish(play.scene, choices)
    words, ways = (_chosen(sheet, choices.get(name)) for name in ("words", "ways"))
    if will == Will.LACKING and not (words or ways):
        raise Refusal(asking.NO_DICE, field="will")
    play.title = f"works a witching: “{wish.intent}”"
    mesmerism.fall_silent(play, witch.key)
    has_will = will == Will.SURE or (will == Will.ROLLED and _finds_the_will(play, sheet))
    means = [*(["will"] if has_will else []), *(row.name for row in (words, ways) if row)]
    if ways:
        play.add(ways, "count", -1, label=ways.name)
    if means:
        _throw(play, witch, wish, means)
    else:
        play.say("With no will, words or ways, nothing comes of it")


def _wish(scene: Scene, choices: Choices) -> Wish:
    aim = Aim(choices["aim"])
    curse = curses.CURSES.picked(scene, choices, "curse") if aim is Aim.CURSE else None
    return Wish(choices["intent"], aim, next(iter(choices.get("targets", ())), ""), curse)


def _chosen(sheet: Sheet, key: str | None) -> Trait | None:
    return next((row for row in sheet.all(Trait) if row.key == key), None)


def _finds_the_will(play: Play, witch: Sheet) -> bool:
    return WILL_ROLL.taken_by(play, witch).outcome.tone is Tone.GOOD


def _throw(play: Play, witch: Character, wish: Wish, means: Sequence[str]) -> None:
    verdict = rolls.witching(play.dice, dice=len(means))
    play.report(verdict, f"{verdict.throw} with {', '.join(means)}: {_UPSHOTS[verdict.outcome]}")
    if verdict.outcome == rolls.FULL:
        _come_true(play, witch, wish, Reach.WHOLE)
    elif verdict.outcome == rolls.PARTIAL:
        play.ask(
            f"“{wish.intent}”: at once but in part, or in full but slowly?",
            choose,
            witch,
            seats=play.scene.seats_of(witch),
            carrying={"wish": to_builtins(wish)},
            answers=[(each.label, {"reach": str(each.value)}) for each in _HALVES],
        )
    _reckon(play, witch, wish, verdict)


def _reckon(play: Play, witch: Character, wish: Wish, verdict: Verdict) -> None:
    triple = verdict.facts["triple"]
    is_twisted = verdict.facts["twisted"] and (
        play.scene.option(asking.TRIPLES_TWIST) or not triple
    )
    if is_twisted and verdict.outcome != rolls.NOTHING:
        play.say("Doubles: the GM takes those words in bad faith", Tone.BAD)
        question = f"{witch.name} asked for “{wish.intent}”. How does it go wrong?"
        play.ask(question, twist, witch, optional=True)
    if triple:
        demons.let_in(play, play.scene.sheet_of(witch), triple)
    if price := verdict.facts["price"]:
        nerve.charge(play, witch, price, demons.WISPS_PRICE if triple == 1 else "The price")


def _come_true(play: Play, witch: Character, wish: Wish, reach: Reach) -> None:
    sheet = play.scene.sheet_of(witch)
    victim = next((each for each in play.scene.present if each.key == wish.target), None)
    if wish.target and not victim:
        play.say("Whoever it was meant for has gone")
    elif wish.aim is Aim.MESMERISM and is_down(sheet):
        play.say(f"{witch.name} is in no state to keep muttering")
    elif wish.aim is Aim.MESMERISM:
        mesmerism.begin(play, sheet, victim, wish.intent, reach)
    elif wish.curse and victim:
        curses.lay(play, victim, wish.curse, reach)
    elif wish.curse:
        play.say(f"The curse is {wish.curse.name}. {wish.curse.text}".strip())


@move(
    "witchcraft.choose",
    "At once or in full",
    on=Character,
    by=By.ANSWER,
    inputs=[Choice("reach", "It works", options=_HALVES, spread=True)],
    search_label=bewitch.label,
)
def choose(play: Play, witch: Character, *, reach: str, wish: Choices) -> None:
    is_hasty = reach == Reach.AT_ONCE
    play.title = "has it at once, but in part" if is_hasty else "has it in full, but slowly"
    _come_true(play, witch, convert(wish, Wish), Reach(reach))


@move(
    "witchcraft.twist",
    "Twist it",
    on=Character,
    by=By.ANSWER,
    inputs=[Text("how", "What happens", longest=300, lines=2)],
    search_label=bewitch.label,
)
def twist(play: Play, witch: Character, *, how: str) -> None:
    play.title = "gets just what they asked for"
    play.say(how, Tone.BAD)


MOVES = (bewitch, choose, twist)
