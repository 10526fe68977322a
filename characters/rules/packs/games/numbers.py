"""A game's stats and lists, and the numbers that its formulas work out from a sheet."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from characters.rules.acting.situations import named
from characters.rules.creation.classes import Class, class_of, hit_die_of
from characters.rules.effects.fields import SLOT, Written
from characters.rules.effects.names import identifier
from characters.rules.items import Item, load
from characters.rules.modifiers import Modifier, Role, Sum
from characters.rules.packs.games.schema import ClassRules, FoeNumber, Game, GameStat
from characters.rules.packs.games.sums import as_sum, bounds, middle, parts_of, total_of
from characters.rules.rows import Background, Feat, Profile, Skill, Stat, Template, bonuses
from characters.rules.scene import Scene
from characters.rules.shared.d20 import steps_up_in_combat
from characters.rules.sheet import Row, Sheet
from sessions.engine.formulas import formula, within
from sessions.engine.inputs import Number
from sessions.engine.memos import memoized
from sessions.engine.notation.tree import Bounds
from sessions.engine.text import numeral, signed

# The lists that a game prints itself, with the row that each starts from.
OWN_LISTS: dict[str, Row] = {
    "skills": Skill(),
    "backgrounds": Background(),
    "feats": Feat(hp=0),
    "gear": Item(),
}
ARMOUR = "armour"
LOWEST_SCORE = -99
_MOST_PARTS = 12  # A derived number with more is shown as one.
_NO_CLASS = ClassRules()


class Numbers:
    """What the names in a game's formulas stand for."""

    def __init__(self, game: Game, skills: Sequence[Any]) -> None:
        self.game = game
        self.stats = {identifier(each.slug): each for each in game.stats}
        self.bonuses = {f"{name}_bonus": name for name in self.stats if game.bonus != ""}
        self.skills: dict[str, Skill] = {identifier(each.slug): each for each in skills}
        self.full_names = {each.name: each.full_name for each in game.stats if each.full_name}

    def of(self, sheet: Sheet, scene: Scene | None = None) -> "Reading":
        """Return a sheet's numbers. Only an add-on's change to `class_bonus` needs the scene."""
        steps_up = bool(scene and self.game.classes and steps_up_in_combat(scene, sheet))
        return _readings(sheet, self)[steps_up]

    def names_in(self, written: Written) -> list[str]:
        """Return the names that a formula reads, with those that its derived numbers read."""
        found = [each.name for each in formula(written).names] if written != "" else []
        for name in found:
            if (derived := self.game.numbers.get(name, "")) != "":
                found += {each.name: 0 for each in formula(derived).names if each.name not in found}
        return list(dict.fromkeys(found))

    def stats_in(self, written: Written) -> list[str]:
        """Return the ids of the stats whose scores or bonuses a formula reads."""
        names = dict.fromkeys(self.bonuses.get(name, name) for name in self.names_in(written))
        return [self.stats[name].slug for name in names if name in self.stats]

    def skills_in(self, written: Written) -> list[str]:
        return [self.skills[name].slug for name in self.names_in(written) if name in self.skills]

    @cached_property
    def roles(self) -> dict[Role, Written]:
        """Return each role's formula. A stat with a role's name plays it, unless another does."""
        return {role: role.value for role in Role if role in self.stats} | self.game.roles

    @cached_property
    def stats_of_roles(self) -> dict[Role, list[str]]:
        return {role: self.stats_in(written) for role, written in self.roles.items()}

    def roles_of(self, stats: set[str]) -> list[Role]:
        return [role for role, its in self.stats_of_roles.items() if not stats.isdisjoint(its)]

    def roll_of(self, stat: GameStat) -> Written:
        return self.game.creation.roll if stat.roll == "" else stat.roll

    def range_of(self, stat: GameStat) -> Bounds:
        """Return the scores that a new character can have."""
        creation = self.game.creation
        if creation.deal and not stat.apart:
            return Bounds(min(creation.deal), max(creation.deal))
        least, most = bounds(formula(self.roll_of(stat)).node)
        if stat.roll == "":
            least = least if creation.least is None else creation.least
            most = most if creation.most is None else creation.most
        least = max(least, LOWEST_SCORE)
        return Bounds(least, max(least, most))

    @cached_property
    def score_input(self) -> Number:
        ends = [end for stat in self.game.stats for end in self.range_of(stat)]
        ends.append(self.game.levels.most or 0)
        return Number("score", "Score", least=min(0, *ends), most=max(30, *ends))

    @cached_property
    def foe_traits(self) -> dict[str, Number]:
        """Return a foe's numbers: those that are listed, and any other that an attack needs."""
        traits, defence = dict(self.game.foes), self.game.defence
        for name in filter(None, (defence.against, defence.soak, identifier(defence.overflow))):
            if name == ARMOUR and name not in self.game.numbers:
                traits.setdefault(name, FoeNumber(usual=0, most=defence.most_armour))
            elif stat := self.stats.get(name):
                traits.setdefault(name, middle(self.range_of(stat)))
        return {name: self._trait(name, each) for name, each in traits.items()}

    def _trait(self, name: str, written: int | FoeNumber) -> Number:
        trait = FoeNumber(usual=written) if isinstance(written, int) else written
        least, most = trait.limits
        return Number(name, self.label(name), least=least, most=most, initial=trait.usual)

    def label(self, name: str) -> str:
        """Return what a sheet or a form calls a number."""
        if isinstance(trait := self.game.foes.get(name), FoeNumber) and trait.name:
            return trait.name
        if row := self.stats.get(name) or self.skills.get(name):
            return row.name
        return name.upper() if len(name) <= 2 else name.replace("_", " ").capitalize()

    def in_full(self, number: Sum) -> Sum:
        """Return a sum with its stats called by their full names."""
        names = self.full_names
        return Sum(tuple(it._replace(label=names.get(it.label, it.label)) for it in number.parts))


