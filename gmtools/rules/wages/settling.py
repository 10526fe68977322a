"""Bringing the sheets into line with the books, as the calendar moves or an account is closed."""

from functools import partial

from msgspec.structs import asdict

from characters.rules.basics.transfers import enrich
from characters.rules.catalogue import give
from characters.rules.events import Removing
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from gmtools.rules.wages.accounts import Account, Job, Lodging
from gmtools.rules.wages.books import Books
from sessions.engine.running.folding import say_total


def write_to_sheet(play: Play, sheet: Sheet, books: Books) -> None:
    for (name, news), amount in books.news.items():
        words = partial(news.told, f"{sheet.name}: {name}")
        say_total(play, (sheet.key, name, news), amount, words, news.tone)
    if gain := books.money - sheet.character.money:
        play.add(sheet.character, "money", gain, label="Money")
    was = {account.key: account for account in sheet.all(Account)}
    for key, now in books.accounts.items():
        if now and now.key:
            for field, value in asdict(now).items():
                if value != getattr(was[key], field):
                    play.add(was[key], field, value - getattr(was[key], field))
        else:
            play.remove(was[key], "")
            if now:
                give(play, now, quietly=True)


def on_removal(play: Play, event: Removing) -> None:
    """Whoever quits takes their pay, and whoever moves out takes their arrears."""
    row = event.row
    if isinstance(row, Job):
        worker = play.scene.sheet_of(row).character
        enrich(play, worker, row.owed, field=None)
    elif isinstance(row, Lodging) and row.owed:
        give(play, row.as_debt(play.scene.table.minute))
