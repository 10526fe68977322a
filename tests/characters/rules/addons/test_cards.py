"""What the add-ons' cards say about a state, and which tab they are on."""

from fractions import Fraction

import pytest

from characters.rules.addons.tales.tale import Tale
from characters.rules.registry import ADDONS
from sessions.engine.panels import Pane, Shape, Token
from sessions.engine.text import percent
from tests.characters.rules.addons.test_orbs import FALLS_DORMANT, grant
from tests.characters.rules.addons.test_tales import hazard
from tests.game import ADA, Game


def panels(game):
    found = game.scene.rules.panels(game.scene, game.sheet())
    return {each.id: each.for_player(ADA, game.scene) for each in found}


def last_card(game, panel):
    return panels(game)[panel].cards[-1]


def state(card):
    return card.token, card.tag, card.note


def test_an_orb_is_dormant_awake_or_asleep(game):
    grant(game)
    dormant = Token(Shape.STONE), "Dormant", "An orbseeker can wake it"
    assert state(last_card(game, "orbs")) == dormant

    crab = grant(game, "Crab")
    awake = last_card(game, "orbs")
    assert state(awake) == (Token(Shape.ORB), "Awake", "17% it sleeps after")
    assert [(each.move.label, each.odds) for each in awake.offers if each.is_main] == [
        ("Invoke", "")
    ]
    replayed = next(iter(game.odds("orbs.invoke", crab).values()))
    assert awake.note.startswith(percent(Fraction(replayed)))

    game.do("orbs.invoke", crab, FALLS_DORMANT)
    asleep = last_card(game, "orbs")
    assert state(asleep) == (Token(Shape.STONE), "Asleep", "Wakes day 8, 08:00")
    assert asleep.offers == []


@pytest.mark.parametrize(
    ("script", "expected", "tone"),
    [
        ((4, 4), (Token(Shape.TILE, 8), "Pending", "An 8 proves it, a 7 exposes it"), "open"),
        ((1, 3), (Token(Shape.TILE, 4), "Pending", "A 4 proves it, a 7 exposes it"), "open"),
        ((3, 4), (Token(Shape.SEAL), "Proven", ""), "good"),
        ((5, 6), (Token(Shape.SEAL), "A lie", "Peril: Cornered"), "bad"),
    ],
)
def test_a_tale_shows_its_point_or_its_seal(game, script, expected, tone):
    hazard(game, *script)
    card = last_card(game, "tales")
    assert (state(card), card.tone) == (expected, tone)
    assert card.text == (game.one(Tale).text if tone == "good" else "")


def test_a_tale_that_another_proves_is_void(game):
    hazard(game, 4, 4)
    hazard(game, 3, 4, who=game.friend)
    assert state(last_card(game, "tales")) == (Token(Shape.SEAL), "Void", "Someone else proved it")


def test_a_flip_weapon_keeps_its_faces_in_order_as_it_flips(game):
    def faces():
        return [(it.name, it.is_up, it.turns_on) for it in last_card(game, "flip-weapons").faces]

    game.do("flip.grant", game.hero, weapon="SAW // BILL")
    assert faces() == [("SAW", True, "Minimum damage"), ("BILL", False, "A riposte")]
    game.do("flip.by-hand", last_card(game, "flip-weapons").record)
    assert faces() == [("SAW", False, "Minimum damage"), ("BILL", True, "A riposte")]


def test_constant_rolls_and_injuries_are_on_the_sheet():
    game = Game(addons=())
    on_sheet = {
        panel.title
        for addon in ADDONS.values()
        for panel in (draw(game.scene, game.sheet()) for draw in addon.panels)
        if panel.pane is Pane.SHEET
    }
    assert on_sheet >= {"Checks", "Class skills", "Dismemberment", "Movement", "Rush"}
    assert not on_sheet & {"Orbs", "Flip weapons", "Tales", "Spells"}
