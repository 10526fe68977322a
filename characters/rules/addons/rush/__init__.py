"""Rush: HP is Stamina, which danger turns into a pool of adrenaline."""

from characters.rules.addons.rush import classes, dangers, fading, injuries, panels, pool
from characters.rules.attacks import Stage
from characters.rules.chapters import read_rules
from characters.rules.creation.classes import choose_class
from characters.rules.events import FightEnding, Joined, Rested, TimePassed, TurnEnded, WentDown
from characters.rules.modules import AddOn

RUSH = AddOn(
    id="rush",
    name="Rush",
    summary="Spend Stamina on adrenaline, which goes first and takes the blows. Any wound may "
    "drop you.",
    credit="“HP as adrenaline”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[injuries.injury],
    keeps=[pool.POOL.slug, pool.FADING],
    spends_hp=True,
    moves=[*dangers.MOVES, choose_class, *injuries.MOVES, *fading.MOVES],
    options=[classes.BY_CLASS],
    panels=[panels.rush],
    overviews=[panels.everyones_rush],
    manoeuvres=panels.manoeuvres,
    initiative=pool.initiative,
    stages={Stage.ABSORB: injuries.offer_to_absorb, Stage.AFTERMATH: injuries.roll_for_injury},
    listeners={
        Joined: dangers.on_joining,
        TurnEnded: dangers.on_too_late,
        WentDown: dangers.on_too_late,
        FightEnding: fading.on_fight_ending,
        TimePassed: fading.on_time_passing,
        Rested: fading.on_rest,
    },
)
