"""The odds that a move shows before it is made."""

from dataclasses import replace

import pytest

from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.addons.orbs.orb import Orb
from characters.rules.items import Item
from characters.rules.rows import Skill, Stat
from sessions.engine.audience import GM_ONLY
from sessions.engine.dice import faces
from sessions.engine.moves import By, move
from sessions.engine.panels import Card, Offer, available
from sessions.engine.rolls import chance
from sessions.engine.running.bound import BoundMove
from sessions.engine.running.rehearsals import upcoming_rolls
from tests.game import ADA, GM


def test_a_skill_follows_its_modifier_up_to_the_cap(game):
    archery = game.one(Skill, "Archery")
    assert [game.odds("adept.skill", archery, modifier=by) for by in (0, -2, 20, -20)] == [
        {"Success": "11/20"},
        {"Success": "9/20"},
        {"Success": "9/10"},
        {"Success": "0"},
    ]


def test_a_save_follows_the_house_rule(game):
    endurance = game.one(Stat, "Endurance")
    assert game.odds("adept.save", endurance) == {"Success": "5/18"}
    game.do("house-rules", **{"adept-tie-passes": False})
    assert game.odds("adept.save", endurance) == {"Success": "1/6"}


def test_an_attack_follows_the_targets_armour(game):
    assert game.odds("attack", game.one(Item, "Sword"), armour=2) == {"Hit": "7/20"}


def test_an_orb_shows_its_success_and_its_price(game):
    game.do("orbs.grant", game.hero, orb="Orb of the Sting", awake=True)
    assert game.odds("orbs.invoke", game.one(Orb), shares="4, 3") == {
        "Hit": "7/10",
        "Dormancy": "1/6",
    }


def test_a_risk_that_an_add_on_brings_to_a_rest_is_shown(game):
    assert game.odds("rest.night", game.hero) == {}
    for name in ("Orb of the Ram", "Orb of the Ox"):
        game.do("orbs.grant", game.hero, orb=name, awake=True)
    assert game.odds("rest.night", game.hero) == {"Madness": "1/10"}


def test_a_tale_shows_its_odds_before_its_peril_is_written(game):
    assert game.odds("tales.hazard", game.hero) == {"Proven": "2/9", "Pending": "2/3", "Lie": "1/9"}


def test_wounds_show_the_chance_of_any_damage(game):
    game.do("flip.grant", game.hero, weapon="BLADE // WRAITH")
    for _ in range(2):
        game.do("flip.attack", game.one(FlipWeapon), 1, 3)
    assert game.odds("flip.bleed", game.one(FlipWeapon)) == {"Bleeding": "8/9", "Closed": "1/9"}


def test_a_form_that_would_be_refused_shows_none(game):
    assert game.odds("adept.skill", game.one(Skill, "Archery"), modifier="lots") == {}


def test_a_one_tap_button_carries_its_odds(game):
    offers = [
        Offer(game.scene.moves["adept.skill"], game.one(Skill, "Archery"), choices={"modifier": 1})
    ]
    assert [offer.odds for offer in available(offers, game.scene, ADA)] == ["60%"]


def rehearse(game, rule, player):
    trial = move("trial", "Trial", by=By.ANYONE)(rule)
    return upcoming_rolls(BoundMove(game.scene, player, trial, game.scene.table), {})


def test_a_roll_that_depends_on_an_earlier_die_has_no_odds_yet(game):
    def rule(play, table):
        play.report(chance(play.dice, x=play.dice.die(6), n=6), "")

    assert rehearse(game, rule, GM) == []


def test_a_first_roll_is_found_in_one_rehearsal(game):
    rehearsals = []

    def rule(play, table):
        rehearsals.append(play)
        play.report(chance(play.dice, x=2, n=6), "")

    assert [dict(stake.args) for stake in rehearse(game, rule, GM)] == [{"x": 2, "n": 6}]
    assert len(rehearsals) == 1


@pytest.mark.parametrize(("goes_on_after", "shown"), [({1}, [2]), ({6}, [2]), ({1, 6}, [2, 3])])
def test_a_later_roll_has_odds_only_if_it_follows_any_die(game, goes_on_after, shown):
    def rule(play, table):
        first = chance(play.dice, x=2, n=6)
        play.report(first, "")
        if (1 if first.succeeded else 6) in goes_on_after:
            play.report(chance(play.dice, x=3, n=6), "")

    assert [dict(stake.args)["x"] for stake in rehearse(game, rule, GM)] == shown


def test_a_roll_that_reads_an_earlier_die_again_is_not_taken_for_the_first(game):
    def rule(play, table):
        face = play.dice.die(6)
        play.report(chance(faces(face), x=face, n=6), "")

    assert rehearse(game, rule, GM) == []


def test_a_cards_quick_offers_are_its_tap_with_other_choices(game):
    archery = game.one(Skill, "Archery")
    tap = Offer(game.scene.moves["adept.skill"], archery, choices={"modifier": 0, "note": "far"})
    card = Card(record=archery, title="Archery", tap=tap, variants={"+2": {"modifier": 2}})
    assert [(each.label, each.choices) for each in card.quick] == [
        ("+2", {"modifier": 2, "note": "far"})
    ]
    assert replace(card, tap=None).quick == []


def test_odds_never_give_away_a_hidden_target(game):
    def rule(play, table):
        play.report(chance(play.dice, x=2, n=6), "", to=GM_ONLY)

    assert [len(rehearse(game, rule, player)) for player in (GM, ADA)] == [1, 0]


@pytest.mark.parametrize("hidden", [0, 3, 6])
def test_the_rolls_that_are_shown_do_not_hang_on_a_hidden_number(game, hidden):
    def rule(play, table):
        first = chance(play.dice, x=hidden, n=6)
        play.report(first, "", to=GM_ONLY)
        play.report(chance(play.dice, x=1 if first.succeeded else 2, n=6), "")
        play.report(chance(play.dice, x=5, n=6), "")

    assert [dict(stake.args)["x"] for stake in rehearse(game, rule, ADA)] == [5]
