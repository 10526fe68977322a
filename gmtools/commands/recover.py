"""Print a one-use link for each GM's seat, for a GM who has lost their cookie or password."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings
from django.db import DatabaseError
from django.urls import reverse

from gmtools.commands.serve import DEFAULT_PORT
from gmtools.storage import folder
from gmtools.storage.startup import describe_storage, open_database
from sessions.engine.refusals import Refusal
from sessions.engine.text import for_search

if TYPE_CHECKING:
    from sessions.models import Seat


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", nargs="?", help="its key, or part of its name; default: all")
    parser.add_argument("--list", action="store_true", help="list the GMs, and make no link")
    parser.add_argument(
        "--address", type=_address, metavar="URL", help="default: where the server last ran"
    )


def run(options: Namespace) -> None:
    open_database()
    for seat in _find_gms(options.campaign):
        print(f"{seat.campaign.name} ({seat.campaign.key}), run by {seat.name}")
        if not options.list:
            print(f"  {recovery_link(seat, options.address)}")
    if not options.list:
        print(
            "\nA link moves the seat to the browser that opens it, while the server is running."
            "\nIt works once, and replaces any earlier link for that seat."
        )


def recovery_link(seat: "Seat", address: str | None = None) -> str:
    from sessions.seats import offer_host_recovery

    address = address or settings.GMTOOLS_ADDRESS or folder.saved_address()
    try:
        code = offer_host_recovery(seat)
    except DatabaseError as error:
        raise Refusal(f"cannot write to the database: {error}") from error
    return (address or f"http://127.0.0.1:{DEFAULT_PORT}") + reverse("recover", args=[code])


def _find_gms(wanted: str | None) -> list["Seat"]:
    from sessions.models import Seat

    seats = Seat.objects.active().filter(is_gm=True).select_related("campaign")
    if not (gms := list(seats.order_by("campaign_id", "id"))):
        raise Refusal(
            f"there is no campaign in {describe_storage()}. "
            "Set GMTOOLS_DATA or DATABASE_URL as they are for the server."
        )
    if not wanted:
        return gms
    name = for_search(wanted)
    exact = [gm for gm in gms if name in (gm.campaign.key, for_search(gm.campaign.name))]
    if found := exact or [gm for gm in gms if name in for_search(gm.campaign.name)]:
        return found
    raise Refusal(f"no campaign is called “{wanted}”. `gmtools recover --list` names them.")


def _address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ArgumentTypeError(f"{text} is not an address such as http://192.168.1.20:8020")
    return text.rstrip("/")
