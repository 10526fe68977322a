"""What a gloghack character is made from."""

from characters.rules.catalogue import Catalogue
from characters.rules.rows import Stat, Trait
from sessions.engine.rolls import Origin

_HERE = "characters.rules.rulesets.gloghack"

REGRET = "regret"
HEALTH = 4

SAVES = Catalogue.load(Stat(), _HERE, "saves.toml")
REGRETS = Catalogue.load(Trait(group=REGRET), _HERE, "regrets.toml")
ATTACK_BONUS = Stat(
    slug="bonus",
    name="Attack bonus",
    text="Your target saves, and adds this to their dice. They take what they go over by, and 1 "
    "more from a dangerous weapon. No weapon throws a die of its own.",
    origin=Origin.POST,
)
