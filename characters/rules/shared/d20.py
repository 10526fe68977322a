"""Checks, for the games that add a bonus to a d20 and must reach a DC."""

import re
from collections.abc import Sequence
from dataclasses import replace

from characters.rules.basics.panels import card
from characters.rules.creation.classes import Class, class_of
from characters.rules.modifiers import ANY_ROLL, About, Modifier, Sum, roll_over
from characters.rules.roles import Trial, check, roll_about
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Row, Sheet
from sessions.engine.inputs import Flag, Number
from sessions.engine.moves import Move
from sessions.engine.panels import Card, Offer
from sessions.engine.rolls import Verdict

_STATS = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_IN_FULL = {name[:3].upper(): name for name in _STATS}


def dc_input(usual: int) -> Number:
    return Number("dc", "DC", least=1, most=40, initial=usual, required=False)


def format_bonus(bonus: Sum) -> str:
    """Return a bonus as text, with a leading penalty written "STR -1" and not "- STR 1"."""
    return re.sub(r"^− (\w+) ", r"\1 −", str(bonus))


def working(verdict: Verdict, bonus: Sum, why: str = "") -> str:
    """Return a check's working, with stats named in full: "5 + 2 Dexterity = 7, needed 12"."""
    assert verdict.target is not None, "A check has a DC."
    parts = (each._replace(label=_IN_FULL.get(each.label, each.label)) for each in bonus.parts)
    return roll_over(verdict.throw, Sum(tuple(parts)), verdict.target, why)


def roll_check(
    play: Play,
    sheet: Sheet,
    bonus: Sum,
    dc: int,
    about: About = ANY_ROLL,
    *,
    edges: Sequence[Modifier] = (),
    is_hidden: bool = False,
) -> Verdict:
    """Roll and log a check, with the modifiers of what it is `about` added to the bonus.

    If the DC `is_hidden`, only the GM sees the working.
    """

    def once(play: Play, modifiers: list[Modifier]) -> Verdict:
        added = bonus.plus(modifiers)
        verdict = check(play.dice, modifier=added.total, dc=dc)
        play.report(verdict, working(verdict, added), is_hidden=is_hidden)
        return verdict

    return roll_about(play, sheet, about, once, edges=edges)


def roll_trial(play: Play, sheet: Sheet, trial: Trial, bonus: Sum, usual_dc: int) -> Verdict:
    """Roll and log a trial as a check, at `usual_dc` if the trial names none."""
    bonus = bonus.plus(trial.bonus(play.scene, sheet))
    verdict = check(play.dice, modifier=bonus.total, dc=usual_dc if trial.dc is None else trial.dc)
    return trial.report(play, sheet, verdict, working(verdict, bonus))


def check_card(row: Row, roll: Move, figure: int, dcs: Sequence[int], note: str) -> Card:
    """Return a card that rolls in one tap at the move's usual `dc`, and offers other `dcs`."""
    return replace(
        card(row, note=note),
        figure=figure,
        tap=Offer(roll, row),
        variants={f"DC {dc}": {"dc": dc} for dc in dcs},
        more=[Offer(roll, row, "Another DC, or a modifier", asks=True)],
    )


# The house rule by which check numbers take the place of a fighter's attack bonus.
FIGHTERS_STEP_UP = Flag(
    "check-numbers-fighters", "Fighters get +1d in combat, instead of their level", initial=True
)


def steps_up_in_combat(scene: Scene, sheet: Sheet) -> bool:
    """Return whether this is a fighter who gets a bigger die in place of their level."""
    is_offered = any(FIGHTERS_STEP_UP in addon.options for addon in scene.rules.addons)
    return class_of(sheet) is Class.FIGHTER and is_offered and bool(scene.option(FIGHTERS_STEP_UP))
