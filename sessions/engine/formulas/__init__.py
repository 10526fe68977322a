"""Formulas: dice notation with names, comparisons and a few functions.

Text is read into a `tree` (`parser`) and made into a function (`evaluation`). Every value is a
whole number, and any but 0 counts as true. A formula has no loop or recursion, and cannot fail once
it has been read: dividing by 0 gives 0, and numbers and dice stop at their limits.
"""

from functools import cached_property, lru_cache

from sessions.engine.dice import Dice
from sessions.engine.formulas import tree
from sessions.engine.formulas.evaluation import Evaluate, Names, compiled, within
from sessions.engine.formulas.parser import COMPARISONS, BadFormula, read, read_within_limits

__all__ = ["BadFormula", "Formula", "Names", "filled_formula", "formula", "no_names", "within"]


def no_names(name: str, text: str) -> int:
    return 0


class Formula:
    """A formula that has been read. Its `str` reads back as the same formula."""

    def __init__(self, node: tree.Node) -> None:
        self.node = node
        nodes = [each for each, _ in tree.walk(node)]
        self.names = [each for each in nodes if isinstance(each, tree.Name)]
        self.has_dice = any(isinstance(each, tree.Throw) for each in nodes)

    def value(self, names: Names, dice: Dice | None = None) -> int:
        return self._evaluate(names, dice)

    @cached_property
    def _evaluate(self) -> Evaluate:
        return compiled(self.node)

    @cached_property
    def comparison(self) -> "tuple[Formula, str, Formula] | None":
        """Its two sides and the sign between them, if the whole is one comparison."""
        match self.node:
            case tree.Chain(left, ((sign, right),)) if sign in COMPARISONS:
                return Formula(left), sign, Formula(right)
        return None

    def with_numbers(self, names: Names) -> "Formula":
        return Formula(tree.with_numbers(self.node, names))

    def __str__(self) -> str:
        return str(self.node)


@lru_cache(maxsize=16_384)
def formula(written: int | str) -> Formula:
    """Read a formula, or raise `BadFormula`."""
    return Formula(read_within_limits(str(written)))


@lru_cache(maxsize=1024)
def filled_formula(written: str) -> Formula:
    """Read what `with_numbers` made, which may be longer and deeper than a formula as written."""
    return Formula(read(written))
