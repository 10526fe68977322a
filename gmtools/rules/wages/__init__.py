"""Wages: jobs, rents and debts, which are paid as the calendar moves."""

from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import Removing
from characters.rules.modules import AddOn
from gmtools.rules.wages import accounts, books, panels
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

WAGES = AddOn(
    id="wages",
    name="Wages",
    summary="A job, a rent and debts, settled as the calendar moves.",
    credit="“Target 20 ‘Modern’”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    content={
        "jobs": Listing(accounts.JOBS, note=accounts.terms_of),
        "rent": Listing(accounts.LODGINGS, note=accounts.terms_of),
    },
    brewables=[
        Brewable(accounts.JOBS, "Jobs", "a job"),
        Brewable(accounts.LODGINGS, "Lodgings", "a lodging"),
    ],
    keeps=[accounts.Job, accounts.Lodging, accounts.Debt],
    moves=moves_in(accounts),
    panels=[panels.sheet_panel],
    screens=[Screen(id="time", title="Time", panels=[panels.coming_up])],
    listeners={Removing: books.on_removal},
)
