"""A campaign of reverse dragonball stew.

Ash and Birch are each Fighter B, with FORT 4, REF 3, WILL 4, 11 HP and 2 QD. Their totals are 10
with fists, 9 with a weapon in the hand and 9 with a gun.
"""

from characters.rules.rows import Ability
from characters.rules.rulesets.stew import numbers
from characters.rules.rulesets.stew.fighters import qi_left
from sessions.engine.audience import can_see
from tests.game import Game

STATS = {"strength": 6, "constitution": 5, "dexterity": 7, "wits": 4, "intellect": 3, "charm": 8}


class StewGame(Game):
    ruleset = "stew"
    answers = {
        "stats": STATS | {"fort": 3, "ref": 2, "will": 4},
        "skills": {"striking": 4, "fencing": 3, "shooting": 2, "hypnosis": 1},
        "build": {"build": "fighter", "a_defense": "fort", "b_defense": "ref"},
        "shopping": {"wares": []},
    }

    def __init__(self, addons=()):
        super().__init__(addons)

    def learn(self, name, who=None):
        self.do("stew.technique.add", who or self.hero, technique=name)
        return self.one(Ability, name, who)

    def advance(self, who=None, **choices):
        """Gain a fighter template, which is +1 WILL unless another defense is chosen."""
        self.do("stew.template.award", who or self.hero)
        self.answer(**{"defense": "will"} | choices)

    def carry(self, *names):
        for name in names:
            self.do("gear.add", self.hero, item=name)

    def qi(self, who=None):
        return qi_left(self.scene, self.sheet(who))

    def defenses(self, who=None):
        return [each.total for each in numbers.defenses(self.scene, self.sheet(who)).values()]

    def stats(self, who=None):
        return [numbers.stat(self.sheet(who), stat).total for stat in STATS]

    def wait(self, minutes):
        self.do("time.pass", amount=minutes, unit="minutes")

    def content_for(self, player):
        return [line.text for line in self.play.lines if can_see(player, line.audience)]

    @property
    def buttons(self):
        return [label for label, _ in self.scene.prompts[-1].answers]
