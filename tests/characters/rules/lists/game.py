"""Helpers for changing a campaign's lists."""

import json

from characters.rules.catalogue import Brew
from sessions.engine.inputs import Choice, nested
from sessions.engine.running.bound import BoundMove
from tests.game import GM


def inputs(game, move, subject="table"):
    bound = BoundMove.of(game.scene, GM, move, getattr(subject, "key", subject))
    return {each.name: each for each, _ in nested(bound.inputs)}


def labels(game, move, name, subject="table"):
    """Return the values of a choice's options, by label."""
    choice = inputs(game, move, subject)[name]
    assert isinstance(choice, Choice)
    return {option.label: option.value for option in choice.options}


def brew(game, name):
    return next(it for it in game.scene.unowned if isinstance(it, Brew) and it.name == name)


def change(game, catalogue, printed, **fields):
    move = f"homebrew.{catalogue}.change"
    which = labels(game, move, "which")[printed]
    game.do(move, which=which, **{f"{which}_{name}": it for name, it in fields.items()})


def hide_all(game, catalogue):
    move = f"homebrew.{catalogue}.hide"
    game.do(move, places=list(labels(game, move, "places").values()))


def add_effect(game, name, effect):
    game.do("effects.write-in-secret", brew(game, name), effect=json.dumps(effect))


def cards(game, who=None):
    panels = game.scene.rules.panels(game.scene, game.sheet(who))
    return [card for panel in panels for card in panel.for_player(GM, game.scene).cards]
