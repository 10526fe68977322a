"""However much time passes at once, things happen in the order of the calendar."""

from copy import copy
from itertools import pairwise
from random import Random

import pytest
from msgspec import to_builtins

from characters.rules.addons.orbs.orb import POWERS, Orb
from characters.rules.catalogue import give
from characters.rules.conditions import give_condition, pass_time
from characters.rules.registry import ADDONS, RULESETS, rulebook
from characters.rules.rows import Condition, Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Nature
from gmtools.rules.loot.hirelings import Contract
from gmtools.rules.wages.accounts import Debt, Job, Lodging
from sessions.engine.calendar import DAY, FIRST_MORNING, HOUR, YEAR
from sessions.engine.dice import Dice, Die
from sessions.engine.play import Play
from sessions.engine.records import Table
from sessions.engine.running.bound import BoundMove
from tests.game import ADA, BO, GM, Game


class SeededDice(Dice):
    def __init__(self, chance):
        super().__init__()
        self.chance = chance

    def next_die(self, number, sides):
        return Die(number, sides, self.chance.randint(1, sides))


class Town(Game):
    """Two random characters of any ruleset, with every add-on and seeded dice."""

    def __init__(self, ruleset="adept", seed=0, addons=tuple(ADDONS)):
        self.chance, self.keys_used = Random(seed), 0
        table = Table(minute=FIRST_MORNING, addons=addons)
        self.scene = Scene(rulebook(ruleset, *addons), table, [GM, ADA, BO])
        self.hero, self.friend = (self.rolls_up(player) for player in (ADA, BO))

    def fork(self):
        other = copy(self)
        other.chance = copy(self.chance)
        return other

    def new_key(self):
        self.keys_used += 1
        return f"k{self.keys_used}"

    def makes(self, move, subject="table", by=GM, **choices):
        bound = BoundMove.of(self.scene, by, move, subject)
        self.play = bound.resolve(SeededDice(self.chance), choices, action=1, new_key=self.new_key)
        self.scene = self.play.scene

    def runs(self, rule, *args, **named):
        dice = SeededDice(self.chance)
        self.play = Play(self.scene, dice, player=GM, actor=None, action=1, new_key=self.new_key)
        rule(self.play, *args, **named)
        self.scene.settle(self.play)
        self.scene = self.play.scene

    def rolls_up(self, player):
        self.makes("create.random", by=player)
        return self.scene.party[-1].key

    def has_money(self, who, money, **more):
        self.runs(lambda play: play.set(self.sheet(who).character, "", money=money, **more))

    def hires(self, employer, wage, period="day", called="Nod"):
        money = self.sheet(employer).character.money
        self.has_money(employer, wage)
        terms = {"name": "Porter", "wage": wage, "period": period, "called": called}
        self.makes("hireling.hire", employer, **terms)
        self.has_money(employer, money)
        return self.scene.party[-1].key

    def takes_on(self, who, kind, **terms):
        self.runs(give, kind(began_at=self.scene.table.minute, **terms), to=who)

    def waits(self, *stretches):
        for minutes in stretches:
            self.runs(pass_time, minutes)
        return self

    def state(self):
        """Every record, but for the keys of those that the passing of time may make."""
        values = (to_builtins(record) | {"key": record.kind} for record in self.scene.records)
        return sorted(map(repr, values))


@pytest.fixture
def town():
    town = Town(addons=("wages",))
    town.has_money(town.hero, 70, name="Ash")
    return town


def test_wages_are_told_before_the_rent_that_they_left_short(town):
    town.takes_on(town.hero, Lodging, name="Room", amount=60, days=7)
    town.makes("time.pass", amount=10, unit="minutes")
    town.hires(town.hero, 10)
    town.makes("time.pass", amount=1, unit="weeks")
    assert town.said[:2] == ["Ash pays Nod 60 for 6 days", "Ash: Room, paid 10"]


def test_a_hireling_is_paid_each_day_before_the_rent_falls_due(town):
    town.takes_on(town.hero, Lodging, name="Room", amount=60, days=7)
    town.hires(town.hero, 10)
    town.makes("time.pass", amount=1, unit="weeks")
    assert town.said == [
        "Ash pays Nod 60 for 6 days",
        "Ash: Room, paid 10",
        "Ash: Room, fell short, late fee 5",
        "Nod goes unpaid on day 8, 08:00, and walks out",
    ]
    assert sorted(town.changed) == [
        "Ash: Money 70 → 0",
        "It is day 8, 08:00",
        "Nod: Leaves the party",
    ]


def test_pay_that_comes_on_friday_cannot_keep_a_hireling_on_monday(town):
    town.takes_on(town.hero, Job, name="Clerk", amount=100)
    town.hires(town.hero, 50)
    town.waits(7 * DAY)
    assert "Nod goes unpaid on day 3, 08:00, and walks out" in town.said
    assert town.sheet().character.money == 520


def test_a_worker_misses_only_the_shifts_for_which_they_were_helpless(town):
    town.takes_on(town.hero, Job, name="Clerk", amount=20)
    town.runs(
        give_condition, town.hero, Condition(name="Fever", helpless=True), minutes=2 * DAY + HOUR
    )
    town.waits(7 * DAY)
    assert town.said == ["Ash: Clerk, shifts missed: 2", "Ash: Clerk, pay of 60"]


