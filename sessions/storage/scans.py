"""Reading many entries in little memory. An entry that saves a random table can be megabytes."""

from collections.abc import Iterator, Sequence

from django.db.models import TextField
from django.db.models.functions import Cast, Length
from more_itertools import constrained_batches

from sessions.engine.log.documents import MB
from sessions.models import BATCH, Entry, EntryQuerySet

BATCH_BYTES = 2 * MB
SIZE = Length(Cast("stored_parts", TextField()))


def scan(
    entries: EntryQuerySet, *, newest_first: bool = False, step: int = BATCH
) -> Iterator[Entry]:
    """Yield the entries, read in batches. Unlike `iterator()`, this holds no cursor open."""
    order, beyond = ("-seq", "seq__lt") if newest_first else ("seq", "seq__gt")
    entries = rest = entries.order_by(order)
    while True:
        sizes = list(rest.values_list("seq", SIZE)[:step])
        for batch in batches(sizes):
            yield from entries.filter(seq__in=batch)
        if len(sizes) < step:
            return
        rest = entries.filter(**{beyond: sizes[-1][0]})


def batches(sizes: Sequence[tuple[int, int]]) -> Iterator[list[int]]:
    """Group (seq, size) pairs into lists of the numbers that can be loaded together."""
    for batch in constrained_batches(sizes, BATCH_BYTES, get_len=lambda it: it[1], strict=False):
        yield [seq for seq, _ in batch]
