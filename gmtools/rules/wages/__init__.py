"""Wages: a job, a rent and debts, so that paydays and bills mark the passing of time."""

from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import Removing
from characters.rules.modules import AddOn
from gmtools.rules.wages import accounts, books, panels
from sessions.engine.panels import Screen

WAGES = AddOn(
    id="wages",
    name="Wages",
    summary="A job, a rent and debts, settled as the calendar moves.",
    credit="“Target 20 ‘Modern’”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    content={
        "jobs": Listing(accounts.JOBS, note=lambda job: job.terms),
        "rent": Listing(accounts.LODGINGS, note=lambda lodging: lodging.terms),
    },
    brewables=[
        Brewable(accounts.JOBS, "Jobs", "a job"),
        Brewable(accounts.LODGINGS, "Lodgings", "a lodging"),
    ],
    keeps=[accounts.Job, accounts.Lodging, accounts.Debt],
    moves=accounts.MOVES,
    panels=[panels.livelihood],
    screens=[Screen(id="time", title="Time", panels=[panels.coming_up])],
    listeners={Removing: books.on_removal},
)
