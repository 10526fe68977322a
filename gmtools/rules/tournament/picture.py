"""The bracket and the standings, as one seat sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from characters.rules.scene import Scene
from gmtools.rules.tournament import entering, matches, panels
from gmtools.rules.tournament.bracket import Match, Round, Slot
from gmtools.rules.tournament.hosting import pay_prizes, prizes_earned, purse_of
from gmtools.rules.tournament.records import (
    MOST_ENTRANTS,
    Tournament,
    billing,
    entrants,
    names,
    tournament_in,
)
from sessions.engine.audience import Player
from sessions.engine.panels import Offer, Panel, available


class Corner(NamedTuple):
    """`state` is won, lost, vacant or empty. Tapping `win` records that they won."""

    name: str
    state: str
    is_character: bool = False
    win: Offer | None = None


class Box(NamedTuple):
    match: Match
    corners: Sequence[Corner]
    is_in_the_ring: bool
    fight: Offer | None


class Column(NamedTuple):
    """In one that `merges`, each match is fed by two of the column before."""

    title: str
    boxes: Sequence[Box]
    merges: bool


class Standing(NamedTuple):
    name: str
    place: str
    wins: int
    losses: int
    prize: str
    numbers: str


@dataclass(frozen=True)
class Picture:
    scene: Scene
    player: Player
    tournament: Tournament

    @property
    def purse(self) -> str:
        return purse_of(self.tournament)

    @property
    def status(self) -> str:
        bracket = self.tournament.bracket
        if outcome := bracket.outcome:
            return f"{names(self.scene)[outcome.winner]} is the champion"
        if not self.tournament.draw:
            return f"{len(entrants(self.scene))} of {MOST_ENTRANTS} places are taken"
        return f"{len(bracket.results)} of {len(bracket.matches)} matches fought"

    @property
    def up_next(self) -> str:
        """The match in the ring, or else the first that is ready."""
        ready = self.tournament.bracket.ready
        return (
            billing(self.scene, self.tournament.in_the_ring(self.scene) or ready[0])
            if ready
            else ""
        )

    @property
    def offers(self) -> list[Offer]:
        # The button that goes once it is used comes second, so that the other stays where it is.
        asking = (entering.enter_foes, entering.enter)
        offers = [Offer(each, self.tournament, asks=True) for each in asking]
        offers += [Offer(each, self.tournament) for each in (entering.make_the_draw, pay_prizes)]
        return available(offers, self.scene, self.player)

    @property
    def ring(self) -> Panel:
        return replace(panels.ring(self.scene, self.player), screen="", chapter=panels.CHAPTER)

    @property
    def halves(self) -> dict[str, list[Column]]:
        bracket = self.tournament.bracket
        finals = dict(
            zip(("Grand final", "Reset"), ([each] for each in bracket.finals), strict=False)
        )
        halves = {
            "Winners' bracket": _numbered(bracket.winners) | finals,
            "Losers' bracket": _numbered(bracket.losers),
        }
        return {title: self._columns(rounds) for title, rounds in halves.items() if rounds}

    @property
    def standings(self) -> list[Standing]:
        """Those who lasted longest come first."""
        bracket, called, paid = self.tournament.bracket, names(self.scene), self.tournament.paid
        money = prizes_earned(self.scene, self.tournament) if paid is None else paid
        beaten = (each.loser for each in reversed(bracket.results))
        places = {key: "Out" for key in beaten if bracket.losses(key) > 1}
        if outcome := bracket.outcome:
            places = {outcome.winner: "Champion"} | places | {outcome.loser: "Second"}
        still_in = sorted(
            (key for key in called if key not in places),
            key=lambda key: (bracket.losses(key), -bracket.wins(key)),
        )
        return [
            Standing(
                name=called[key],
                place=places.get(key, ""),
                wins=bracket.wins(key),
                losses=bracket.losses(key),
                prize=f"{money[key]:,}" if key in money else "",
                numbers=self._numbers(key),
            )
            for key in (*still_in, *places)
        ]

    def _numbers(self, entrant: str) -> str:
        numbers = panels.numbers_of(self.scene, entrants(self.scene)[entrant])
        return numbers if self.player.is_gm else ""

    def _columns(self, rounds: dict[str, Round]) -> list[Column]:
        before = [[], *rounds.values()]
        return [
            Column(title, [self._box(match) for match in fought], len(fought) < len(last))
            for (title, fought), last in zip(rounds.items(), before, strict=False)
        ]

    def _box(self, match: Match) -> Box:
        fight = Offer(matches.open_as_a_fight, self.tournament, choices=matches.naming(match))
        can_fight = match.is_ready and not matches.absence(self.scene, match)
        return Box(
            match=match,
            corners=[self._corner(match, side) for side in match.sides],
            is_in_the_ring=match.is_ready and match == self.tournament.in_the_ring(self.scene),
            fight=fight if can_fight and fight.bind(self.scene, self.player) else None,
        )

    def _corner(self, match: Match, side: Slot) -> Corner:
        if not side.entrant:
            return Corner(side.awaited or "Bye", "vacant")
        entrant = entrants(self.scene)[side.entrant]
        can_win = match.is_ready and self.player.is_gm
        return Corner(
            name=names(self.scene)[entrant.key],
            state=("won" if side == match.winner else "lost") if match.result else "",
            is_character=bool(entrant.character),
            win=Offer(matches.win, entrant, asks=True) if can_win else None,
        )


def _numbered(rounds: Sequence[Round]) -> dict[str, Round]:
    return {f"Round {number}": each for number, each in enumerate(rounds, start=1)}


def picture(scene: Scene, player: Player) -> Picture | None:
    tournament = tournament_in(scene)
    return Picture(scene, player, tournament) if tournament else None
