"""Reading a random table, as a blog prints it or a spreadsheet saves it.

Text is split into `cells`, whose `columns` are told apart. These give `rows`, each with its
`numbers`, which must `cover` a die.
"""

from dataclasses import dataclass

import chardet

from gmtools.rules.prep.parsing.columns import MOST_ROWS, TOO_LONG, Columns, laid_out, lines_of
from gmtools.rules.prep.parsing.rows import (
    TableFindings,
    TableRow,
    die_for,
    misfits,
    quoted,
    rows_of,
    stretched,
)
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import counted

MOST_BYTES = 2 * 2**20

TOO_LARGE = "A table takes at most 2 MB, and this is more. Split it into smaller ones."


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(TOO_LARGE)


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise Refusal(TOO_LONG)


@dataclass(frozen=True)
class ParsedTable:
    """A table as it was read. If its findings hold no fault, each throw of `die` has one row."""

    title: str
    die: str
    rows: list[TableRow]
    findings: TableFindings

    @property
    def summary(self) -> str:
        return f"{self.die} · {counted(len(self.rows), 'row')}"

    def row_for(self, throw: int) -> TableRow:
        return next(row for row in self.rows if row.low <= throw <= row.high)


def guess_encoding(content: bytes) -> str:
    """It is a guess, so the preview names it."""
    found = chardet.detect(content, max_bytes=MOST_BYTES, prefer_superset=True)
    if not found["encoding"]:
        raise Refusal(
            "That file cannot be read as text. Save it as “CSV UTF-8”, or paste its cells."
        )
    return found["encoding"]


def parse_table(text: str) -> ParsedTable:
    """It refuses only what is empty or too large. Anything else that is wrong is a finding."""
    check_size(len(text.encode()))
    findings = TableFindings()
    above, columns, body = laid_out(lines_of(text))
    for line in above:
        findings.remarks.append(f"Line {line.number} is a heading, not a row: {quoted(line.text)}.")
    rows = rows_of(body, columns, findings)
    check_rows(len(rows))
    if not rows:
        raise Refusal(findings.faults[0] if findings.faults else "There are no rows in that.")
    headings = [line.text for line in above]
    die = die_for(rows, _naming_a_die(headings, columns), findings)
    rows = stretched(rows, die)
    findings.faults += misfits(rows, die)
    return ParsedTable(headings[0] if headings else "", str(die), rows, findings)


def _naming_a_die(headings: list[str], columns: Columns) -> list[str]:
    """Where the die may be named, nearest first. Weights make their own."""
    if columns.low is None:
        return []
    return [columns.label(columns.low), *reversed(headings)]
