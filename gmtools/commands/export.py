"""Write a campaign, with its sheets and its whole log, to a new JSON file. Play can go on."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gmtools.startup import open_database, store
from gmtools.terminal import bar, created
from sessions.engine.names import folded
from sessions.engine.refusals import Refusal

if TYPE_CHECKING:
    from sessions.models import Campaign


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", nargs="?", help="its key or its name; default: the only one")
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help="default: named for the campaign"
    )


def run(options: Namespace) -> None:
    open_database()
    from gmtools.transfers.exports import export_campaign
    from sessions.downloads import filename

    campaign = _chosen(options.campaign)
    gm = campaign.seats.at_the_table().filter(is_gm=True)[0]
    path = options.file or Path(filename(campaign.name, "campaign.json"))
    with created(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(export_campaign(gm, bar("Exporting")))
    print(f"Exported {campaign.name}, with {campaign.last_seq:,} entries, to {path}")


def _chosen(wanted: str | None) -> "Campaign":
    from sessions.models import Campaign

    if not (every := list(Campaign.objects.order_by("id"))):
        raise Refusal(f"there is no campaign in {store()}.")
    found = [
        each for each in every if not wanted or folded(wanted) in (each.key, folded(each.name))
    ]
    if len(found) == 1:
        return found[0]
    cause = "say which campaign, by its key" if found else f"no campaign is called “{wanted}”"
    raise Refusal(f"{cause}:" + "".join(f"\n  {each.key}  {each.name}" for each in found or every))
