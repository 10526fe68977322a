"""Hand edits, HP, conditions, time and the roster."""

import pytest

from characters.rules.items import Item
from characters.rules.rows import Background, Condition, Skill, Stat
from characters.rules.shared.armour import armour
from characters.rules.sheet import Sheet
from sessions.engine.calendar import moment
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, BO


class TestHp:
    def test_damage_stops_at_zero(self, game):
        game.do("hp.hurt", game.hero, amount=5)
        game.do("hp.hurt", game.hero, amount=7)
        assert game.changed == ["HP 2 → 0"]
        assert game.said == ["Ash is down, and will die if left untended for an hour"]

    @pytest.mark.parametrize(("move", "amount"), [("hp.hurt", 0), ("hp.heal", 3)])
    def test_a_blow_or_a_cure_that_changes_nothing_says_so(self, game, move, amount):
        game.do(move, game.hero, amount=amount)
        assert (game.said, game.changed) == (["HP stays at 7"], [])

    def test_an_edit_of_a_stat_moves_the_maximum_and_only_clamps_it(self, game):
        endurance = game.one(Stat, "Endurance")
        game.do("edit", game.hero, hp=4)
        for score, hp in [(7, (4, 9)), (6, (4, 8)), (0, (2, 2))]:
            game.do("edit", endurance, score=score)
            assert game.hp() == hp

    def test_the_maximum_can_be_set_and_says_so(self, game):
        game.do("edit.max-hp", game.hero, max_hp=10)
        assert game.hp() == (7, 10)
        assert str(game.scene.max_hp(game.sheet())) == "Endurance 5 + backgrounds 2 + by hand 3"

    def test_the_maximum_never_falls_below_one_and_can_still_be_set(self, game):
        game.do("edit.max-hp", game.hero, max_hp=1)
        game.do("edit", game.one(Stat, "Endurance"), score=1)
        assert game.hp() == (1, 1)
        game.do("edit.max-hp", game.hero, max_hp=4)
        assert game.hp() == (1, 4)

    def test_it_cannot_be_typed_above_the_maximum(self, game):
        with pytest.raises(Refusal, match="HP cannot be above 7"):
            game.do("edit", game.hero, hp=8)


class TestEdits:
    def test_only_the_field_that_was_sent_changes(self, game):
        game.do("edit", game.hero, by=ADA, money=0)
        assert game.changed == ["Money 100 → 0"]
        assert game.play.changes[0].altered() == {"money": (100, 0)}

    @pytest.mark.parametrize(
        ("typed", "wording"),
        [
            ({"quantity": 0}, "Rope: Quantity 1 → 0"),
            ({"name": "Twine"}, "Rope: Name Rope → Twine"),
            ({"text": ""}, "Rope: Description rewritten"),
            ({"ranged": True}, "Rope: Shot or thrown no → yes"),
            ({"damage": "ordinary"}, "Rope: Damage Not a weapon → Ordinary: d6"),
        ],
    )
    def test_an_edit_says_what_changed(self, game, typed, wording):
        game.do("edit", game.one(Item, "Rope"), **typed)
        assert game.changed == [wording]

    def test_a_field_that_is_not_an_input_cannot_be_reached(self, game):
        game.do("edit", game.hero, by=ADA, seat="bo", retired=True)
        assert game.play.changes == []

    def test_an_edit_changes_only_that_characters_copy(self, game):
        game.do("edit", game.one(Background, "Drover"), bonus=5)
        assert game.one(Background, "Drover", game.friend).bonus == 2

    def test_rewritten_content_is_no_longer_credited_to_the_post(self, game):
        game.do("edit", game.one(Skill, "Archery"), text="Crossbows too.")
        assert (game.one(Skill, "Archery").origin, game.one(Skill, "Archery").is_fixed) == (
            "table",
            True,
        )

    def test_what_the_rules_need_cannot_be_removed(self, game):
        with pytest.raises(Refusal, match="Fighting cannot be removed"):
            game.do("edit.remove", game.one(Skill, "Fighting"))

    def test_armour_adds_up_to_three(self, game):
        for item, total in [("Mail shirt", 2), ("Shield", 3), ("Padded jack", 3)]:
            game.do("gear.add", game.hero, item=item)
            assert armour(game.sheet()).total == total

    def test_a_full_sheet_takes_nothing_more(self, game, monkeypatch):
        monkeypatch.setattr(Sheet, "MOST_ROWS", len(game.sheet().rows))
        with pytest.raises(Refusal, match="A sheet holds 30 things"):
            game.do("gear.add", game.hero, item="Chalk")

    def test_a_thing_handed_over_is_the_takers_to_use(self, game):
        sword = game.one(Item, "Sword")
        game.do("hand-over", sword, by=ADA, taker=game.friend)
        assert game.changed == ["Birch now has Sword"]
        assert [item.name for item in game.all(Item)] == ["Rope", "Lantern"]
        with pytest.raises(NotYours):
            game.do("attack", sword, by=ADA)


class TestTime:
    def test_a_timed_condition_ends_on_its_minute(self, game):
        game.do("condition.add", game.hero, condition="Drunk", minutes=10)
        game.do("condition.add", game.hero, condition="Poisoned")
        game.do("time.pass", amount=9, unit="minutes")
        assert len(game.all(Condition)) == 2
        game.do("time.pass", amount=1, unit="minutes")
        assert game.changed == ["It is day 1, 08:10", "Ash: Drunk ends"]
        assert game.one(Condition).name == "Poisoned"

    def test_a_conditions_end_can_be_moved_or_lifted(self, game):
        game.do("condition.add", game.hero, condition="Drunk", minutes=10)
        game.do("condition.time", game.one(Condition), minutes=90)
        assert game.changed == ["Drunk lasts until day 1, 09:30"]
        game.do("condition.time", game.one(Condition))
        assert game.one(Condition).ends_at is None

    @pytest.mark.parametrize("hours", [1, 20])
    def test_next_morning_is_the_next_eight_oclock(self, game, hours):
        game.do("time.pass", amount=hours, unit="hours")
        game.do("time.morning")
        assert moment(game.scene.table.minute) == "day 2, 08:00"

    def test_more_than_a_year_is_refused(self, game):
        with pytest.raises(Refusal, match="at most 365 days"):
            game.do("time.pass", amount=53, unit="weeks")


class TestRoster:
    def test_a_retired_character_is_kept_but_cannot_act(self, game):
        game.do("adept.level.award", game.hero)
        game.do("roster.retire", game.hero, by=ADA)
        assert ([sheet.name for sheet in game.scene.party], game.scene.prompts) == (["Birch"], [])
        with pytest.raises(Refusal, match="Ash is no longer in play"):
            game.do("rest.breather", game.hero)
        game.do("roster.reinstate", character=game.hero)
        assert len(game.scene.party) == 2

    def test_a_reassigned_character_takes_their_questions_along(self, game):
        game.do("adept.level.award", game.hero)
        game.do("roster.reassign", game.hero, seat="bo")
        with pytest.raises(NotYours):
            game.answer(by=ADA, feat="Cleave")
        game.answer(by=BO, feat="Cleave")
        assert game.sheet().character.level == 2
