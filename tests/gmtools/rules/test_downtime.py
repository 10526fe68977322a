import pytest

from characters.rules.addons.orbs.inventions import Invention
from characters.rules.addons.orbs.orb import POWERS, Orb
from characters.rules.rows import Trait
from gmtools.rules.downtime.clocks import MOST_CLOCKS, Clock
from sessions.engine.calendar import WEEK, moment
from sessions.engine.refusals import NotYours, Refusal
from tests.characters.rules.addons.test_dismemberment import SUPINE, hit
from tests.characters.rules.addons.test_orbs import train
from tests.characters.rules.rulesets.talent.game import TalentGame
from tests.characters.rules.rulesets.test_birg import BirgGame
from tests.game import ADA, Game

ORB = POWERS.rows[0].name


@pytest.fixture
def game():
    return Game(addons=("orbs", "rush", "wages"))


def hurt(game, who, amount):
    game.do("hp.hurt", who, amount=amount, plain=True)


def by_key(game):
    return {record.key: record for record in game.scene.records}


def previewed(game, stretch):
    return game.tally(f"downtime.{stretch}", "table").splitlines()[1:]


class TestDowntime:
    @pytest.mark.parametrize(
        ("hours", "wakes"), [(14, "day 2, 08:00"), (19, "day 2, 11:00"), (24, "day 3, 08:00")]
    )
    def test_a_night_lasts_until_morning_and_at_least_eight_hours(self, game, hours, wakes):
        game.do("time.pass", amount=hours, unit="hours")
        game.do("downtime.night")
        assert moment(game.scene.table.minute) == wakes

    def test_a_week_is_told_once_and_undone_whole(self, game):
        hurt(game, game.hero, 6)
        hurt(game, game.friend, 2)
        before = by_key(game)
        game.do("downtime.week", "table", 1, 2, 4, 5)
        assert game.said == [
            "Ash: 7 HP: rolled for 3 nights of rest",
            "Birch: 5 HP: rolled for 1 night of rest",
        ]
        assert [die.number for line in game.play.lines for die in line.dice] == [0, 1, 2, 3]
        assert game.changed == ["Birch: HP 5 → 7", "Ash: HP 1 → 7", "It is day 8, 08:00"]
        game.undo()
        assert by_key(game) == before

    def test_whoever_is_kept_up_does_not_rest(self, game):
        hurt(game, game.hero, 3)
        game.do("downtime.night", sleepless=[game.hero])
        assert (game.said, game.hp()) == (["Ash: No rest"], (4, 7))

    def test_someone_who_is_down_gets_no_rest_until_tended(self, game):
        hurt(game, game.hero, 7)
        assert (
            previewed(game, "week")[-1] == "• Ash has lain untended for an hour. Is that the end?"
        )
        game.do("downtime.week")
        assert game.said == ["Ash: No rest until they are tended"]
        assert (game.hp(), game.conditions()) == ((0, 7), ["Down"])
        game.undo()
        game.do("hp.tend", game.friend)
        game.do("downtime.night", "table", 3)
        assert (game.hp(), game.conditions(), game.scene.prompts) == ((3, 7), [], [])

    def test_rest_does_not_save_the_dying_and_the_preview_says_so(self):
        game = Game(["dismemberment"])
        game.do("hp.hurt", game.hero, amount=7)
        hit(game, SUPINE, 2)
        assert "No rest until they are tended · Dying ends · May die" in previewed(game, "night")[0]
        game.do("downtime.night", "table", 1, 1)
        assert game.sheet().character.dead

    def test_a_night_heals_once_a_day(self, game):
        hurt(game, game.hero, 6)
        game.do("rest.night", game.hero, 1)
        game.do("downtime.night")
        assert (game.said, game.hp()) == (["Ash: Has slept already today"], (2, 7))
        game.do("rest.night", game.hero, 1)
        game.do("downtime.week", "table", 1, 1, 2)
        assert game.said == [
            "Ash: Has slept already today",
            "Ash: 4 HP: rolled for 3 nights of rest",
        ]
        # The calendar, Ash's HP, and when each last slept.
        assert len(game.play.changes) == 4

    def test_madness_is_risked_each_night_and_a_question_is_asked_once(self, game):
        game.do("orbs.grant", game.hero, orb=ORB, awake=True)
        game.do("downtime.week", "table", *[20] * 7)
        assert [line.stake for line in game.play.lines] == ["Ash: Madness"] * 7
        assert [prompt.move for prompt in game.scene.prompts] == ["orbs.take-up"]

    def test_an_orb_wakes_at_the_end_of_its_week(self, game):
        game.do("orbs.grant", game.hero, orb=ORB, awake=True)
        game.one(Orb).put_to_sleep(game.play, minutes=WEEK)
        game.scene = game.play.scene
        assert f"Ash: {ORB} wakes" in game.tally("downtime.week", "table")
        assert "wakes" not in game.tally("downtime.night", "table")
        game.do("downtime.week")
        assert game.one(Orb).awake

    def test_an_inventor_rolls_once_in_a_week_and_the_preview_promises_nothing(self, game):
        train(game, 3)
        game.do("orbs.grant", game.hero, orb=ORB, awake=True)
        assert previewed(game, "week") == ["• Ash's tinkering is rolled for"]
        assert game.odds("downtime.week", "table") == {"Ash's tinkering": "1/5"}
        assert game.odds("downtime.night", "table") == {}
        before = by_key(game)
        game.do("downtime.week", "table", 4, 2)
        assert [each.name for each in game.all(Invention)] == ["Clockwork Ferret"]
        game.undo()
        assert by_key(game) == before

    def test_twenty_days_of_practice_end_in_the_third_week(self):
        game = BirgGame()
        game.study("Stealth")
        game.do("downtime.week")
        assert previewed(game, "week") == ["• Nothing else changes."]
        game.do("downtime.week")
        assert previewed(game, "week")[0] == "• Ash: Learns Stealth +1"
        before = by_key(game)
        game.do("downtime.week")
        assert game.skill("Stealth").ranks == 2
        game.undo()
        assert by_key(game) == before

    def test_a_season_with_a_teacher_ends_on_its_last_night(self):
        game = TalentGame()
        game.do("talent.pursue", game.hero, talent="Archery", teacher=True)
        game.do("time.pass", amount=83, unit="days")
        game.do("downtime.week")
        assert game.one(Trait, "Archery").group == "taught"
        assert previewed(game, "night")[0] == "• Ash: Gains Archery"
        before = by_key(game)
        game.do("downtime.night")
        assert game.one(Trait, "Archery").group == "talent"
        game.undo()
        assert by_key(game) == before

    def test_the_preview_says_what_will_happen_to_whom(self, game):
        hurt(game, game.hero, 6)
        game.do("orbs.grant", game.hero, orb=ORB, awake=True)
        game.do("wages.job", game.friend, job="Day labourer")
        assert game.tally("downtime.night", "table").splitlines() == [
            "It will be day 2, 08:00.",
            "• Ash: HP 1 → 2 to 7 · Madness is rolled for",
            "• Birch: Money 100 → 112 · Day labourer, pay of 12",
            "• Ash has spent a night with an orb, and may become an orbseeker.",
        ]
        assert game.odds("downtime.night", "table") == {"Ash: Madness": "1/20"}

    def test_a_number_that_ends_where_it_began_is_not_a_change(self, game):
        game.do("wages.job", game.hero, job="Day labourer")
        game.do("wages.lodging", game.hero, home="own", home_name="Loft", home_amount=72)
        game.do("downtime.week")
        assert game.said == ["Ash: Day labourer, pay of 72", "Ash: Loft, paid 72"]
        assert game.changed == ["It is day 8, 08:00"]

    def test_only_the_gm_lets_it_pass_and_never_in_a_fight(self):
        game = Game()
        with pytest.raises(NotYours):
            game.do("downtime.night", by=ADA)
        game.fight("Ogre, hp 9", 1, 2, 3)
        with pytest.raises(Refusal, match="Nobody can rest in a fight"):
            game.do("downtime.week")


