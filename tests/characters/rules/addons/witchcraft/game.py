"""Ash is a witch with 12 nerve and 7 HP, who knows some words and has three uses of grave dirt."""

from characters.rules.addons.witchcraft.witches import nerve_of
from characters.rules.rows import Condition, Trait
from tests.game import ADA, Game


class WitchGame(Game):
    def __init__(self, *addons):
        super().__init__(["witchcraft", *addons])
        self.do("witchcraft.turn", self.hero, by=ADA)
        self.do("witchcraft.learn", self.hero, by=ADA, words="Hush-a-Bailiff")
        self.do("witchcraft.gather", self.hero, by=ADA, way="Grave dirt", uses=3)

    def means(self, dice):
        """Return the choices for so many dice: will that needs no roll, then words, then ways."""
        rows = {"words": "Hush", "ways": "Grave"}
        chosen = {name: self.one(Trait, rows[name]).key for name in list(rows)[: dice - 1]}
        return {"intent": "Let me be", "will": "sure"} | chosen

    def bewitch(self, *script, dice=None, **typed):
        typed = self.means(dice or len(script)) | typed
        self.do("witchcraft.bewitch", self.hero, *script, by=ADA, **typed)

    def curse(self, victim, curse, face=6):
        self.bewitch(face, aim="curse", curse=curse, targets=[victim])

    def mesmerise(self, victim, face=6):
        self.bewitch(face, aim="mesmerism", targets=[victim])

    def command(self, face):
        muttering = self.one(Condition, "Muttering")
        self.do("witchcraft.command", muttering, face, by=ADA, order="Kneel")

    def ogre(self):
        """Bring on a foe who acts after Ash and Birch."""
        return self.fight("Ogre, hp 20", 6, 5, 1)[0]

    def wait(self, minutes):
        self.do("time.pass", amount=minutes, unit="minutes")

    @property
    def nerve(self):
        return nerve_of(self.scene, self.sheet())

    @property
    def asked(self):
        return [prompt.move.removeprefix("witchcraft.") for prompt in self.scene.prompts]
