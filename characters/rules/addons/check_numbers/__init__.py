"""Check numbers: one target for each class, and bigger dice for thieves."""

from characters.rules.addons.check_numbers import rolls
from characters.rules.chapters import Chapter, read_rules

CHECK_NUMBERS = Chapter(
    id="check-numbers",
    name="Check numbers",
    summary="One number for any mundane task, and a bigger die for experts.",
    credit="“Feels good thief skills”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.check],
)
