"""Reading the hero's sheet in a `Game`, as its player sees it."""

from tests.game import ADA


def panel_of(game, panel_id, who=None, by=ADA):
    panels = game.scene.rules.panels(game.scene, game.sheet(who))
    (found,) = (each for each in panels if each.id == panel_id)
    return found.for_player(by, game.scene)


def rated(game, name):
    """Return a skill's number, and the sum that its card gives for it."""
    (card,) = (each for each in panel_of(game, "skills").cards if each.title == name)
    return card.figure, card.text.partition(" = ")[0]
