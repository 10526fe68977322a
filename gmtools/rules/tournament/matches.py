"""Settling a match: by the GM's word, or by a fight."""

from collections.abc import Iterable, Sequence
from functools import partial

from characters.rules.combat import foes, turns
from characters.rules.combat.aiming import is_elsewhere
from characters.rules.combat.waiting import conclude
from characters.rules.events import FightEnding, WentDown
from characters.rules.modules import Activity
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from gmtools.rules.tournament.bracket import Bracket, Defeat, Match, MatchResult
from gmtools.rules.tournament.records import (
    Bout,
    Entrant,
    Tournament,
    billing,
    entrants,
    names,
    tournament_in,
    tournament_of,
)
from sessions.engine.inputs import Choice, Input, Option, stale_check
from sessions.engine.moves import By, move
from sessions.engine.rolls import Tone


def _one_of(scene: Scene, tournament: Tournament, matches: Sequence[Match]) -> list[Input]:
    options = [Option(match.number, billing(scene, match)) for match in matches]
    return [
        Choice("match", "Match", options=options, why_not=partial(_why_not, scene, tournament)),
        *(stale_check(*_pairing(match), _has_changed(scene, match)) for match in matches),
    ]


def _pairing(match: Match) -> tuple[str, str]:
    """An undo can put two others in a match of the same number."""
    return f"pairing-{match.number}", " ".join(match.entrants)


def naming(match: Match) -> dict[str, str]:
    """The choices by which a button names a match."""
    return dict([("match", match.number), _pairing(match)])


def _has_changed(scene: Scene, match: Match) -> str:
    return f"The bracket has changed. {billing(scene, match)}."


def _why_not(scene: Scene, tournament: Tournament, number: str) -> str | None:
    match = next((each for each in tournament.bracket.matches if each.number == number), None)
    if not match:
        return "The bracket no longer has that match."
    if result := match.result:
        winner, loser = map(names(scene).get, (result.winner, result.loser))
        return f"Match {number} is over: {winner} beat {loser}."
    if not match.is_ready:
        return f"Match {number} is waiting for the result of an earlier one."
    return absence(scene, match) or _has_changed(scene, match)


def _is_under_way(scene: Scene, record: Tournament | Entrant) -> str | None:
    tournament = record if isinstance(record, Tournament) else tournament_of(scene, record)
    if outcome := tournament.bracket.outcome:
        return f"The tournament is over: {names(scene)[outcome.winner]} is the champion."
    return None if tournament.draw else "The bracket has not been drawn."


def _has_a_match(scene: Scene, entrant: Entrant) -> str | None:
    bracket, name = tournament_of(scene, entrant).bracket, names(scene)[entrant.key]
    if bracket.losses(entrant.key) > 1:
        return f"{name} has lost twice, and is out."
    return None if bracket.next_for(entrant.key) else f"{name} is waiting for their next opponent."


def _how(scene: Scene, winner: Entrant) -> Sequence[Input]:
    """It names the match, so that a stale form cannot settle the winner's next one."""
    tournament = tournament_of(scene, winner)
    match = tournament.bracket.next_for(winner.key)
    assert match
    loser = names(scene)[match.opponent_of(winner.key)]
    ways = [Option(way, way.label) for way in Defeat]
    how = Choice("way", f"How {loser} lost", options=ways, initial=Defeat.PASSED_OUT, spread=True)
    return [*_one_of(scene, tournament, [match]), how]


@move(
    "tournament.win",
    "Record a win",
    on=Entrant,
    by=By.GM,
    inputs=_how,
    guards=[_is_under_way, _has_a_match],
    button="Record",
)
def win(play: Play, winner: Entrant, *, match: str, way: str, **pairing: str) -> None:
    """If the match was opened as a fight, that ends with it."""
    tournament = tournament_of(play.scene, winner)
    (settled,) = (each for each in tournament.bracket.ready if each.number == match)
    fight = play.scene.fight if tournament.in_the_ring(play.scene) == settled else None
    result = MatchResult(winner.key, settled.opponent_of(winner.key), Defeat(way))
    play.title = f"records match {match} of {tournament.name}"
    results = tournament.results | {match: result}
    is_over = Bracket(tournament.draw, results).outcome
    title = f"{names(play.scene)[winner.key]} won {tournament.name}" if is_over else ""
    tournament = play.set(tournament, title, results=results)
    _announce(play, tournament.bracket, result)
    if fight:
        conclude(play, lambda asked, attack: True)
        turns.end(play, fight)
    for key in settled.entrants:
        play.withdraw_prompts(entrants(play.scene)[key])


