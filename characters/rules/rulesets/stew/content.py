"""What a character of this game is made from, and what they can buy."""

from collections.abc import Sequence

from msgspec.structs import asdict

from characters.rules.catalogue import Catalogue
from characters.rules.items import Item
from characters.rules.rows import Ability, Skill, Stat
from characters.rules.scene import Scene
from characters.rules.sheet import MONEY
from sessions.engine.inputs import Flag, Input, Number

_HERE = "characters.rules.rulesets.stew"


class Ware(Item, frozen=True, kw_only=True):
    """Something for sale. A service is enjoyed on the spot, and leaves nothing to carry."""

    price: int = 0
    is_service: bool = False

    def inputs(self, scene: Scene) -> Sequence[Input]:
        name, _, *others = super().inputs(scene)
        price = Number("price", "Price in zorkmids", least=0, most=MONEY.most)
        return [
            name,
            price,
            *others,
            Flag("is_service", "A service, which leaves nothing to carry"),
        ]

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


class _Gear(Catalogue[Item]):
    """What is only ever found, after whatever the campaign's shop sells."""

    def by_place(self, scene: Scene) -> dict[str, Item]:
        sold = {it.name: it.item for it in WARES.rows_in(scene) if not it.is_service}
        return sold | {it.name: it for it in FINDS.rows if it.name not in sold}


GEAR = _Gear(Item(), ())
NAMES = {row.id: row.name for row in (*STATS.rows, *DEFENSES.rows)}
