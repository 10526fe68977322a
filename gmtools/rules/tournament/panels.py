"""The GM's controls, and the next match. An entrant's card reaches nobody else."""

from characters.rules.combat.lines import as_line
from characters.rules.scene import Scene
from gmtools.rules.tournament import entering, hosting, matches
from gmtools.rules.tournament.records import (
    MOST_ENTRANTS,
    Entrant,
    billing,
    entrants,
    names,
    tournament_in,
)
from sessions.engine.audience import Player
from sessions.engine.panels import Card, Offer, Panel

CHAPTER = "tournament"


def numbers_of(scene: Scene, entrant: Entrant) -> str:
    return as_line(entrant.profile) if entrant.profile and scene.rules.shows_hp else ""


def terms(scene: Scene, player: Player) -> Panel:
    offers = [Offer(hosting.open_one, scene.table, asks=True)]
    if tournament := tournament_in(scene):
        offers = [Offer(hosting.amend, tournament, asks=True), Offer(hosting.clear, tournament)]
    then = "Open one, and then enter characters and foes." if player.is_gm else "The GM opens one."
    empty = "" if tournament else f"No tournament is being held. {then}"
    return Panel(
        id="tournament", title="The tournament", chapter=CHAPTER, empty=empty, offers=offers
    )


def entry_list(scene: Scene, player: Player) -> Panel:
    """Once the bracket is drawn, its standings take over."""
    tournament = tournament_in(scene)
    if not (tournament and player.is_gm) or tournament.draw:
        return Panel(id="entrants", title="Entrants")
    called = names(scene)
    cards = [
        Card(
            record=each,
            title=called[key],
            note=numbers_of(scene, each),
            offers=[Offer(entering.withdraw, each)],
        )
        for key, each in entrants(scene).items()
    ]
    empty = f"Enter up to {MOST_ENTRANTS} characters and foes. Fewer get byes."
    return Panel(id="entrants", title="Entrants", chapter=CHAPTER, empty=empty, cards=cards)


def ring(scene: Scene, player: Player) -> Panel:
    """While a match is being fought, each way that it can end is one tap."""
    tournament, cards = tournament_in(scene), []
    if tournament and player.is_gm and (match := tournament.in_the_ring(scene)):
        called = names(scene)
        for loser in match.entrants:
            winner = entrants(scene)[match.opponent_of(loser)]
            ends = matches.results_of(match)
            offers = [Offer(matches.win, winner, label, choices=made) for label, made in ends]
            cards.append(Card(record=winner, title=f"{called[loser]} loses", offers=offers))
    return Panel(id="matches", title="In the ring", screen=CHAPTER, cards=cards)


def up_next(scene: Scene, player: Player) -> Panel:
    """From the draw until the prizes are paid. While a match is on, the GM has `ring` instead."""
    tournament = tournament_in(scene)
    if not (tournament and tournament.draw) or tournament.is_paid:
        return Panel(id="up-next", title="Tournament")
    bracket, fought = tournament.bracket, tournament.in_the_ring(scene)
    if outcome := bracket.outcome:
        title, offers = names(scene)[outcome.winner], [Offer(hosting.pay_prizes, tournament)]
        cards = [Card(record=tournament, title=title, tag="Champion", offers=offers)]
    elif fought:
        card = Card(record=tournament, title=billing(scene, fought), tag="In the ring")
        cards = [] if player.is_gm else [card]
    else:
        match = bracket.ready[0]
        fight = Offer(matches.open_as_a_fight, tournament, choices=matches.naming(match))
        offers = [] if matches.absence(scene, match) else [fight]
        cards = [Card(record=tournament, title=billing(scene, match), tag="Next", offers=offers)]
    return Panel(id="up-next", title="Tournament", screen=CHAPTER, cards=cards)