def _announce(play: Play, bracket: Bracket, result: MatchResult) -> None:
    winner, loser = map(names(play.scene).get, (result.winner, result.loser))
    play.say(f"{winner} beats {loser}, who {result.way.label.lower()}")
    if bracket.outcome:
        play.say(f"{winner} is the champion, and {loser} is second", Tone.GOOD)
    elif bracket.finals[0].result:
        play.say("Each has now lost once, so the final is fought again", Tone.OPEN)
    elif bracket.losses(result.loser) > 1:
        play.say(f"{loser} has lost twice, and is out", Tone.BAD)


def absence(scene: Scene, match: Match) -> str | None:
    """Why it cannot be opened as a fight, if one of its characters cannot come."""
    for character in filter(None, (entrants(scene)[key].character for key in match.entrants)):
        sheet = scene.sheets[character]
        if sheet.character.retired or is_elsewhere(scene, sheet):
            return f"{sheet.name} is not here to fight. Record that they conceded."
    return None


def _can_fight(scene: Scene, tournament: Tournament) -> str | None:
    if match := tournament.in_the_ring(scene):
        return f"Match {match.number} is being fought. Record its result first."
    if scene.fight:
        return "Another fight is under way. End it first."
    absences = [absence(scene, match) for match in tournament.bracket.ready]
    return absences[0] if all(absences) else None


def _fightable(scene: Scene, tournament: Tournament) -> Sequence[Input]:
    matches = [each for each in tournament.bracket.ready if not absence(scene, each)]
    return _one_of(scene, tournament, matches)


@move(
    "tournament.fight",
    "Fight",
    on=Tournament,
    by=By.GM,
    inputs=_fightable,
    guards=[_is_under_way, _can_fight],
    search_label="Fight a match",
)
def open_as_a_fight(play: Play, tournament: Tournament, *, match: str, **pairings: str) -> None:
    (opened,) = (each for each in tournament.bracket.ready if each.number == match)
    play.title = f"calls two to the ring of {tournament.name}"
    play.say(billing(play.scene, opened))
    fight, bodies = turns.begin_empty(play), {}
    for entrant in map(entrants(play.scene).__getitem__, opened.entrants):
        play.withdraw_prompts(entrant)
        body = entrant.character or _embody(play, entrant)
        turns.join(play, play.scene.sheets[body])
        bodies[body] = entrant.key
    play.set(tournament, "", bout=Bout(match, fight.key, bodies))


def _embody(play: Play, entrant: Entrant) -> str:
    """A foe comes fresh to each of its matches."""
    assert entrant.profile
    return foes.embody(play, entrant.profile, entrant.name).key


def keeps_out(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    """A match is a fight of just its two. Either may step back into it."""
    tournament = tournament_in(scene)
    if not (tournament and tournament.bout and tournament.in_the_ring(scene)):
        return None
    is_in_it = sheet.key in tournament.bout.bodies
    return None if is_in_it else f"{sheet.name} is not in match {tournament.bout.match}."


def results_of(match: Match, ways: Iterable[Defeat] = Defeat) -> list[tuple[str, dict[str, str]]]:
    """A label, and the choices for `win`, for each way that the match might be lost."""
    return [(way.label, {**naming(match), "way": way}) for way in ways]


def _ask_if_beaten(play: Play, match: Match, loser: str, ways: Iterable[Defeat]) -> None:
    winner, called = entrants(play.scene)[match.opponent_of(loser)], names(play.scene)
    if not play.scene.open_prompts(win, winner):
        question = f"Did {called[loser]} lose match {match.number} to {called[winner.key]}?"
        play.ask(question, win, winner, optional=True, answers=results_of(match, ways), apart=True)


def on_felling(play: Play, event: WentDown) -> None:
    """It only asks, because the blow may have been a foul."""
    tournament = tournament_in(play.scene)
    if not (tournament and tournament.bout and (match := tournament.in_the_ring(play.scene))):
        return
    if loser := tournament.bout.bodies.get(event.character.key):
        _ask_if_beaten(play, match, loser, [Defeat.PASSED_OUT])


def on_fight_ending(play: Play, event: FightEnding) -> None:
    tournament = tournament_in(play.scene)
    if tournament and (match := tournament.in_the_ring(play.scene)):
        for loser in match.entrants:
            _ask_if_beaten(play, match, loser, Defeat)


MOVES = (win, open_as_a_fight)
