"""Merging the edits of two people who rewrote one passage at once."""

_DIVIDER = "⚠ Written at the same time by"
_CLEARED = "(nothing: it was cleared)"


def reconciled(*, was: str, now: str, typed: str, by: str) -> str:
    """Return the text to store when `by` edited `was` into `typed`, but it has become `now`."""
    # Only a text that grew can be found whole in another. A shortened one has lost its deletion.
    if now in (was, typed) or (now in typed and now not in was):
        return typed
    if typed == was:
        return now
    return f"{now or _CLEARED}\n\n{_DIVIDER} {by}:\n{typed or _CLEARED}"


def conflicts(text: str) -> int:
    """Count the other versions that a merge has left in the text for someone to sort out."""
    return sum(line.startswith(_DIVIDER) for line in text.splitlines())
