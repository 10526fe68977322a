from random import Random

import pytest

from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.addons.orbs.inventions import Invention
from characters.rules.addons.orbs.orb import Orb
from characters.rules.items import Item
from characters.rules.sheet import MONEY, Thing
from gmtools.rules.loot.hirelings import Contract
from gmtools.rules.loot.stash import stash_money, stash_of, stashed_things
from sessions.engine.calendar import DAY
from sessions.engine.refusals import NotYours, Refusal
from sessions.engine.running.bound import BoundMove
from sessions.engine.seals import Sealed
from tests.game import ADA, BO, GM, Game


@pytest.fixture
def game():
    return Game()


def purses(game):
    return [sheet.character.money for sheet in game.scene.party]


def stacks(game, who):
    return [each.quantity for each in game.all(Item, who) if each.name == "Rope"]


def ropes(game, count):
    game.do("edit", game.one(Item, "Rope"), quantity=count)
    return game.one(Item, "Rope")


def hire(game, **terms):
    """Rolling up a sheet takes too many dice to script."""
    terms = {"name": "Porter", "wage": 5, "period": "day", "called": "Nod"} | terms
    bound, keys = (
        BoundMove.of(game.scene, ADA, "hireling.hire", game.hero),
        Random(len(game.scene.sheets)),
    )
    game.play = bound.resolve(
        Sealed("00", "a"), terms, action=0, new_key=lambda: str(keys.random())
    )
    game.scene = game.play.scene
    return game.scene.every(Contract)[-1]


def through_the_stash(game, thing):
    game.do("stash.put", game.hero, by=ADA, thing=thing.key)
    assert [each.key for each in stashed_things(game.scene)] == [thing.key]
    game.do("stash.take", game.friend, by=BO, thing=thing.key)


def test_what_changes_hands_is_told_by_its_new_holder_alone(game):
    through_the_stash(game, game.one(Item, "Rope"))
    assert game.changed == ["Birch now has Rope"]


def test_an_invention_keeps_its_uses(game):
    game.do("orbs.invention.grant", game.hero)
    game.do("orbs.invention.use", game.one(Invention), 6)
    through_the_stash(game, game.one(Invention))
    assert game.one(Invention, who=game.friend).uses == 1


def test_a_flip_weapon_keeps_its_face(game):
    game.do("flip.grant", game.hero)
    game.do("flip.by-hand", game.one(FlipWeapon))
    through_the_stash(game, game.one(FlipWeapon))
    assert game.one(FlipWeapon, who=game.friend).flipped


def test_an_orb_sleeps_on_in_the_stash_and_wakes_on_time(game):
    game.do("orbs.grant", game.hero, orb="Orb of the Ox", awake=True)
    game.do("orbs.invoke", game.one(Orb), 1, 1, 1, 1)
    game.do("stash.put", game.hero, thing=game.one(Orb).key)
    game.do("time.pass", amount=6)
    assert not stashed_things(game.scene)[0].awake
    game.do("time.pass", amount=1)
    assert stashed_things(game.scene)[0].awake


def test_whoever_grabs_second_is_told_who_was_first(game):
    rope = game.one(Item, "Rope")
    through_the_stash(game, rope)
    with pytest.raises(Refusal, match="Birch got there first, and has Rope"):
        game.do("stash.take", game.hero, by=ADA, thing=rope.key)


def test_taking_says_nothing_of_what_is_still_out_in_the_world(game):
    game.do("orbs.place", orb="Orb of the Ox")
    with pytest.raises(Refusal, match="That is no longer in the stash"):
        game.do("stash.take", game.hero, by=ADA, thing=game.scene.every(Orb)[0].key)


def test_part_of_a_stack_joins_its_like_and_no_other(game):
    rope = ropes(game, 20)
    game.do("hand-over", rope, by=ADA, count=5)
    assert game.play.title == "hands over Rope × 5"
    assert (stacks(game, game.hero), stacks(game, game.friend)) == ([15], [6])
    game.do("edit", rope, text="Frayed.")
    game.do("hand-over", rope, by=ADA, count=2)
    assert stacks(game, game.friend) == [6, 2]
    with pytest.raises(Refusal, match="more Rope than the 13 to hand"):
        game.do("hand-over", rope, count=14)


def test_a_stack_goes_in_and_out_by_parts(game):
    game.do("stash.put", game.hero, thing=ropes(game, 20).key, count=12)
    (rope,) = stashed_things(game.scene)
    game.do("stash.take", game.hero, thing=rope.key, count=10)
    game.do("stash.deal", thing=rope.key, taker=game.friend, count=1)
    assert (stacks(game, game.hero), stacks(game, game.friend)) == ([18], [2])
    assert stashed_things(game.scene)[0].quantity == 1


def test_a_stack_taken_one_by_one_ends_as_one_stack(game):
    game.do("stash.put", game.hero, thing=ropes(game, 3).key)
    (rope,) = stashed_things(game.scene)
    for count in (1, 1, ""):
        game.do("stash.take", game.hero, thing=rope.key, count=count)
    assert (stacks(game, game.hero), stashed_things(game.scene)) == ([3], [])
    game.undo()
    assert (stacks(game, game.hero), stashed_things(game.scene)[0].quantity) == ([2], 1)


def test_an_undo_cannot_make_two_stashes(game):
    game.do("stash.fund")
    game.undo()
    undoing = game.play
    game.do("stash.fund")
    with pytest.raises(Refusal, match="another stash since"):
        game.undo(undoing)


