"""Hirelings: their contracts and wages, and the moves that hire, test and dismiss them."""

from enum import StrEnum
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from characters.rules.attacks import MODIFIER
from characters.rules.basics.roster import hand_to_seat, leave_the_party, must_be_a_person
from characters.rules.creation.classes import NO_CLASS, ClassStep, needs_a_class
from characters.rules.creation.drafts import MOST_EACH, NameStep, roll_character
from characters.rules.events import CharacterEvent, Reassigned
from characters.rules.modifiers import Modifier, Sum, roll_under
from characters.rules.roles import Role, modifier
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Row, Sheet, description
from gmtools.rules.people import people, person_choice
from sessions.engine.calendar import DAY, WEEK, moment
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Choices, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import FAILURE, SUCCESS, Origin, Tone, Verdict, any_number, roll
from sessions.engine.running.merging import say_total
from sessions.engine.text import counted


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
MOST_HIRELINGS = 10
_NAME = Text("called", "Their name", required=False, hint="Left empty, it is rolled.")


class Contract(Row, frozen=True, kw_only=True):
    """The terms that make its owner a hireling. Its `name` is their job."""

    kind = "contract"
    badge = "Hireling"
    employer: str = ""  # The key of a character.
    wage: int = 0
    period: Period = Period.DAILY
    loyalty: int = 7
    due_at: int = 0  # The minute at which the next wage is due.

    @property
    def needs(self) -> tuple[str, ...]:
        return (*super().needs, self.employer)

    @property
    def terms(self) -> str:
        return f"{self.wage:,} a {self.period}" if self.wage else "no pay"

    def inputs(self, scene: Scene) -> list[Input]:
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
    """Move hirelings to their employer's new player, unless another player already has them."""
    employer = event.character
    for contract in play.scene.every(Contract):
        hireling = play.scene.sheet_of(contract).character
        if contract.employer == employer.key and hireling.seat == employer.seat:
            hand_to_seat(play, hireling, event.seat)


def record_wages(play: Play, contract: Contract, times: int) -> None:
    """Log wages that have already left the employer's purse, and set the next payday."""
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


def _why_cannot_hire(scene: Scene, employer: Character) -> str | None:
    if contract_of(scene.sheet_of(employer)):
        return f"{employer.name} is a hireling, and cannot take on another."
    if sum(each.employer == employer.key for each in scene.every(Contract)) >= MOST_HIRELINGS:
        return f"{employer.name} has {MOST_HIRELINGS} hirelings, which is the most."
    if sum(sheet.character.seat == employer.seat for sheet in scene.party) >= MOST_EACH:
        return f"{employer.name}'s player has {MOST_EACH} characters, which is the most."
    return must_be_a_person(scene, employer)


@move(
    "hireling.hire",
    "Hire someone",
    inputs=[JOB, WAGE, PERIOD, _NAME],
    guards=[_why_cannot_hire],
    button="Hire, and pay the first wage",
)
def hire(play: Play, employer: Character, *, called: str, **terms: Any) -> None:
    contract = convert(terms | {"employer": employer.key, "origin": Origin.OURS}, Contract)
    if contract.wage > employer.money:
        reason = f"The first wage is paid now, and {employer.name} has only {employer.money:,}."
        raise Refusal(reason, field="wage")
    charm = modifier(play.scene, play.scene.sheet_of(employer), Role.CHARM)
    hireling = _roll_hireling(play, employer.seat, called)
    play.title = f"hires {hireling.name}"
    due_at = play.scene.table.minute + contract.period.minutes
    contract = replace(contract, owner=hireling.key, loyalty=LOYALTY.initial + charm, due_at=due_at)
    play.create(contract, f"{contract.name}, for {contract.terms}, with loyalty {contract.loyalty}")
    play.add(employer, "money", -contract.wage, label=play.scene.rules.ruleset.money_name)


def _roll_hireling(play: Play, seat: str, name: str) -> Character:
    given: dict[str, Choices] = {NameStep.id: {"name": name}} if name else {}
    if not needs_a_class(play.scene):
        given[ClassStep.id] = {"chosen": NO_CLASS.value}
    hireling = roll_character(play, seat, **given, gift={"gift": "none"})
    # They start with nothing, so that hiring and dismissing is no way to make money.
    if savings := play.current(hireling).money:
        play.say("Their own money stays at home")
    return play.add(hireling, "money", -savings)


@roll("loyalty", any_number("loyalty", "Loyalty", LOYALTY.initial))
def loyalty_test(dice: Dice, *, loyalty: int) -> Verdict:
    throw = dice.total(2, 6)
    return Verdict(SUCCESS if throw <= loyalty else FAILURE, throw, loyalty)


@move("hireling.test", "Test loyalty", inputs=[MODIFIER], sight=None)
def check_loyalty(play: Play, contract: Contract, *, modifier: int) -> None:
    play.title = "has their loyalty tested"
    loyalty = Sum.of("loyalty", contract.loyalty).plus([Modifier("", modifier)])
    verdict = loyalty_test(play.dice, loyalty=loyalty.total)
    answer = "They will do it" if verdict.succeeded else "They refuse"
    play.report(verdict, roll_under(verdict.throw, loyalty), headline=answer)


@move(
    "hireling.dismiss",
    "Dismiss",
    caution="Dismiss this hireling? They leave with whatever they carry.",
)
def dismiss(play: Play, contract: Contract) -> None:
    play.title = "is dismissed"
    leave_the_party(play, play.scene.sheet_of(contract).character)


def _other_employers(scene: Scene, contract: Contract) -> list[Sheet]:
    others = (sheet for sheet in people(scene) if sheet.key != contract.employer)
    return [sheet for sheet in others if not _why_cannot_hire(scene, sheet.character)]


def _employer_input(scene: Scene, contract: Contract) -> list[Input]:
    def why_not(sheet: Sheet) -> str:
        return _why_cannot_hire(scene, sheet.character) or f"They work for {sheet.name} already."

    others = _other_employers(scene, contract)
    return [person_choice(scene, "employer", "Now works for", others, why_not=why_not)]


def _has_another_employer(scene: Scene, contract: Contract) -> str | None:
    return None if _other_employers(scene, contract) else "Nobody else can take them on."


@move(
    "hireling.transfer",
    "Change employer",
    by=By.GM,
    inputs=_employer_input,
    guards=[_has_another_employer],
)
def change_employer(play: Play, contract: Contract, *, employer: str) -> None:
    new_employer = play.scene.sheets[employer].character
    play.title = f"goes to work for {new_employer.name}"
    play.set(contract, f"Now works for {new_employer.name}", employer=employer)
    hand_to_seat(play, play.scene.sheet_of(contract).character, new_employer.seat)
