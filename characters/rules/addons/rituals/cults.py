"""Cults. To be an initiate of one is to have its ritual talent."""

from dataclasses import replace

from characters.rules.catalogue import Catalogue
from characters.rules.rows import Trait

INITIATE = "initiate"
_PRINTED = Catalogue.load(Trait(group=INITIATE), "characters.rules.addons.rituals", "cults.toml")
CULTS = replace(_PRINTED, id="rules.cults")  # Stored homebrew finds the list by this id.
