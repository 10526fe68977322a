from characters.rules.items import Item
from tests.game import Game

ANSWERS = {
    "traits": {"first": "Grim", "second": "Forger"},
    "talents": {"talents": ["Fighting", "Climbing"]},
    "gear": {"weapon": "Sword", "first": "Rope", "second": "Lantern", "money": 100},
    "gift": {"gift": "none"},
}


class TalentGame(Game):
    ruleset, answers = "talent", ANSWERS

    def __init__(self, addons=()):
        super().__init__(addons)

    def face(self, foe=""):
        (self.foe,) = self.fight(f"Ogre, hp 20, {foe}", 6, 5, 1)

    def take(self, weapon):
        self.do("gear.add", self.hero, item=weapon)

    def swing(self, weapon, *script, **typed):
        self.do("attack", self.one(Item, weapon), *script, targets=[self.foe], **typed)

    def punch(self, *script):
        self.do("attack.unarmed", self.hero, *script, targets=[self.foe])

    def suffer(self, *script, **typed):
        self.do("foes.attack", self.foe, *script, targets=[self.hero], **typed)

    def told(self, words):
        return any(words in line for line in self.said)
