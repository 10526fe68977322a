"""Opening a tournament, changing its terms and clearing it away."""

from typing import Any

from msgspec.structs import asdict, replace

from characters.rules.scene import Play, Scene
from gmtools.rules.tournament.prizes import PURSE, is_unpaid, purse_of
from gmtools.rules.tournament.records import Tournament, entrants, tournament_in
from sessions.engine.inputs import Text, filled, from_record
from sessions.engine.moves import By, move
from sessions.engine.records import Table

TERMS = [Text("name", "Name", initial="All Earth Martial Arts Tournament"), *PURSE]


def _none_is_open(scene: Scene, table: Table) -> str | None:
    tournament = tournament_in(scene)
    return f"Clear {tournament.name} away first." if tournament else None


@move("tournament.open", "Open a tournament", by=By.GM, inputs=TERMS, guards=[_none_is_open])
def open_one(play: Play, table: Table, **terms: Any) -> None:
    opened = Tournament(**terms)
    play.title = f"opens {opened.name}"
    play.create(opened, purse_of(opened))


@move(
    "tournament.amend",
    "Change the name or purse",
    on=Tournament,
    by=By.GM,
    inputs=lambda scene, tournament: from_record(filled(TERMS, asdict(tournament))),
    guards=[is_unpaid],
    button="Change",
)
def amend(play: Play, tournament: Tournament, **terms: Any) -> None:
    amended = replace(tournament, **terms)
    play.title = f"changes the terms of {amended.name}"
    play.set(tournament, purse_of(amended), **terms)


@move(
    "tournament.clear",
    "Clear it away",
    on=Tournament,
    by=By.GM,
    caution="Clear this tournament away? Its bracket goes, with any prizes not yet paid.",
    search_label="Clear a tournament away",
)
def clear(play: Play, tournament: Tournament) -> None:
    play.title = f"clears {tournament.name} away"
    for record in (*entrants(play.scene).values(), tournament):
        play.remove(record, "")


MOVES = (open_one, amend, clear)
