"""A game's named rolls, which are pure functions of numbers and dice, and their working."""

from collections.abc import Mapping
from inspect import Parameter, Signature
from keyword import iskeyword
from typing import Any

from msgspec.structs import replace

from characters.rules import roles
from characters.rules.modifiers import Sum, roll_over, roll_under, rolled
from characters.rules.packs.games.numbers import Numbers
from characters.rules.packs.games.roll_schema import SKILLS, Band, GameRoll
from characters.rules.packs.games.sums import LARGEST, bounds, middle
from sessions.engine.dice import Dice
from sessions.engine.formulas import Formula, formula, tree, within
from sessions.engine.inputs import Flag, Input
from sessions.engine.odds import MOST_WAYS
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Roll, Tone, Verdict, any_number
from sessions.engine.text import numeral

# What an outcome's `when` can read of the throw.
OF_THE_THROW = ("total", "natural", "target", "passed")
_D20 = formula("d20").node


class GameDice:
    """One of a game's rolls as a named roll. A plain d20 is the one that every game shares."""

    def __init__(self, roll_id: str, written: GameRoll, numbers: Numbers) -> None:
        self.written = written
        under = "skill" if written.of == SKILLS else "score"
        self.number = {"under": under, "plus": "modifier", "pool": "pool"}[written.way]
        self.ties = written.ties if isinstance(written.ties, str) else ""  # An option's name.
        self.bands = {_outcome(each): each for each in written.outcomes}
        self.dice = formula(written.dice)
        if isinstance(die := self.dice.node, tree.Throw) and written.way == "pool":
            self.dice = Formula(replace(die, count=tree.Name(self.number)))
        tests = (formula(each.when) for each in written.outcomes if each.when != "")
        read = dict.fromkeys(it.name for each in (self.dice, *tests) for it in each.names)
        own = (self.number, "dc", self.ties, *OF_THE_THROW)
        self.reads = [name for name in read if name not in own]  # Further numbers of the roller's.
        self.roll = self._shared() or self._own(roll_id, numbers)
        self.is_own = self.roll.id == roll_id

    @property
    def is_d20(self) -> bool:
        return self.dice.node == _D20

    def _shared(self) -> Roll[...] | None:
        written = self.written
        if not self.is_d20 or self.bands or written.most is not None or written.ties is not True:
            return None
        shared: dict[str, Roll[...]] = {"score": roles.role_test, "modifier": roles.check}
        return shared.get(self.number)

    def _own(self, roll_id: str, numbers: Numbers) -> Roll[...]:
        written, stat = self.written, middle(numbers.range_of(numbers.game.stats[0]))
        label, typical = {
            "score": ("Stat", stat),
            "skill": ("Skill", middle(bounds(self.dice.node))),
            "modifier": ("Modifier", 1),
            "pool": ("Dice", 3),
        }[self.number]
        inputs: list[Input] = [any_number(self.number, label, typical)]
        inputs += [] if written.dc is None else [any_number("dc", "DC", written.usual_dc or 10)]
        inputs += [any_number(name, numbers.label(name), stat) for name in self.reads]
        if option := numbers.game.options.get(self.ties):
            inputs.append(Flag(self.ties, "A tie passes", initial=option.on))
        is_exhaustive = written.outcomes and written.outcomes[-1].when == ""
        plain = [] if is_exhaustive else [SUCCESS, FAILURE]
        good = (each for each in self.bands if each.tone is Tone.GOOD)
        # The engine takes a roll's first outcome for its best, and its last for its worst.
        outcomes = list(dict.fromkeys([*good, *plain, *self.bands]))
        rule = _Rule(self, inputs)
        return Roll(roll_id, rule, inputs, outcomes, {}, (), MOST_WAYS, is_graded=bool(self.bands))

    def throw(self, dice: Dice, args: Mapping[str, Any]) -> Verdict:
        written, number = self.written, args[self.number]
        known = {**args, self.number: number if written.most is None else min(number, written.most)}

        def names(name: str, text: str) -> int:
            return int(known.get(name, 0))

        natural = self.dice.value(names, dice)
        total = natural + known[self.number] if written.way == "plus" else natural
        target = known[self.number] if written.way == "under" else known.get("dc")
        margin = 0 if target is None else (total - target) * (-1 if written.way == "under" else 1)
        passed = margin > 0 or (margin == 0 and bool(known.get(self.ties, written.ties)))
        known |= {"natural": natural, "total": total, "target": target or 0, "passed": passed}
        for outcome, band in self.bands.items():
            if band.when == "" or formula(band.when).value(names):
                return Verdict(outcome, total, target)
        return Verdict(SUCCESS if passed else FAILURE, total, target)

    def args(self, number: int, dc: int | None, ties: bool, others: Mapping[str, int]) -> Any:
        """Return the roll's arguments, in the order of its inputs."""
        args: dict[str, int] = {self.number: within(-LARGEST, number, LARGEST)}
        args |= {} if dc is None else {"dc": within(-LARGEST, dc, LARGEST)}
        return {**args, **others, **({self.ties: ties} if self.ties else {})}

    def working(self, verdict: Verdict, number: Sum, why: str = "", *, in_title: bool) -> str:
        """Word a throw. `why` explains its DC, and a number that is `in_title` goes unsaid."""
        written, target = self.written, verdict.target
        ties = verdict.args.get(self.ties, written.ties)
        number = number if number.parts else Sum.of("", 0)
        if written.way == "under" and ties:
            return roll_under(verdict.throw, number, needed=target, in_title=in_title)
        number = number if written.most is None else number.at_most(written.most)
        if written.way == "under":
            return f"rolled {numeral(verdict.throw)}, needed less than {number.with_total}"
        needed = None if target is None else target + (not ties)
        if written.way == "plus":
            if written.plus == 0:
                number = Sum().plus(number.parts)
            if needed is None:
                return rolled(verdict.throw, number)
            return roll_over(verdict.throw, number, needed, why)
        thrown = f"rolled {numeral(verdict.throw)} with a pool of {number.with_total}"
        if needed is None:
            return thrown
        return f"{thrown}, needed {numeral(needed)} or more{why and f' ({why})'}"


class _Rule:
    """The function of a named roll. Its signature gives an option its usual value."""

    def __init__(self, dice: GameDice, inputs: list[Input]) -> None:
        self._throw = dice.throw
        self._usual = {each.name: each.initial for each in inputs if isinstance(each, Flag)}
        names = (each.name for each in inputs if not iskeyword(each.name))
        keywords = (
            Parameter(name, Parameter.KEYWORD_ONLY, default=self._usual.get(name, Parameter.empty))
            for name in names
        )
        self.__signature__ = Signature([Parameter("_dice", Parameter.POSITIONAL_ONLY), *keywords])

    def __call__(self, dice: Dice, /, **args: Any) -> Verdict:
        return self._throw(dice, self._usual | args)


def _outcome(band: Band) -> Outcome:
    tone = Tone.GOOD if band.passes else Tone.BAD
    return Outcome(band.name.casefold().replace(" ", "-"), tone, band.name)
