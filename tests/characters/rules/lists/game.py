"""Helpers for changing a campaign's lists."""

from msgspec.structs import replace

from characters.rules.catalogue import Brew
from sessions.engine.inputs import Choice, nested
from sessions.engine.records import Change, Op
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
    """Give a row of a list one effect, as the pickers would."""
    before = brew(game, name)
    after = replace(before, written=before.written | {"effects": [effect]})
    game.scene = game.scene.after(Change(Op.SET, after, "", after.audience, before))


def cards(game, who=None):
    panels = game.scene.rules.panels(game.scene, game.sheet(who))
    return [card for panel in panels for card in panel.for_player(GM, game.scene).cards]
