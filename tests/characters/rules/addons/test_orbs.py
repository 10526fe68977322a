import pytest

from characters.rules.addons.orbs import panel
from characters.rules.addons.orbs.inventions import Invention
from characters.rules.addons.orbs.orb import POWERS, Orb
from characters.rules.items import Item
from characters.rules.rows import Condition, Template
from sessions.engine.calendar import moment
from sessions.engine.refusals import NotYours, Refusal
from tests.game import ADA, BO
from tests.sheets import rated

STAYS_AWAKE, FALLS_DORMANT = 2, 1
SKILLS = {"first_skill": "archery", "second_skill": "stealth"}


def grant(game, power=None, *, awake=True, who=None):
    orb = f"Orb of the {power}" if power else "unawakened"
    game.do("orbs.grant", who or game.hero, orb=orb, awake=bool(power) and awake)
    return game.all(Orb, who)[-1]


def train(game, templates, who=None):
    for _ in range(templates):
        game.do("orbs.award-template", who or game.hero)
        game.answer(**SKILLS)


def now(game, orb):
    return game.scene.find(orb.key)


class TestAwakening:
    def test_it_takes_an_orbseeker(self, game):
        with pytest.raises(Refusal, match="That takes Orbseeker A"):
            game.do("orbs.awaken", grant(game))

    def test_a_d12_picks_among_the_powers_not_yet_in_the_campaign(self, game):
        train(game, 1)
        game.do("orbs.place", orb="Orb of the Ox")
        orb = grant(game)
        game.do("orbs.awaken", orb, 2, 2, 11, by=ADA)
        assert (now(game, orb).name, now(game, orb).awake) == ("Orb of the Jar", True)

    def test_a_reroll_does_not_give_a_hidden_orb_away(self, game):
        train(game, 1)
        grant(game, "Ram")
        game.do("orbs.place", orb="Orb of the Ox")
        game.do("orbs.awaken", grant(game), 1, 2, 3, by=ADA)
        assert [line.audience.everyone for line in game.play.lines] == [True, False, True]

    def test_a_template_that_was_removed_is_the_next_one_gained(self, game):
        train(game, 2)
        game.do("edit.remove", game.one(Template, "Orbseeker A"))
        train(game, 1)
        assert [each.name for each in game.all(Template)] == ["Orbseeker B", "Orbseeker A"]

    def test_it_gives_a_template_worth_one_on_two_skills(self, game):
        train(game, 1)
        game.do("orbs.awaken", grant(game), 1)
        with pytest.raises(Refusal, match="two different skills"):
            game.answer(by=ADA, first_skill="archery", second_skill="archery")
        game.answer(by=ADA, first_skill="archery", second_skill="swimming")
        assert rated(game, "Archery")[1].endswith("+ Orbseeker A 1 + Orbseeker B 1")

    def test_an_orb_keeps_its_power_and_teaches_each_seeker_once(self, game):
        train(game, 1)
        train(game, 1, game.friend)
        orb = grant(game)
        game.do("orbs.awaken", orb, 5)
        for who in (game.hero, game.friend):
            game.do("orbs.quiet", orb)
            game.do("orbs.awaken", orb)
            assert (now(game, orb).power, len(game.all(Template, who))) == ("lion", 2)
            game.do("hand-over", orb)

    def test_a_thirteenth_is_the_gms_own(self, game):
        train(game, 1)
        for power in POWERS.rows:
            game.do("orbs.place", orb=power.name)
        orb = grant(game)
        game.do("orbs.awaken", orb, by=ADA)
        with pytest.raises(Refusal, match="still deciding"):
            game.do("orbs.awaken", orb, by=ADA)
        game.answer(name="Orb of the Owl", text="See at night.", domain="mice")
        assert (now(game, orb).name, now(game, orb).awake) == ("Orb of the Owl", True)
        game.do("orbs.invoke", orb, STAYS_AWAKE)
        assert game.said[0] == "See at night."

    def test_the_gm_cannot_place_a_second_of_a_power(self, game):
        grant(game, "Ram")
        with pytest.raises(Refusal, match="already in this campaign"):
            game.do("orbs.place", orb="Orb of the Ram")

    def test_a_night_with_an_orb_offers_the_first_template_once(self, game):
        grant(game)
        game.do("rest.breather", game.hero)
        assert game.scene.prompts == []
        game.do("rest.night", game.hero, 1)
        game.do("time.morning")
        game.do("rest.night", game.hero, 1)
        game.answer(by=ADA, **SKILLS)
        assert (game.one(Template).name, game.scene.prompts) == ("Orbseeker A", [])

    def test_that_offer_can_be_declined(self, game):
        grant(game)
        game.do("rest.night", game.hero, 1)
        game.do("decline", game.scene.prompts[0], by=ADA)
        assert (game.all(Template), game.scene.prompts) == ([], [])


