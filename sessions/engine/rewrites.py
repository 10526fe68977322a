"""Two people rewriting one passage at once."""

_DIVIDER = "⚠ Written at the same time by"


def reconciled(*, was: str, now: str, typed: str, by: str) -> str:
    """What to store when someone has turned `was` into `typed`, and it has since become `now`."""
    if now == was or now in typed:
        return typed
    if typed == was:
        return now
    return f"{now}\n\n{_DIVIDER} {by}:\n{typed or '(nothing: they cleared it)'}"


def conflicts(text: str) -> int:
    """How many other versions the text holds, for someone to sort out."""
    return sum(line.startswith(_DIVIDER) for line in text.splitlines())
