"""Adding traits and levels, tempting fate with a called coin, and negotiating."""

from typing import Any

from characters.rules.attacks import MODIFIER
from characters.rules.catalogue import Catalogue, give
from characters.rules.combat.aiming import why_not_act
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.events import RollDecided, emit
from characters.rules.modifiers import ANY_ROLL, About, Modifier, Role, Sum, roll_over
from characters.rules.roles import roll_about, with_advantage
from characters.rules.rows import Condition, Trait
from characters.rules.rulesets.one_roll import numbers
from characters.rules.rulesets.one_roll.numbers import OPPOSITE, SICKLY, WEAK, has_trait
from characters.rules.scene import Play, Scene
from characters.rules.shared.careers import Levels
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Choices, Option
from sessions.engine.moves import By, Guard, Move, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin, Tone, Verdict
from sessions.engine.text import signed

_OPPOSITE_OF = {one.slug: other for pair in OPPOSITE.items() for one, other in (pair, pair[::-1])}

CALL = Choice(
    "side",
    "Call it",
    options=[Option("heads", "Heads"), Option("tails", "Tails")],
    initial="heads",
    spread=True,
)
CALLS: list[tuple[str, Choices]] = [(each.label, {CALL.name: each.value}) for each in CALL.options]

BAD_IMPRESSION = Condition(
    name="Bad impression",
    text="Your next negotiation is at −2. Remove this if you move on without one.",
    effect="bad-impression",
    amount=2,
    origin=Origin.OURS,
)


def _add_move(rows: Catalogue[Trait]) -> Move:
    """Make the move that adds a trait or a flaw by hand, unless the sheet has its opposite."""
    kind = rows.blank.group

    @move(
        f"one-roll.{kind}.add",
        f"Add a {kind}",
        inputs=lambda scene, who: [rows.picker(scene, kind, kind.title(), owner=who.key)],
    )
    def add(play: Play, character: Character, **choices: Any) -> None:
        row = rows.checked(play.scene, choices, kind, character.key)
        opposite = _OPPOSITE_OF.get(row.slug)
        if opposite and has_trait(play.scene.sheet_of(character), opposite):
            held = numbers.name_of(play.scene.sheet_of(character), opposite)
            raise Refusal(f"{character.name} is {held}. Remove that first.", field=kind)
        play.title = f"gains a {kind}: {row.name}"
        give(play, row)

    return add


add_trait, add_flaw = _add_move(numbers.TRAITS), _add_move(numbers.FLAWS)


def _gain_level(play: Play, character: Character) -> None:
    bonus = numbers.attack_bonus(play.scene, play.scene.sheet_of(character)).total
    play.say(f"Attacks are now at {signed(bonus)}")


LEVELS = Levels("one-roll", gain=_gain_level)


_CHARM = About([Role.CHARM])


def toss(play: Play, side: str) -> Verdict:
    verdict = numbers.coin(play.dice, heads=side == "heads")
    headline = "Won the toss" if verdict.succeeded else "Lost the toss"
    fell = CALL.options[verdict.throw - 1].value
    play.report(verdict, f"called {side}, and it is {fell}", headline=headline)
    return verdict


def tempt_fate(play: Play, sheet: Sheet, about: About, side: str) -> bool:
    """Toss for a character. A coin takes no number, so their modifiers come to advantage or not."""
    modifiers = about.modifiers(play.scene, sheet)
    total = Sum().plus(modifiers).total
    tipping = (each for each in modifiers if each.amount * total > 0)
    edges = about.edges(play.scene, sheet)
    edges += [each._replace(amount=1 if total > 0 else -1) for each in tipping]
    return with_advantage(play, sheet, lambda play: toss(play, side), edges).succeeded


def lacks_flaw(flaw: Trait, activity: str) -> Guard:
    """Make a guard that refuses a character who has the flaw."""

    def guard(scene: Scene, character: Character) -> str | None:
        if not has_trait(sheet := scene.sheet_of(character), flaw):
            return None
        held = numbers.name_of(sheet, flaw)
        return f"{character.name} is {held}, and cannot tempt fate to {activity}."

    return guard


def _toss_move(name: str, title: str, about: About, *guards: Guard) -> Move:
    @move(f"one-roll.{name}", "Tempt fate", inputs=[CALL], guards=guards, sight=None)
    def tempt(play: Play, character: Character, *, side: str) -> None:
        play.title = title
        tempt_fate(play, play.scene.sheet_of(character), about, side)

    return tempt


tempt = _toss_move("fate", "tempts fate", ANY_ROLL, why_not_act)
force = _toss_move(
    "force",
    "tempts fate by main force",
    About([Role.STRENGTH]),
    lacks_flaw(WEAK, "use force"),
    why_not_act,
)
resist = _toss_move(
    "resist",
    "tempts fate to resist",
    About([Role.TOUGHNESS], is_save=True),
    lacks_flaw(SICKLY, "resist"),
)


def _is_off_putting(scene: Scene, character: Character) -> str | None:
    if has_trait(scene.sheet_of(character), numbers.OFF_PUTTING):
        return None
    return f"{character.name} can meet people without tempting fate."


@move("one-roll.meet", "Meet someone new", inputs=[CALL], guards=[_is_off_putting], sight=None)
def meet(play: Play, character: Character, *, side: str) -> None:
    play.title = "meets someone new"
    end_effect(play, character.key, BAD_IMPRESSION.effect)
    if not tempt_fate(play, play.scene.sheet_of(character), _CHARM, side):
        give_condition(play, character.key, BAD_IMPRESSION)


@move("one-roll.negotiate", "Negotiate", inputs=[MODIFIER], guards=[why_not_act], sight=None)
def negotiate(play: Play, character: Character, *, modifier: int) -> None:
    sheet = play.scene.sheet_of(character)
    play.title = "negotiates"
    play.withdraw_prompts(character, reroll)
    penalties = [
        Modifier(it.name, -it.amount) for it in conditions_with(sheet, BAD_IMPRESSION.effect)
    ]
    bonus = Sum().plus([Modifier("modifier", modifier), *penalties])
    if not _roll_negotiation(play, sheet, bonus) and has_trait(sheet, numbers.CHARMING):
        question = f"They say no. Does {character.name} turn on the charm?"
        carried = {"modifier": bonus.total}
        play.ask(question, reroll, character, to_player=True, optional=True, carrying=carried)
    end_effect(play, character.key, BAD_IMPRESSION.effect)


@move("one-roll.charm", "Roll again", by=By.ANSWER, sight=None, search_label="Negotiate")
def reroll(play: Play, character: Character, *, modifier: int) -> None:
    """Roll again for a charming character, who must then give something more in return."""
    play.title = "turns on the charm"
    bonus = Sum().plus([Modifier("modifier", modifier)])
    if _roll_negotiation(play, play.scene.sheet_of(character), bonus):
        play.say("They want something more in return, which the GM names", Tone.OPEN)
        emit(play, RollDecided(character, Tone.GOOD))


def _roll_negotiation(play: Play, sheet: Sheet, bonus: Sum) -> bool:
    def once(play: Play, modifiers: list[Modifier]) -> Verdict:
        added = bonus.plus(modifiers)
        verdict = numbers.negotiation(play.dice, modifier=added.total)
        play.report(verdict, roll_over(verdict.throw, added, numbers.AGREEMENT))
        return verdict

    return roll_about(play, sheet, _CHARM, once).outcome == numbers.AFFIRMATIVE