def test_only_the_gm_fills_and_empties_the_stash(game):
    for move in ("stash.add", "stash.fund", "stash.discard", "stash.deal"):
        with pytest.raises(NotYours):
            game.do(move, by=ADA)
    game.do("stash.add", item="Rope")
    game.do("stash.discard")
    assert (game.play.title, stashed_things(game.scene)) == ("removes Rope from the stash", [])


def test_money_moves_and_none_is_made(game):
    game.do("money.give", game.hero, by=ADA, amount=30, taker=game.friend)
    game.do("money.give", game.friend, by=BO, amount=50, taker="stash")
    game.do("stash.withdraw", game.hero, by=ADA, amount=20)
    assert (purses(game), stash_money(game.scene)) == ([90, 80], 30)
    with pytest.raises(Refusal, match="The stash has only 30"):
        game.do("stash.withdraw", game.hero, amount=31)
    with pytest.raises(Refusal, match="The stash has only 30"):
        game.do("stash.fund", amount=-31)
    with pytest.raises(Refusal, match="can hold no more than 999,999,999"):
        game.do("stash.fund", amount=MONEY.most)


def test_a_split_leaves_out_hirelings_and_keeps_the_remainder(game):
    nod = hire(game, wage=0).owner
    game.do("stash.fund", amount=101)
    assert game.tally("stash.split", "table") == "50 each, and 1 left over for the stash"
    game.do("stash.split", by=BO)
    assert (purses(game), stash_money(game.scene)) == ([150, 150, 0], 1)
    assert game.tally("stash.split", "table") == "1 will not go round 2 people."
    with pytest.raises(Refusal, match="1 will not go round 2 people"):
        game.do("stash.split")
    game.do("stash.split", among=[nod])
    assert (purses(game), stash_money(game.scene)) == ([150, 150, 1], 0)


def test_the_stash_cannot_be_brought_into_the_party(game):
    game.do("stash.fund")
    with pytest.raises(Refusal, match="no longer one of the choices"):
        game.do("roster.reinstate", character=stash_of(game.scene).key)


def test_a_hireling_has_kit_but_no_gift_and_is_paid_in_advance(game):
    contract = hire(game)
    nod = game.sheet(contract.owner)
    assert (nod.name, nod.character.seat, purses(game)) == ("Nod", ADA.key, [95, 100, 0])
    assert {type(each) for each in nod.all(Thing)} == {Item}
    assert not [line for line in game.said if "gift" in line]
    # Appeal 3 is a charm of 6.
    assert (contract.loyalty, contract.due_at) == (5, game.scene.table.minute + DAY)
    with pytest.raises(Refusal, match="Nod is a hireling"):
        game.do("hireling.hire", nod.key)
    with pytest.raises(Refusal, match="Ash has only 95"):
        game.do("hireling.hire", game.hero, wage=96)


def test_hirelings_count_towards_a_seats_characters(game, monkeypatch):
    monkeypatch.setattr("gmtools.rules.loot.hirelings.MOST_EACH", 2)
    hire(game)
    with pytest.raises(Refusal, match="Ash's player has 2 characters"):
        hire(game)


def test_paydays_are_met_in_order_until_the_money_runs_out(game):
    hire(game, wage=20)
    hire(game, wage=10, called="Wynn")
    before = game.scene
    game.do("time.pass", amount=3)
    assert game.said == [
        "Ash pays Nod 40 for 2 days",
        "Ash pays Wynn 30 for 3 days",
        "Nod goes unpaid on day 4, 08:00, and walks out",
    ]
    assert [(each.name, each.character.money) for each in game.scene.party] == [
        ("Ash", 0),
        ("Birch", 100),
        ("Wynn", 0),
    ]
    game.undo()
    assert set(game.scene.every(Contract)) == set(before.every(Contract))


def test_a_weekly_hireling_outstays_a_dead_employer_until_payday(game):
    hire(game, period="week")
    game.do("death", game.hero)
    game.do("time.pass", amount=6)
    assert game.said == []
    game.do("time.pass", amount=1)
    assert game.said == ["Nod goes unpaid on day 8, 08:00, and walks out"]


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ((2, 3), "They will do it: rolled 5, needed 5 or less (loyalty 5)"),
        ((3, 3), "They refuse: rolled 6, needed 5 or less (loyalty 5)"),
    ],
)
def test_loyalty_is_2d6_at_or_under(game, dice, told):
    game.do("hireling.test", hire(game), *dice, by=ADA)
    assert game.said == [told]


def test_a_hireling_follows_a_new_employer_who_can_then_dismiss_them(game):
    contract = hire(game)
    with pytest.raises(NotYours):
        game.do("hireling.dismiss", contract, by=BO)
    game.do("hireling.transfer", contract, by=GM, employer=game.friend)
    game.do("hireling.dismiss", contract, by=BO)
    assert game.sheet(contract.owner).character.retired
    assert game.scene.every(Contract) == []


def test_hirelings_go_with_their_employer_to_a_new_player_unless_another_plays_them(game):
    nod, wynn = hire(game).owner, hire(game, called="Wynn").owner
    game.do("roster.reassign", wynn, by=GM, seat=GM.key)
    game.do("roster.reassign", game.hero, by=GM, seat=BO.key)
    assert game.changed == ["Now played by Bo", "Nod: Now played by Bo"]
    assert [game.sheet(each).character.seat for each in (nod, wynn)] == [BO.key, GM.key]
    game.undo()
    assert game.sheet(nod).character.seat == ADA.key