class Reading:
    """One sheet's numbers, each worked out once. A name that means nothing on it is 0."""

    def __init__(self, numbers: Numbers, sheet: Sheet, steps_up: bool) -> None:
        self.numbers, self.game, self.sheet, self.steps_up = numbers, numbers.game, sheet, steps_up
        self.profile = next(iter(sheet.all(Profile)), None)
        self._stats: dict[str, Modifier] = {}
        self._known: dict[str, Sequence[Modifier]] = {}

    def __call__(self, name: str, text: str = "") -> int:
        return total_of(self.parts(name, text))

    def parts(self, name: str, text: str = "") -> Sequence[Modifier]:
        if text:
            rows = named(self.sheet, text, Row)
            count = sum(row.quantity if isinstance(row, Item) else 1 for row in rows)
            return (Modifier(text, count if name == "count" else min(count, 1)),)
        if (found := self._known.get(name)) is None:
            found = self._known[name] = self._work_out(name)
        return found

    def sum(self, written: Written, **facts: Modifier) -> Sum:
        """Work out a formula with its parts. `facts` are names that only this formula has."""
        return as_sum(parts_of(written)(WithFacts(self, facts) if facts else self))

    def filled(self, text: str) -> str:
        """Fill in a text's {formulas}. One that starts with + always shows its sign."""
        return SLOT.sub(
            lambda slot: (signed if slot[0].startswith("{+") else numeral)(
                self.sum(slot[1] or slot[2]).total
            ),
            text,
        )

    def stat(self, slug: str) -> Modifier:
        """Return a stat. A foe has it among its numbers, or else has a middling one."""
        if (found := self._stats.get(slug)) is None:
            found = self._stats[slug] = self._find_stat(slug)
        return found

    def _find_stat(self, slug: str) -> Modifier:
        if not self._is_stated(name := identifier(slug)):
            for row in self.sheet.marked(Stat, slug):
                return Modifier(row.name, row.score, row.key)
        if not (printed := self.numbers.stats.get(name)):
            return Modifier("", 0)
        usual = middle(self.numbers.range_of(printed)) if self.profile else 0
        return Modifier(printed.name, self._stated(name).amount if self._is_stated(name) else usual)

    def bonus(self, score: Modifier) -> Modifier:
        if self.game.bonus == "":
            return score
        found = formula(self.game.bonus).value(lambda name, text: score.amount)
        return score._replace(amount=within(-999, found, 999))

    def rating(self, skill: Skill) -> Sum:
        """Add up a skill from its stats, its ranks and the character's training."""
        rules = self.game.skills
        stats = [self.stat(each) for each in (skill.first_stat, skill.second_stat) if each]
        added = Sum(tuple(map(self.bonus, stats) if rules.adds == "bonus" else stats))
        added = added.plus([Modifier("", skill.ranks), *bonuses(self.sheet, skill)])
        return added if rules.most is None else added.at_most(rules.most)

    @cached_property
    def class_rules(self) -> ClassRules:
        own = class_of(self.sheet) if self.game.classes else None
        return getattr(self.game.classes, own) if own else _NO_CLASS

    def _is_stated(self, name: str) -> bool:
        return bool(self.profile) and name in self.numbers.foe_traits

    def _stated(self, name: str) -> Modifier:
        assert self.profile
        found = self.profile.numbers.get(name)
        usual = self.numbers.foe_traits[name].initial
        return Modifier(name.replace("_", " "), found if isinstance(found, int) else usual)

    def _work_out(self, name: str) -> Sequence[Modifier]:
        numbers = self.numbers
        if stat := numbers.stats.get(name):
            return (self.stat(stat.slug),)
        if name == ARMOUR and name not in self.game.numbers:
            stated = (self._stated(name),) if self._is_stated(name) else ()
            return Sum(stated).plus(self._worn()).at_most(self.game.defence.most_armour).parts
        if self._is_stated(name):
            return (self._stated(name),)
        if name in self.game.numbers:
            parts = parts_of(self.game.numbers[name])(self)
            is_long = len(parts) > _MOST_PARTS
            return (Modifier(numbers.label(name), total_of(parts)),) if is_long else parts
        if name in numbers.bonuses:
            return (self.bonus(self.parts(numbers.bonuses[name])[0]),)
        if name in BUILT_IN:
            return BUILT_IN[name](self)
        if printed := numbers.skills.get(name):
            skill = next(iter(self.sheet.marked(Skill, printed.slug)), printed)
            return (Modifier(skill.name, self.rating(skill).total),)
        return ()

    def _worn(self) -> list[Modifier]:
        worn = (item for item in self.sheet.all(Item) if item.armour and item.quantity)
        return [Modifier(item.name, item.armour, item.key) for item in worn]

    def best_armour(self) -> list[Modifier]:
        """Return only the best suit, and each different piece that is worth 1."""
        worn = self._worn()
        suits = sorted((each for each in worn if each.amount > 1), key=lambda each: each.amount)
        pieces = {each.label.casefold(): each for each in worn if each.amount == 1}
        return [*suits[-1:], *pieces.values()]

    def level(self) -> int:
        is_foe = self.profile and self.sheet.is_foe
        return self.profile.hp // 4 if self.profile and is_foe else self.sheet.character.level

    def hit_die(self) -> int:
        usual = self.game.classes.hit_die if self.game.classes else 0
        return hit_die_of(self.sheet) or self.class_rules.hit_die or usual

    def class_bonus(self) -> int:
        return self.level() if self.class_rules.adds_level and not self.steps_up else 0


