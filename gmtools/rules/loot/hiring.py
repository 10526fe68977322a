"""Taking a hireling on, testing their loyalty and letting them go."""

from collections.abc import Sequence
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from characters.rules.attacks import MODIFIER
from characters.rules.basics.roster import hand_to_seat, is_a_person, leave_the_party
from characters.rules.creation.drafts import MOST_EACH, steps_of
from characters.rules.creation.names import NameStep
from characters.rules.roles import Role, modifier
from characters.rules.scene import Play, Scene
from characters.rules.sheet import MONEY, Character, Sheet
from characters.rules.steps import GiftStep
from gmtools.rules.loot.contracts import JOB, LOYALTY, PERIOD, WAGE, Contract, contract_of
from gmtools.rules.people import people, person_choice
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choices, Input, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import FAILURE, SUCCESS, Origin, Verdict, any_number, roll

MOST_HIRELINGS = 10

_CALLED = Text("called", "Their name", required=False, hint="Left empty, it is rolled.")


def can_employ(scene: Scene, employer: Character) -> str | None:
    if contract_of(scene.sheet_of(employer)):
        return f"{employer.name} is a hireling, and cannot take on another."
    if sum(each.employer == employer.key for each in scene.every(Contract)) >= MOST_HIRELINGS:
        return f"{employer.name} has {MOST_HIRELINGS} hirelings, which is the most."
    if sum(sheet.character.seat == employer.seat for sheet in scene.party) >= MOST_EACH:
        return f"{employer.name}'s player has {MOST_EACH} characters, which is the most."
    return is_a_person(scene, employer)


@move(
    "hireling.hire",
    "Hire someone",
    on=Character,
    inputs=[JOB, WAGE, PERIOD, _CALLED],
    guards=[can_employ],
    button="Hire, and pay the first wage",
)
def hire(play: Play, employer: Character, *, called: str, **terms: Any) -> None:
    contract = convert(terms | {"employer": employer.key, "origin": Origin.OURS}, Contract)
    if contract.wage > employer.money:
        reason = f"The first wage is paid now, and {employer.name} has only {employer.money:,}."
        raise Refusal(reason, field="wage")
    charm = modifier(play.scene, play.scene.sheet_of(employer), Role.CHARM)
    hireling = _rolled_up(play, employer.seat, called)
    play.title = f"hires {hireling.name}"
    due_at = play.scene.table.minute + contract.period.minutes
    contract = replace(contract, owner=hireling.key, loyalty=LOYALTY.initial + charm, due_at=due_at)
    play.create(contract, f"{contract.name}, for {contract.terms}, with loyalty {contract.loyalty}")
    play.add(employer, "money", -contract.wage, label=MONEY.label)


def _rolled_up(play: Play, seat: str, name: str) -> Character:
    answers: dict[str, Choices] = {NameStep.id: {"name": name}} if name else {}
    steps = [step for step in steps_of(play.scene, answers) if not isinstance(step, GiftStep)]
    for step in steps:
        if step.id not in answers:
            answers[step.id] = step.roll(play)
    hireling = play.create(Character(seat=seat), "")
    for step in steps:
        step.apply(play, play.current(hireling), answers[step.id])
    # Or else hiring and dismissing would be a way to make money.
    if savings := play.current(hireling).money:
        play.say("Their own money stays at home")
    return play.add(hireling, "money", -savings)


@roll("loyalty", any_number("loyalty", "Loyalty", LOYALTY.initial))
def loyalty_test(dice: Dice, *, loyalty: int) -> Verdict:
    throw = dice.total(2, 6)
    return Verdict(SUCCESS if throw <= loyalty else FAILURE, throw, loyalty)


@move("hireling.test", "Test loyalty", on=Contract, inputs=[MODIFIER], sight=None)
def try_loyalty(play: Play, contract: Contract, *, modifier: int) -> None:
    play.title = "has their loyalty tested"
    verdict = loyalty_test(play.dice, loyalty=contract.loyalty + modifier)
    answer = "they will do it" if verdict.succeeded else "they refuse"
    play.report(verdict, f"{verdict.against(f'loyalty {verdict.target}')}: {answer}")


@move(
    "hireling.dismiss",
    "Dismiss",
    on=Contract,
    caution="Dismiss this hireling? They leave with whatever they carry.",
)
def dismiss(play: Play, contract: Contract) -> None:
    play.title = "is dismissed"
    leave_the_party(play, play.scene.sheet_of(contract).character)


def _other_employers(scene: Scene, contract: Contract) -> list[Sheet]:
    others = (sheet for sheet in people(scene) if sheet.key != contract.employer)
    return [sheet for sheet in others if not can_employ(scene, sheet.character)]


def _employers(scene: Scene, contract: Contract) -> Sequence[Input]:
    def why_not(sheet: Sheet) -> str:
        return can_employ(scene, sheet.character) or f"They work for {sheet.name} already."

    others = _other_employers(scene, contract)
    return [person_choice(scene, "employer", "Now works for", others, why_not=why_not)]


def _is_wanted(scene: Scene, contract: Contract) -> str | None:
    return None if _other_employers(scene, contract) else "Nobody else can take them on."


@move(
    "hireling.transfer",
    "Change employer",
    on=Contract,
    by=By.GM,
    inputs=_employers,
    guards=[_is_wanted],
)
def change_employer(play: Play, contract: Contract, *, employer: str) -> None:
    boss = play.scene.sheets[employer].character
    play.title = "has a new employer"
    play.set(contract, f"Now works for {boss.name}", employer=employer)
    hand_to_seat(play, play.scene.sheet_of(contract).character, boss.seat)


MOVES = (hire, try_loyalty, dismiss, change_employer)
