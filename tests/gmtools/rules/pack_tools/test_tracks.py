"""The manual's track and its saves at 0 HP do what it says."""

import re

import pytest

from gmtools.rules.pack_tools.proving import prove
from sessions.engine.refusals import Refusal
from tests.characters.rules.packs.games.playing import PackGame, bare
from tests.gmtools.rules.pack_tools.manual import section

*TRACK, STAY_UP, STAY_ALIVE = re.findall(r"`(\{ kind.*)` \|", section("Tracks and death saves"))
XP = '{ kind = "pool", name = "XP", size = 2, earned = true }'


def rule(name, *effects):
    return f'[[house_rules]]\nname = "{name}"\neffects = [{", ".join(effects)}]\n'


def game_with(*effects):
    return PackGame(bare(rule("Ours", *effects) + rule("Lore", XP)))


def card(game):
    return game.panel("house-rules").cards[0]


def test_they_pass_the_check_in_every_game():
    proof = prove('id = "a"\nname = "A"\n' + rule("Ours", *TRACK, STAY_UP, STAY_ALIVE), [])
    assert len(proof.fits) == 10


def test_a_track_is_moved_by_hand_and_by_results_and_acts_when_it_fills():
    game = game_with(*TRACK)
    assert card(game).facts["Stress"] == "0 of 6"
    assert [each.label for each in card(game).more] == ["Change Stress"]
    with pytest.raises(Refusal, match="Stress is at 0 of 6"):
        game.do("effects.track", game.hero, pool="stress", amount=-1)
    game.do("effects.track", game.hero, pool="xp", amount=2)
    game.do("effects.track", game.hero, pool="stress", amount=5)
    game.do("effects.restore", game.hero, of=card(game).record.key.partition("--rule-")[2])
    assert (card(game).facts["Stress"], game.conditions()) == ("5 of 6", [])
    game.do("hp.hurt", game.hero, amount=1)
    assert (card(game).facts["Stress"], game.conditions()) == ("0 of 6", ["Shaken"])
    game.undo(game.play)
    assert (card(game).facts["Stress"], game.conditions()) == ("5 of 6", [])
    game.do("effects.track", game.hero, pool="stress", amount=9)
    assert game.conditions() == ["Shaken"]


@pytest.mark.parametrize(
    ("save", "face", "hp", "is_dead"),
    [
        (STAY_UP, 12, 1, False),
        (STAY_UP, 13, 0, False),
        (STAY_ALIVE, 12, 0, False),
        (STAY_ALIVE, 13, 0, True),
    ],
)
def test_a_save_at_the_last_hp(save, face, hp, is_dead):
    game = game_with(save)
    game.do("hp.hurt", game.hero, face, amount=20)
    assert (game.sheet().character.hp, game.sheet().character.dead) == (hp, is_dead)
