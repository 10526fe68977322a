"""House rules that a GM or a pack writes. Each acts on everyone that it applies to."""

from characters.rules.catalogue import Brewable, Catalogue
from characters.rules.rows import Trait
from characters.rules.scene import Scene
from characters.rules.sheet import NAME, Sheet
from sessions.engine.inputs import Choice, Input, Option, Text
from sessions.engine.memos import memoized
from sessions.engine.refusals import Refusal
from sessions.engine.text import Labelled

GROUP = "house-rule"


class Who(Labelled):
    CHARACTERS = "characters", "The players' characters"
    FOES = "foes", "Foes"
    EVERYONE = "everyone", "Everyone"


class HouseRule(Trait, frozen=True, kw_only=True):
    """A row of the list of house rules. No sheet holds a copy."""

    group: str = GROUP
    applies_to: Who = Who.CHARACTERS

    def inputs(self, scene: Scene) -> list[Input]:
        options = [Option(each, each.label) for each in Who]
        return [
            NAME,
            Text("text", "The rule", longest=4000, lines=5, required=False),
            Choice("applies_to", "Its effects act on", options=options),
        ]

    def check(self, scene: Scene) -> None:
        if not self.text and self.effects is None:
            raise Refusal("A house rule needs its text, or else effects.", field="text")

    def applies(self, sheet: Sheet) -> bool:
        return self.applies_to is Who.EVERYONE or (self.applies_to is Who.FOES) == sheet.is_foe


HOUSE_RULES = Catalogue(HouseRule(), (), "house-rules")
HOUSE_RULE_LIST = Brewable(HOUSE_RULES, "House rules", "a house rule")


@memoized
def house_rules(scene: Scene) -> list[HouseRule]:
    """Return the campaign's house rules, which every roll asks for."""
    return HOUSE_RULES.rows_in(scene)
