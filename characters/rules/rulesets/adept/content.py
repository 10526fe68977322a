"""What an ADEPT character is made from."""

from characters.rules.catalogue import Catalogue
from characters.rules.rows import Feat, Skill, Stat

_HERE = "characters.rules.rulesets.adept"

STATS = Catalogue.load(Stat(), _HERE, "stats.toml")
SKILLS = Catalogue.load(Skill(), _HERE, "skills.toml")
FEATS = Catalogue.load(Feat(), _HERE, "feats.toml")
