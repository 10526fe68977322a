import pytest

from characters.rules.items import Item
from sessions.engine.refusals import Refusal


@pytest.mark.parametrize(
    ("weapon", "foe", "working"),
    [
        ("Axe", "", "rolled 2, needed 6 or more (no time)"),
        ("Spear", "", "2 + 1 advantage = 3, needed 6 (no time)"),
        ("Axe", "weapon none", "2 + 1 against the unarmed + 1 advantage = 4, needed 6 (no time)"),
        ("Knife", "", "rolled 2, needed 7 or more (no time, no tools)"),
        ("Bow", "weapon knife", "rolled 2, needed 7 or more (no talent, no time)"),
        ("Crossbow", "", "rolled 2, needed 6 or more (no time)"),
        ("Pistol", "weapon none", "2 + 1 against the unarmed = 3, needed 6 (no time)"),
    ],
)
def test_an_attack_is_filled_in_from_both_sheets(game, weapon, foe, working):
    game.take(weapon)
    game.face(foe)
    game.swing(weapon, 1, 1)
    assert game.said == [f"Missed Ogre: {working}"]


def test_surprise_gives_time_and_the_player_can_overrule_the_sheet(game):
    game.face()
    game.do("talent.surprise", game.foe)
    game.swing("Sword", 2, 3, 4)
    assert game.hp(game.foe) == (16, 20)
    game.swing("Sword", 2, 3, time="no")
    assert game.told("rolled 5, needed 6 or more (no time)")


def test_a_clean_success_seizes_the_advantage_and_seizes_it_back(game):
    game.face("weapon spear")
    game.swing("Sword", 4, 5, 1)
    assert game.conditions() == []
    game.swing("Sword", 5, 5, 1)
    game.swing("Sword", 1, 1)
    assert game.told("+ 1 advantage")
    game.suffer(5, 5, 1)
    assert game.told("Hit Ash: rolled 10, needed 7 or more (no talent, no time)")
    assert (game.conditions(), game.conditions(game.foe)) == ([], ["Advantage over Ash"])


def test_a_hold_is_taken_kept_through_a_failure_and_reversed(game):
    game.face()
    game.punch(3, 4)
    game.suffer(1, 1)
    assert (game.conditions(game.foe), game.hp(game.foe)) == (["Held by Ash"], (20, 20))
    game.suffer(4, 4)
    assert (game.conditions(), game.conditions(game.foe)) == (["Held by Ogre"], [])


@pytest.mark.parametrize(
    ("effect", "dice", "conditions", "hp"),
    [
        ("damage", (5, 2), ["Held by Ash"], 18),
        ("disarm", (), ["Held by Ash", "Disarmed"], 20),
        ("pin", (), ["Held by Ash", "Pinned by Ash"], 20),
        ("throw", (), ["Thrown"], 20),
    ],
)
def test_any_success_gives_the_holder_an_effect(game, effect, dice, conditions, hp):
    game.face()
    game.punch(3, 4)
    game.punch(3, 4)
    game.answer(*dice, effect=effect)
    assert (game.conditions(game.foe), game.hp(game.foe)[0]) == (conditions, hp)


def test_the_held_need_a_clean_success_for_an_effect(game):
    game.face("weapon claws")
    game.suffer(4, 4, close=True)
    game.punch(5, 5)
    game.answer(3, 3, effect="damage")
    assert ("Held by Ogre" in game.conditions(), game.hp(game.foe)[0]) == (True, 17)


def test_a_knife_is_the_tool_hand_to_hand(game):
    game.take("Knife")
    game.face()
    game.swing("Knife", 3, 3, close=True)
    assert game.told("rolled 6, needed 6 or more (no time)")
    assert game.conditions(game.foe) == ["Held by Ash"]


def test_the_pinned_give_time_and_get_out_by_a_success(game):
    game.face("weapon claws")
    game.punch(5, 5)
    game.answer(effect="pin")
    game.punch(1, 1)
    assert game.told("+ 1 advantage = 3, needed 6 (no tools)")
    game.suffer(4, 4)
    assert game.conditions(game.foe) == []


def test_the_disarmed_fight_unarmed_until_they_recover(game):
    game.face("talent master")
    game.suffer(5, 5, 1)
    game.swing("Sword", 1, 1)
    assert (game.conditions(), game.told("no tools")) == (["Disarmed"], True)
    game.do("talent.recover", game.hero)
    with pytest.raises(Refusal, match="not disarmed"):
        game.do("talent.recover", game.hero)


@pytest.mark.parametrize("ending", ["let go", "fall", "leave", "fight"])
def test_a_hold_ends(game, ending):
    game.face()
    game.suffer(4, 4, close=True)
    assert game.conditions() == ["Held by Ogre"]
    if ending == "let go":
        game.do("talent.let-go", game.foe)
    elif ending == "fall":
        game.do("hp.hurt", game.foe, amount=20)
    elif ending == "leave":
        game.do("fight.leave", game.foe)
    else:
        game.do("fight.end", game.scene.fight)
    assert game.conditions() == []


@pytest.mark.parametrize(
    ("weapon", "kind", "dice", "hp", "conditions"),
    [
        ("Knife", "knife", (4, 4, 3), 17, []),
        ("Crossbow", "crossbow", (4, 4, 3), 17, []),
        ("Axe", "axe", (4, 4, 1, 5), 16, []),
        ("Pistol", "gun", (4, 4, 1, 5), 16, []),
        ("Bow", "bow", (5, 5, 3, 4), 14, []),
        ("Bow", "bow", (4, 5, 3), 18, []),
        ("Club", "club", (5, 5, 3), 18, ["Thrown"]),
        ("Club", "sword", (5, 5, 3), 18, []),
        ("Sword", "sword", (5, 5, 3), 18, ["Disarmed"]),
    ],
)
def test_a_weaponry_talent_unlocks_its_property(game, weapon, kind, dice, hp, conditions):
    game.do("edit.remove", game.one(Item, "Sword"))
    game.take(weapon)
    game.do("talent.grant", game.hero, talent=f"Weaponry: {kind}")
    game.face("armour 1")
    game.swing(weapon, *dice)
    assert (game.hp(game.foe)[0], game.conditions(game.foe)) == (hp, conditions)


def test_a_spears_talent_seizes_on_any_hit(game):
    game.face("weapon spear, talent master")
    game.swing("Sword", 5, 5, 1)
    game.suffer(3, 3, 1)
    assert game.conditions(game.foe) == ["Advantage over Ash"]


def test_a_foes_armour_is_not_told_to_the_players(game):
    game.face("armour 2")
    game.swing("Sword", 4, 4, 5)
    public = [line.text for line in game.play.lines if line.audience.everyone]
    assert public == [
        "Hit Ogre: rolled 8, needed 6 or more (no time)",
        "5 damage: rolled 5",
        "Armour takes its share",
    ]
    assert game.hp(game.foe) == (17, 20)


def test_a_backstab_has_time(game):
    game.face()
    game.swing("Sword", 1, 1, backstab=True)
    assert game.said == ["Missed Ogre: rolled 2, needed 5 or more"]


def test_a_foe_with_no_weapon_deals_the_lower_of_two_dice(game):
    game.face("weapon none")
    game.suffer(6, 6)
    game.answer(2, 5, effect="damage")
    assert game.hp() == (4, 6)
