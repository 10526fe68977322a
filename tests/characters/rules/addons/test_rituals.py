import pytest

from characters.rules.addons.rituals.ritual import STEPS, Ritual
from characters.rules.rows import Condition, Trait
from sessions.engine.calendar import FIRST_MORNING
from sessions.engine.refusals import Refusal
from tests.game import ADA, Game


@pytest.fixture
def game():
    return Game(["rituals"])


def learn(game, name):
    game.do("rituals.learn", game.hero, ritual=name)
    return game.one(Ritual, name)


def initiate(game, who, cult):
    game.do("rituals.join", who, cult=cult)
    game.do("rituals.initiate", game.one(Trait, cult, who))
    return game.one(Trait, cult, who)


@pytest.mark.parametrize(
    ("steps", "magicians", "minutes"),
    [(1, 1, 10), (2, 2, 9), (2, 3, 9), (3, 4, 16), (7, 1, 320), (3, 9999, 2)],
)
def test_steps_double_the_time_and_helpers_shorten_it(steps, magicians, minutes):
    assert Ritual(**{step.field: True for step in STEPS[:steps]}).minutes(magicians) == minutes


def test_the_time_is_shown_and_then_spent_even_on_a_failure(game):
    ritual, group = learn(game, "Wake the Hob"), {"helpers": [game.friend], "strangers": 2}
    assert game.tally("rituals.perform", ritual, **group) == "4 steps, 4 magicians: 32 minutes"
    game.do("rituals.perform", ritual, 3, 3, **group)
    assert game.said[1] == "Failed: rolled 6, needed 7 or more (no talent, no tools)"
    assert game.scene.table.minute == FIRST_MORNING + 32
    assert (game.conditions(), game.scene.prompts) == ([], [])


def test_every_step_needs_its_tool(game):
    ritual = learn(game, "Sweep the House")
    game.do("gear.add", game.hero, item="Chalk")
    game.do("rituals.perform", ritual, 1, 1)
    assert "no tools" in game.said[1]
    game.do("rituals.perform", ritual, 1, 1, purifies_magician=True)
    assert game.said[1] == "Failed: rolled 2, needed 6 or more (no talent)"


def test_only_an_initiate_of_its_cult_has_the_talent(game):
    ritual = learn(game, "Bar the Threshold")
    initiate(game, game.hero, "The Drowned Choir")
    game.do("rituals.join", game.hero, cult="The Hearthwardens")
    assert game.odds("rituals.perform", ritual)["Success"] == "5/12"
    with pytest.raises(Refusal, match="Only the GM"):
        game.do("rituals.initiate", game.one(Trait, "Hearth"), by=ADA)
    game.do("rituals.initiate", game.one(Trait, "Hearth"))
    assert game.odds("rituals.perform", ritual)["Success"] == "5/9"


def test_a_spirit_has_its_price_unless_a_sacrifice_makes_it_clean(game):
    ritual = learn(game, "Ask the Bones")
    game.do("rituals.perform", ritual, 4, 4, sacrifice="2")
    assert game.scene.prompts == []
    game.do("rituals.perform", ritual, 4, 4, sacrifice="1")
    game.answer(price="Shadowless")
    assert game.conditions() == ["The bones listen", "Shadowless"]


def test_a_ritual_lasts_its_hours_and_is_hidden_with_the_add_on(game):
    game.do("rituals.perform", learn(game, "Borrow a Last Breath"), 4, 4)
    game.do("time.pass", amount=59, unit="minutes")
    game.do("add-ons", rituals=False)
    assert (game.conditions(), game.all(Ritual)) == ([], [])
    game.do("add-ons", rituals=True)
    assert game.conditions() == ["Borrow a Last Breath"]
    game.do("time.pass", amount=1, unit="minutes")
    assert game.conditions() == []


def test_in_a_fight_a_ritual_is_rushed(game):
    ritual = learn(game, "Bar the Threshold")
    game.fight("Ogre", 1, 1, 1)
    with pytest.raises(Refusal, match="no time"):
        game.do("rituals.perform", ritual, time=True)
    game.do("rituals.perform", ritual, 4, 4)
    assert game.said[1] == "Passed: rolled 8, needed 8 or more (no talent, no time, no tools)"
    assert game.scene.table.minute == FIRST_MORNING


def test_ones_own_ritual_needs_a_step(game):
    own = {"ritual": "own", "ritual_name": "Hush"}
    with pytest.raises(Refusal, match="at least one step"):
        game.do("rituals.learn", game.hero, **own, ritual_opens_way=False)
    game.do("rituals.learn", game.hero, **own, ritual_closes_way=True, ritual_spirit="Echo")
    assert game.one(Ritual).outline == "Open the way, close the way · calls on Echo"


def test_initiates_speak_mind_to_mind_in_private(game):
    cult = initiate(game, game.hero, "The Drowned Choir")
    with pytest.raises(Refusal):
        game.do("rituals.speak", cult, hearer=game.friend, words="Run")
    initiate(game, game.friend, "The Hearthwardens")
    game.do("rituals.speak", cult, hearer=game.friend, words="Run")
    (line,) = game.play.lines
    assert (line.text, line.audience.seats) == ("To Birch: “Run”", ("ada", "bo"))
    assert not line.audience.everyone


def test_nobody_takes_the_full_time_while_others_fight(game):
    ritual = learn(game, "Call the Ferryman")
    game.fight("Ogre", 1, 1, 1)
    game.do("fight.leave", game.hero)
    with pytest.raises(Refusal, match="A fight leaves no time"):
        game.do("rituals.perform", ritual, time=True)


def test_performing_it_again_renews_what_lasts(game):
    ritual = learn(game, "Bar the Threshold")
    game.do("rituals.perform", ritual, 6, 6)
    game.do("rituals.perform", ritual, 6, 6)
    assert game.one(Condition).ends_at == game.scene.table.minute + ritual.hours * 60
