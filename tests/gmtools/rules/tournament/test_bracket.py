from collections import Counter
from random import Random

import pytest

from gmtools.rules.tournament.bracket import Bracket, Defeat, MatchResult


@pytest.mark.parametrize("many", range(2, 17))
def test_each_loser_goes_out_on_exactly_their_second_loss(many):
    draw, lengths = [f"e{number}" for number in range(many)], set()
    for chance in map(Random, range(40)):
        results, losses = {}, Counter()
        while ready := (bracket := Bracket(draw, results)).ready:
            called = [entrant for match in ready for entrant in match.entrants]
            assert len(set(called)) == len(called)
            assert all(losses[entrant] < 2 for entrant in called)
            assert not bracket.outcome
            match = chance.choice(ready)
            winner, loser = chance.sample(match.entrants, 2)
            assert match in bracket.finals or losses[winner] == losses[loser]
            results[match.number] = MatchResult(winner, loser, Defeat.CONCEDED)
            losses[loser] += 1
        assert [each for each in draw if losses[each] != 2] == [bracket.outcome.winner]
        assert losses[bracket.outcome.winner] == len(bracket.finals) - 1
        assert bracket.outcome == MatchResult(winner, loser, Defeat.CONCEDED)
        lengths.add(len(results))
    assert lengths == {2 * many - 2, 2 * many - 1}


def test_sixteen_make_four_rounds_of_winners_and_six_of_losers():
    bracket = Bracket("abcdefghijklmnop", {})
    assert [len(each) for each in bracket.winners] == [8, 4, 2, 1]
    assert [len(each) for each in bracket.losers] == [4, 4, 2, 2, 1, 1]
    assert [side.awaited for side in bracket.losers[1][0].slots] == ["Loser of 16", "Winner of 9"]


def test_byes_are_spread_out_and_are_no_wins():
    bracket = Bracket("abcdef", {})
    assert ["".join(match.entrants) for match in bracket.winners[0]] == ["a", "bc", "d", "ef"]
    assert [match.number for match in bracket.winners[0]] == ["", "1", "", "2"]
    assert bracket.wins("a") == 0
