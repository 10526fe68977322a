"""What the games share that add a modifier to a d20, and must reach a DC."""

import re
from collections.abc import Sequence
from dataclasses import replace

from characters.rules.basics.panels import card
from characters.rules.modifiers import Derived
from characters.rules.roles import Trial, check, with_advantage
from characters.rules.scene import Play
from characters.rules.sheet import Row, Sheet
from sessions.engine.audience import GM_ONLY
from sessions.engine.inputs import Number
from sessions.engine.moves import Move
from sessions.engine.panels import Card, Offer
from sessions.engine.rolls import Verdict


def dc_input(usual: int) -> Number:
    return Number("dc", "DC", least=1, most=40, initial=usual, required=False)


def spelt(bonus: Derived) -> str:
    """A score's penalty reads as "STR -1", and not as something taken from nothing."""
    return re.sub(r"^− (\w+) ", r"\1 −", str(bonus))


def working(verdict: Verdict, bonus: Derived, called: str = "DC") -> str:
    """As in "14 over DC 12 (STR 2 + level 1)"."""
    return f"{verdict.against(f'{called} {verdict.target}')} ({spelt(bonus)})"


def attempt(
    play: Play, sheet: Sheet, bonus: Derived, dc: int, *, is_hidden: bool = False
) -> Verdict:
    """A check that its player asked for. If the DC `is_hidden`, only the GM gets the working."""

    def once(play: Play) -> Verdict:
        verdict = check(play.dice, modifier=bonus.total, dc=dc)
        if is_hidden:
            play.report(verdict, working(verdict, bonus), to=GM_ONLY, public=verdict.outcome.label)
        else:
            play.report(verdict, f"{working(verdict, bonus)}: {verdict.outcome.id}")
        return verdict

    return with_advantage(play, sheet, once)


def undergo(play: Play, sheet: Sheet, trial: Trial, bonus: Derived, usual_dc: int) -> Verdict:
    """For a ruleset's `trial`, which need not name a DC."""
    bonus = bonus.plus(trial.bonus(play.scene, sheet))
    verdict = check(play.dice, modifier=bonus.total, dc=usual_dc if trial.dc is None else trial.dc)
    return trial.report(play, sheet, verdict, working(verdict, bonus))


def checkable(row: Row, roll: Move, figure: int, dcs: Sequence[int], note: str) -> Card:
    """One tap rolls it at the move's usual `dc`. The card's drawer offers the other `dcs`."""
    return replace(
        card(row, note=note),
        figure=figure,
        tap=Offer(roll, row),
        variants={f"DC {dc}": {"dc": dc} for dc in dcs},
        more=[Offer(roll, row, "Another DC, or a modifier", asks=True)],
    )
