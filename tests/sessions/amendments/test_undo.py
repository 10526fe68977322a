import random

import pytest

from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.tales.tale import Tale
from characters.rules.items import Item
from characters.rules.rows import Condition, Feat, Pool, Skill
from sessions.engine.log.bodies import EntryMark


def refusal(cast, visitor, seq):
    """Check that the undo wrote and changed nothing, and return why it was refused."""
    before = cast.entries, list(cast.scene.records)
    response = visitor.send("undo", seq)
    assert response.status_code in (403, 422)
    assert (cast.entries, list(cast.scene.records)) == before
    return response.text


def blocked_by(cast, seq):
    entry = cast.campaign.entries.get(seq=seq)
    return f"“{entry.content.summary(entry.who)}” depends on it"


def made(cast, visitor, move, subject="table", **typed):
    visitor.does(move, subject, **typed)
    return cast.campaign.last_seq


def test_an_undo_is_appended_and_leaves_the_dice_in_view(cast, hero):
    cast.ada.does("hp.hurt", hero, amount=5)
    rest = cast.ada.rolls("rest.night", hero, (6, 4))
    written = cast.entries[-1].hash
    cast.ada.amends("undo")
    assert cast.character(hero).hp == 2
    assert cast.last.sentences == ["Takes back: Ash rests for the night", "HP 6 → 2"]
    assert (cast.entries[-2].hash, cast.entries[-2].marks()) == (written, {EntryMark.UNDONE})
    assert 'aria-label="d6: 4"' in cast.bo.page("entry", rest).text


@pytest.mark.parametrize(("move", "typed"), [("hp.hurt", {"amount": 2}), ("edit", {"hp": "-2"})])
def test_later_damage_stands(cast, hero, move, typed):
    first = made(cast, cast.ada, move, hero, **typed)
    cast.ada.does("hp.hurt", hero, amount=3)
    cast.gm.amends("undo", first)
    assert (cast.character(hero).hp, cast.last.changes[0].wording) == (4, "HP 2 → 4")


class TestATypedTotal:
    def test_it_is_not_taken_back_from_under_another(self, cast, hero):
        cast.ada.does("edit", hero, money=70)
        slip = made(cast, cast.ada, "edit", hero, money=7)
        made(cast, cast.gm, "edit", hero, money=70)
        later = "“Gwen changes Ash's money from 7 to 70” depends on it"
        assert later in refusal(cast, cast.ada, slip)

    @pytest.mark.parametrize(("first", "second"), [("-3", "5"), ("5", "-3")])
    @pytest.mark.parametrize(
        ("move", "number"), [("edit", "hp"), ("edit", "money"), ("edit.max-hp", "max_hp")]
    )
    def test_nor_does_it_mix_with_a_difference(self, cast, hero, move, number, first, second):
        earlier = made(cast, cast.ada, move, hero, **{number: first})
        later = made(cast, cast.ada, move, hero, **{number: second})
        assert blocked_by(cast, later) in refusal(cast, cast.gm, earlier)

    def test_the_old_total_comes_back_if_nothing_has_changed_it(self, cast, hero):
        slip = made(cast, cast.ada, "edit", hero, money=7)
        cast.ada.does("hp.hurt", hero, amount=1)
        cast.gm.amends("undo", slip)
        assert (cast.character(hero).money, cast.last.sentences[-1]) == (100, "Money 7 → 100")
        cast.gm.amends("undo")
        assert cast.character(hero).money == 7


