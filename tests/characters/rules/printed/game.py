"""A game in which a test hands out printed rows by name."""

from itertools import count

from msgspec.structs import replace

from characters.rules.addons.tales.tale import Standing, Tale
from characters.rules.registry import rulebook
from characters.rules.rows import Condition
from characters.rules.scene import Scene
from sessions.engine.records import Change, Op, Table
from sessions.engine.running.bound import BoundMove
from sessions.engine.seals import Sealed
from sessions.forms.moves import MoveForm
from tests.effects import EffectsGame
from tests.game import ADA, GM, as_sent


def lists_in(rules):
    """Return the catalogues that a rulebook's modules show, or open to homebrew."""
    shown = [it.catalogue for each in rules.modules for it in each.content.values()]
    brewed = [it.catalogue for each in rules.modules for it in each.brewables]
    return [rules.ruleset.gear, rules.ruleset.skills, *brewed, *shown]


def in_force(row):
    return replace(row, standing=Standing.PROVEN) if isinstance(row, Tale) else row


class PrintedGame(EffectsGame):
    def __init__(self, *addons):
        super().__init__(addons)

    def take(self, name, to=None, **fields):
        """Put a copy of the printed row on a sheet, with no effects of its own."""
        rows = (row for each in lists_in(self.scene.rules) for row in each.rows)
        row = in_force(next(row for row in rows if row.name == name))
        row = replace(row, key=next(self._keys), owner=to or self.hero, **fields)
        self.scene = self.scene.after(Change(Op.CREATE, row, "", row.audience))
        return row

    def timers(self, who=None):
        """Return the minutes that each condition has left, by name, or None if it is not timed."""
        now = self.scene.table.minute
        return {it.name: it.ends_at and it.ends_at - now for it in self.all(Condition, who)}

    def set_level(self, level):
        self.do("edit", self.hero, level=level)

    def chance(self, move, subject, **typed):
        """Return the chance of the first thing that the move's form gives odds for."""
        return next(iter(self.odds(move, subject, **typed).values()))


class AnyGame(PrintedGame):
    """A game of any ruleset, whose hero is rolled with seeded dice."""

    def __init__(self, ruleset, *addons):
        self.scene = Scene(rulebook(ruleset, *addons), Table(addons=addons), [GM, ADA])
        self._keys, self._seqs = map("k{}".format, count()), count(1)
        self.make("create.random", "table", Sealed("0" * 64, "hero"))
        self.hero = self.scene.party[0].key

    def make(self, move, subject, dice, **typed):
        """Make a move with unscripted dice, saying yes to all that its row's use asks."""
        bound = BoundMove.of(self.scene, GM, move, subject)
        boxes = {it.name: True for it in bound.inputs if it.name.startswith("yes-")}
        form = MoveForm(bound, as_sent(bound, boxes | typed))
        assert form.is_valid(), form.error_text()
        self.play = bound.resolve(dice, form.cleaned_data, action=1, new_key=self._keys.__next__)
        self.scene = self.play.scene

    def state(self):
        return {each.key: each for each in self.scene.records}
