"""A hireling's contract, and its paydays."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from characters.rules.events import Befell, Reassigned, TimePassed
from characters.rules.moves.roster import hand_to_seat, leave_the_party
from characters.rules.scene import Play, Scene
from characters.rules.sheet import MONEY, Row, Sheet, description
from sessions.engine.calendar import DAY, WEEK, moment
from sessions.engine.inputs import Choice, Input, Number, Option, Text
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.wording import counted


class Period(StrEnum):
    DAILY = "day"
    WEEKLY = "week"

    @property
    def minutes(self) -> int:
        return DAY if self is Period.DAILY else WEEK


JOB = Text("name", "Job", initial="Torchbearer")
WAGE = Number("wage", "Wage", least=0, most=999_999, initial=5)
PERIOD = Choice(
    "period",
    "Paid each",
    options=[Option(period, period.title()) for period in Period],
    initial=Period.DAILY.value,
)
LOYALTY = Number("loyalty", "Loyalty", least=2, most=12, initial=7)


class Contract(Row, frozen=True, kw_only=True):
    """It makes its owner a hireling. Its `name` is the job, and wages are next due at `due_at`."""

    kind = "contract"
    employer: str = ""
    wage: int = 0
    period: Period = Period.DAILY
    loyalty: int = 7
    due_at: int = 0

    @property
    def needs(self) -> tuple[str, ...]:
        return (*super().needs, self.employer)

    @property
    def badge(self) -> str:
        return "Hireling"

    @property
    def terms(self) -> str:
        return f"{self.wage:,} a {self.period}" if self.wage else "no pay"

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [JOB, WAGE, PERIOD, LOYALTY, description("Terms")]

    def check(self, scene: Scene) -> None:
        if (hireling := scene.sheet_of(self)).character.retired:
            raise Refusal(f"{hireling.name} is no longer in play.")

    def loose_end(self, scene: Scene) -> str | None:
        due = f"{scene.sheet_of(self).name} is due {self.wage:,} on {moment(self.due_at)}"
        return due if self.wage else None


def contract_of(sheet: Sheet) -> Contract | None:
    return next(iter(sheet.all(Contract)), None)


def end_contract(play: Play, event: Befell) -> None:
    for contract in play.scene.sheet_of(event.character).all(Contract):
        play.remove(contract, "")


def follow_employer(play: Play, event: Reassigned) -> None:
    """A hireling whom the GM has given to some other player stays with them."""
    employer = event.character
    for contract in play.scene.every(Contract):
        hireling = play.scene.sheet_of(contract).character
        if contract.employer == employer.key and hireling.seat == employer.seat:
            hand_to_seat(play, hireling, event.seat)


def settle_wages(play: Play, event: TimePassed) -> None:
    contracts = play.scene.every(Contract)
    paid = _paydays_met(play.scene, contracts, event.end)
    for contract in contracts:
        if times := paid[contract]:
            _pay(play, contract, times)
        if (due_at := play.current(contract).due_at) <= event.end:
            hireling = play.scene.sheet_of(contract).character
            play.say(f"{hireling.name} goes unpaid on {moment(due_at)}, and walks out", Tone.BAD)
            leave_the_party(play, hireling)


def _paydays_met(scene: Scene, contracts: Sequence[Contract], end: int) -> Counter[Contract]:
    """They are met in order, so that a month passed at once goes as it would day by day."""
    purses = {sheet.key: sheet.character.money for sheet in scene.party}
    paydays = [(at, it) for it in contracts for at in range(it.due_at, end + 1, it.period.minutes)]
    paid: Counter[Contract] = Counter()
    for _, contract in sorted(paydays, key=lambda payday: payday[0]):
        if contract.employer in purses and purses[contract.employer] >= contract.wage:
            purses[contract.employer] -= contract.wage
            paid[contract] += 1
    return paid


def _pay(play: Play, contract: Contract, times: int) -> None:
    employer, hireling = play.scene.sheets[contract.employer], play.scene.sheet_of(contract)
    if owed := times * contract.wage:
        play.say(
            f"{employer.name} pays {hireling.name} {owed:,} for {counted(times, contract.period)}"
        )
        play.add(employer.character, "money", -owed, label=MONEY.label)
    play.add(contract, "due_at", times * contract.period.minutes)