class TestWhatHappenedAtZero:
    def test_a_hit_stays_while_a_later_one_has_felled_its_victim(self, cast, hero):
        cast.gm.does("foes.add", line="orc, hp 4")
        (orc,) = (each.key for each in cast.scene.fighters if each.is_foe)
        for victim, felling in ((orc, 4), (hero, 7)):
            first = made(cast, cast.gm, "hp.hurt", victim, amount=2)
            second = made(cast, cast.gm, "hp.hurt", victim, amount=felling)
            assert blocked_by(cast, second) in refusal(cast, cast.gm, first)
            cast.gm.amends("undo", second)
            cast.gm.amends("undo", first)
            assert (cast.character(victim).hp, cast.scene.every(Condition)) == (felling, [])

    def test_a_healing_stays_if_a_later_hit_would_have_felled_them(self, cast, hero):
        cast.ada.does("hp.hurt", hero, amount=6)
        healing = made(cast, cast.ada, "hp.heal", hero, amount=3)
        cast.ada.does("hp.hurt", hero, amount=1)
        assert "HP would go from 3 to 0" in refusal(cast, cast.gm, healing)

    def test_the_hit_that_reached_it_stays_under_a_hit_on_the_table(self, cast, hero):
        cast.gm.does("add-ons", dismemberment="on")
        first = made(cast, cast.ada, "hp.hurt", hero, amount=7)
        cast.ada.does("hp.hurt", hero, amount=1, faces="18 3")
        assert "More has happened to Ash at 0 HP since." in refusal(cast, cast.gm, first)

    def test_nor_while_its_victim_is_asked_which_die_to_throw_on_the_table(self, cast, hero):
        cast.gm.does("add-ons", dismemberment="on")
        cast.gm.does("edit", hero, level=5)
        cast.gm.does("foes.add", line="orc")
        (orc,) = (each.key for each in cast.scene.fighters if each.is_foe)
        first = made(cast, cast.ada, "hp.hurt", hero, amount=99)
        second = made(cast, cast.gm, "foes.attack", orc, targets=[hero], faces="1 3")
        assert cast.scene.prompts[0].question == "Ash takes 3 damage at 0 HP. Which die?"
        assert blocked_by(cast, second) in refusal(cast, cast.gm, first)

    def test_a_hit_on_the_table_stays_under_the_next(self, cast, hero):
        cast.gm.does("add-ons", dismemberment="on")
        cast.ada.does("hp.hurt", hero, amount=7)
        cast.ada.does("hp.hurt", hero, amount=1, faces="18 3")
        first = made(cast, cast.ada, "hp.hurt", hero, amount=1, faces="18")
        second = made(cast, cast.ada, "hp.hurt", hero, amount=1, faces="18")
        assert blocked_by(cast, second) in refusal(cast, cast.gm, first)
        cast.gm.amends("undo", second)
        cast.gm.amends("undo", first)
        assert [pool.count for pool in cast.scene.every(Pool)] == [1]

    def test_a_hit_stays_under_critical_damage_that_the_stamina_left_decided(self, cast, hero):
        cast.gm.does("add-ons", rush="on")
        first = made(cast, cast.ada, "hp.hurt", hero, amount=3, faces="1")
        second = made(cast, cast.ada, "hp.hurt", hero, amount=1, faces="4")
        assert (
            "Ash takes Critical Damage: rolled 4, needed 3 or less (Stamina 3)"
            in cast.last.sentences
        )
        assert blocked_by(cast, second) in refusal(cast, cast.gm, first)
        cast.gm.amends("undo", second)
        cast.gm.amends("undo", first)
        assert (cast.character(hero).hp, cast.scene.every(Condition)) == (7, [])

    def test_a_hit_comes_back_from_someone_whom_only_a_switch_laid_down(self, cast, hero):
        cast.gm.does("add-ons", dismemberment="on")
        hit = made(cast, cast.ada, "hp.hurt", hero, amount=7)
        cast.gm.does("add-ons", dismemberment="")
        cast.gm.amends("undo", hit)
        assert (cast.character(hero).hp, cast.scene.every(Condition)) == (7, [])

    def test_the_dead_get_no_hp_back(self, cast, hero):
        cast.gm.does("add-ons", dismemberment="on")
        first = made(cast, cast.ada, "hp.hurt", hero, amount=7)
        cast.ada.does("death", hero)
        assert "Ash has died since." in refusal(cast, cast.gm, first)


def test_only_the_damage_that_was_really_taken_comes_back(cast, hero):
    cast.ada.does("hp.hurt", hero, amount=30)
    cast.ada.amends("undo")
    assert cast.character(hero).hp == 7


def test_an_undo_names_what_it_undoes_as_far_as_everyone_knows(cast, hero):
    for move, subject, typed, named in [
        ("hp.hurt", hero, {"amount": 1}, "Ash's move"),
        ("edit", hero, {"money": 3}, "Ada's edit"),
        ("talk", "table", {"words": "Hush"}, "Ada's remark"),
        ("dice", "table", {"dice": "d6"}, "Ada's roll"),
        ("dice", "table", {"dice": "d6", "sight": "me"}, "a hidden entry"),
    ]:
        cast.gm.amends("undo", made(cast, cast.ada, move, subject, **typed))
        assert cast.last.title == f"undoes {named}"
    cast.gm.amends("undo")
    assert cast.last.title == "undoes their own undo"


def test_an_undo_that_would_pass_the_maximum_says_so(cast, hero):
    hit = made(cast, cast.ada, "hp.hurt", hero, amount=3)
    cast.ada.does("hp.heal", hero, amount=2)
    assert refusal(cast, cast.gm, hit) == (
        "That cannot be undone. Ash's HP would be 9, which is above 7."
    )


def test_an_undo_that_would_go_below_nothing_says_so(cast, hero):
    windfall = made(cast, cast.ada, "edit", hero, money="+50")
    cast.ada.does("edit", hero, money="-120")
    assert "Money is 30, and cannot fall by 50." in refusal(cast, cast.gm, windfall)


