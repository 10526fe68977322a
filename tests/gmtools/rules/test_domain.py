from dataclasses import replace

import pytest

from gmtools.rules.domain import alert, armies, maps
from gmtools.rules.domain.grid import neighbours, paths_from
from gmtools.rules.domain.maps import SIZES
from gmtools.rules.domain.records import REALM, Battle, Hex, Realm, Side, Terrain
from sessions.engine.audience import ONLOOKER, Player
from sessions.engine.calendar import FIRST_MORNING, WEEK
from sessions.engine.records import Topic
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, BO, GM, Game
from tests.gmtools.rules.test_loot import hire

RED, BLUE = "side-0", "side-1"


class War(Game):
    """On a blank map of seven columns, Ada's Red starts in A1 and Bo's Blue in A6."""

    def __init__(self, **brushes):
        super().__init__(["domain"])
        self.do("domain.draw", land="blank")
        self.do("domain.found", REALM, name="Red", leader=ADA.key, site="A1")
        self.do("domain.found", REALM, name="Blue", leader=BO.key, site="A6")
        for brush, hexes in brushes.items():
            self.paint(brush, hexes)
        self.do("domain.begin", REALM)

    def __getitem__(self, key):
        return self.scene.find(key)

    def alerted(self, player):
        return bool(alert(self.scene, player).cards)

    def paint(self, brush, hexes, **typed):
        self.do("domain.paint", REALM, brush=brush, hexes=hexes, **typed)

    def week(self, red="", blue="", *script, seeking=()):
        self.do("domain.order", RED, by=ADA, steps=red, seeks_battle=RED in seeking)
        self.do("domain.order", BLUE, by=BO, steps=blue, seeks_battle=BLUE in seeking)
        self.do("domain.march", REALM, *script)

    def battle(self, red, blue, *script):
        self.do("domain.commit", RED, by=ADA, tokens=red)
        self.do("domain.commit", BLUE, by=BO, tokens=blue)
        self.do("domain.battle", Battle.all(self.scene)[0], *script)


def test_neighbours_follow_the_staggered_columns():
    land = maps.blank_map(7, 6)
    assert sorted(neighbours("A1", land)) == ["A2", "B1"]
    assert sorted(neighbours("B2", land)) == ["A2", "A3", "B1", "B3", "C2", "C3"]


@pytest.mark.parametrize("size", SIZES.values())
def test_a_grown_map_has_castles_that_can_reach_each_other(size):
    for seed in range(40):
        land = maps.generate_map(*size, seed)
        castles = {name for name, each in land.items() if each.castle}
        dry = [name for name, each in land.items() if each.terrain is not Terrain.RIVER]
        assert len(castles) >= 4
        assert castles <= set(paths_from(min(castles), dry))
        assert len({kind for each in land.values() for kind in each.tokens}) == 3


def test_four_dice_decide_a_map_and_a_new_one_can_be_undone():
    war = War()
    before = set(war.scene.unowned)
    war.do("domain.draw", "table", 1, 2, 3, 4)
    assert Hex.by_name(war.scene) == maps.generate_map(7, 6, 0x01020304)
    assert Side.all(war.scene) == []
    war.undo()
    assert set(war.scene.unowned) == before


def test_a_side_takes_the_farthest_free_castle_and_six_knights():
    war = War(castle="B3 G3")
    war.do("domain.found", REALM, name="Green")
    assert war.said == ["■ Green has the castle at G3, and 6 knights"]
    assert (war["G3"].holder, war["side-2"].seat) == ("side-2", None)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"name": "red", "site": "C3"}, "a side called red"),
        ({"name": "Green", "site": "A1"}, "Another side has A1"),
        ({"name": "Green", "site": "D4"}, "in the river"),
        ({"name": "Green", "site": "C1 C2"}, "just one hex"),
        ({"name": "Green"}, "No castle is free"),
    ],
)
def test_a_side_needs_a_name_and_a_castle_of_its_own(typed, reason):
    with pytest.raises(Refusal, match=reason):
        War(river="D4").do("domain.found", REALM, **typed)


def test_moving_an_army_by_hand_voids_its_move_and_disbanding_frees_its_land():
    war = War()
    war.do("domain.order", RED, steps="A2")
    war.do("domain.change", RED, site="C3", knights=4)
    assert (war["seal-0"], war[RED].camp, war[RED].knights) == (None, "C3", 4)
    war.do("domain.disband", RED)
    assert (war[RED], war["A1"].holder) == (None, None)


