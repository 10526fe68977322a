"""How often things may be done, and how an operator changes that with GMTOOLS_LIMITS."""

from limits import RateLimitItem, parse

from sessions.engine.refusals import Refusal

# A whole table, or a whole club, shares one address.
USUAL = {
    "sign-ins": "100/10minutes",
    "passwords": "30/10minutes",
    "joins": "300/10minutes",
    "starts": "120/10minutes",
    "recoveries": "100/10minutes",
    "bad-tokens": "100/10minutes",
    "writes": "600/minute",
    "streams": "600/minute",
    "api": "1800/minute",
}


def rates(wanted: str) -> dict[str, RateLimitItem]:
    """`wanted` is empty, "off", or changes such as "joins=1000/hour writes=60/minute"."""
    if wanted.strip().lower() == "off":
        return {}
    chosen = {name: parse(rate) for name, rate in USUAL.items()}
    for change in wanted.replace(",", " ").split():
        name, _, rate = change.partition("=")
        if name not in USUAL:
            raise Refusal(
                f"GMTOOLS_LIMITS has no limit called “{name}”. It takes “off”, or changes such "
                f"as joins=1000/hour to any of: {', '.join(USUAL)}."
            )
        try:
            chosen[name] = parse(rate)
        except ValueError as unreadable:
            raise Refusal(
                f"GMTOOLS_LIMITS needs a rate such as {name}=1000/hour, not “{change}”."
            ) from unreadable
    return chosen
