"""The `[game.rolls]` section of a pack."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from characters.rules.effects.fields import BadEffect, CheckedPart, Name, Words, Written
from sessions.engine.formulas import formula, tree

# What a roll can be `of`, besides one stat.
SUBJECTS = ("stats", "skills", "casting", "character", "attacks")
STATS, SKILLS, CASTING, CHARACTER, ATTACKS = SUBJECTS

Label: TypeAlias = Annotated[str, Meta(min_length=1, max_length=40)]
Score: TypeAlias = Annotated[int, Meta(ge=-99, le=999)]


def about(text: str) -> Meta:
    return Meta(description=text)


def _require_dice(part: CheckedPart, name: str) -> None:
    if (written := getattr(part, name)) != "" and not formula(written).has_dice:
        raise BadEffect(f"“{name}” throws dice, as in 3d6.", field=name)


class Band(CheckedPart, frozen=True, kw_only=True):
    """An outcome of a roll besides plain passing and failing. The first that fits is the result."""

    plain_formulas = ("when",)
    dice_formulas = ("damage",)

    name: Label
    when: Annotated[Written, about("A formula of total, natural, target and passed.")] = ""
    passes: bool = True
    say: Annotated[Words, about("Words for the log.")] = ""
    damage: Annotated[Written, about("What a hit then deals: damage * 2.")] = ""


class GameRoll(CheckedPart, frozen=True, kw_only=True):
    """A roll on the sheet. Bonuses add to its one number, which is `under`, `plus` or `pool`."""

    plain_formulas = ("under", "plus", "pool", "when")
    dice_formulas = ("dice",)

    name: Annotated[Name, about("Left out, it is the roll's key.")] = ""
    of: Annotated[Name, about("stats, skills, casting, character, attacks, or a stat's id.")] = (
        STATS
    )
    dice: Annotated[str, Meta(min_length=1)] = "d20"
    under: Annotated[Written, about("The dice must come to this or less.")] = ""
    plus: Annotated[Written, about("This is added to the dice.")] = ""
    pool: Annotated[Written, about("This many of the dice are thrown.")] = ""
    most: Annotated[Score | None, about("The number counts as this at most.")] = None
    dc: Annotated[
        Annotated[int, Meta(ge=1, le=200)] | str | None,
        about("The usual DC, or a formula for the roller's own."),
    ] = None
    dcs: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=200)], ...],
        Meta(max_length=8, description="Other DCs that get a button."),
    ] = ()
    ties: Annotated[bool | Name, about("Whether a tie passes, or an option that says so.")] = True
    outcomes: Annotated[tuple[Band, ...], Meta(max_length=8)] = ()
    save: Annotated[bool | None, about("Whether it is a save. One called save is.")] = None
    title: Annotated[Name, about("What the log says: “saves with {name}”.")] = ""
    when: Annotated[Written, about("A formula that must be true of the roller.")] = ""
    why_not: Annotated[Words, about("What to tell someone who cannot roll it.")] = ""
    passed: Annotated[Words, about("Words for the log when it passes.")] = ""
    failed: Annotated[Words, about("Words for the log when it fails.")] = ""

    @property
    def way(self) -> str:
        return next(each for each in ("under", "plus", "pool") if getattr(self, each) != "")

    @property
    def number(self) -> Written:
        written: Written = getattr(self, self.way)
        return written

    @property
    def usual_dc(self) -> int | None:
        """The DC that the GM may change. A formula gives none, since it is the roller's own."""
        return self.dc if isinstance(self.dc, int) else None

    @property
    def has_target(self) -> bool:
        return self.way == "under" or self.dc is not None

    def check(self) -> None:
        if sum(each != "" for each in (self.under, self.plus, self.pool)) != 1:
            raise BadEffect('Give one of “under”, “plus” and “pool”, as in under = "score".')
        _require_dice(self, "dice")
        self.require("dcs", "dc")
        if self.dcs and self.usual_dc is None:
            raise BadEffect("“dcs” needs a “dc” that is a plain number.", field="dcs")
        if self.way == "under" and self.dc is not None:
            raise BadEffect("A roll under a number has no DC.", field="dc")
        if self.way == "pool" and not _is_one_die(formula(self.dice).node):
            raise BadEffect("Give one die of the pool, such as d6cs>=5 or d6kh1.", field="dice")
        if any(each.when == "" for each in self.outcomes[:-1]):
            raise BadEffect("Only the last outcome can do without “when”.", field="outcomes")
        if not self.has_target and not (self.outcomes and self.outcomes[-1].when == ""):
            reason = "Give a “dc” to reach, or “outcomes” of which the last has no “when”."
            raise BadEffect(reason, field=self.way)
        if len({each.name.casefold() for each in self.outcomes}) < len(self.outcomes):
            raise BadEffect("Two outcomes have the same name.", field="outcomes")


def _is_one_die(node: tree.Node) -> bool:
    if not isinstance(node, tree.Throw) or node.count is not None:
        return False
    return node.term.count == 1 and not (node.term.explode or node.term.reroll)
