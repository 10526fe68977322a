import pytest

from characters.rules.addons.flip_weapons.weapon import WEAPONS
from characters.rules.addons.orbs.inventions import ARCANA
from characters.rules.addons.orbs.orb import POWERS
from characters.rules.addons.tales.tale import TALES
from characters.rules.basics.edits import CONDITIONS
from characters.rules.basics.gear import GEAR
from characters.rules.registry import RULESETS
from sessions.engine.inputs import Text

STATS, SKILLS, BACKGROUNDS, FEATS = (
    RULESETS["adept"].content[each].catalogue
    for each in ("stats", "skills", "backgrounds", "feats")
)
CATALOGUES = [STATS, SKILLS, BACKGROUNDS, FEATS, GEAR, CONDITIONS, POWERS, ARCANA, WEAPONS, TALES]


def test_the_lists_are_as_long_as_the_rules_say():
    lists = (SKILLS, BACKGROUNDS, POWERS, ARCANA, WEAPONS, TALES)
    assert [len(each.rows) for each in lists] == [20, 14, 12, 20, 4, 20]


def test_the_stats_spell_adept():
    assert "".join(stat.name[0] for stat in STATS.rows) == "ADEPT"


def test_the_posts_skills_have_the_posts_sums():
    assert {
        skill.name: f"{skill.first_stat[0]}+{skill.second_stat[:1] or skill.ranks}".upper()
        for skill in SKILLS.rows
        if skill.origin == "post"
    } == {
        "Animals": "P+4",
        "Archery": "E+P",
        "Astral Magic": "P+T",
        "Charismatic Magic": "A+T",
        "Climbing": "D+E",
        "Earthly Magic": "D+T",
        "Folklore": "T+6",
    }


def test_content_names_only_stats_and_skills_that_exist():
    stats, skills = ({row.id for row in each.rows} for each in (STATS, SKILLS))
    assert {id_ for row in SKILLS.rows for id_ in (row.first_stat, row.second_stat)} - {""} == stats
    assert {id_ for row in BACKGROUNDS.rows for id_ in row.skills} == skills
    assert {id_ for row in FEATS.rows for id_ in row.skills} - {""} <= skills


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda each: each.blank.kind)
def test_content_is_within_the_limits_of_a_hand_edit(game, catalogue):
    assert len({row.name for row in catalogue.rows}) == len(catalogue.rows)
    for row in catalogue.rows:
        texts = [each for each in row.inputs(game.scene) if isinstance(each, Text)]
        assert all(len(getattr(row, each.name)) <= each.longest for each in texts), row.name
