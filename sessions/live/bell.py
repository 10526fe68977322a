"""Wake-ups, which carry nothing but a campaign's id. Any thread may ring."""

from collections.abc import Callable

listeners: list[Callable[[int], None]] = []


def ring(campaign_id: int) -> None:
    for listener in listeners:
        listener(campaign_id)
