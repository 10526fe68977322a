from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.tales.tale import Tale
from characters.rules.items import Item
from characters.rules.rows import Condition, Skill
from sessions.engine.dice import Source
from sessions.engine.log.bodies import EntryMark
from tests.loaded_dice import token_for

TALE = {"tale": "Raised By Wolves", "peril": "A pit"}


def test_a_miss_that_is_ruled_a_hit_keeps_its_die_and_deals_damage(cast, hero):
    cast.ada.rolls("attack", cast.row(hero, Item, "Sword"), (20, 15))
    secret = cast.campaign.open_session().open_secret
    token = token_for(secret, (1, 1), (6, 4))
    cast.gm.amends("overrule", ruling="0.success", words="It is asleep", token=token)
    assert cast.last.title == "overrules a roll: Ash attacks with Sword"
    assert cast.last.said == [
        "Hit: rolled 15, needed 9 or less (Fighting 9)",
        "4 damage: rolled 4",
        "The GM's reason: It is asleep",
    ]
    assert [die.source for die in cast.last.dice] == [Source.CARRIED, Source.SEALED]
    page = cast.bo.page().text
    assert ("The GM's ruling" in page, ">Overruled<" in page) == (True, True)


def test_what_the_first_result_changed_is_taken_back(cast, hero):
    cast.gm.does("orbs.grant", hero, orb="Orb of the Crab", awake="on")
    orb = cast.row(hero, Orb)
    cast.ada.rolls("orbs.invoke", orb, (6, 1))
    assert not cast.scene.find(orb).awake
    cast.gm.amends("overrule", ruling="0.failure")
    assert cast.scene.find(orb).awake
    assert [each.name for each in cast.scene.every(Condition)] == ["Inside the shell"]


def test_the_other_rolls_of_the_entry_fall_as_they_did(cast, hero):
    cast.gm.does("orbs.grant", hero, orb="Orb of the Lion", awake="on")
    cast.ada.does("orbs.invoke", cast.row(hero, Orb), hearers=2, faces="20 3 5")
    cast.gm.amends("overrule", ruling="0.success")
    assert [die.face for die in cast.last.dice] == [20, 3, 5]
    assert "2 of 2 cannot approach for thirty seconds" in cast.last.said


def test_a_tale_that_is_ruled_pending_gets_a_point(cast, hero):
    cast.ada.rolls("tales.hazard", hero, (6, 1), (6, 2), **TALE)
    cast.gm.amends("overrule", ruling="0.pending")
    ((standing, point),) = [(tale.standing, tale.point) for tale in cast.scene.every(Tale)]
    assert (standing, point in (6, 8)) == ("pending", True)


def test_an_answer_can_be_overruled_without_asking_again(cast, hero):
    cast.gm.does("house-rules", **{"tales-need-nod": "on"})
    cast.ada.does("tales.hazard", hero, **TALE)
    cast.gm.rolls("tales.nod", cast.scene.prompts[0].key, (6, 1), (6, 2))
    cast.gm.amends("overrule", ruling="0.proven")
    assert [tale.standing for tale in cast.scene.every(Tale)] == ["proven"]
    assert cast.scene.prompts == []


def test_undoing_an_overruling_brings_the_first_result_back(cast, hero):
    lie = cast.ada.rolls("tales.hazard", hero, (6, 1), (6, 2), **TALE)
    cast.gm.amends("overrule", ruling="0.proven")
    assert "Undo the overruling first" in cast.gm.send("undo", lie).text
    assert "has been overruled" in cast.gm.send("overrule", lie, words="No").text
    cast.gm.amends("undo")
    assert [tale.standing for tale in cast.scene.every(Tale)] == ["lie"]
    assert cast.entries[lie - 1].marks() == set()


def test_a_hidden_overruling_takes_effect_when_it_is_revealed(cast, hero):
    cast.ada.rolls("tales.hazard", hero, (6, 1), (6, 2), sight="gm", **TALE)
    cast.gm.amends("overrule", ruling="0.proven")
    assert cast.scene.every(Tale) == []
    cast.gm.amends("reveal")
    assert [tale.standing for tale in cast.scene.every(Tale)] == ["proven"]


def test_any_dice_can_be_overruled_in_words(cast):
    roll = cast.ada.rolls("dice", "table", (6, 1), dice="d6")
    assert cast.gm.send("overrule", roll).text == "Write what the result is instead."
    cast.gm.amends("overrule", words="Call it a 6")
    assert cast.last.said == ["The GM rules: Call it a 6"]
    assert cast.entries[roll - 1].marks() == {EntryMark.OVERRULED}


def test_what_cannot_be_overruled(cast, hero):
    roll = cast.ada.rolls("adept.skill", cast.row(hero, Skill, "Archery"), (20, 15))
    assert cast.ada.send("overrule", roll, ruling="0.success").status_code == 403
    assert "cannot be given that result" in cast.gm.send("overrule", roll, ruling="0.failure").text
    assert cast.gm.send("overrule", 2, words="No").text == "That threw no dice."
    assert cast.campaign.last_seq == roll
