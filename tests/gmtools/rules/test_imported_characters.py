"""What a character brings to another campaign, besides their rows."""

import pytest

from characters.rules.addons.orbs.orb import POWERS, Orb
from characters.rules.registry import CHAPTERS, RULESETS
from characters.rules.rows import Template
from characters.rules.sheet import Row
from gmtools.rules.imported_characters import (
    ImportedCharacter,
    Question,
    add_to_campaign,
    open_questions,
)
from gmtools.rules.wages.accounts import Debt, Job, Lodging
from sessions.engine.calendar import DAY, HOUR
from sessions.engine.dice import faces
from sessions.engine.play import Play
from tests.game import ADA, BO, GM, Game
from tests.gmtools.rules.test_paydays import Town


def leaving(game, reader=ADA):
    scene, character = game.scene, game.sheet().character
    rows = [each for each in scene.records if isinstance(each, Row) and each.owner == game.hero]
    questions = open_questions(scene, character, reader)
    return ImportedCharacter(scene.rules.ruleset.id, scene.table.minute, character, rows, questions)


def welcomes(town, traveller):
    """The GM brings them in. An arrival is no move, so nothing settles after it."""
    town.play = Play(town.scene, faces(), player=GM, actor=None, action=1, new_key=town.new_key)
    add_to_campaign(town.play, traveller)
    town.scene = town.play.scene
    return town.scene.party[-1].key


@pytest.mark.parametrize("reader", [ADA, BO, GM], ids=lambda each: each.name)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_award_that_is_not_yet_taken_comes_along(ruleset, reader):
    home, away = Town(ruleset, addons=()), Town(ruleset, addons=())
    awards = [it for it in home.scene.moves if it.endswith((".level.award", ".template.award"))]
    for award in awards * 2:
        home.makes(award, home.hero)
    asked = [(each.question, each.move) for each in home.scene.prompts]
    newcomer = welcomes(away, leaving(home, reader))
    assert [(each.question, each.move) for each in away.scene.prompts] == asked != []
    assert {(each.subject, each.seats) for each in away.scene.prompts} == {(newcomer, (GM.key,))}
    assert away.said == []


def test_a_level_is_taken_in_the_new_campaign():
    home, away = Town("talent"), Town("talent")
    home.makes("talent.level.award", home.hero)
    newcomer = welcomes(away, leaving(home))
    away.makes("talent.level.take", away.scene.prompts[0].key)
    assert (away.sheet(newcomer).character.level, away.scene.prompts) == (2, [])


def test_a_question_about_the_old_campaign_is_left_and_never_becomes_a_prompt():
    home, away = Game(), Town()
    questions = [
        Question("Who takes the cleave?", "class-skills.cleave", home.hero, False),
        Question("A free level?", "adept.level.award", home.hero, False),
        Question("For someone else?", "adept.level.take", away.friend, False),
    ]
    welcomes(away, leaving(home)._replace(questions=questions))
    assert away.said == [f"Left unanswered: {each.question}" for each in questions]
    assert away.scene.prompts == []


def test_they_are_told_what_waits_for_an_addon_and_it_comes_back_whole():
    home, away, orb = Game(addons=("orbs", "wages")), Town(addons=()), POWERS.rows[0].name
    home.do("orbs.grant", home.hero, orb=orb)
    home.do("orbs.award-template", home.hero)
    home.do("wages.job", home.hero, job="Day labourer")
    newcomer = welcomes(away, leaving(home))
    assert away.said == [
        f"Kept until the GM turns on Orbs: {orb}, Orbseeker A",
        "Kept until the GM turns on Wages: Day labourer",
    ]
    away.makes("add-ons", orbs=True)
    (prompt,) = away.scene.prompts
    assert (away.one(Orb, who=newcomer).name, prompt.move) == (orb, "orbs.raise-skills")
    assert prompt.subject == away.one(Template, who=newcomer).key


@pytest.mark.parametrize("away_for", [0, 3 * HOUR, 20 * HOUR, 100 * DAY])
@pytest.mark.parametrize("home_for", [0, 15 * HOUR])
def test_pay_and_bills_are_due_in_as_many_days_as_they_were(home_for, away_for):
    home, away = Town(addons=("wages",)), Town(addons=("wages",)).waits(away_for)
    home.has_money(home.hero, 500)
    home.takes_on(home.hero, Job, name="Clerk", amount=20, days=27)
    home.takes_on(home.hero, Lodging, name="Room", amount=30, days=7)
    home.takes_on(home.hero, Debt, name="Vic", owed=90, amount=10, days=10)
    home.waits(25 * DAY + home_for)
    newcomer = welcomes(away, leaving(home))
    purses = []
    for _ in range(6):
        home.makes("time.morning")
        away.makes("time.morning")
        assert away.said == home.said
        purses.append(away.sheet(newcomer).character.money)
    assert purses == [390, 790, 760, 760, 750, 750]


def test_nobody_arrives_on_their_feet_with_no_hp():
    home, away = Game(["dismemberment"]), Town(addons=())
    home.do("hp.hurt", home.hero, amount=7)
    assert away.conditions(welcomes(away, leaving(home))) == ["Down"]
    home.do("death", home.hero)
    revived = welcomes(away, leaving(home))
    assert (away.hp(revived), away.conditions(revived)) == ((1, 7), [])


def test_only_these_moves_can_be_asked_for_by_a_file():
    moves = [move for chapter in CHAPTERS for move in chapter.moves]
    levels = {move.id for move in moves if move.id.endswith(".level.take")}
    assert {move.id for move in moves if move.is_reward} == levels | {
        "class.template.take",
        "orbs.raise-skills",
        "orbs.take-up",
        "stew.improve",
        "stew.template.take",
        "stew.train",
    }
