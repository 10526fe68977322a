"""Bringing the sheets into line with the books, as the calendar moves or an account is closed."""

from msgspec.structs import asdict

from characters.rules.catalogue import give
from characters.rules.events import Removing, TimePassed
from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import MONEY, Sheet
from gmtools.rules.wages.accounts import Account, Job, Lodging, mornings_by
from gmtools.rules.wages.books import Books


def on_time_passing(play: Play, event: TimePassed) -> None:
    mornings = range(mornings_by(event.start) + 1, mornings_by(event.end) + 1)
    for sheet in play.scene.party:
        books = Books(
            money=sheet.character.money,
            accounts={account.key: account for account in sheet.all(Account)},
            can_work=not any(condition.helpless for condition in sheet.all(Condition)),
        )
        for morning in mornings:
            books.make_up(morning)
        _enter(play, sheet, books)


def _enter(play: Play, sheet: Sheet, books: Books) -> None:
    for (name, news), total in books.news.items():
        wording, tone = news.value
        play.say(f"{sheet.name}: {name}, {wording.format(total)}", tone)
    play.add(sheet.character, "money", books.money - sheet.character.money, label="Money")
    for was in sheet.all(Account):
        now = books.accounts[was.key]
        if now and now.key:
            for field, value in asdict(now).items():
                if value != getattr(was, field):
                    play.add(was, field, value - getattr(was, field))
        else:
            play.remove(was, "")
            if now:
                give(play, now, quietly=True)


def on_removal(play: Play, event: Removing) -> None:
    """Whoever quits takes their pay, and whoever moves out takes their arrears."""
    row = event.row
    if isinstance(row, Job):
        worker = play.scene.sheet_of(row).character
        play.add(worker, "money", row.owed, label="Money", most=MONEY.most)
    elif isinstance(row, Lodging) and row.owed:
        give(play, row.as_debt(play.scene.table.minute))
