"""What a character of this game is made from, and what they can buy."""

from msgspec.structs import asdict

from characters.rules.catalogue import Catalogue
from characters.rules.rows import Ability, Item, Skill, Stat
from characters.rules.sheet import Sheet

_HERE = "characters.rules.rulesets.stew"


class Ware(Item, frozen=True, kw_only=True):
    """Something for sale. A service is enjoyed on the spot, and leaves nothing to carry."""

    price: int = 0
    is_service: bool = False

    @property
    def item(self) -> Item:
        fields = asdict(self)
        return Item(**{name: fields[name] for name in Item.__struct_fields__})


STATS = Catalogue.load(Stat(), _HERE, "stats.toml")
DEFENSES = Catalogue.load(Stat(), _HERE, "defenses.toml")
SKILLS = Catalogue.load(Skill(), _HERE, "skills.toml")
TECHNIQUES = Catalogue.load(Ability(), _HERE, "techniques.toml")
WARES = Catalogue.load(Ware(), _HERE, "wares.toml")
FINDS = Catalogue.load(Item(), _HERE, "finds.toml")

GEAR = Catalogue(Item(), [*(ware.item for ware in WARES.rows if not ware.is_service), *FINDS.rows])
NAMES = {row.id: row.name for row in (*STATS.rows, *DEFENSES.rows, *SKILLS.rows)}


def techniques_of(sheet: Sheet) -> list[Ability]:
    """The listed ones and their own. Any other ability on the sheet is an add-on's."""
    slugs = {"", *(each.slug for each in TECHNIQUES.rows)}
    return [each for each in sheet.all(Ability) if each.slug in slugs]
