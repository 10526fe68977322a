"""What each campaign needs before it is played again."""

from gmtools.restoring.access import Access
from sessions import campaigns
from sessions.log import locked
from sessions.models import Campaign


def reopen_all(access: Access) -> list[str]:
    """Return what whoever runs the server must do or pass on, a sentence for each."""
    with locked():
        return [
            f"{campaign.name}: {note}"
            for campaign in Campaign.objects.order_by("id")
            for note in _reopen(campaign, access)
        ]


def _reopen(campaign: Campaign, access: Access) -> list[str]:
    notes = []
    if not (has_links := access.keep_links(campaign)):
        notes.append("its invite is new, and its other links and API tokens have ended.")
    for seat in campaign.seats.at_the_table():
        if not access.keep_holder(seat):
            giver = f"`gmtools recover {campaign.key}`" if seat.is_gm else "Settings"
            notes.append(f"{seat.name}'s seat is unclaimed. {giver} has a link for it.")
    gm = campaign.seats.at_the_table().filter(is_gm=True)[0]
    campaigns.reseal(gm, has_links=has_links)
    return notes