def test_an_undo_names_the_later_entry_that_it_would_break(cast, hero):
    friend = cast.bo.builds("Birch")
    found = made(
        cast,
        cast.ada,
        "gear.add",
        hero,
        item="own",
        item_name="Gong",
        item_quantity=1,
        item_damage="none",
        item_armour=0,
    )
    given = made(cast, cast.ada, "hand-over", cast.row(hero, Item, "Gong"), taker=friend)
    assert "“Ash hands over Gong” depends on it" in refusal(cast, cast.gm, found)
    cast.gm.amends("undo", given)
    cast.gm.amends("undo", found)
    assert "Gong" not in [item.name for item in cast.scene.every(Item)]


def test_a_field_that_was_changed_and_changed_back_still_stands_in_the_way(cast, hero):
    cast.gm.does("orbs.award-template", hero)
    cast.gm.does("orbs.grant", hero, orb="Orb of the Crab", awake="on")
    orb = cast.row(hero, Orb)
    quieted = made(cast, cast.ada, "orbs.quiet", orb)
    cast.ada.does("orbs.awaken", orb)
    slept = cast.ada.rolls("orbs.invoke", orb, (6, 1))
    assert blocked_by(cast, slept) in refusal(cast, cast.gm, quieted)


def test_house_rules_are_undone_one_by_one(cast):
    first = made(cast, cast.gm, "house-rules", **{"tales-most-pending": 5})
    cast.gm.does("house-rules", **{"tales-need-nod": "on"})
    cast.gm.amends("undo", first)
    assert cast.scene.table.options == {"tales-need-nod": True}


def test_a_move_and_its_answer_are_undone_together(cast, hero):
    award = made(cast, cast.gm, "adept.level.award", hero)
    answer = made(cast, cast.ada, "adept.level.take", cast.scene.prompts[0].key, feat="Cleave")
    cast.gm.amends("undo", award)
    character = cast.character(hero)
    assert (character.level, character.hp, cast.scene.every(Feat)) == (1, 7, [])
    assert cast.scene.prompts == []
    assert [(each.seq, each.mark) for each in cast.last.markings] == [
        (award, EntryMark.UNDONE),
        (answer, EntryMark.UNDONE),
    ]


def test_a_player_takes_back_only_their_answer_to_anothers_move(cast, hero):
    award = made(cast, cast.gm, "adept.level.award", hero)
    for feat in ("Cleave", "Leechcraft"):
        cast.ada.does("adept.level.take", cast.scene.prompts[0].key, feat=feat)
        if feat == "Cleave":
            cast.ada.amends("undo")
    assert ([each.name for each in cast.scene.every(Feat)], cast.character(hero).hp) == (
        ["Leechcraft"],
        9,
    )
    cast.gm.amends("undo", award)
    assert (cast.scene.every(Feat), cast.character(hero).hp, cast.scene.prompts) == ([], 7, [])


def test_a_tale_cannot_come_back_once_another_has_proved_it(cast, hero):
    friend = cast.bo.builds("Birch")
    cast.gm.does("tales.grant", hero, tale="Raised By Wolves")
    lost = made(cast, cast.ada, "edit.remove", cast.row(hero, Tale))
    cast.gm.does("tales.grant", friend, tale="Raised By Wolves")
    assert "Birch has already proved Raised By Wolves." in refusal(cast, cast.gm, lost)


def test_a_player_undoes_only_their_own_last_entry(cast, hero):
    earlier = made(cast, cast.ada, "hp.hurt", hero, amount=1)
    last = made(cast, cast.ada, "hp.hurt", hero, amount=2)
    anothers = made(cast, cast.bo, "dice", dice="d6")
    for seq in (earlier, anothers):
        assert "only your own last entry" in refusal(cast, cast.ada, seq)
    cast.ada.amends("pin", anothers)
    cast.ada.amends("undo", last)
    assert cast.character(hero).hp == 6
    assert "only your own last entry" in refusal(cast, cast.ada, earlier)


def test_a_player_cannot_reach_a_character_who_has_changed_hands(cast, hero):
    hit = made(cast, cast.ada, "hp.hurt", hero, amount=1)
    cast.gm.does("roster.reassign", hero, seat=cast.bo.seat.key)
    assert refusal(cast, cast.ada, hit) == "That character is no longer yours."


def test_an_undo_happens_once_and_can_itself_be_undone(cast, hero):
    hit = made(cast, cast.ada, "hp.hurt", hero, amount=2)
    undo = cast.ada.amends("undo", hit, token="a" * 16)
    assert cast.ada.amends("undo", hit, token="a" * 16) == undo
    assert refusal(cast, cast.gm, hit) == "That is undone already."
    cast.ada.amends("undo", undo)
    assert (cast.character(hero).hp, cast.entries[hit - 1].marks()) == (5, set())


