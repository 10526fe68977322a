"""Every ruleset and add-on. Add-ons take their turns, in attacks and events, in this order."""

from functools import cache

from characters.rules.addons.flip_weapons import FLIP_WEAPONS
from characters.rules.addons.orbs import ORBS
from characters.rules.addons.tales import TALES
from characters.rules.rulebook import Rulebook
from characters.rules.rulesets.adept import ADEPT

RULESETS = {ruleset.id: ruleset for ruleset in [ADEPT]}
ADDONS = {addon.id: addon for addon in [FLIP_WEAPONS, ORBS, TALES]}


@cache
def rulebook(ruleset_id: str, *addon_ids: str) -> Rulebook:
    """The rules of a campaign, with every add-on that its ruleset or other add-ons need."""
    ruleset = RULESETS[ruleset_id]
    wanted = [*addon_ids, *ruleset.includes]
    for addon_id in wanted:
        wanted += [needed for needed in ADDONS[addon_id].needs if needed not in wanted]
    return Rulebook(ruleset, [addon for addon in ADDONS.values() if addon.id in wanted])