def test_the_call_reaches_one_hex_but_not_into_a_rivals_land():
    war = War(knights="A2 A3 B1", wizards="A2")
    war.paint("holder", "B1", holder=BLUE)
    war.do("domain.call-up", RED, by=ADA)
    assert (war[RED].knights, war[RED].wizards) == (7, 1)
    assert [war[name].knights for name in ("A2", "A3", "B1")] == [0, 1, 1]


@pytest.mark.parametrize("move", ["domain.order", "domain.call-up"])
def test_nobody_commands_anothers_side(move):
    with pytest.raises(NotYours, match="do not lead Red"):
        War(knights="A2").do(move, RED, by=BO)


@pytest.mark.parametrize(
    ("brushes", "route", "reason"),
    [
        ({}, "A3", "A3 is not next to A1"),
        ({}, "Z9", "no hex “Z9”"),
        ({"river": "A2"}, "A2", "no ford"),
        ({}, "B1 C1 D1 E1 F1 G1 G2", "costs 7"),
        ({"forest": "B1", "swamp": "C1"}, "B1 C1 D1 E1 F1", "costs 7"),
    ],
)
def test_a_route_must_be_one_that_can_be_marched(brushes, route, reason):
    with pytest.raises(Refusal, match=reason):
        War(**brushes).do("domain.order", RED, steps=route)


def test_only_the_first_road_hex_is_free():
    war = War(road="C1 D1", mountain="B1")
    assert war.tally("domain.order", RED, steps="a1, b1 c1 d1 e1 f1 g1 g2") == (
        "6 of 6 moves spent: 0 left. Conquest takes 2 or more of its 6 tokens."
    )


def test_a_week_waits_for_every_move_and_then_moves_the_calendar():
    war = War()
    war.do("domain.order", RED, steps="B1")
    with pytest.raises(Refusal, match="Waiting for Blue"):
        war.do("domain.march", REALM)
    war.week("B1 C1")
    assert war.changed[0] == "Red reaches C1, having taken B1, C1"
    assert (war[REALM].week, war.scene.table.minute) == (2, FIRST_MORNING + WEEK)


@pytest.mark.parametrize("terrain", ["ford", "mountain"])
@pytest.mark.parametrize(("face", "camp"), [(1, "B1"), (2, "C1")])
def test_a_ford_or_a_mountain_ends_the_move_one_time_in_two(terrain, face, camp):
    war = War(**{terrain: "B1"})
    war.week("B1 C1", "", face)
    assert war[RED].camp == camp


def test_a_river_painted_over_a_route_halts_the_army():
    war = War()
    war.do("domain.order", RED, steps="B1 C1")
    war.do("domain.order", BLUE)
    war.paint("river", "C1")
    war.do("domain.march", REALM)
    assert war.said[-1] == "Red halts: C1 is a river with no ford"


@pytest.mark.parametrize(("face", "bandits", "holder"), [(1, 0, RED), (2, 1, None)])
def test_passing_bandits_meets_them_one_time_in_six(face, bandits, holder):
    war = War(bandits="B1")
    war.week("B1 C1", "", face)
    assert (war["B1"].bandits, war["B1"].holder, war[RED].camp) == (bandits, holder, "C1")


def test_conquest_takes_up_tokens_until_there_are_too_few():
    war = War(knights="B1 C1 D1", wizards="B1")
    war.week("B1 C1 D1 E1")
    assert war.said[2:] == [
        "Red forces B1: it takes 3 tokens, of 6 fresh",
        "Red forces C1: it takes 2 tokens, of 3 fresh",
        "Red is thrown back from D1: it takes 2 tokens, of 1 fresh",
    ]
    assert (war[RED].camp, war[RED].knights, war["B1"].tokens) == ("C1", 5, {})


@pytest.mark.parametrize("stronghold", ["castle", "pass", "forest"])
@pytest.mark.parametrize(("face", "needed"), [(3, 5), (4, 2)])
def test_a_stronghold_adds_a_low_die(stronghold, face, needed):
    war = War(**{stronghold: "B1"})
    war.paint("holder", "B1", holder=BLUE)
    war.week("B1", "", face)
    assert war.said[-1] == f"Red forces B1: it takes {needed} tokens, of 6 fresh"


