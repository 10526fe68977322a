import pytest

from characters.rules.combat.turns import on_turn
from characters.rules.rows import Ability, Condition, Skill
from sessions.engine.audience import EVERYONE, can_see
from sessions.engine.log.bodies import build_entry
from sessions.engine.refusals import NotYours, Refusal
from sessions.engine.running.bound import BoundMove
from tests.game import ADA, BO


@pytest.fixture(autouse=True)
def _proposed(game):
    game.learn("Fusion", game.friend)
    game.do("stew.fusion", game.learn("Fusion"), by=ADA, partner=game.friend)


def prompt_for(game, player):
    (prompt,) = [each for each in game.scene.prompts if can_see(player, each.audience)]
    return prompt


def bid(game, player, dice):
    game.do("stew.fusion.bid", prompt_for(game, player), by=player, dice=dice)


def fuse(game):
    """Fuse the pair for 3 turns, with one of the four dice drained."""
    bid(game, ADA, 2)
    bid(game, BO, 2)
    game.answer(6, 1, 2, 1, 2, by=BO)
    return game.scene.party[-1].key


def test_the_other_player_reads_the_same_whatever_the_first_bid_was(game):
    def what_bo_can_read(dice):
        bound = BoundMove.of(game.scene, ADA, "stew.fusion.bid", prompt_for(game, ADA).key)
        bid(game, ADA, dice)
        parts = build_entry(bound, {"dice": dice}, game.play, EVERYONE).parts()
        prompt = prompt_for(game, BO)
        odds = [game.odds(prompt.move, prompt, by=BO, dice=guess) for guess in (1, 2)]
        read = [part.body for part in parts if can_see(BO, part.audience)]
        sheet = game.sheet()
        game.undo()
        return read, prompt, odds, sheet

    assert what_bo_can_read(1) == what_bo_can_read(2)


def test_nobody_bids_for_the_other(game):
    with pytest.raises(NotYours):
        game.do("stew.fusion.bid", prompt_for(game, BO), by=ADA, dice=1)


def test_a_mismatch_costs_nothing(game):
    bid(game, BO, 1)
    bid(game, ADA, 2)
    assert game.said == ["Birch bid 1, and Ash bid 2: the fusion fails"]
    assert (game.qi(), game.qi(game.friend), game.scene.prompts) == (2, 2, [])


def test_backing_out_takes_both_prompts_away(game):
    bid(game, ADA, 1)
    game.answer(by=ADA)
    assert game.scene.prompts == []


def test_the_joint_sheet_adds_the_two_together_and_both_players_play_it(game):
    game.do("edit", game.one(Skill, "Fencing", game.friend), ranks=6)
    game.do("edit", game.hero, hp=4)
    game.learn("Feint", game.friend)
    both = fuse(game)
    assert (game.stats(both), game.defenses(both)) == ([12, 10, 14, 8, 6, 16], [8, 6, 8])
    assert (game.hp(both), game.qi(both), game.qi(), game.qi(game.friend)) == ((15, 22), 3, 1, 2)
    assert (game.one(Skill, "Fencing", both).ranks, game.one(Ability, who=both).name) == (
        6,
        "Feint",
    )
    assert game.scene.seats_of(game.sheet(both).character) == ("ada", "bo")
    with pytest.raises(Refusal, match="cannot act: Fused"):
        game.do("attack.unarmed", game.hero)


def test_it_fights_for_the_lower_sum_in_turns_and_parts_with_half_its_hp_each(game):
    both = fuse(game)
    game.fight("ogre", 6, 1)
    game.do("hp.hurt", both, amount=7)
    assert [game.next_turn() for _ in range(5)] == ["Ash-Birch", "Ogre"] * 2 + ["Ash-Birch"]
    game.next_turn()
    assert [each.name for each in game.scene.fighters] == ["Ash", "Birch", "Ogre"]
    assert (game.hp(), game.hp(game.friend), game.conditions()) == ((7, 11), (7, 11), [])


