from fractions import Fraction

import pytest

from characters.rules.addons.psionics import panel
from characters.rules.addons.psionics.cards import RIGHT, playing_card, zener_card
from characters.rules.rows import Condition, Trait
from sessions.engine.odds import odds
from sessions.engine.refusals import NotYours, Refusal
from tests.cast import Cast
from tests.game import ADA, Game

# A Zener deck runs in fives, and a playing deck in thirteens from each ace.
CIRCLE, CROSS, WAVES, SQUARE, STAR = 1, 6, 11, 16, 21
ACE_OF_CLUBS, FOUR_OF_DIAMONDS, TEN_OF_HEARTS, QUEEN_OF_HEARTS = 1, 17, 36, 38


class PsychicGame(Game):
    """Ash is psychic and can Shove. Birch has not found out."""

    def __init__(self):
        super().__init__(["psionics"])
        self.do("psionics.grant", self.hero)
        self.do("psionics.describe", self.hero, by=ADA, power="Shove")

    @property
    def power(self):
        return self.one(Trait, "Shove")

    def guess(self, guess, *cards):
        self.do("psionics.use", self.power, *cards, by=ADA, guess=guess)

    def house_rule(self, name):
        self.do("house-rules", **{f"psionics-{name}": True})

    def push(self, **stakes):
        self.do("psionics.strain", self.power, by=ADA)
        self.answer(**stakes)

    def buttons(self, who):
        (panel,) = (
            each
            for each in self.scene.rules.panels(self.scene, self.sheet(who))
            if each.id == "psionics"
        )
        keeper = next(
            each for each in self.scene.players if each.key == self.sheet(who).character.seat
        )
        return [offer.move.label for offer in panel.for_player(keeper, self.scene).offers]


@pytest.fixture
def game():
    return PsychicGame()


def test_any_one_die_at_or_under_its_score_makes_a_psychic(game):
    assert game.buttons(game.friend) == ["Am I psychic?"]
    game.do("psionics.test", game.friend, 15, 12, 7)
    assert game.said == [
        "Psychic: 1 of 3 dice came within their scores (intellect 14, "
        "awareness 12, charm 6), needed 1"
    ]
    assert game.buttons(game.friend) == ["Describe a power"]


def test_there_is_one_chance_but_the_gm_can_grant_it(game):
    game.do("psionics.test", game.friend, 15, 13, 7)
    assert game.buttons(game.friend) == []
    with pytest.raises(Refusal, match="one chance"):
        game.do("psionics.test", game.friend)
    game.do("psionics.grant", game.friend)
    assert game.buttons(game.friend) == ["Describe a power"]


def test_a_right_guess_costs_nothing(game):
    game.guess(5, STAR + 4)
    assert (game.said, game.hp()) == (
        ["It works: guessed star, drew the star", game.power.text],
        (7, 7),
    )


@pytest.mark.parametrize(("card", "hp"), [(CROSS, 5), (WAVES, 4), (SQUARE, 3), (STAR, 2)])
def test_a_wrong_guess_works_and_deals_the_drawn_cards_lines(game, card, hp):
    game.guess(1, card)
    assert game.said[0].startswith("It works, at a cost: guessed circle")
    assert game.hp() == (hp, 7)


def test_by_a_house_rule_a_wrong_guess_fails(game):
    game.house_rule("wrong-fails")
    game.guess(5, CIRCLE)
    assert game.said == ["It fails: guessed star, drew the circle", "1 damage: a nosebleed"]


@pytest.mark.parametrize(("card", "hp"), [(ACE_OF_CLUBS, 6), (FOUR_OF_DIAMONDS, 3), (52, 7)])
def test_a_playing_card_of_another_suit_deals_its_number(game, card, hp):
    game.house_rule("playing-cards")
    game.guess(4, card)
    assert (game.hp(), game.conditions()) == ((hp, 7), [])


