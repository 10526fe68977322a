"""What a modern character is made from."""

from characters.rules.catalogue import Catalogue
from characters.rules.items import Item
from characters.rules.rows import Skill

_HERE = "characters.rules.rulesets.target20"

SKILLS = Catalogue.load(Skill(), _HERE, "skills.toml")
GEAR = Catalogue.load(Item(), _HERE, "gear.toml")
