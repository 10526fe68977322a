"""Dismemberment: a table for hits taken at 0 HP."""

from characters.rules import events
from characters.rules.addons.dismemberment import (
    bands,
    care,
    dying,
    floored,
    frenzy,
    hits,
    inspiration,
    panels,
    panic,
    rolls,
    ways,
)
from characters.rules.attacks import Stage
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import ACTS, elsewhere_if
from characters.rules.modules import Activity, AddOn
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet


def _as_a_turn_begins(play: Play, event: events.TurnBegan) -> None:
    dying.as_a_turn_begins(play, event.character.key)
    floored.as_a_turn_begins(play, event.character.key)
    ways.as_a_turn_begins(play, event.character.key)


def _hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    return floored.hindrance(scene, sheet, activity) or ways.hindrance(scene, sheet, activity)


def _as_the_fight_ends(play: Play, event: events.FightEnding) -> None:
    inspiration.fade(play)
    dying.spare_the_last_minute(play)


DISMEMBERMENT = AddOn(
    id="dismemberment",
    name="Dismemberment",
    summary="What each further hit does to someone with no HP left.",
    credit="“For it is Dark and We May Die”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.dismember],
    content={
        "maimed": Listing(bands.LOSSES),
        "defeated": Listing(floored.MARKS),
        "losing-it": Listing(panic.WAYS_TO_LOSE_IT),
    },
    keeps=[
        hits.HITS.slug,
        panic.LOSING_IT,
        *(each.effect for each in (dying.DYING, dying.STABLE)),
        *(each.effect for each in (floored.DEFEATED, floored.SUPINE)),
    ],
    keeps_at_zero=[hits.HITS.slug, dying.DYING.effect, dying.STABLE.effect],
    spends_hp=True,
    moves=[
        hits.choose_die,
        panic.witness,
        dying.cling,
        frenzy.lash_out,
        *floored.MOVES,
        *care.MOVES,
    ],
    options=[hits.DYING_SOONER, bands.FIXED_MAIMING_DC],
    panels=[panels.injuries],
    stages={Stage.APPLY: hits.after_the_damage},
    listeners={
        events.ReachedZero: hits.at_zero,
        events.TurnBegan: _as_a_turn_begins,
        events.TurnEnded: ways.as_a_turn_ends,
        events.RoundBegan: inspiration.as_a_round_begins,
        events.FightEnding: _as_the_fight_ends,
        events.Expired: dying.as_time_runs_out,
    },
    manoeuvres=panels.manoeuvres,
    hindrances={
        **dict.fromkeys(ACTS, _hindrance),
        Activity.BEING_HERE: elsewhere_if(ways.has_fled),
    },
)
