"""How large a table may be."""

from sessions.engine.refusals import Refusal

MOST_BYTES = 2 * 2**20
MOST_BYTES_IN_ALL = 10 * MOST_BYTES
MOST_ROWS = 10_000
LONGEST_ROW = 5_000

TOO_LARGE = "A table takes at most 2 MB, and this is more. Split it into smaller ones."
TOO_LONG = f"A table takes at most {MOST_ROWS:,} rows, and this has more. Split it up."


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(TOO_LARGE)


def check_total(size: int) -> None:
    if size > MOST_BYTES_IN_ALL:
        raise Refusal("A campaign's tables take at most 20 MB together. Delete one first.")


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise Refusal(TOO_LONG)
