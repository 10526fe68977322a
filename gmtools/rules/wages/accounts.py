"""Jobs, lodgings and debts, and the moves that start them, skip work and pay early."""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from characters.rules.basics.gear import receive_money
from characters.rules.catalogue import Catalogue, give, require_room
from characters.rules.rows import require_unique_name
from characters.rules.scene import Play, Scene
from characters.rules.sheet import MONEY, NAME, Character, Nature, Row, description
from sessions.engine.calendar import DAY, FIRST_MORNING
from sessions.engine.inputs import Flag, Input, Number, Text
from sessions.engine.moves import move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.text import counted

MOST_AMOUNT = 999_999
MISSES_TO_BE_SACKED = 3

DAYS = Number("days", "Due every so many days", least=1, most=365, initial=7)
INSTALMENT = Number("amount", "Each instalment", least=1, most=MOST_AMOUNT)


def mornings_by(minute: int) -> int:
    """Return how many mornings have come since the first. Accounts are settled on each."""
    return (minute - FIRST_MORNING) // DAY


def morning_of(number: int) -> int:
    """Return the minute at which the morning of that number begins."""
    return FIRST_MORNING + number * DAY


class Account(Row, frozen=True, kw_only=True):
    """A row that brings money in or takes it out, every so many days from when it began.

    No due date is stored, so nothing piles up while the add-on is off.
    """

    signed = ("began_at",)
    amount: int = 10
    days: int = 7
    owed: int = 0  # To a worker, or by a payer.
    began_at: int = 0  # Can be negative, if the character came from another campaign.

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

    def _owed_input(self, label: str) -> list[Input]:
        return [Number("owed", label, least=0, most=MONEY.most)] if self.key else []


class Job(Account, frozen=True, kw_only=True):
    """A job, whose `amount` is the pay for one shift."""

    kind = "job"
    shifts: int = 5
    missed: int = 0  # Shifts missed in a row.
    skips: int = 0  # Coming shifts that the character will miss.

    @property
    def terms(self) -> str:
        return f"{self.amount:,} a shift, {self.shifts} a week, paid {self.period}"

    @property
    def is_lost(self) -> bool:
        return self.missed >= MISSES_TO_BE_SACKED

    def had_a_shift(self, morning: int) -> bool:
        """Return whether the day before had a shift. Each week from hiring starts with them."""
        return (self.age(morning) - 1) % 7 < self.shifts

    def inputs(self, scene: Scene) -> list[Input]:
        return [
            NAME,
            Number("amount", "Pay for a shift", least=1, most=MOST_AMOUNT),
            Number("shifts", "Shifts a week", least=1, most=7),
            DAYS,
            *self._owed_input("Earned since payday"),
            description(),
        ]

    def check(self, scene: Scene) -> None:
        require_unique_name(self, scene)


class Bill(Account, frozen=True, kw_only=True):
    """An account that the character pays."""


class Lodging(Bill, frozen=True, kw_only=True):
    kind = "lodging"

    @property
    def terms(self) -> str:
        return f"Rent of {self.amount:,} {self.period}"

    def inputs(self, scene: Scene) -> list[Input]:
        rent = Number("amount", "Rent", least=1, most=MOST_AMOUNT)
        return [NAME, rent, DAYS, *self._owed_input("Arrears"), description()]

    def check(self, scene: Scene) -> None:
        require_unique_name(self, scene)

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
    """A debt, whose `amount` is one instalment."""

    kind = "debt"
    missed: int = 0  # Instalments in a row that fell short.

    @property
    def instalment(self) -> int:
        return min(self.amount, self.owed)

    @property
    def terms(self) -> str:
        return f"{self.owed:,} owed, at {self.amount:,} {self.period}"

    def inputs(self, scene: Scene) -> list[Input]:
        return [NAME, *self._owed_input("Owed"), INSTALMENT, DAYS, description()]


terms_of = attrgetter("terms")

JOBS = Catalogue.load(Job(), "gmtools.rules.wages", "jobs.toml")
LODGINGS = Catalogue.load(Lodging(), "gmtools.rules.wages", "lodgings.toml")


def _is_a_person(scene: Scene, character: Character) -> str | None:
    is_one = character.nature is Nature.PERSON
    return None if is_one else f"{character.name} will not last until payday."


