"""Parsing a random table, as a blog prints it or a spreadsheet saves it."""

from dataclasses import dataclass

import chardet

from gmtools.rules.prep.parsing.columns import MOST_ROWS, TOO_LONG, find_columns, split_lines
from gmtools.rules.prep.parsing.rows import TableFindings, TableRow, fit_die, parse_rows, quoted
from sessions.engine.refusals import Refusal
from sessions.engine.text import counted

MOST_BYTES = 2 * 2**20

TOO_LARGE = "A table takes at most 2 MB, and this is more. Split it into smaller ones."


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(TOO_LARGE)


@dataclass(frozen=True)
class ParsedTable:
    """A parsed table. If its findings hold no fault, each throw of the die has exactly one row."""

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
    """Guess a file's encoding. The preview names it, in case the guess is wrong."""
    found = chardet.detect(content, max_bytes=MOST_BYTES, prefer_superset=True)
    if not found["encoding"]:
        raise Refusal(
            "That file cannot be read as text. Save it as “CSV UTF-8”, or paste its cells."
        )
    return found["encoding"]


def parse_table(text: str) -> ParsedTable:
    """Parse the text. Only an empty or oversized table is refused: other faults are findings."""
    check_size(len(text.encode()))
    findings = TableFindings()
    above, columns, body = find_columns(split_lines(text))
    for line in above:
        findings.remarks.append(f"Line {line.number} is a heading, not a row: {quoted(line.text)}.")
    rows = parse_rows(body, columns, findings)
    if len(rows) > MOST_ROWS:
        raise Refusal(TOO_LONG)
    if not rows:
        raise Refusal(findings.faults[0] if findings.faults else "There are no rows in that.")
    headings = [line.text for line in above]
    # The nearest heading names the die. Rows with no numbers make their own from their weights.
    nearest_first = [] if columns.low is None else [columns.label(columns.low), *reversed(headings)]
    die = fit_die(rows, nearest_first, findings)
    return ParsedTable(headings[0] if headings else "", die, rows, findings)
