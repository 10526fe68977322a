"""Psionic powers: who has them, using one, and what a wrong guess costs."""

from typing import Any

from characters.rules.acting.using import on_use, use_inputs, why_not_use
from characters.rules.addons.psionics import cards
from characters.rules.catalogue import Catalogue, give
from characters.rules.combat.aiming import why_not_act
from characters.rules.combat.stages import harm
from characters.rules.conditions import give_condition
from characters.rules.pools import left_in, set_to
from characters.rules.roles import Role, score
from characters.rules.rows import Condition, Pool, Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from characters.rules.vitality import kill
from sessions.engine.dice import Dice, PlayingCard
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.rolls import FAILURE, SUCCESS, Origin, Tone, Verdict, roll

TESTED = Pool(slug="psychic-tested", most=1)  # 1 once the character has had their one roll.
GIFTED = Pool(slug="psychic", most=1)  # 1 if the character is psychic.
POWER = "psionic-power"
POWERS = Catalogue.load(Trait(group=POWER), __package__, "powers.toml")
USES_TO_PRACTISE = 5

_MIND = (Role.INTELLECT, Role.AWARENESS, Role.CHARM)

PLAYING_CARDS = Flag("psionics-playing-cards", "Psychics draw playing cards, not Zener cards")
WRONG_FAILS = Flag("psionics-wrong-fails", "A psychic's wrong guess fails")
PASSED_OUT = Condition(name="Passed out", effect="psionic-faint", helpless=True, origin=Origin.POST)
MINUTES_OUT = 10
SCAR = "psionic-scar"  # The effect of a lasting harm from high stakes.
MARKS = (TESTED.slug, GIFTED.slug, POWER, PASSED_OUT.effect, SCAR)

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


@roll(
    "psychic",
    Number("intellect", "Intellect", least=0, most=100, initial=10),
    Number("awareness", "Awareness", least=0, most=100, initial=10),
    Number("charm", "Charm", least=0, most=100, initial=10),
)
def psychic(dice: Dice, *, intellect: int, awareness: int, charm: int) -> Verdict:
    """Roll a d100 for each mental score. Any that is at or under its score succeeds."""
    hits = sum(dice.hits(1, 100, at_most=score) for score in (intellect, awareness, charm))
    return Verdict(SUCCESS if hits else FAILURE, hits)


def is_psychic(sheet: Sheet) -> bool:
    return bool(left_in(sheet, GIFTED))


def is_practised(power: Trait) -> bool:
    """Return whether the power has been used enough to draw two cards."""
    return power.count >= USES_TO_PRACTISE


def _must_be_a_power(scene: Scene, row: Trait) -> str | None:
    return None if row.group == POWER else f"{row.name} is not a psionic power."


def _must_be_able_to_awaken(scene: Scene, character: Character) -> str | None:
    if character.nature is not Nature.PERSON:
        return f"{character.name} has only a borrowed mind."
    sheet = scene.sheet_of(character)
    return f"{sheet.name} is psychic already." if is_psychic(sheet) else None


def _must_be_untested(scene: Scene, character: Character) -> str | None:
    is_tested = left_in(scene.sheet_of(character), TESTED)
    return f"{character.name} has had their one chance." if is_tested else None


@move(
    "psionics.test",
    "Am I psychic?",
    guards=[_must_be_able_to_awaken, _must_be_untested],
    sight=None,
    search_label="Being psychic",
)
def test(play: Play, character: Character) -> None:
    play.title = "stares hard at a spoon"
    sheet = play.scene.sheet_of(character)
    scores = {role.value: score(play.scene, sheet, role) for role in _MIND}
    verdict = psychic(play.dice, **scores)
    against = ", ".join(f"{role} {number}" for role, number in scores.items())
    headline = "Psychic" if verdict.succeeded else "Not psychic"
    working = f"{verdict.throw} of 3 dice came within their scores ({against}), needed 1"
    play.report(verdict, working, headline=headline, stake="Psychic")
    set_to(play, character.key, TESTED, 1)
    set_to(play, character.key, GIFTED, int(verdict.succeeded))


@move("psionics.grant", "Make psychic", by=By.GM, guards=[_must_be_able_to_awaken])
def grant(play: Play, character: Character) -> None:
    play.title = "turns out to be psychic"
    set_to(play, character.key, GIFTED, 1)


def _must_be_psychic(scene: Scene, character: Character) -> str | None:
    return None if is_psychic(scene.sheet_of(character)) else f"{character.name} is not psychic."


@move(
    "psionics.describe",
    "Describe a power",
    inputs=POWERS.form("power", "Power"),
    guards=[_must_be_psychic],
    button="Add it",
)
def describe(play: Play, character: Character, **choices: Any) -> None:
    given = give(play, POWERS.checked(play.scene, choices, "power", character.key))
    play.title = f"finds a new power: {given.name}"


def _must_be_unpractised(scene: Scene, power: Trait) -> str | None:
    return f"{power.name} is practised already." if is_practised(power) else None


@move(
    "psionics.practise",
    "Count it as practised",
    by=By.GM,
    guards=[_must_be_a_power, _must_be_unpractised],
)
def practise(play: Play, power: Trait) -> None:
    play.title = f"has the knack of {power.name}"
    _count_uses(play, power, USES_TO_PRACTISE - power.count)


def _count_uses(play: Play, power: Trait, uses: int) -> None:
    is_mastered = power.count < USES_TO_PRACTISE <= power.count + uses
    play.add(power, "count", uses, wording=f"{power.name} is practised" if is_mastered else "")