class WithFacts:
    """A sheet's numbers, and some that only one formula has, such as the `score` that it rolls."""

    def __init__(self, reading: Reading, facts: Mapping[str, Modifier]) -> None:
        self.reading, self.facts = reading, facts

    def __call__(self, name: str, text: str = "") -> int:
        return total_of(self.parts(name, text))

    def parts(self, name: str, text: str) -> Sequence[Modifier]:
        return (self.facts[name],) if name in self.facts else self.reading.parts(name, text)


def _one(label: str, read: Callable[[Reading], int]) -> Callable[[Reading], Sequence[Modifier]]:
    return lambda reading: (Modifier(label, int(read(reading))),)


def _is_class(kind: Class) -> Callable[[Reading], Sequence[Modifier]]:
    return _one(kind.value, lambda reading: class_of(reading.sheet) is kind)


# The names that every game has, besides `armour`, and those that one with classes has.
OF_ANY_GAME: dict[str, Callable[[Reading], Sequence[Modifier]]] = {
    "level": _one("level", Reading.level),
    "foe": _one("foe", lambda reading: reading.sheet.is_foe),
    "templates": _one("templates", lambda reading: len(reading.sheet.all(Template))),
    "load": _one("load", lambda reading: load(reading.sheet)),
    "best_armour": Reading.best_armour,
}
OF_CLASSES: dict[str, Callable[[Reading], Sequence[Modifier]]] = {
    "hit_die": _one("hit die", Reading.hit_die),
    "class_bonus": _one("level", Reading.class_bonus),
    **{kind.value: _is_class(kind) for kind in Class},
}
BUILT_IN = OF_ANY_GAME | OF_CLASSES


@memoized
def _readings(sheet: Sheet, numbers: Numbers) -> dict[bool, Reading]:
    return {steps_up: Reading(numbers, sheet, steps_up) for steps_up in (False, True)}