def _job_input(scene: Scene, character: Character) -> list[Input]:
    return [JOBS.picker(scene, "job", "Job", owner=character.key, note=terms_of)]


@move("wages.job", "Take a job", inputs=_job_input, guards=[_is_a_person])
def take_a_job(play: Play, character: Character, **choices: Any) -> None:
    job = JOBS.checked(play.scene, choices, "job", character.key)
    play.title = f"takes a job: {job.name}"
    play.create(replace(job, began_at=play.scene.table.minute), f"{job.name}: {job.terms}")


def _lodging_input(scene: Scene, character: Character) -> list[Input]:
    return [LODGINGS.picker(scene, "home", "Lodging", owner=character.key, note=terms_of)]


@move("wages.lodging", "Rent a place", inputs=_lodging_input, guards=[_is_a_person])
def rent_a_place(play: Play, character: Character, **choices: Any) -> None:
    home = LODGINGS.checked(play.scene, choices, "home", character.key)
    play.title = f"rents a place: {home.name}"
    play.create(replace(home, began_at=play.scene.table.minute), f"{home.name}: {home.terms}")


@move(
    "wages.debt",
    "Run up a debt",
    inputs=[
        Text("name", "Owed to"),
        Number("owed", "How much", least=1, most=MONEY.most),
        INSTALMENT,
        DAYS,
        Flag("is_loan", "It is a loan", hint="The sum is added to your money now."),
    ],
    guards=[_is_a_person],
)
def run_up_a_debt(play: Play, character: Character, *, is_loan: bool, **terms: Any) -> None:
    require_room(play.scene, character.key)
    debt = Debt(began_at=play.scene.table.minute, **terms)
    play.title = "takes a loan" if is_loan else "runs up a debt"
    play.say(f"{debt.name}: {debt.terms}")
    give(play, debt, to=character.key, quietly=True)
    if is_loan:
        receive_money(play, character, debt.owed, field="owed")


def _can_skip(scene: Scene, job: Job) -> str | None:
    will_be_lost = job.missed + job.skips >= MISSES_TO_BE_SACKED
    return "That is already enough to lose the job." if will_be_lost else None


@move("wages.skip", "Skip a shift", guards=[_can_skip])
def skip(play: Play, job: Job) -> None:
    play.title = "will miss work"
    play.add(job, "skips", 1, wording=f"{job.name}: {counted(job.skips + 1, 'shift')} to miss")


def _is_skipping(scene: Scene, job: Job) -> str | None:
    return None if job.skips else f"{scene.sheet_of(job).name} is back at work already."


@move("wages.return", "Back to work", guards=[_is_skipping])
def go_back(play: Play, job: Job) -> None:
    play.title = "goes back to work"
    play.add(job, "skips", -job.skips, wording=f"{job.name}: no shifts to miss")


def _can_pay(scene: Scene, bill: Bill) -> str | None:
    if not bill.owed:
        return f"Nothing is owed on {bill.name}."
    payer = scene.sheet_of(bill).character
    return None if payer.money else f"{payer.name} has no money."


def _payment_input(scene: Scene, bill: Bill) -> list[Input]:
    affordable = min(bill.owed, scene.sheet_of(bill).character.money)

    def why_not(amount: int) -> str | None:
        return f"Only {bill.owed:,} is owed on {bill.name}." if amount > bill.owed else None

    return [
        Number("amount", "How much", least=1, most=bill.owed, initial=affordable, why_not=why_not)
    ]


@move("wages.pay", "Pay now", inputs=_payment_input, guards=[_can_pay], search_label="Pay a bill")
def pay(play: Play, bill: Bill, *, amount: int) -> None:
    payer = play.scene.sheet_of(bill).character
    if amount > payer.money:
        raise Refusal(f"{payer.name} has only {payer.money:,}.", field="amount")
    play.title = f"pays {amount:,} toward {bill.name}"
    play.add(payer, "money", -amount, label=play.scene.rules.ruleset.money_name)
    left = play.add(bill, "owed", -amount, label="Owed").owed
    if isinstance(bill, Debt) and not left:
        play.say(f"{bill.name} is paid off", Tone.GOOD)
        play.remove(bill, "")
    elif isinstance(bill, Debt) and amount >= bill.instalment:
        play.add(bill, "missed", -bill.missed)
