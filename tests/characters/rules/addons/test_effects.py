import pytest

from characters.rules.registry import ADDONS

# Campaigns store these, and `Condition.define` makes them from names that could be reworded.
STORED_EFFECTS = {
    "action-sequences": "reacted reacted-twice occupied committed fallen entangled sinking",
    "class-skills": "stunt-winged stunt-tripped stunt-exposed stunt-in-cover",
    "dismemberment": "defeated supine dying stable",
    "flip-weapons": "knocked-down knocked-back disarmed tangled afraid asleep bleeding",
    "monster-slayer": "protecting",
    "witchcraft": "witch-muttering witch-drowsy witch-mesmerised witch-commanded",
}


@pytest.mark.parametrize("addon", STORED_EFFECTS)
def test_conditions_keep_the_effects_that_campaigns_store(addon):
    assert set(STORED_EFFECTS[addon].split()) <= set(ADDONS[addon].keeps)
