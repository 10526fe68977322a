"""Reading a random table, as a blog prints it or a spreadsheet saves it.

Text is split into `cells`, whose `columns` are told apart. These give `rows`, each with its
`numbers`, which must `cover` a die.
"""

from dataclasses import dataclass

import chardet

from gmtools.rules.prep.reading.cells import lines_of
from gmtools.rules.prep.reading.columns import Columns, laid_out
from gmtools.rules.prep.reading.cover import die_for, misfits, stretched
from gmtools.rules.prep.reading.findings import Findings, quoted
from gmtools.rules.prep.reading.limits import MOST_BYTES, check_rows, check_size
from gmtools.rules.prep.reading.rows import Row, rows_of
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import counted


@dataclass(frozen=True)
class Chart:
    """A table as it was read. If its findings hold no fault, each throw of `die` has one row."""

    title: str
    die: str
    rows: list[Row]
    findings: Findings

    @property
    def summary(self) -> str:
        return f"{self.die} · {counted(len(self.rows), 'row')}"

    def row_for(self, throw: int) -> Row:
        return next(row for row in self.rows if row.low <= throw <= row.high)


def encoding_of(content: bytes) -> str:
    """It is a guess, so the preview names it."""
    found = chardet.detect(content, max_bytes=MOST_BYTES, prefer_superset=True)
    if not found["encoding"]:
        raise Refusal(
            "That file cannot be read as text. Save it as “CSV UTF-8”, or paste its cells."
        )
    return found["encoding"]


def read(text: str) -> Chart:
    """It refuses only what is empty or too large. Anything else that is wrong is a finding."""
    check_size(len(text.encode()))
    findings = Findings()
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
    return Chart(headings[0] if headings else "", str(die), rows, findings)


def _naming_a_die(headings: list[str], columns: Columns) -> list[str]:
    """Where the die may be named, nearest first. Weights make their own."""
    if columns.low is None:
        return []
    return [columns.label(columns.low), *reversed(headings)]
