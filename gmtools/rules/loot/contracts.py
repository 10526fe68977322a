"""A hireling's contract, and its paydays."""

from collections.abc import Sequence
from enum import StrEnum

from characters.rules.basics.roster import hand_to_seat, leave_the_party
from characters.rules.events import CharacterEvent, Reassigned
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Row, Sheet, description
from sessions.engine.calendar import DAY, WEEK, moment
from sessions.engine.inputs import Choice, Input, Number, Option, Text
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.running.folding import say_total
from sessions.engine.text.wording import counted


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


def end_contract(play: Play, event: CharacterEvent) -> None:
    for contract in play.scene.sheet_of(event.character).all(Contract):
        play.remove(contract, "")


def follow_employer(play: Play, event: Reassigned) -> None:
    """A hireling whom the GM has given to some other player stays with them."""
    employer = event.character
    for contract in play.scene.every(Contract):
        hireling = play.scene.sheet_of(contract).character
        if contract.employer == employer.key and hireling.seat == employer.seat:
            hand_to_seat(play, hireling, event.seat)


def record_wages(play: Play, contract: Contract, times: int) -> None:
    """Tell of wages that have left the employer's purse, and move the next payday on."""
    employer, hireling = play.scene.sheets[contract.employer], play.scene.sheet_of(contract)

    def words(paydays: int) -> str:
        paid = f"{paydays * contract.wage:,} for {counted(paydays, contract.period)}"
        return f"{employer.name} pays {hireling.name} {paid}"

    if contract.wage:
        say_total(play, contract.key, times, words)
    play.add(contract, "due_at", times * contract.period.minutes)


def walk_out(play: Play, contract: Contract, payday: int) -> None:
    hireling = play.scene.sheet_of(contract).character
    play.say(f"{hireling.name} goes unpaid on {moment(payday)}, and walks out", Tone.BAD)
    leave_the_party(play, hireling)
