"""The six situations that call for dice."""

from typing import NamedTuple

HARM = "You suffer harm"
INCAPACITATED = "You are incapacitated"


class Situation(NamedTuple):
    """The player picks among its `goals`, and runs one of its `dangers`."""

    id: str
    name: str
    title: str
    goals: tuple[str, ...]
    dangers: tuple[str, ...]


PRESSURE = Situation(
    "pressure",
    "Act under pressure",
    "acts under pressure",
    ("Complete a task", "Get out of harm's way", "Rescue someone in peril"),
    (HARM,),
)
SNEAK = Situation(
    "sneak",
    "Sneak",
    "sneaks",
    ("Move unnoticed", "Plant an item", "Remove an item", "Defeat a lock"),
    ("You are caught in the act",),
)
CLOSE_COMBAT = Situation(
    "close-combat",
    "Close combat",
    "closes with a foe",
    ("Cut down a foe", "Dodge past a foe"),
    (HARM,),
)
MISSILES = Situation(
    "missiles",
    "Fire missiles",
    "lets fly",
    ("Stop a foe short", "Cover an ally", "Destroy something"),
    ("You cause unwanted harm", "You get unwanted attention"),
)
SUFFERING = Situation(
    "suffering",
    "Suffer harm",
    "suffers harm",
    ("Shake it off", "Fight through the pain", "Impress with your toughness"),
    (INCAPACITATED,),
)
IMPRESSION = Situation(
    "impression",
    "Make an impression",
    "tries to make an impression",
    ("They believe you", "They remember you", "They answer you", "They agree to a bargain"),
    ("They distrust or dismiss you",),
)

SITUATIONS = {
    each.id: each for each in (PRESSURE, SNEAK, CLOSE_COMBAT, MISSILES, SUFFERING, IMPRESSION)
}
