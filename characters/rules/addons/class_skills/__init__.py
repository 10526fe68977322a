"""Class skills: a thief's kind of chance, for every class."""

from characters.rules.addons.class_skills import blows, effects, rolls, stunts, trades
from characters.rules.attacks import Stage
from characters.rules.chapters import read_rules
from characters.rules.creation.classes import ClassStep, choose_class
from characters.rules.events import FightEnding, TurnEnded
from characters.rules.modules import AddOn

CLASS_SKILLS = AddOn(
    id="class-skills",
    name="Class skills",
    summary="Every class is good at its own trade, and anyone may try another's.",
    credit="“Thief-like skills for all”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.class_skill],
    keeps=[each.effect for each in effects.EFFECTS],
    steps=[ClassStep()],
    moves=[trades.try_a_trade, choose_class, *stunts.MOVES],
    panels=[trades.panel],
    aim=blows.aim,
    stages={
        Stage.REROLL: effects.throw_again,
        Stage.HIT: blows.hold_the_backstab,
        Stage.MISS: blows.after_a_miss,
        Stage.DAMAGE: blows.read_the_damage,
        Stage.REDUCE: effects.halve_if_winged,
        Stage.AFTERMATH: blows.after_a_hit,
    },
    listeners={TurnEnded: stunts.on_turn_ending, FightEnding: stunts.on_fight_ending},
)
