import pytest

from tests.characters.rules.witchcraft.game import WitchGame


@pytest.fixture
def game():
    return WitchGame()
