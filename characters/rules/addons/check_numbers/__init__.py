"""Check numbers: one target for each class, and bigger dice for thieves."""

from characters.rules.addons.check_numbers import checks, panels, rolls
from characters.rules.attacks import Stage
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.creation.classes import ClassStep, choose_class
from characters.rules.modules import AddOn
from characters.rules.shared.fighters import FIGHTERS_STEP_UP

CHECK_NUMBERS = AddOn(
    id="check-numbers",
    name="Check numbers",
    summary="One number for any mundane task, and a bigger die for experts.",
    credit="“Feels good thief skills”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.check],
    content={"knacks": Listing(checks.KNACKS)},
    brewables=[Brewable(checks.KNACKS, "Knacks", "a knack")],
    keeps=[checks.KNACK],
    steps=[ClassStep()],
    moves=[*checks.MOVES, choose_class],
    options=[FIGHTERS_STEP_UP],
    panels=[panels.checks],
    stages={Stage.REROLL: checks.step_up},
)
