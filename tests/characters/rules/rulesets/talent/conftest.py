import pytest

from tests.characters.rules.rulesets.talent.game import TalentGame


@pytest.fixture
def game():
    return TalentGame()
