"""Taking a job, a lodging or a loan, staying away from work, and paying ahead of the calendar."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from characters.rules.basics.transfers import enrich
from characters.rules.catalogue import give, need_room
from characters.rules.scene import Play, Scene
from characters.rules.sheet import MONEY, Character, Nature
from gmtools.rules.wages.accounts import (
    DAYS,
    INSTALMENT,
    JOBS,
    LODGINGS,
    MISSES_TO_BE_SACKED,
    Bill,
    Debt,
    Job,
)
from sessions.engine.inputs import Flag, Input, Number, Text
from sessions.engine.moves import move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted


def _is_a_person(scene: Scene, character: Character) -> str | None:
    is_one = character.nature is Nature.PERSON
    return None if is_one else f"{character.name} will not last until payday."


def _jobs(scene: Scene, character: Character) -> Sequence[Input]:
    return [JOBS.picker(scene, "job", "Job", owner=character.key, note=lambda job: job.terms)]


@move("wages.job", "Take a job", on=Character, inputs=_jobs, guards=[_is_a_person])
def take_a_job(play: Play, character: Character, **choices: Any) -> None:
    job = JOBS.checked(play.scene, choices, "job", character.key)
    play.title = "takes a job"
    play.create(replace(job, began_at=play.scene.table.minute), f"{job.name}: {job.terms}")


def _lodgings(scene: Scene, character: Character) -> Sequence[Input]:
    return [
        LODGINGS.picker(scene, "home", "Lodging", owner=character.key, note=lambda it: it.terms)
    ]


@move("wages.lodging", "Rent a place", on=Character, inputs=_lodgings, guards=[_is_a_person])
def rent_a_place(play: Play, character: Character, **choices: Any) -> None:
    home = LODGINGS.checked(play.scene, choices, "home", character.key)
    play.title = "rents a place"
    play.create(replace(home, began_at=play.scene.table.minute), f"{home.name}: {home.terms}")


@move(
    "wages.debt",
    "Run up a debt",
    on=Character,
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
    need_room(play.scene, character.key)
    debt = Debt(began_at=play.scene.table.minute, **terms)
    play.title = "takes a loan" if is_loan else "runs up a debt"
    play.say(f"{debt.name}: {debt.terms}")
    give(play, debt, to=character.key, quietly=True)
    if is_loan:
        enrich(play, character, debt.owed, field="owed")


def _can_skip(scene: Scene, job: Job) -> str | None:
    is_lost = job.missed + job.skips >= MISSES_TO_BE_SACKED
    return "That is already enough to lose the job." if is_lost else None


@move("wages.skip", "Skip a shift", on=Job, guards=[_can_skip])
def skip(play: Play, job: Job) -> None:
    play.title = "will miss work"
    play.add(job, "skips", 1, wording=f"{job.name}: {counted(job.skips + 1, 'shift')} to miss")


def _is_away(scene: Scene, job: Job) -> str | None:
    return None if job.skips else f"{scene.sheet_of(job).name} is back at work already."


@move("wages.return", "Back to work", on=Job, guards=[_is_away])
def go_back(play: Play, job: Job) -> None:
    play.title = "goes back to work"
    play.add(job, "skips", -job.skips, wording=f"{job.name}: no shifts to miss")


def _can_pay(scene: Scene, bill: Bill) -> str | None:
    if not bill.owed:
        return f"Nothing is owed on {bill.name}."
    payer = scene.sheet_of(bill).character
    return None if payer.money else f"{payer.name} has no money."


def _payment(scene: Scene, bill: Bill) -> Sequence[Input]:
    affordable = min(bill.owed, scene.sheet_of(bill).character.money)

    def why_not(amount: int) -> str | None:
        return f"Only {bill.owed:,} is owed on {bill.name}." if amount > bill.owed else None

    return [
        Number("amount", "How much", least=1, most=bill.owed, initial=affordable, why_not=why_not)
    ]


@move(
    "wages.pay", "Pay now", on=Bill, inputs=_payment, guards=[_can_pay], search_label="Pay a bill"
)
def pay(play: Play, bill: Bill, *, amount: int) -> None:
    payer = play.scene.sheet_of(bill).character
    if amount > payer.money:
        raise Refusal(f"{payer.name} has only {payer.money:,}.", field="amount")
    play.title = f"pays {amount:,} toward {bill.name}"
    play.add(payer, "money", -amount, label="Money")
    left = play.add(bill, "owed", -amount, label="Owed").owed
    if isinstance(bill, Debt) and not left:
        play.say(f"{bill.name} is paid off", Tone.GOOD)
        play.remove(bill, "")
    elif isinstance(bill, Debt) and amount >= bill.instalment:
        play.add(bill, "missed", -bill.missed)


MOVES = (take_a_job, rent_a_place, run_up_a_debt, skip, go_back, pay)
