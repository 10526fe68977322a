"""A witching: its roll, its form and odds, what it does, and what it costs."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Any

from msgspec import Struct, convert, to_builtins

from characters.rules.addons.witchcraft import demons, victims, witches
from characters.rules.addons.witchcraft.victims import CURSES, Reach
from characters.rules.addons.witchcraft.witches import WILL_ROLL, WORD, usable_ways
from characters.rules.catalogue import noted
from characters.rules.combat.aiming import why_not_act
from characters.rules.rows import NONE, Condition, Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.odds import odds
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Outcome, Tone, Verdict, roll
from sessions.engine.text import Labelled, percent

FULL = Outcome("full", Tone.GOOD)
PARTIAL = Outcome("partial", Tone.OPEN)
NOTHING = Outcome("nothing", Tone.BAD)

TRIPLES_TWIST = Flag("witchcraft-triples-twist", "A witch's triples twist, too", initial=True)
NO_DICE = "A witching needs will, words or ways."

_RESULTS = {
    FULL: "It works at once and in full",
    PARTIAL: "It works at once or in full, but not both",
    NOTHING: "Nothing comes of it",
}
_PARTIAL_REACHES = [Option(Reach.AT_ONCE, "At once"), Option(Reach.IN_FULL, "In full")]


@roll(
    "witchcraft",
    Number("dice", "Dice", least=1, most=3, initial=2, hint="One each for will, words and ways."),
    outcomes=[FULL, PARTIAL, NOTHING],
    prices={"price": "Nerve or damage", "twisted": "Twisted", "triple": "Triple"},
    dice_facts=["price", "twisted", "triple"],
)
def witching_roll(source: Dice, *, dice: int) -> Verdict:
    """Roll the pool. The highest die decides, 1s cost, doubles twist, and triples bring demons."""
    faces = source.pool(dice, 6)
    highest = max(faces)
    facts = {
        "price": faces.count(1) * dice,
        "twisted": len(set(faces)) < dice,
        "triple": highest if faces.count(highest) == 3 else None,
    }
    return Verdict({6: FULL, 5: PARTIAL, 4: PARTIAL}.get(highest, NOTHING), highest, facts=facts)


class Will(Labelled):
    """Whether the witch has the will: it is rolled for, certain or lacking."""

    ROLLED = "rolled", "Roll for it"
    SURE = "sure", "To save a life"
    LACKING = "lacking", "None"


class Goal(StrEnum):
    """What kind of thing a witching is meant to do."""

    EVENT = "event"
    CURSE = "curse"
    MESMERISM = "mesmerism"


_INTENT = Text("intent", "What you want", longest=200, hint="Doubles will hold you to the letter.")
_WILLS = [Option(each, each.label) for each in Will]
_WILL = Choice("will", "Will", options=_WILLS, initial=Will.ROLLED.value, spread=True)


def _bewitch_inputs(scene: Scene, witch: Character) -> list[Input]:
    sheet = scene.sheet_of(witch)
    aims = [
        Option(Goal.EVENT, "Make something happen"),
        Option(Goal.CURSE, "Curse someone", inputs=[CURSES.picker(scene, "curse", "Curse")]),
        Option(Goal.MESMERISM, "Mesmerise someone", "It holds for as long as you keep muttering."),
    ]
    return [
        _INTENT,
        Choice("aim", "Witching", options=aims),
        *_victim_input(scene, sheet),
        _WILL,
        *_trait_input(scene, "words", "Words", sheet.marked(Trait, WORD)),
        *_trait_input(scene, "ways", "Ways", usable_ways(sheet)),
    ]


def _victim_input(scene: Scene, witch: Sheet) -> list[Input]:
    foes = [each for each in scene.fighters if each.is_foe and not is_down(each)]
    options = [Option(each.key, each.name) for each in (*foes, *scene.party) if each is not witch]
    hint = "For someone with no sheet, tick nobody and name them above."
    asked = Choice("targets", "On whom", options=options, most=1, required=False, hint=hint)
    return [asked] if options else []


def _trait_input(scene: Scene, name: str, label: str, rows: Sequence[Trait]) -> list[Input]:
    options = [NONE, *(Option(row.key, row.name, noted(scene, row, row.text)) for row in rows)]
    return [Choice(name, label, options=options, required=False)] if rows else []


def _odds_tally(scene: Scene, witch: Character, choices: Choices) -> str:
    """Describe the odds. If Will is yet to be rolled, give them both with and without its die."""
    dice = bool(choices.get("words")) + bool(choices.get("ways"))
    if choices["will"] == Will.ROLLED:
        return f"With the will, {_risks(scene, dice + 1)}. Without it, {_risks(scene, dice)}."
    dice += choices["will"] == Will.SURE
    return f"{_risks(scene, dice)}." if dice else NO_DICE


def _risks(scene: Scene, dice: int) -> str:
    if not dice:
        return "nothing happens"
    found = odds(witching_roll, dice=dice)
    demon = 1 - found.prices["triple"][None]
    twisted = found.prices["twisted"].get(True, Fraction())
    chances = {
        "works": 1 - found.outcomes[NOTHING],
        "a price": 1 - found.prices["price"][0],
        "doubles": twisted if scene.option(TRIPLES_TWIST) else twisted - demon,
        "a demon": demon,
    }
    told = ", ".join(f"{what} {percent(chance)}" for what, chance in chances.items() if chance)
    return f"{dice}d6: {told}"


class Wish(Struct, frozen=True):
    """What the witch wants from a witching."""

    intent: str
    aim: Goal
    target: str  # The victim's key, or "" if there is no victim with a sheet.
    curse: Condition | None


def _must_have_settled(scene: Scene, witch: Character) -> str | None:
    is_open = scene.open_prompts(witches.pay, witch) or scene.open_prompts(choose_reach, witch)
    return f"{witch.name} must settle the last witching first." if is_open else None


@move(
    "witchcraft.bewitch",
    "Bewitch",
    inputs=_bewitch_inputs,
    guards=[witches.must_be_a_witch, why_not_act, _must_have_settled],
    sight=None,
    tally=_odds_tally,
)
def bewitch(play: Play, witch: Character, *, will: str, **choices: Any) -> None:
    sheet, wish = play.scene.sheet_of(witch), _wish_from(play.scene, choices)
    words, ways = (_trait_with_key(sheet, choices.get(name)) for name in ("words", "ways"))
    if will == Will.LACKING and not (words or ways):
        raise Refusal(NO_DICE, field="will")
    play.title = f"works a witching: “{wish.intent}”"
    victims.fall_silent(play, witch.key)
    has_will = will == Will.SURE
    if will == Will.ROLLED:
        has_will = WILL_ROLL.taken_by(play, sheet).outcome.tone is Tone.GOOD
    means = [*(["will"] if has_will else []), *(row.name for row in (words, ways) if row)]
    if ways:
        play.add(ways, "count", -1, label=ways.name)
    if means:
        _throw(play, witch, wish, means)
    else:
        play.say("With no will, words or ways, nothing comes of it")


def _wish_from(scene: Scene, choices: Choices) -> Wish:
    aim = Goal(choices["aim"])
    curse = CURSES.picked(scene, choices, "curse") if aim is Goal.CURSE else None
    return Wish(choices["intent"], aim, next(iter(choices.get("targets", ())), ""), curse)


def _trait_with_key(sheet: Sheet, key: str | None) -> Trait | None:
    return next((row for row in sheet.all(Trait) if row.key == key), None)


def _throw(play: Play, witch: Character, wish: Wish, means: Sequence[str]) -> None:
    verdict = witching_roll(play.dice, dice=len(means))
    working = f"the best die was {verdict.throw}, with {', '.join(means)}"
    play.report(verdict, working, headline=_RESULTS[verdict.outcome])
    if verdict.outcome == FULL:
        _grant_wish(play, witch, wish, Reach.WHOLE)
    elif verdict.outcome == PARTIAL:
        play.ask(
            f"“{wish.intent}”: at once but in part, or in full but slowly?",
            choose_reach,
            witch,
            to_player=True,
            carrying={"wish": to_builtins(wish)},
            answers=[(each.label, {"reach": str(each.value)}) for each in _PARTIAL_REACHES],
        )
    _apply_costs(play, witch, wish, verdict)


def _apply_costs(play: Play, witch: Character, wish: Wish, verdict: Verdict) -> None:
    triple = verdict.facts["triple"]
    is_twisted = verdict.facts["twisted"] and (play.scene.option(TRIPLES_TWIST) or not triple)
    if is_twisted and verdict.outcome != NOTHING:
        play.say("Doubles: the GM takes those words in bad faith", Tone.BAD)
        question = f"{witch.name} asked for “{wish.intent}”. How does it go wrong?"
        play.ask(question, twist, witch, optional=True)
    if triple:
        demons.let_in(play, play.scene.sheet_of(witch), triple)
    if price := verdict.facts["price"]:
        witches.charge(play, witch, price, demons.WISPS_PRICE if triple == 1 else "The price")


def _grant_wish(play: Play, witch: Character, wish: Wish, reach: Reach) -> None:
    sheet = play.scene.sheet_of(witch)
    victim = next((each for each in play.scene.present if each.key == wish.target), None)
    if wish.target and not victim:
        play.say("Whoever it was meant for has gone")
    elif wish.aim is Goal.MESMERISM and is_down(sheet):
        play.say(f"{witch.name} is in no state to keep muttering")
    elif wish.aim is Goal.MESMERISM:
        victims.mesmerise(play, sheet, victim, wish.intent, reach)
    elif wish.curse and victim:
        victims.lay_curse(play, victim, wish.curse, reach)
    elif wish.curse:
        play.say(f"The curse is {wish.curse.name}. {wish.curse.text}".strip())


@move(
    "witchcraft.choose",
    "At once or in full",
    by=By.ANSWER,
    inputs=[Choice("reach", "It works", options=_PARTIAL_REACHES, spread=True)],
    search_label=bewitch.label,
)
def choose_reach(play: Play, witch: Character, *, reach: str, wish: Choices) -> None:
    is_hasty = reach == Reach.AT_ONCE
    play.title = "has it at once, but in part" if is_hasty else "has it in full, but slowly"
    _grant_wish(play, witch, convert(wish, Wish), Reach(reach))


@move(
    "witchcraft.twist",
    "Twist it",
    by=By.ANSWER,
    inputs=[Text("how", "What happens", longest=300, lines=2)],
    search_label=bewitch.label,
)
def twist(play: Play, witch: Character, *, how: str) -> None:
    play.title = "gets just what they asked for"
    play.say(how, Tone.BAD)