def _deck_in_use(scene: Scene) -> cards.Deck:
    return cards.PLAYING if scene.option(PLAYING_CARDS) else cards.ZENER


def guesses(scene: Scene) -> list[tuple[str, dict[str, str]]]:
    """Return the label and choices of a button for each possible guess."""
    return [(each.label, {"guess": each.value}) for each in _deck_in_use(scene).guess.options]


def _risk_inputs(scene: Scene, power: Trait) -> list[Input]:
    """Ask for a guess from the deck that was in use when the stakes were named."""
    deck = cards.DECKS[scene.open_prompts(risk, power)[0].carried["deck"]]
    return use_inputs(scene, power, [deck.guess], high_stakes=True)


def _must_not_await_stakes(scene: Scene, power: Trait) -> str | None:
    is_pending = scene.open_prompts(name_stakes, power) or scene.open_prompts(risk, power)
    return f"{power.name} is waiting on high stakes." if is_pending else None


_USE_GUARDS = [_must_be_a_power, why_not_act, _must_not_await_stakes, why_not_use]


@move(
    "psionics.use",
    "Use a power",
    inputs=lambda scene, power: use_inputs(scene, power, [_deck_in_use(scene).guess]),
    guards=_USE_GUARDS,
    sight=None,
    button="Draw",
)
def use(play: Play, power: Trait, **choices: Any) -> None:
    if card := _attempt(play, power, _deck_in_use(play.scene), choices):
        _bleed(play, power, _deck_in_use(play.scene).pips.get(card))


@move("psionics.strain", "High stakes", guards=_USE_GUARDS, search_label=use.label)
def ask_for_stakes(play: Play, power: Trait) -> None:
    play.title = f"means to push {power.name} hard"
    play.say("Waiting for the GM to name the stakes", Tone.OPEN)
    name = play.scene.sheet_of(power).name
    play.ask(f"{name} pushes {power.name} hard. What is at stake?", name_stakes, power)


@move("psionics.stakes", "Name the stakes", by=By.ANSWER, inputs=[_STAKES], search_label=use.label)
def name_stakes(play: Play, power: Trait, *, stakes: str, scar: str = "") -> None:
    play.title = f"hears the stakes of {power.name}"
    cost = {_HARM: f"“{scar}”", _DEATH: "death", _NOSEBLEED: "a nosebleed"}[stakes]
    play.say(f"A wrong guess means {cost}", Tone.OPEN)
    play.ask(
        f"{power.name}: a wrong guess means {cost}. Your guess?",
        risk,
        power,
        to_player=True,
        optional=True,
        carrying={"stakes": stakes, "scar": scar, "deck": _deck_in_use(play.scene).id},
        answers=[] if use_inputs(play.scene, power, high_stakes=True) else guesses(play.scene),
    )


@move(
    "psionics.risk",
    "Guess",
    by=By.ANSWER,
    inputs=_risk_inputs,
    guards=[why_not_act],
    sight=None,
    search_label=use.label,
)
def risk(play: Play, power: Trait, *, stakes: str, scar: str, deck: str, **choices: Any) -> None:
    character = play.scene.sheet_of(power).character
    if not (card := _attempt(play, power, cards.DECKS[deck], choices, high_stakes=True)):
        return
    if stakes == _NOSEBLEED:
        _bleed(play, power, cards.DECKS[deck].pips.get(card))
    elif stakes == _DEATH:
        kill(play, character)
    else:
        give_condition(play, character.key, Condition(name=scar, effect=SCAR))


def _attempt(
    play: Play, power: Trait, deck: cards.Deck, choices: Choices, *, high_stakes: bool = False
) -> PlayingCard | None:
    """Draw, let the power act unless it fails, and return the card if it must be paid for."""
    card = _draw_for(play, power, deck, int(choices["guess"]))
    if not (card and play.scene.option(WRONG_FAILS)):
        if power.text:
            play.say(power.text)
        on_use(play, power, choices, high_stakes=high_stakes)
    psychic = play.scene.sheets.get(power.owner or "")
    return card if psychic and not psychic.character.retired else None


def _draw_for(play: Play, power: Trait, deck: cards.Deck, guess: int) -> PlayingCard | None:
    """Draw for a guess, and return the card if the guess is wrong or the GM rules it so."""
    play.title = f"uses {power.name}"
    draw = cards.zener_card if deck is cards.ZENER else cards.playing_card
    verdict = draw(play.dice, guess=guess, practised=is_practised(power))
    (card,) = (each.shown for each in play.unreported if not each.dropped)
    upshot = "It works"
    if verdict.outcome == cards.WRONG:
        upshot = "It fails" if play.scene.option(WRONG_FAILS) else "It works, at a cost"
    play.report(verdict, f"guessed {deck.signs[guess - 1]}, drew the {card}", headline=upshot)
    _count_uses(play, power, 1)
    return deck.cards[verdict.throw - 1] if verdict.outcome == cards.WRONG else None


def _bleed(play: Play, power: Trait, damage: int | None) -> None:
    """Deal a nosebleed's damage, or knock the psychic out if a face card gave no number."""
    character = play.scene.sheet_of(power).character
    if damage is None:
        play.say(f"A face card: {character.name} passes out", Tone.BAD)
        give_condition(play, character.key, PASSED_OUT, minutes=MINUTES_OUT)
    else:
        play.say_result(f"{damage} damage", "a nosebleed")
        harm(play, character, damage, "Nosebleed")
