"""Claytonian's “Filcho, Drayno, and Wizzo Enter a Bar”, beat by beat."""

from characters.rules.items import Item
from tests.game import ADA, BO, GM, Game

TRY = "class-skills.try"


class Bar(Game):
    ruleset = "oldschool"
    answers = {
        "stats": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10),
        "luck": {"luck": 10},
    }

    def enter(self, player, name, chosen, level, weapon):
        key = self.build(player, name, **{"class": {"chosen": chosen}, "gear": {"weapon": weapon}})
        self.do("edit", key, level=level)
        return key


def test_filcho_drayno_and_wizzo_enter_a_bar():
    bar = Bar(["class-skills"])
    filcho = bar.enter(ADA, "Filcho", "thief", 3, "Blackjack")
    drayno = bar.enter(BO, "Drayno", "fighter", 4, "Club")
    wizzo = bar.enter(GM, "Wizzo", "wizard", 2, "Club")

    # Both cheat at cards.
    bar.do(TRY, filcho, 3, by=ADA, trade="thief")
    assert bar.said == ["Passed: rolled 3, needed 3 or less"]
    bar.do(TRY, drayno, 2, by=BO, trade="thief")
    assert bar.said == ["Failed: rolled 2, needed 1 or less"]

    # Wizzo's wizard eyes find the leprechaun.
    bar.do(TRY, wizzo, 2, trade="wizard")
    assert bar.said == ["Passed: rolled 2, needed 2 or less"]

    # Drayno's club misses, but its die shows a 1, and he kicks the table over.
    (gambler,) = bar.fight("gambler, hp 10", 1, 1, 5, 6, 4, 3)
    bar.do("attack", bar.one(Item, "Club", drayno), 2, 1, by=BO, targets=[gambler])
    assert (bar.said[0], bar.said[-1]) == (
        "Missed Gambler",
        "A stunt: the damage die rolled 1, needed 3 or less",
    )
    bar.answer(by=BO, stunt="cover")
    assert (bar.conditions(drayno), bar.hp(gambler)) == (["In cover"], (10, 10))

    # Filcho's ambush hits, but a 6 earns no extra damage.
    blackjack = bar.one(Item, "Blackjack", filcho)
    bar.do("attack", blackjack, 18, 6, by=ADA, targets=[gambler], backstab=True)
    assert bar.said[-2:] == [
        "6 damage: rolled 6",
        "No backstab: the damage die rolled 6, needed 3 or less",
    ]
    assert bar.hp(gambler) == (4, 10)

    # Wizzo runs for the door, with her laces tied together.
    bar.do(TRY, wizzo, 3, trade="fighter")
    assert bar.said == ["Failed: rolled 3, needed 1 or less"]
    bar.do("condition.add", wizzo, condition="Prone")
    assert (bar.conditions(wizzo), bar.scene.prompts) == (["Prone"], [])
