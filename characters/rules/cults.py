"""Cults. To be an initiate of one is to have its ritual talent."""

from characters.rules.catalogue import Catalogue
from characters.rules.rows import Trait

INITIATE = "initiate"
CULTS = Catalogue.load(Trait(group=INITIATE), "characters.rules", "content/cults.toml")
