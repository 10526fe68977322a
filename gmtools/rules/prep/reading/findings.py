"""What the GM is told about a table before saving it."""

from dataclasses import dataclass, field

_LONGEST_QUOTE = 50


@dataclass
class Findings:
    """`faults` must be mended. `remarks` say how something doubtful was taken."""

    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def quoted(text: str) -> str:
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"