def test_a_face_card_knocks_out_for_ten_minutes(game):
    game.house_rule("playing-cards")
    game.guess(4, QUEEN_OF_HEARTS)
    assert game.hp() == (7, 7)
    with pytest.raises(Refusal, match="cannot act: Passed out"):
        game.guess(4)
    game.do("time.pass", amount=10, unit="minutes")
    assert game.conditions() == []


def test_after_five_uses_a_power_draws_two_and_keeps_the_better(game):
    for _ in range(5):
        game.guess(1, CIRCLE)
    assert game.changed == ["Shove is practised"]
    game.guess(1, STAR, CROSS)
    drawn = [(die.sides, die.shown, die.dropped) for die in game.play.dice.thrown]
    assert (drawn, game.hp()) == ([(25, "star", True), (24, "cross", False)], (5, 7))


def test_any_number_is_better_than_a_face_card(game):
    game.house_rule("playing-cards")
    game.do("psionics.practise", game.power)
    game.guess(1, QUEEN_OF_HEARTS, TEN_OF_HEARTS)
    assert game.said[2] == "10 damage: a nosebleed"


def test_only_the_gm_names_high_stakes_and_does_so_before_the_guess(game):
    game.do("psionics.strain", game.power, by=ADA)
    with pytest.raises(NotYours):
        game.answer(by=ADA, stakes="nosebleed")
    with pytest.raises(Refusal, match="waiting on high stakes"):
        game.guess(1)
    game.answer(stakes="harm", scar="Blind")
    game.answer(STAR, by=ADA, guess=1)
    assert (game.conditions(), game.hp()) == (["Blind"], (7, 7))


@pytest.mark.parametrize(("card", "is_dead"), [(CIRCLE, False), (CROSS, True)])
def test_the_stakes_may_be_death(game, card, is_dead):
    game.push(stakes="death")
    game.answer(card, by=ADA, guess=1)
    assert game.sheet().character.dead is is_dead


def test_the_gm_may_find_the_stakes_low(game):
    game.push(stakes="nosebleed")
    game.answer(WAVES, by=ADA, guess=1)
    assert (game.hp(), game.all(Condition)) == ((4, 7), [])


def test_a_psychic_may_back_out(game):
    game.push(stakes="death")
    game.do("decline", game.scene.prompts[0], by=ADA)
    assert (game.scene.prompts, game.power.count) == ([], 0)


def test_the_odds_of_each_deck(game):
    game.house_rule("playing-cards")
    shown = game.odds("psionics.use", game.power)
    assert shown == {"Right": "1/4", "Wrong": "3/4", "Nosebleed": "15/26", "Knocked out": "9/52"}
    zener = odds(zener_card, guess=3, practised=True)
    assert zener.outcomes[RIGHT] == 1 - Fraction(20 * 19, 25 * 24)
    assert zener.prices["damage"][5] == Fraction(5 * 4, 25 * 24)
    playing = odds(playing_card, guess=3, practised=True)
    assert playing.prices["knocked_out"][True] == Fraction(9 * 8, 52 * 51)


def test_a_pending_guess_keeps_its_deck(game):
    game.push(stakes="death")
    game.do("house-rules", **{"psionics-playing-cards": True})
    game.answer(STAR, by=ADA, guess=5)
    assert game.said == ["It works: guessed star, drew the star", game.power.text]


def test_a_psychic_who_is_down_is_not_asked_to_guess(game):
    game.do("hp.hurt", game.hero, amount=7)
    assert panel(game.scene, game.sheet()).cards[0].note == "Ash cannot act: Down."


@pytest.mark.django_db
def test_a_guess_that_is_ruled_wrong_costs_what_its_card_says():
    cast = Cast(addons=["psionics"])
    cast.ada.does("create.random")
    hero = cast.scene.party[0].key
    cast.gm.does("psionics.grant", hero)
    cast.ada.does("psionics.describe", hero, power="Shove")
    cast.ada.rolls("psionics.use", cast.row(hero, Trait, "Shove"), (25, STAR), guess="5")
    cast.gm.amends("overrule", ruling="0.wrong")
    assert cast.last.said[2] == "5 damage: a nosebleed"