class TestDormancy:
    def test_it_follows_the_effect_and_lasts_a_week_to_the_minute(self, game):
        orb = grant(game, "Arrow")
        game.do("orbs.invoke", orb, FALLS_DORMANT, by=ADA, intent="The abbot")
        assert game.said == [
            "What you seek: The abbot",
            "The orb falls dormant: rolled 1 for dormancy, a chance of 1 in 6",
        ]
        assert game.changed == ["Orb of the Arrow sleeps until day 8, 08:00"]
        game.do("time.pass", amount=167, unit="hours")
        game.do("time.pass", amount=59, unit="minutes")
        with pytest.raises(Refusal, match="is dormant"):
            game.do("orbs.invoke", orb)
        game.do("time.pass", amount=1, unit="minutes")
        assert game.changed[-1] == "Ash: Orb of the Arrow wakes"
        assert (now(game, orb).awake, now(game, orb).wakes_at) == (True, None)

    def test_nobody_can_end_it_early(self, game):
        train(game, 1)
        orb = grant(game, "Fish")
        game.do("orbs.invoke", orb, FALLS_DORMANT)
        game.do("hand-over", orb)
        game.do("hand-over", orb)
        with pytest.raises(Refusal, match="nothing can wake it sooner"):
            game.do("orbs.awaken", orb)

    def test_an_orb_that_was_quieted_does_not_wake_by_itself(self, game):
        train(game, 1)
        orb = grant(game, "Fish")
        game.do("orbs.quiet", orb)
        game.do("time.pass", amount=3, unit="weeks")
        assert not now(game, orb).awake