class TestClocks:
    def start(self, game, move="clock.start", **typed):
        game.do(move, name="Alarm", **typed)
        return game.scene.every(Clock)[-1]

    def test_a_clock_stops_when_full_and_at_nothing(self, game):
        clock = self.start(game, segments=4)
        with pytest.raises(Refusal, match="Alarm is at 0 of 4, and can go no lower"):
            game.do("clock.tick", clock, step=-1)
        game.do("clock.tick", clock, step=9)
        assert (game.said, game.changed) == (["Alarm is full"], ["Alarm 0 → 4"])
        with pytest.raises(Refusal, match="cannot stand at 4 of 3"):
            game.do("edit.unfound", clock, segments=3)

    def test_a_counter_has_no_segments(self, game):
        game.do("clock.tick", self.start(game, shape="counter", count=30), step=-2)
        assert [clock.reading for clock in game.scene.every(Clock)] == ["28"]

    @pytest.mark.parametrize("move", ["clock.tick", "clock.remove", "edit.remove"])
    def test_no_open_move_touches_a_secret_clock(self, game, move):
        with pytest.raises(Refusal, match=r"is secret|cannot be removed"):
            game.do(move, self.start(game, "secret-clock.start"))

    def test_there_is_a_limit(self, game):
        for _ in range(MOST_CLOCKS):
            self.start(game)
        with pytest.raises(Refusal, match="holds 40 clocks"):
            self.start(game)
