import pytest

from tests.characters.rules.talent.game import TalentGame


@pytest.fixture
def game():
    return TalentGame()