@pytest.mark.parametrize(("seeking", "battles"), [((), 0), ((RED,), 0), ((RED, BLUE), 1)])
def test_moving_armies_meet_only_if_both_mean_to(seeking, battles):
    war = War()
    war.week("A2 A3 A4", "A5 A4 A3", seeking=seeking)
    assert (len(Battle.all(war.scene)), war[REALM].week) == (battles, 2 - battles)


def test_the_loser_falls_back_by_the_difference_and_both_lose_half():
    war = War()
    war.week("A2 A3 A4 A5 A6")
    war.battle(3, 2, 4, 1, 2)
    assert war.said == [
        "Red commits 3 and adds 0: 3",
        "Blue commits 2 and adds 3: 5",
        "Blue wins by 2",
    ]
    assert (war[RED].camp, war[RED].knights, war[BLUE].knights) == ("A4", 5, 5)
    assert war[REALM].week == 2


@pytest.mark.parametrize(("red", "holder", "camps"), [(2, BLUE, "A5 A6"), (3, RED, "A6 A5")])
def test_a_tie_goes_to_the_defender_and_a_win_takes_the_castle(red, holder, camps):
    war = War()
    war.week("A2 A3 A4 A5 A6")
    war.battle(red, 2, 6, 6, 6)
    assert (war["A6"].holder, f"{war[RED].camp} {war[BLUE].camp}") == (holder, camps)


def test_a_third_army_halts_outside_a_battle():
    war = War()
    war.do("domain.found", REALM, name="Green", site="F6")
    war.do("domain.order", "side-2", steps="E6 D6 C6 B6 A6")
    war.week("A2 A3 A4 A5 A6")
    assert war.said[-1] == "Green halts: a battle fills A6"


@pytest.mark.parametrize(("wizards", "seats"), [("A5", ("ada", "bo")), ("A5 A2", ("ada",))])
def test_a_wizard_sees_the_others_number_unless_both_have_one(wizards, seats):
    war = War(wizards=wizards)
    for side in (BLUE, RED)[: len(wizards.split())]:
        war.do("domain.call-up", side)
    war.week("A2 A3 A4 A5 A6")
    war.do("domain.commit", RED, by=ADA, tokens=3)
    war.do("domain.commit", BLUE, by=BO, tokens=4)
    assert (war["seal-0"].seats, war["seal-1"].seats) == (seats, ("bo",))
    if "bo" in seats:
        with pytest.raises(Refusal, match="A wizard has seen"):
            war.do("domain.commit", RED, by=ADA, tokens=5)


def test_a_wizard_commits_last():
    war = War(wizards="A5")
    war.do("domain.call-up", BLUE)
    war.week("A2 A3 A4 A5 A6")
    assert (war.alerted(ADA), war.alerted(BO)) == (True, False)
    with pytest.raises(Refusal, match="Blue has a wizard, so waits to see the number of Red"):
        war.do("domain.commit", BLUE, by=BO, tokens=4)
    war.do("domain.commit", RED, by=ADA, tokens=3)
    assert (war.alerted(ADA), war.alerted(BO)) == (False, True)


def test_a_wizard_answers_afresh_if_the_number_that_it_saw_is_undone():
    war = War(wizards="A5")
    war.do("domain.call-up", BLUE)
    war.week("A2 A3 A4 A5 A6")
    war.do("domain.commit", RED, by=ADA, tokens=1)
    feint = war.play
    war.do("domain.commit", BLUE, by=BO, tokens=4)
    war.undo(feint)
    war.do("domain.commit", RED, by=ADA, tokens=6)
    with pytest.raises(Refusal, match="Waiting for Blue"):
        war.do("domain.battle", "battle-A6")


def test_tokens_whose_call_was_undone_do_not_fight():
    war = War(knights="A2")
    war.do("domain.call-up", RED)
    bound = war.play
    war.week("A2 A3 A4 A5 A6")
    war.do("domain.commit", RED, tokens=7)
    war.do("domain.commit", BLUE, tokens=1)
    war.undo(bound)
    war.do("domain.battle", "battle-A6", 6, 6, 6)
    assert war.said[0] == "Red commits 6 and adds 0: 6"


def test_an_army_that_comes_back_to_its_camp_tells_what_it_took():
    war = War()
    war.week("B1 A2 A1")
    assert war.said[-1] == "Red returns to A1, having taken B1, A2"