def test_an_amendment_that_is_no_longer_the_last_word_stays(cast, hero):
    cast.ada.does("hp.hurt", hero, amount=3)
    rest = cast.ada.rolls("rest.night", hero, (6, 2))
    cast.gm.amends("overrule", words="No sleep")
    relented = cast.gm.amends("undo")
    cast.gm.amends("undo", rest)
    assert "“Gwen undoes Ash's roll” has dealt with the same" in refusal(cast, cast.gm, relented)
    assert cast.character(hero).hp == 4


def test_time_cannot_be_taken_back_from_under_a_timed_effect(cast, hero):
    passed = made(cast, cast.gm, "time.pass", amount=3, unit="days")
    timed = made(cast, cast.ada, "condition.add", hero, condition="Drunk", minutes=60)
    assert blocked_by(cast, timed) in refusal(cast, cast.gm, passed)


def test_a_refusal_tells_a_player_nothing_of_a_hidden_orb(cast, hero):
    cast.gm.does("orbs.award-template", hero)
    cast.gm.does("orbs.grant", hero, orb="unawakened")
    cast.ada.does("orbs.awaken", cast.row(hero, Orb), faces="1")
    undone = cast.ada.amends("undo")
    cast.gm.does("orbs.place", orb="Orb of the Ram")
    assert ["Ram" in refusal(cast, who, undone) for who in (cast.ada, cast.gm)] == [False, True]


@pytest.mark.parametrize("seed", range(3))
def test_hp_is_always_what_the_standing_entries_make_it(cast, hero, seed):
    chance, healed = random.Random(seed), {}
    cast.ada.does("edit.max-hp", hero, max_hp=999)
    cast.ada.does("edit", hero, hp=500)
    for face in (1, 2, 4):
        healed[made(cast, cast.ada, "rest.night", hero, faces=face)] = face
        cast.gm.does("time.morning")
    for _ in range(60):
        seq = chance.randint(min(healed), cast.campaign.last_seq)
        cast.gm.send(chance.choice(["undo", "undo", "overrule"]), seq, words="No")
        standing = cast.campaign.entries.in_force(cast.campaign).values_list("seq", flat=True)
        assert cast.character(hero).hp == 500 + sum(healed.get(seq, 0) for seq in standing)


def test_reveals_session_ends_and_seat_changes_are_final(cast):
    cast.gm.does("dice", dice="d6", sight="gm")
    reveal = cast.gm.amends("reveal")
    cast.gm.send("end-session")
    for seq in (1, 2, reveal, reveal + 1):
        assert "cannot be undone" in refusal(cast, cast.gm, seq)


def test_undoing_a_new_character_takes_their_open_sheet_back_to_the_table(cast):
    cast.ada.does("create.random")
    (sheet,) = cast.scene.party
    cast.ada.amends("undo")
    redraw = cast.ada.get(cast.url("sheet", sheet.key), headers={"HX-Request": "true"})
    assert (cast.scene.sheets, redraw["HX-Redirect"]) == ({}, cast.url("campaign"))
    cast.ada.amends("undo")
    assert set(cast.scene.sheets[sheet.key].records) == set(sheet.records)


def test_an_undo_keeps_private_what_was_private(cast, hero):
    cast.ada.does("edit", hero, notes="The duke is my father")
    cast.ada.amends("undo")
    assert cast.character(hero).notes == ""
    assert "duke" not in cast.bo.download("download-log")


class TestTheEntriesThatMadeANumber:
    def test_hp(self, cast, hero):
        cast.ada.does("hp.hurt", hero, amount=2)
        cast.ada.does("edit", hero, money="+5")
        cast.gm.does("hp.heal", hero, amount=1)
        history = cast.bo.page("number", hero, "hp").context["history"]
        assert [(item.summary, item.sentences) for item in history] == [
            ("Ash heals 1 HP", ["HP 5 → 6"]),
            ("Ash takes 2 damage", ["HP 7 → 5"]),
            ("Ada brings Ash to the table", ["Starts at 7"]),
        ]

    def test_a_skill_follows_its_stats_and_its_training(self, cast, hero):
        rows = {row.name: row.key for row in cast.scene.sheets[hero].rows}
        cast.ada.does("edit", rows["Perception"], score=7)
        cast.ada.does("edit", rows["Appeal"], score=9)
        cast.ada.does("adept.skill", cast.row(hero, Skill, "Archery"))
        history = cast.ada.page("drawer", rows["Archery"]).context["history"]
        assert [item.sentences for item in history] == [
            ["Perception: Score 6 → 7"],
            ["Starts with Endurance 5", "Starts with Perception 6", "Starts with Archery"],
        ]

    def test_a_number_that_no_sheet_has(self, cast, hero):
        assert cast.bo.page("number", hero, "notes").status_code == 404
