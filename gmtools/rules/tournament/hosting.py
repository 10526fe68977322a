"""The moves that open a tournament, change it, pay its prizes and clear it away."""

from typing import Any

from msgspec.structs import asdict, replace

from characters.rules.basics.gear import receive_money
from characters.rules.scene import Play, Scene
from characters.rules.sheet import MONEY
from gmtools.rules.tournament.records import Entrant, Tournament
from sessions.engine.inputs import Flag, Number, Text, from_record, with_initial
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.rolls import Tone

WINS_FOR_A_PRIZE = 3
PRIZES_STACK = Flag("prizes-stack", "A tournament's finalists also get the three-win prize")

_LOCAL = "These are the great tournament's prizes. For a local one, set your own."
PURSE = [
    Number("first", "First place", least=0, most=MONEY.most, initial=7_500_000, hint=_LOCAL),
    Number("second", "Second place", least=0, most=MONEY.most, initial=2_500_000),
    Number("three_wins", "Three wins", least=0, most=MONEY.most, initial=1_000_000),
]
TERMS = [Text("name", "Name", initial="All Earth Martial Arts Tournament"), *PURSE]


def describe_purse(tournament: Tournament) -> str:
    return " · ".join(f"{each.label} {getattr(tournament, each.name):,}" for each in PURSE)


def prizes_earned(scene: Scene, tournament: Tournament) -> dict[str, int]:
    """Return the prize money that each entrant has earned so far."""
    bracket, places = tournament.bracket, {}
    if outcome := bracket.outcome:
        places = {outcome.winner: tournament.first, outcome.loser: tournament.second}

    def prize(entrant: str) -> int:
        for_wins = tournament.three_wins if bracket.wins(entrant) >= WINS_FOR_A_PRIZE else 0
        for_place = places.get(entrant, 0)
        return for_place + for_wins if scene.option(PRIZES_STACK) else max(for_place, for_wins)

    return {each: amount for each in tournament.draw if (amount := prize(each))}


def _is_unpaid(scene: Scene, tournament: Tournament) -> str | None:
    return "The prizes have been paid." if tournament.is_paid else None


def _is_won(scene: Scene, tournament: Tournament) -> str | None:
    return None if tournament.bracket.outcome else "There is no champion yet."


@move("tournament.pay", "Pay the prizes", by=By.GM, guards=[_is_won, _is_unpaid])
def pay_prizes(play: Play, tournament: Tournament) -> None:
    play.title = f"pays the prizes of {tournament.name}"
    due, names = prizes_earned(play.scene, tournament), Entrant.names(play.scene)
    play.set(tournament, "", paid=due)
    for key, prize in sorted(due.items(), key=lambda each: -each[1]):
        play.say(f"{names[key]} wins {prize:,}", Tone.GOOD)
        if character := Entrant.by_key(play.scene)[key].character:
            winner = play.scene.sheets[character].character
            receive_money(play, winner, prize, field=None)


def _none_is_open(scene: Scene, table: Table) -> str | None:
    tournament = Tournament.current(scene)
    return f"Clear {tournament.name} away first." if tournament else None


@move("tournament.open", "Open a tournament", by=By.GM, inputs=TERMS, guards=[_none_is_open])
def open_tournament(play: Play, table: Table, **terms: Any) -> None:
    opened = Tournament(**terms)
    play.title = f"opens {opened.name}"
    play.create(opened, describe_purse(opened))


@move(
    "tournament.amend",
    "Change the name or purse",
    by=By.GM,
    inputs=lambda scene, tournament: from_record(with_initial(TERMS, asdict(tournament))),
    guards=[_is_unpaid],
    button="Change",
)
def amend(play: Play, tournament: Tournament, **terms: Any) -> None:
    amended = replace(tournament, **terms)
    play.title = f"changes the terms of {amended.name}"
    play.set(tournament, describe_purse(amended), **terms)


@move(
    "tournament.clear",
    "Clear it away",
    by=By.GM,
    caution="Clear this tournament away? Its bracket goes, with any prizes not yet paid.",
    search_label="Clear a tournament away",
)
def clear(play: Play, tournament: Tournament) -> None:
    play.title = f"clears {tournament.name} away"
    for record in (*Entrant.by_key(play.scene).values(), tournament):
        play.remove(record, "")
