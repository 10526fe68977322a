from sessions.engine.panels import Layout
from tests.characters.rules.rulesets.stew.game import StewGame
from tests.game import Game


def panels(game):
    return game.scene.rules.panels(game.scene, game.sheet())


def in_full(game):
    return [panel.id for panel in panels(game) if panel.layout is not Layout.LACKING]


def test_what_a_character_lacks_waits_at_the_end_until_they_have_it():
    game = Game(addons=["orbs", "spells", "witchcraft", "flip-weapons"])
    assert in_full(game) == ["stats", "attacks", "skills", "gear", "backgrounds"]
    assert [panel.id for panel in panels(game)][:5] == in_full(game)
    game.do("condition.add", game.hero, condition="Frightened")
    game.do("flip.grant", game.hero, weapon="CRASH // LASH")
    assert in_full(game) == [
        "stats",
        "attacks",
        "skills",
        "conditions",
        "flip-weapons",
        "gear",
        "backgrounds",
    ]


def test_a_rulesets_own_panel_waits_there_too():
    game = StewGame()
    assert in_full(game) == ["stats", "attacks", "skills", "fighters", "load", "defenses"]
    game.learn("Feint")
    assert in_full(game)[3:5] == ["fighters", "techniques"]
