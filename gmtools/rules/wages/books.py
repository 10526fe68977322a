"""Working out a character's pay and bills morning by morning, and writing them to the sheet."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from functools import partial

from msgspec.structs import asdict, replace

from characters.rules.basics.gear import receive_money
from characters.rules.catalogue import give
from characters.rules.events import Removing
from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import MONEY, Sheet
from gmtools.rules.wages.accounts import Account, Debt, Job, Lodging, morning_of
from sessions.engine.rolls import Tone
from sessions.engine.running.merging import say_total

RENTS_TO_BE_EVICTED = 2
MISSES_FOR_COLLECTORS = 2


class News(Enum):
    """Something that happens to an account. Its wording is filled in with the total."""

    EARNED = "pay of {:,}", Tone.PLAIN
    MISSED = "shifts missed: {:,}", Tone.BAD
    SACKED = "sacked", Tone.BAD
    PAID = "paid {:,}", Tone.PLAIN
    FINED = "fell short, late fee {:,}", Tone.BAD
    EVICTED = "evicted, owing {:,}", Tone.BAD
    COLLECTORS = "the collectors are coming", Tone.BAD
    CLEARED = "paid off", Tone.GOOD

    def __init__(self, wording: str, tone: Tone) -> None:
        self.wording, self.tone = wording, tone

    def describe(self, account: str, total: int) -> str:
        return f"{account}, {self.wording.format(total)}"


@dataclass
class Books:
    """A working copy of one character's money. It changes no record, so a year passes quickly."""

    money: int
    accounts: dict[str, Account | None]  # By the key that each began with. None once closed.
    can_work: bool
    news: Counter[tuple[str, News]] = field(default_factory=Counter)

    @classmethod
    def of(cls, sheet: Sheet) -> "Books":
        return cls(
            money=sheet.character.money,
            accounts={account.key: account for account in sheet.all(Account)},
            can_work=not any(condition.helpless for condition in sheet.all(Condition)),
        )

    def settle(self, morning: int) -> None:
        """Settle one morning: first pay, then rent, and then debts from the oldest."""
        accounts = list(self.accounts.items())
        for key, job in accounts:
            if isinstance(job, Job):
                self.accounts[key] = self._work(job, morning)
        for key, lodging in accounts:
            if isinstance(lodging, Lodging) and lodging.is_due(morning):
                self.accounts[key] = self._pay_rent(lodging, morning)
                if isinstance(self.accounts[key], Debt):
                    # An eviction's debt is the newest, so it moves to the end.
                    self.accounts[key] = self.accounts.pop(key)
        for key, debt in accounts:
            if isinstance(debt, Debt) and debt.is_due(morning):
                self.accounts[key] = self._pay_instalment(debt)

    def _work(self, job: Job, morning: int) -> Job | None:
        if job.had_a_shift(morning) and self.can_work and not job.skips:
            job = replace(job, owed=min(MONEY.most, job.owed + job.amount), missed=0)
        elif job.had_a_shift(morning):
            job = replace(job, missed=job.missed + 1, skips=max(0, job.skips - 1))
            self.news[job.name, News.MISSED] += 1
        # What a full purse cannot hold waits for the next payday.
        pay = min(job.owed, MONEY.most - self.money)
        if pay and (job.is_lost or job.is_due(morning)):
            self.money += pay
            self.news[job.name, News.EARNED] += pay
            job = replace(job, owed=job.owed - pay)
        if job.is_lost:
            self.news[job.name, News.SACKED] += 1
        return None if job.is_lost else job

    def _pay_rent(self, lodging: Lodging, morning: int) -> Lodging | Debt:
        due = lodging.owed + lodging.amount
        short = due - self._pay(lodging, due)
        lodging = replace(lodging, owed=min(MONEY.most, short + self._fine(lodging, short)))
        if short < RENTS_TO_BE_EVICTED * lodging.amount:
            return lodging
        self.news[lodging.name, News.EVICTED] += lodging.owed
        return lodging.as_debt(morning_of(morning))

    def _pay_instalment(self, debt: Debt) -> Debt | None:
        paid = self._pay(debt, debt.instalment)
        short = debt.instalment - paid
        owed = min(MONEY.most, debt.owed - paid + self._fine(debt, short))
        missed = debt.missed + 1 if short else 0
        if missed == MISSES_FOR_COLLECTORS:
            self.news[debt.name, News.COLLECTORS] += 1
        if not owed:
            self.news[debt.name, News.CLEARED] += 1
        return replace(debt, owed=owed, missed=missed) if owed else None

    def _pay(self, bill: Account, due: int) -> int:
        if paid := min(due, self.money):
            self.money -= paid
            self.news[bill.name, News.PAID] += paid
        return paid

    def _fine(self, bill: Account, short: int) -> int:
        if not short:
            return 0
        fee = max(1, short // 10)
        self.news[bill.name, News.FINED] += fee
        return fee


def write_to_sheet(play: Play, sheet: Sheet, books: Books) -> None:
    """Log what happened in the books, and change the sheet to match them."""
    for (name, news), amount in books.news.items():
        words = partial(news.describe, f"{sheet.name}: {name}")
        say_total(play, (sheet.key, name, news), amount, words, news.tone)
    if gain := books.money - sheet.character.money:
        play.add(sheet.character, "money", gain, label=play.scene.rules.ruleset.money_name)
    was = {account.key: account for account in sheet.all(Account)}
    for key, now in books.accounts.items():
        if now and now.key:
            for name, value in asdict(now).items():
                if value != getattr(was[key], name):
                    play.add(was[key], name, value - getattr(was[key], name))
        else:
            play.remove(was[key], "")
            if now:
                give(play, now, quietly=True)


def on_removal(play: Play, event: Removing) -> None:
    """Pay a character who quits a job, and turn the arrears of one who moves out into a debt."""
    row = event.row
    if isinstance(row, Job):
        worker = play.scene.sheet_of(row).character
        receive_money(play, worker, row.owed, field=None)
    elif isinstance(row, Lodging) and row.owed:
        give(play, row.as_debt(play.scene.table.minute))
