"""Tempting fate: a called coin, and the flaws that forbid it or demand it."""

from collections.abc import Callable

from characters.rules.combat.aiming import can_act
from characters.rules.conditions import end_effect, give_condition
from characters.rules.rows import Condition, Trait
from characters.rules.rulesets.one_roll import traits
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Choices, Flag, Option
from sessions.engine.moves import Guard, Move, move
from sessions.engine.rolls import FAILURE, SUCCESS, Origin, Verdict, roll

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


@roll("tempt-fate", Flag("heads", "Calls heads", initial=True))
def coin(dice: Dice, *, heads: bool) -> Verdict:
    """A d2, whose 1 is heads, must fall as it was called."""
    (tossed,) = dice.throw(1, 2, shown=("H", "T"))
    return Verdict(SUCCESS if (tossed.face == 1) == heads else FAILURE, tossed.face)


def toss(play: Play, side: str) -> bool:
    verdict = coin(play.dice, heads=side == "heads")
    fell = CALL.options[verdict.throw - 1].value
    play.report(verdict, f"Called {side}, and it is {fell}: {verdict.outcome.id}")
    return verdict.succeeded


def unless(flaw: Trait, activity: str) -> Callable[[Scene, Character], str | None]:
    def guard(scene: Scene, character: Character) -> str | None:
        is_barred = traits.has(scene.sheet_of(character), flaw)
        reason = f"{character.name} is {flaw.slug}, and cannot tempt fate to {activity}."
        return reason if is_barred else None

    return guard


def _tempting(name: str, title: str, *guards: Guard) -> Move:
    @move(f"one-roll.{name}", "Tempt fate", on=Character, inputs=[CALL], guards=guards, sight=None)
    def tempt(play: Play, character: Character, *, side: str) -> None:
        play.title = title
        toss(play, side)

    return tempt


tempt = _tempting("fate", "tempts fate", can_act)
force = _tempting("force", "tempts fate by main force", unless(traits.WEAK, "use force"), can_act)
resist = _tempting("resist", "tempts fate to resist", unless(traits.SICKLY, "resist"))


def _is_off_putting(scene: Scene, character: Character) -> str | None:
    if traits.has(scene.sheet_of(character), traits.OFF_PUTTING):
        return None
    return f"{character.name} can meet people without tempting fate."


@move(
    "one-roll.meet",
    "Meet someone new",
    on=Character,
    inputs=[CALL],
    guards=[_is_off_putting],
    sight=None,
)
def meet(play: Play, character: Character, *, side: str) -> None:
    play.title = "meets someone new"
    end_effect(play, character.key, BAD_IMPRESSION.effect)
    if not toss(play, side):
        give_condition(play, character.key, BAD_IMPRESSION)


MOVES = (tempt, force, resist, meet)