def test_the_gm_is_alerted_only_when_the_war_waits_for_them():
    war = War()
    war.do("domain.order", RED)
    assert not war.alerted(GM)
    without_bo = replace(war.scene, players=[GM, ADA])
    assert alert(without_bo, GM).cards[0].note == "Waiting for Blue."
    war.do("domain.order", BLUE)
    assert war.alerted(GM)


def test_a_leader_who_is_made_a_gm_keeps_their_side_through_an_edit():
    war = War()
    war.scene = replace(war.scene, players=[GM, Player(ADA.key, "Ada", is_gm=True), BO])
    war.do("domain.change", RED, knights=7)
    assert war[RED].seat == ADA.key


def test_a_castle_that_is_flooded_or_camped_in_is_not_free():
    war = War(castle="B3 G3 G4", river="G3")
    war.do("domain.change", BLUE, site="G4")
    war.do("domain.found", REALM, name="Green")
    assert war["side-2"].home == "B3"


def test_a_side_keeps_its_last_token():
    war = War(bandits="B1")
    war.do("domain.change", RED, knights=1)
    war.week("B1")
    assert (war[RED].camp, war[RED].knights) == ("A1", 1)


@pytest.mark.parametrize(
    ("route", "knights", "result", "decider"),
    [
        ("B1", 9, "Red wins the war", "Red has 4 points, and Blue has 3."),
        ("", 6, "Red and Blue share the realm", "Each has 3 points and 6 tokens."),
        (
            "",
            9,
            "Blue wins the war",
            "Blue and Red have 3 points each, so the larger army wins: 9 tokens to 6.",
        ),
    ],
)
def test_after_five_weeks_the_most_land_wins_and_then_the_larger_army(
    route, knights, result, decider
):
    war = War()
    war.do("domain.change", BLUE, knights=knights)
    for each in ("", "", "", "", route):
        war.week(each)
    assert "Blue holds 1 hex with 1 castle: 3 points" in war.said
    assert war.said[-1] == f"{result}. {decider}".rstrip(".")
    for player in (GM, ADA, ONLOOKER):
        (card,) = alert(war.scene, player).cards
        assert (card.title, card.note) == (result, decider)
    tagged = [card.record.name for card in armies(war.scene, ADA).cards if card.tag == "Winner"]
    assert result.startswith(" and ".join(tagged) + " ")
    of_the_realm = [each.logged(0) for each in war.play.changes if each.record.key == REALM]
    assert Realm.recap_of(of_the_realm) == [(Topic.ADVANCES, result)]
    with pytest.raises(Refusal, match="The war is over"):
        war.week()


def test_a_week_of_war_is_previewed_and_pays_its_bills_in_order():
    war = War()
    war.do("add-ons", wages=True)
    hire(war, wage=10)
    war.do("edit", war.hero, money=70)
    war.do("wages.lodging", war.hero, home="own", home_name="Room", home_amount=60)
    war.do("domain.order", RED, steps="A2 A3 A4 A5 A6")
    war.do("domain.order", BLUE)
    told = [
        "• Ash: Money 70 → 0 · Room, paid 10 · Room, fell short, late fee 5",
        "• Nod: Leaves the party",
        "• Ash pays Nod 60 for 6 days",
        "• Nod goes unpaid on day 8, 08:00, and walks out",
    ]
    assert war.tally("domain.march", REALM).splitlines() == [
        "The week passes after the march and any battles. It will be day 8, 08:00.",
        *told,
    ]
    war.do("domain.march", REALM)
    war.do("domain.commit", RED, tokens=1)
    war.do("domain.commit", BLUE, tokens=1)
    assert war.tally("domain.battle", "battle-A6").splitlines()[1:] == told
    assert war.sheet().character.money == 70
    war.do("domain.battle", "battle-A6", 6, 6, 6)
    assert war.sheet().character.money == 0
    assert war.said[-1] == "Nod goes unpaid on day 8, 08:00, and walks out"


def test_a_typed_army_is_not_undone_by_difference():
    war = War()
    war.do("domain.change", RED, knights=60)
    mistake = war.play
    war.do("domain.change", RED, knights=70)
    correction = war.play
    with pytest.raises(Refusal, match="Red has changed since"):
        war.undo(mistake)
    war.undo(correction)
    assert war[RED].knights == 60
