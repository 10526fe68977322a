"""Using a power: the stakes, the guess, the card, and what a wrong guess costs."""

from collections.abc import Sequence

from characters.rules.addons.psionics import rolls
from characters.rules.addons.psionics.decks import DECKS, PLAYING, ZENER, Deck
from characters.rules.addons.psionics.minds import count_uses, is_practised, must_be_a_power
from characters.rules.combat.aiming import can_act
from characters.rules.combat.stages import harm
from characters.rules.conditions import give_condition
from characters.rules.rows import Condition, Trait
from characters.rules.scene import Play, Scene
from characters.rules.vitality import die
from sessions.engine.dice import PlayingCard
from sessions.engine.inputs import Choice, Flag, Input, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin, Tone

PLAYING_CARDS = Flag("psionics-playing-cards", "Psychics draw playing cards, not Zener cards")
WRONG_FAILS = Flag("psionics-wrong-fails", "A psychic's wrong guess fails")

PASSED_OUT = Condition(name="Passed out", effect="psionic-faint", helpless=True, origin=Origin.POST)
MINUTES_OUT = 10
SCAR = "psionic-scar"

_NOSEBLEED, _HARM, _DEATH = "nosebleed", "harm", "death"
_STAKES = Choice(
    "stakes",
    "A wrong guess means",
    options=[
        Option(
            _HARM,
            "A lasting harm",
            "It goes on the sheet as a condition.",
            [Text("scar", "The harm", hint="Like Blind, or Forgets their own name.")],
        ),
        Option(_DEATH, "Death"),
        Option(_NOSEBLEED, "Only a nosebleed", "The stakes are low after all."),
    ],
)


def deck_of(scene: Scene) -> Deck:
    return PLAYING if scene.option(PLAYING_CARDS) else ZENER


def guesses(scene: Scene) -> list[tuple[str, dict[str, str]]]:
    return [(each.label, {"guess": each.value}) for each in deck_of(scene).guess.options]


def _guessing(scene: Scene, power: Trait) -> Sequence[Input]:
    return [deck_of(scene).guess]


def _guessing_as_asked(scene: Scene, power: Trait) -> Sequence[Input]:
    """From the deck that was out when the stakes were named."""
    return [DECKS[scene.open_prompts(risk, power)[0].carried["deck"]].guess]


def _nothing_is_pending(scene: Scene, power: Trait) -> str | None:
    is_pending = scene.open_prompts(name_stakes, power) or scene.open_prompts(risk, power)
    return f"{power.name} is waiting on high stakes." if is_pending else None


_READY = [must_be_a_power, can_act, _nothing_is_pending]


@move(
    "psionics.use",
    "Use a power",
    on=Trait,
    inputs=_guessing,
    guards=_READY,
    sight=None,
    button="Draw",
)
def use(play: Play, power: Trait, *, guess: str) -> None:
    if card := _draw_for(play, power, deck_of(play.scene), int(guess)):
        _bleed(play, power, deck_of(play.scene).pips.get(card))


@move("psionics.strain", "High stakes", on=Trait, guards=_READY, search_label=use.label)
def strain(play: Play, power: Trait) -> None:
    play.title = f"means to push {power.name} hard"
    play.say("Waiting for the GM to name the stakes", Tone.OPEN)
    name = play.scene.sheet_of(power).name
    play.ask(f"{name} pushes {power.name} hard. What is at stake?", name_stakes, power)


@move(
    "psionics.stakes",
    "Name the stakes",
    on=Trait,
    by=By.ANSWER,
    inputs=[_STAKES],
    search_label=use.label,
)
def name_stakes(play: Play, power: Trait, *, stakes: str, scar: str = "") -> None:
    play.title = f"hears the stakes of {power.name}"
    cost = {_HARM: f"“{scar}”", _DEATH: "death", _NOSEBLEED: "a nosebleed"}[stakes]
    play.say(f"A wrong guess means {cost}", Tone.OPEN)
    play.ask(
        f"{power.name}: a wrong guess means {cost}. Your guess?",
        risk,
        power,
        seats=play.scene.seats_of(power),
        optional=True,
        carrying={"stakes": stakes, "scar": scar, "deck": deck_of(play.scene).id},
        answers=guesses(play.scene),
    )


@move(
    "psionics.risk",
    "Guess",
    on=Trait,
    by=By.ANSWER,
    inputs=_guessing_as_asked,
    guards=[can_act],
    sight=None,
    search_label=use.label,
)
def risk(play: Play, power: Trait, *, guess: str, stakes: str, scar: str, deck: str) -> None:
    character = play.scene.sheet_of(power).character
    if not (card := _draw_for(play, power, DECKS[deck], int(guess))):
        return
    if stakes == _NOSEBLEED:
        _bleed(play, power, DECKS[deck].pips.get(card))
    elif stakes == _DEATH:
        die(play, character)
    else:
        give_condition(play, character.key, Condition(name=scar, effect=SCAR))


def _draw_for(play: Play, power: Trait, deck: Deck, guess: int) -> PlayingCard | None:
    """The card, if the guess was wrong. It sets the cost even of a guess that is ruled wrong."""
    play.title = f"uses {power.name}"
    draw = rolls.zener_card if deck is ZENER else rolls.playing_card
    verdict = draw(play.dice, guess=guess, practised=is_practised(power))
    (card,) = (each.shown for each in play.unreported if not each.dropped)
    upshot = "It works"
    if verdict.outcome == rolls.WRONG:
        upshot = "It fails" if play.scene.option(WRONG_FAILS) else "It works, at a cost"
    told = f"Guessed {deck.signs[guess - 1]}, drew the {card}: {verdict.outcome.id}"
    play.report(verdict, f"{told}. {upshot}")
    count_uses(play, power, 1)
    return deck.cards[verdict.throw - 1] if verdict.outcome == rolls.WRONG else None


def _bleed(play: Play, power: Trait, damage: int | None) -> None:
    character = play.scene.sheet_of(power).character
    if damage is None:
        play.say(f"A face card: {character.name} passes out", Tone.BAD)
        give_condition(play, character.key, PASSED_OUT, minutes=MINUTES_OUT)
    else:
        play.say(f"A nosebleed: {damage} damage")
        harm(play, character, damage, "Nosebleed")


MOVES = (use, strain, name_stakes, risk)
