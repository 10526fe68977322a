import pytest

from tests.characters.rules.addons.witchcraft.game import WitchGame


@pytest.fixture
def game():
    return WitchGame()