class TestPowers:
    @pytest.mark.parametrize("power", ["Twins", "Maid", "Scales", "Arrow", "Fish"])
    def test_those_of_the_fiction_log_what_was_done(self, game, power):
        game.do("orbs.invoke", grant(game, power), STAYS_AWAKE, intent="the key")
        assert game.said[0].endswith(": the key")

    @pytest.mark.parametrize(
        ("power", "mark"),
        [("Twins", "Twinning"), ("Scales", "Witness to a promise"), ("Fish", "A creature remade")],
    )
    def test_those_with_no_end_stay_on_the_sheet(self, game, power, mark):
        game.do("orbs.invoke", grant(game, power), FALLS_DORMANT, intent="The eel")
        game.do("time.pass", amount=2, unit="weeks")
        assert (game.one(Condition).name, game.one(Condition).text) == (mark, "The eel")

    def test_the_maid_fetches_into_gear(self, game):
        game.do("orbs.invoke", grant(game, "Maid"), STAYS_AWAKE, intent="Spare boots")
        assert game.all(Item)[-1].name == "Spare boots"

    def test_the_arrow_asks_the_gm_the_way(self, game):
        game.do("orbs.invoke", grant(game, "Arrow"), STAYS_AWAKE, by=ADA, intent="the abbot")
        with pytest.raises(NotYours):
            game.answer(by=ADA, way="Here")
        game.answer(way="North, two miles")
        assert (game.play.title, game.said) == ("learns where the abbot is", ["North, two miles"])

    def test_only_the_sting_tattoos_its_dead(self, game):
        game.do("orbs.tattoo", grant(game, "Sting"), by=ADA, slain="The abbot")
        assert game.one(Condition).name == "Tattoo: The abbot"
        with pytest.raises(Refusal, match="leaves no marks"):
            game.do("orbs.tattoo", grant(game, "Ram"), slain="The abbot")

    @pytest.mark.parametrize(("power", "ends"), [("Crab", "09:00"), ("Crocodile", "08:13")])
    def test_those_that_last_are_timed_conditions(self, game, power, ends):
        game.do("orbs.invoke", grant(game, power), STAYS_AWAKE)
        assert moment(game.one(Condition).ends_at) == f"day 1, {ends}"

    def test_the_crabs_shell_is_one_and_ends_when_the_orb_is_let_go(self, game):
        orb = grant(game, "Crab")
        game.do("orbs.invoke", orb, STAYS_AWAKE)
        game.do("orbs.invoke", orb, STAYS_AWAKE)
        assert len(game.all(Condition)) == 1
        game.do("hand-over", orb)
        assert game.changed == ["Inside the shell ends", "Birch now has Orb of the Crab"]

    def test_the_ram_deals_two_qi_dice(self, game):
        game.do("orbs.invoke", grant(game, "Ram"), 6, 2, 6, 3, STAYS_AWAKE, at_a_creature=True)
        assert game.said[0] == "15 damage: rolled 15, as each 6 counts 5 and is rolled again"

    def test_the_ox_doubles_hp_adds_a_d6_and_costs_half(self, game):
        orb = grant(game, "Ox")
        game.do("edit", game.hero, hp=5)
        game.do("orbs.invoke", orb, 1, 2, 3, STAYS_AWAKE)
        assert game.hp() == (10, 14)
        with pytest.raises(Refusal, match="already as large"):
            game.do("orbs.invoke", orb)
        game.do("attack", game.one(Item, "Sword"), 1, 3, 4)
        assert game.said[-1] == "7 damage: rolled 3, plus 4 for The Ox"
        game.do("hp.hurt", game.hero, amount=3)
        game.do("time.pass", amount=6, unit="minutes")
        assert (game.hp(), game.all(Condition)) == ((4, 7), [])

    def test_ending_the_ox_by_hand_costs_the_same(self, game):
        game.do("edit", game.hero, hp=3)
        game.do("orbs.invoke", grant(game, "Ox"), 1, 1, 1, STAYS_AWAKE)
        game.do("edit.remove", game.one(Condition))
        assert game.hp() == (3, 7)

    def test_the_lion_attacks_each_hearer_with_intellect(self, game):
        game.do("orbs.invoke", grant(game, "Lion"), 14, 15, STAYS_AWAKE, hearers=2)
        assert game.said[:3] == [
            "Hit Hearer 1: rolled 14, needed 14 or less (intellect 14)",
            "Missed Hearer 2: rolled 15, needed 14 or less (intellect 14)",
            "1 of 2 cannot approach for thirty seconds",
        ]

    @pytest.mark.parametrize("shares", ["5, 2", "5 2", "5+2", "５，２,"])
    def test_the_sting_shares_its_dice_before_rolling(self, game, shares):
        game.do("orbs.invoke", grant(game, "Sting"), 20, 1, 4, 3, STAYS_AWAKE, shares=shares)
        assert game.said[1:3] == [
            "Hit Eater 2: rolled 1, needed 14 or less (intellect 14)",
            "7 damage: rolled 7",
        ]

    @pytest.mark.parametrize(
        ("shares", "cause"), [("4 4", "That is 8 dice"), ("lots", "whole number")]
    )
    def test_the_sting_has_seven(self, game, shares, cause):
        with pytest.raises(Refusal, match=cause):
            game.do("orbs.invoke", grant(game, "Sting"), shares=shares)

    def test_the_jar_imprisons_on_a_second_hit_and_frees(self, game):
        jar = grant(game, "Jar")
        for target, face in [("Abbot", 1), ("Eel", 1), ("Abbot", 20), ("abbot", 1)]:
            game.do("orbs.invoke", jar, face, STAYS_AWAKE, target=target)
        assert (now(game, jar).gripped, now(game, jar).prisoners) == (("Eel",), ("abbot",))
        game.do("orbs.free", jar, FALLS_DORMANT, invoking=True)
        assert (now(game, jar).gripped, now(game, jar).prisoners) == ((), ())


class TestMadness:
    def test_no_risk_while_templates_match_awake_orbs(self, game):
        train(game, 1)
        grant(game, "Ram")
        grant(game, "Ox", awake=False)
        game.do("rest.breather", game.hero)
        assert game.said == ["A breather is worth 1 HP", "HP stays at 7"]

    def test_the_risk_counts_all_awake_orbs_and_one_is_the_cause(self, game):
        train(game, 1)
        ram, ox = grant(game, "Ram"), grant(game, "Ox")
        game.do("rest.breather", game.hero, 3)
        assert game.said[-1] == "Still sane: rolled 3 for madness, a chance of 2 in 20"
        game.do("rest.night", game.hero, 1, 2, 2)
        assert game.one(Condition).source == ox.key
        game.do("orbs.quiet", ram)
        assert game.one(Condition).name == "Orb Madness"
        game.do("orbs.quiet", ox)
        assert game.all(Condition) == []

    def test_the_mad_keep_their_orb_and_stay_mad_until_it_sleeps(self, game):
        orb = grant(game, "Fish")
        game.do("rest.breather", game.hero, 1)
        with pytest.raises(Refusal, match="will fight anyone"):
            game.do("hand-over", orb, by=ADA)
        game.do("orbs.move", orb, taker=game.friend)
        assert len(game.all(Condition)) == 1
        game.do("orbs.invoke", orb, FALLS_DORMANT, by=BO)
        assert game.changed[-1] == "Ash: Orb Madness ends"


