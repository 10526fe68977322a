"""Wages: jobs, rents and debts, which are paid as the calendar moves."""

from dataclasses import replace

from characters.rules.basics.panels import card
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import Removing
from characters.rules.modules import AddOn
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from gmtools.rules.wages import accounts, books
from gmtools.rules.wages.accounts import Debt, Job, Lodging
from sessions.engine.audience import Player
from sessions.engine.calendar import DAY
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Pane, Panel, Screen
from sessions.engine.rolls import Tone
from sessions.engine.text import counted

AnyAccount = Job | Lodging | Debt

_ICONS = {Job: "briefcase", Lodging: "house", Debt: "receipt"}


def sheet_panel(scene: Scene, sheet: Sheet) -> Panel:
    starts = (accounts.take_a_job, accounts.rent_a_place, accounts.run_up_a_debt)
    return Panel(
        id="livelihood",
        title="Work and bills",
        pane=Pane.GEAR,
        cards=[_card(scene, account) for account in _accounts(sheet)],
        offers=[Offer(each, sheet.character, asks=True) for each in starts],
    )


def coming_up(scene: Scene, gm: Player) -> Panel:
    coming = [account for sheet in scene.party for account in _accounts(sheet)]
    coming.sort(key=lambda account: account.next_due(scene.table.minute))
    return Panel(
        id="livelihood",
        title="Paydays and bills",
        chapter="wages",
        empty="Nothing is due. Take a job, a rent or a debt under Gear, on a sheet.",
        cards=[
            Card(
                record=account,
                title=f"{scene.sheet_of(account).name}: {account.name}",
                icon=_ICONS[type(account)],
                note=_next_payment(scene, account),
                tag=_warning(account),
                tone=Tone.BAD,
            )
            for account in coming
        ],
    )


def _accounts(sheet: Sheet) -> list[AnyAccount]:
    return [*sheet.all(Job), *sheet.all(Lodging), *sheet.all(Debt)]


def _card(scene: Scene, account: AnyAccount) -> Card:
    if isinstance(account, Job):
        offers = [Offer(accounts.skip, account), Offer(accounts.go_back, account)]
    else:
        offers = [Offer(accounts.pay, account, asks=True)]
    note = f"{account.terms}. {_next_payment(scene, account)}"
    return replace(card(account, note=note), tag=_warning(account), tone=Tone.BAD, offers=offers)


def _next_payment(scene: Scene, account: AnyAccount) -> str:
    day = f"on day {account.next_due(scene.table.minute) // DAY + 1}"
    match account:
        case Job():
            earned = f", with {account.owed:,} earned so far" if account.owed else ""
            return f"Payday {day}{earned}."
        case Lodging():
            return f"{account.amount + account.owed:,} due {day}."
        case Debt():
            return f"{account.instalment:,} due {day}."


def _warning(account: AnyAccount) -> str:
    match account:
        case Job() if account.missed + account.skips >= accounts.MISSES_TO_BE_SACKED:
            return "Facing the sack"
        case Job() if account.skips:
            return f"Skipping {counted(account.skips, 'shift')}"
        case Lodging() if account.owed:
            return f"{account.owed:,} in arrears"
        case Debt() if account.missed >= books.MISSES_FOR_COLLECTORS:
            return "Collectors are coming"
        case Job() | Debt() if account.missed:
            return f"{account.missed} missed"
    return ""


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
    keeps=[Job, Lodging, Debt],
    moves=moves_in(accounts),
    panels=[sheet_panel],
    screens=[Screen(id="time", title="Time", icon="hourglass", panels=[coming_up])],
    listeners={Removing: books.on_removal},
)
