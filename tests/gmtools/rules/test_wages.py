import pytest

from gmtools.rules.wages import coming_up
from gmtools.rules.wages.accounts import Account, Debt, Job, Lodging
from sessions.engine.refusals import Refusal
from tests.game import ADA, GM, Game


@pytest.fixture
def game():
    """Ash has 100."""
    return Game(addons=("wages",))


def wait(game, days):
    game.do("time.pass", amount=days, unit="days")


def money(game):
    return game.sheet().character.money


def test_pay_comes_in_before_the_rent_goes_out(game):
    game.do("edit", game.hero, money=0)
    game.do("wages.lodging", game.hero, by=ADA, home="Rented room")
    game.do("wages.job", game.hero, by=ADA, job="Courier")
    wait(game, 6)
    assert (money(game), game.one(Job).owed) == (0, 100)
    game.do("time.morning")
    assert game.said == ["Ash: Courier, pay of 100", "Ash: Rented room, paid 60"]
    assert money(game) == 40


def test_a_skipped_shift_earns_nothing_and_work_wipes_the_slate(game):
    game.do("wages.job", game.hero, job="Courier")
    game.do("wages.skip", game.one(Job))
    game.do("wages.skip", game.one(Job))
    wait(game, 7)
    assert game.said == ["Ash: Courier, shifts missed: 2", "Ash: Courier, pay of 60"]
    assert game.one(Job).missed == 0


def test_three_shifts_missed_in_a_row_lose_the_job(game):
    game.do("wages.job", game.hero, job="Courier")
    wait(game, 1)
    game.do("hp.hurt", game.hero, amount=7, plain=True)
    wait(game, 7)
    assert (game.said[-1], money(game), game.all(Job)) == ("Ash: Courier, sacked", 120, [])


def test_arrears_bring_a_fee_and_then_eviction(game):
    game.do("wages.lodging", game.hero, home="Rented room")
    wait(game, 14)
    assert (money(game), game.one(Lodging).owed) == (0, 22)
    wait(game, 14)
    assert game.said[-1] == "Ash: Rented room, evicted, owing 165"
    assert [(each.name, each.owed) for each in game.all(Account)] == [
        ("Back rent: Rented room", 165)
    ]


def test_short_instalments_bring_collectors_until_one_is_paid(game):
    game.do("wages.debt", game.hero, name="Vic", owed=500, amount=100)
    wait(game, 21)
    assert game.said[-1] == "Ash: Vic, the collectors are coming"
    game.do("edit", game.hero, money=150)
    with pytest.raises(Refusal, match="Ash has only 150"):
        game.do("wages.pay", game.one(Debt), amount=151)
    game.do("wages.pay", game.one(Debt), amount=100)
    assert (game.one(Debt).owed, game.one(Debt).missed) == (320, 0)


def test_a_loan_is_paid_off_and_no_more(game):
    game.do("wages.debt", game.hero, name="Vic", owed=50, amount=20, is_loan=True)
    assert money(game) == 150
    wait(game, 70)
    assert (game.said, money(game)) == (["Ash: Vic, paid 50", "Ash: Vic, paid off"], 100)


def test_leaving_settles_up(game):
    game.do("wages.job", game.hero, job="Courier")
    game.do("wages.lodging", game.hero, home="own", home_name="Loft", home_amount=110, home_days=2)
    wait(game, 2)
    game.do("edit.remove", game.one(Job))
    game.do("edit.remove", game.one(Lodging))
    assert (money(game), game.one(Account).terms) == (40, "11 owed, at 110 every 2 days")


def test_one_long_wait_comes_to_the_same_as_many_short_ones():
    def after(waits):
        game = Game(addons=("wages",))
        game.do("wages.job", game.hero, job="Dishwasher")
        game.do("wages.lodging", game.hero, home="House")
        game.do("wages.debt", game.hero, name="Vic", owed=900, amount=30, days=3)
        for hours in waits:
            game.do("time.pass", amount=hours, unit="hours")
        return money(game), sorted((each.name, each.owed) for each in game.all(Account))

    assert after([3400]) == after([17] * 200)


def test_nothing_piles_up_while_it_is_off(game):
    game.do("wages.lodging", game.hero, home="Rented room")
    game.do("add-ons", wages=False)
    wait(game, 70)
    game.do("add-ons", wages=True)
    wait(game, 7)
    assert money(game) == 40


def test_the_gm_sees_what_is_coming_soonest_first(game):
    game.do("wages.job", game.hero, job="Courier")
    game.do("wages.lodging", game.friend, home="Hostel bunk")
    wait(game, 2)
    assert [(card.title, card.note) for card in coming_up(game.scene, GM).cards] == [
        ("Birch: Hostel bunk", "6 due on day 4."),
        ("Ash: Courier", "Payday on day 8, with 40 earned so far."),
    ]
