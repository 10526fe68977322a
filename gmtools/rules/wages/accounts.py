"""Jobs, lodgings and debts: the rows that bring money in or take it out every so many days."""

from collections.abc import Sequence

from characters.rules.catalogue import Catalogue
from characters.rules.rows import refuse_twin
from characters.rules.scene import Scene
from characters.rules.sheet import MONEY, NAME, Row, description
from sessions.engine.calendar import DAY, FIRST_MORNING
from sessions.engine.inputs import Input, Number

MOST_AMOUNT = 999_999
MISSES_TO_BE_SACKED = 3
RENTS_TO_BE_EVICTED = 2
MISSES_FOR_COLLECTORS = 2

DAYS = Number("days", "Due every so many days", least=1, most=365, initial=7)
INSTALMENT = Number("amount", "Each instalment", least=1, most=MOST_AMOUNT)


def mornings_by(minute: int) -> int:
    """How many mornings have come since the first. The books are made up on each."""
    return (minute - FIRST_MORNING) // DAY


def morning_of(number: int) -> int:
    return FIRST_MORNING + number * DAY


class Account(Row, frozen=True, kw_only=True):
    """It falls due every so many `days` from when it began. `owed` is to a worker, or by a payer.

    No due date is stored, so nothing piles up while the add-on is off. One that came from another
    campaign may have begun before this one's first day.
    """

    signed = ("began_at",)
    amount: int = 10
    days: int = 7
    owed: int = 0
    began_at: int = 0

    @property
    def period(self) -> str:
        return {1: "every day", 7: "every week"}.get(self.days, f"every {self.days} days")

    def age(self, morning: int) -> int:
        return morning - mornings_by(self.began_at)

    def is_due(self, morning: int) -> bool:
        return self.age(morning) % self.days == 0

    def next_due(self, minute: int) -> int:
        today = mornings_by(minute)
        return morning_of(today + self.days - self.age(today) % self.days)

    def _balance(self, label: str) -> list[Input]:
        return [Number("owed", label, least=0, most=MONEY.most)] if self.key else []


class Job(Account, frozen=True, kw_only=True):
    """`amount` is for one shift. `missed` counts those in a row, and `skips` those to come."""

    kind = "job"
    shifts: int = 5
    missed: int = 0
    skips: int = 0

    @property
    def terms(self) -> str:
        return f"{self.amount:,} a shift, {self.shifts} a week, paid {self.period}"

    def had_a_shift(self, morning: int) -> bool:
        """On the day before. They come first in each week, counted from the day of hiring."""
        return (self.age(morning) - 1) % 7 < self.shifts

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [
            NAME,
            Number("amount", "Pay for a shift", least=1, most=MOST_AMOUNT),
            Number("shifts", "Shifts a week", least=1, most=7),
            DAYS,
            *self._balance("Earned since payday"),
            description(),
        ]

    def check(self, scene: Scene) -> None:
        refuse_twin(self, scene)


class Bill(Account, frozen=True, kw_only=True):
    """An account that the character pays."""


class Lodging(Bill, frozen=True, kw_only=True):
    kind = "lodging"

    @property
    def terms(self) -> str:
        return f"Rent of {self.amount:,} {self.period}"

    def inputs(self, scene: Scene) -> Sequence[Input]:
        rent = Number("amount", "Rent", least=1, most=MOST_AMOUNT)
        return [NAME, rent, DAYS, *self._balance("Arrears"), description()]

    def check(self, scene: Scene) -> None:
        refuse_twin(self, scene)

    def as_debt(self, minute: int) -> "Debt":
        return Debt(
            owner=self.owner,
            name=f"Back rent: {self.name}"[: NAME.longest],
            origin=self.origin,
            amount=self.amount,
            days=self.days,
            owed=self.owed,
            began_at=minute,
        )


class Debt(Bill, frozen=True, kw_only=True):
    """`missed` counts the instalments in a row that fell short."""

    kind = "debt"
    missed: int = 0

    @property
    def instalment(self) -> int:
        return min(self.amount, self.owed)

    @property
    def terms(self) -> str:
        return f"{self.owed:,} owed, at {self.amount:,} {self.period}"

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [NAME, *self._balance("Owed"), INSTALMENT, DAYS, description()]


JOBS = Catalogue.load(Job(), "gmtools.rules.wages", "jobs.toml")
LODGINGS = Catalogue.load(Lodging(), "gmtools.rules.wages", "lodgings.toml")