def test_a_condition_that_counts_rounds_ends_by_its_rounds_alone(town):
    ends_at = town.scene.table.from_now(1)
    town.runs(give, Condition(name="Dazed", rounds=25, ends_at=ends_at), to=town.hero)
    assert town.waits(2).one(Condition).rounds == 5
    assert town.waits(1).conditions() == []


def test_a_hireling_who_has_walked_out_earns_nothing_more(town):
    nod = town.hires(town.hero, 30)
    town.takes_on(nod, Job, name="Busker", amount=5, days=1)
    town.waits(7 * DAY)
    assert town.sheet(nod).character.money == 15


def test_back_rent_is_the_newest_debt_and_is_paid_last(town):
    town.has_money(town.hero, 0)
    town.takes_on(town.hero, Lodging, name="Bunk", amount=10, days=1)
    town.takes_on(town.hero, Debt, name="Vic", owed=100, amount=50, days=7)
    town.takes_on(town.hero, Job, name="Clerk", amount=10)
    town.waits(7 * DAY)
    assert town.one(Debt, "Vic").owed == 50


def test_a_year_is_a_short_entry_that_is_undone_whole(town):
    town.has_money(town.hero, 1000)
    town.takes_on(town.hero, Job, name="Clerk", amount=30)
    town.takes_on(town.hero, Lodging, name="Room", amount=60)
    town.hires(town.hero, 10)
    for days in (3, 40, 200):
        town.runs(give_condition, town.hero, Condition(name=f"Rash {days}"), minutes=days * DAY)
    before = town.state()
    town.waits(YEAR)
    assert town.said == [
        "Ash pays Nod 3,650 for 365 days",
        "Ash: Clerk, pay of 7,800",
        "Ash: Room, paid 3,120",
    ]
    assert len(town.play.changes) == 7
    assert "Ash: Money 1,000 → 2,030" in town.changed
    town.undo()
    assert town.state() == before


def add_something_timed(town):
    chance = town.chance
    people = [each for each in town.scene.party if each.character.nature is Nature.PERSON]
    sheet = chance.choice(people)
    who, name, amount = sheet.key, f"Thing {town.keys_used}", chance.randint(1, 40)
    minutes = chance.choice([chance.randint(1, 12 * DAY), chance.randint(1, 12) * DAY])
    terms = {"name": name, "amount": amount, "days": chance.choice([1, 2, 7])}
    match chance.randrange(9):
        case 0 | 1 if not sheet.all(Contract):
            town.hires(who, amount // 2, chance.choice(["day", "day", "week"]), name)
        case 2:
            town.takes_on(who, Job, shifts=chance.randint(1, 7), **terms)
        case 3:
            town.takes_on(who, Lodging, **terms)
        case 4:
            town.takes_on(who, Debt, owed=chance.randint(1, 200), **terms)
        case 5 | 6:
            length = chance.choice([{"minutes": minutes}, {"rounds": amount}])
            town.runs(give_condition, who, Condition(name=name, helpless=amount % 2 == 0), **length)
        case 7:
            due_at = town.scene.table.from_now(minutes)
            group = chance.choice(["study", "taught"])
            town.runs(give, Trait(name=name, group=group, due_at=due_at), to=who)
        case 8 if not town.scene.every(Orb):
            for _ in range(3):
                town.makes("orbs.award-template", who)
            town.runs(give, POWERS.rows[0], to=who)
            town.runs(town.one(Orb, who=who).put_to_sleep, minutes=minutes)


def busy_town(ruleset, seed):
    town = Town(ruleset, f"{ruleset} {seed}")
    for who in (town.hero, town.friend):
        town.has_money(who, town.chance.randint(0, 300))
    for _ in range(16):
        add_something_timed(town)
        town.waits(town.chance.choice([0, 0, 1, 90]))
    return town


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(4))
def test_days_passed_at_once_come_to_the_same_as_days_passed_in_pieces(ruleset, seed):
    town = busy_town(ruleset, seed)
    chance = town.chance
    days = chance.randint(7, 21)
    cuts = [0, *sorted(chance.sample(range(days * DAY), 9)), days * DAY]
    pieces = [later - earlier for earlier, later in pairwise(cuts)]
    before, at_once = town.state(), town.fork().waits(days * DAY)
    assert at_once.state() == town.fork().waits(*[DAY] * days).state()
    assert at_once.state() == town.fork().waits(*pieces).state()
    at_once.undo()
    assert at_once.state() == before


class Twos:
    """For a week of downtime, which throws its dice in another order than seven nights do."""

    def randint(self, least, most):
        return min(2, most)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_week_of_downtime_comes_to_the_same_as_seven_nights(ruleset):
    town = busy_town(ruleset, "downtime")
    town.makes("time.morning")
    town.makes("hp.hurt", town.hero, amount=town.hp()[0] - 1, plain=True)
    town.chance = Twos()
    before, at_once = town.state(), town.fork()
    at_once.makes("downtime.week")
    for _ in range(7):
        town.makes("downtime.night")
    assert at_once.state() == town.state()
    at_once.undo()
    assert at_once.state() == before