class TestConsulting:
    def test_it_takes_the_second_template(self, game):
        train(game, 1)
        with pytest.raises(Refusal, match="That takes Orbseeker B"):
            game.do("orbs.consult", grant(game, "Ram"), question="Where?")

    def test_it_risks_madness_and_the_gm_answers_in_three_words(self, game):
        train(game, 2)
        game.do("orbs.consult", grant(game, "Ram"), 1, by=ADA, question="Where is the key?")
        assert game.one(Condition).name == "Orb Madness"
        with pytest.raises(NotYours):
            game.answer(by=ADA, words="In my pocket")
        with pytest.raises(Refusal, match="three words, and that is 4"):
            game.answer(words="Under the old mat")
        game.answer(words="Under the mat")
        assert game.said == ["“Where is the key?”", "The orb says: “Under the mat”"]


class TestInventions:
    def test_each_week_rolls_templates_and_orbs_less_inventions(self, game):
        train(game, 3)
        grant(game, "Ram")
        game.do("time.pass", amount=6, unit="days")
        game.do("time.pass", "table", 4, 2, 4, amount=8, unit="days")
        assert game.said == [
            "An invention: rolled 4 for Ash's tinkering, a chance of 4 in 20",
            "Clockwork Ferret",
            "Nothing: rolled 4 for Ash's tinkering, a chance of 3 in 20",
        ]
        assert game.one(Invention).name == "Clockwork Ferret"

    def test_a_week_that_the_orb_slept_through_does_not_count(self, game):
        train(game, 3)
        game.do("time.pass", amount=1, unit="days")
        game.do("orbs.invoke", grant(game, "Fish"), FALLS_DORMANT)
        game.do("time.pass", "table", 20, amount=2, unit="weeks")
        assert game.said == ["Nothing: rolled 20 for Ash's tinkering, a chance of 4 in 20"]

    def test_the_chance_of_breaking_counts_the_use_just_made(self, game):
        game.do("orbs.invention.grant", game.hero, invention="Echo Box")
        game.do("orbs.invention.use", game.one(Invention), 2)
        assert game.said[1:] == ["It works, and holds: rolled 2 for wear, a chance of 1 in 6"]
        game.do("orbs.invention.use", game.one(Invention), 2)
        with pytest.raises(Refusal, match="has stopped working"):
            game.do("orbs.invention.use", game.one(Invention))
        game.do("edit", game.one(Invention), broken=False, uses=0)
        game.do("orbs.invention.use", game.one(Invention), 2)
        assert not game.one(Invention).broken


class TestTheDragon:
    def test_seven_awake_orbs_scatter_and_sleep_a_year(self, game):
        for power in ("Ram", "Ox", "Twins", "Crab", "Lion", "Maid"):
            grant(game, power)
        grant(game)
        with pytest.raises(Refusal, match="seven awake orbs, not 6"):
            game.do("orbs.dragon", game.hero, wish="Peace")
        grant(game, "Jar")
        game.do("orbs.dragon", game.hero, by=ADA, wish="Peace")
        scattered = [orb for orb in game.scene.every(Orb) if orb.owner is None]
        assert [moment(orb.wakes_at) for orb in scattered] == ["day 366, 08:00"] * 7
        assert game.one(Orb).name == "Unawakened orb"


def test_a_retiring_bearer_leaves_their_orbs_to_the_world(game):
    orb = grant(game, "Ram")
    game.do("roster.retire", game.hero)
    assert now(game, orb).owner is None


def test_awake_orbs_call_their_bearers_to_one_another(game):
    def note():
        facts = panel(game.scene, game.sheet()).cards[0].facts
        return [f"{label}: {fact}" for label, fact in facts.items() if label != "Domain"]

    ram = grant(game, "Ram")
    game.do("orbs.place", orb="Orb of the Jar", awake=True)
    grant(game, "Fish", awake=False, who=game.friend)
    assert note() == []
    grant(game, "Ox", who=game.friend)
    game.do("orbs.direction", ram, direction="north")
    assert note() == ["Calls you to: Birch", "It pulls: north"]
    with pytest.raises(NotYours):
        game.do("orbs.direction", ram, by=ADA, direction="south")
    game.do("orbs.invoke", ram, FALLS_DORMANT)
    assert note() == []