def test_it_takes_the_place_of_both_in_a_fight_until_undone(game, sniper):
    fuse(game)
    assert [each.name for each in game.scene.fighters] == ["Sniper", "Ash-Birch"]
    game.undo()
    assert [each.name for each in game.scene.fighters] == ["Ash", "Birch", "Sniper"]


def test_at_no_hp_it_parts_and_both_are_down(game):
    game.do("hp.hurt", fuse(game), amount=30)
    assert [game.conditions(each.key) for each in game.scene.party] == [["Down"], ["Down"]]


def test_it_pays_for_its_own_aura_before_it_parts(game):
    game.learn("Fierce Aura")
    both = fuse(game)
    game.do("stew.fierce-aura", game.one(Ability, who=both), 1, 1, dice=2)
    game.do("edit.remove", game.one(Condition, "Fused"))
    assert [each.character.hp for each in game.scene.party] == [6, 6]
    assert game.said[0] == "Ash-Birch must first pay for Fierce Aura"


@pytest.mark.parametrize("fate", ["death", "roster.retire"])
def test_it_parts_if_either_leaves(game, fate):
    fuse(game)
    game.do(fate, game.friend)
    assert ([each.name for each in game.scene.party], game.conditions()) == (["Ash"], [])


def test_a_match_comes_to_nothing_if_one_has_fallen_since(game):
    bid(game, ADA, 1)
    bid(game, BO, 1)
    game.do("hp.hurt", game.friend, amount=11)
    game.answer(by=ADA)
    assert game.said == ["It comes to nothing. Birch has no HP to give."]


@pytest.mark.parametrize("turns", [1, 2], ids=["Ash's", "Birch's"])
def test_it_finishes_the_turn_of_either_and_has_no_other_that_round(game, sniper, turns):
    for _ in range(turns):
        game.next_turn()
    both = fuse(game)
    assert on_turn(game.scene).key == both
    assert (game.next_turn(), game.one(Condition, "Fusion", both).rounds) == ("Sniper", 3)
    assert (game.next_turn(), game.scene.fight.round) == ("Ash-Birch", 2)


def test_an_undo_gives_the_turn_back(game, sniper):
    game.next_turn()
    before = game.scene.fight
    fuse(game)
    game.undo()
    assert (game.scene.fight, on_turn(game.scene).name) == (before, "Ash")


def test_fusing_and_parting_in_a_foes_turn_leave_it_with_the_foe(game, sniper):
    assert [game.next_turn() for _ in range(3)][-1] == "Sniper"
    both = fuse(game)
    assert on_turn(game.scene).key == sniper
    game.do("edit.remove", game.one(Condition, "Fusion", both))
    assert on_turn(game.scene).key == sniper


@pytest.mark.parametrize(
    ("turns", "rest"),
    [(0, ["Birch", "Sniper"]), (2, ["Sniper", "Birch"])],
    ids=["at once", "later"],
)
def test_one_of_the_two_finishes_the_turn_in_which_it_parts(game, sniper, turns, rest):
    game.next_turn()
    both = fuse(game)
    for _ in range(turns):
        game.next_turn()
    game.do("edit.remove", game.one(Condition, "Fusion", both))
    assert on_turn(game.scene).name == "Ash"
    assert [game.next_turn() for _ in range(3)] == [*rest, "Ash"]


def test_when_its_time_runs_out_the_two_wait_for_the_next_round(game, sniper):
    fuse(game)
    turns = [(game.next_turn(), game.scene.fight.round) for _ in range(9)]
    assert turns[4:] == [("Ash-Birch", 3), ("Sniper", 3), ("Ash", 4), ("Birch", 4), ("Sniper", 4)]


def test_parted_after_its_turn_the_two_wait_for_the_next_round(game, sniper):
    both = fuse(game)
    assert [game.next_turn() for _ in range(2)] == ["Ash-Birch", "Sniper"]
    game.do("edit.remove", game.one(Condition, "Fusion", both))
    assert on_turn(game.scene).key == sniper
    assert (game.next_turn(), game.scene.fight.round) == ("Ash", 2)
