"""Whatever game passes the checks can be played, with every add-on and under random effects."""

import re
from random import Random

import pytest

from characters.rules.packs.compiling import built_in_texts
from characters.rules.packs.faults import BadPack
from characters.rules.registry import ADDONS, rulebook
from characters.rules.scene import Scene
from gmtools.rules.pack_tools.checking import check_pack
from sessions.engine.records import Table
from tests.characters.rules.packs.games.test_other_games import (
    DESCENDING,
    PERCENTILE,
    POOLS,
    THREE_BANDS,
)
from tests.characters.rules.test_random_play import Evening, EveningWithEffects
from tests.game import ADA, BO, GM
from tests.gmtools.rules.pack_tools.manual import SMALL_GAME

GAMES = {
    "small": SMALL_GAME,
    "bands": THREE_BANDS,
    "pools": POOLS,
    "percentile": PERCENTILE,
    "descending": DESCENDING,
    **built_in_texts(),
}
FORMULA = re.compile(
    r"^( *(?:hp|slots|bonus|roll|money|dice|under|plus|pool|melee|ranged|foes|damage|recovers"
    r"|improve|ac|charm|most|dc|things|points|most_armour) = )[^#\n]*",
    re.MULTILINE,
)
ODD = ["0", "1", "-5", "999", '"0"', '"999999999 * 9"', '"-999999"', '"1 / 0"', '"level - 9"']
ODD += ['"d2 - 3"', '"100d1000"', '"d(level)"', '"d6!"', '"4df"', '"best_armour"', '"armour"']


def play(kind, text, addons, seed, moves):
    chance, made = Random(seed), set()
    evening = kind("adept", (), made)
    rules = rulebook(check_pack(text).module_id, *addons, packs=(text,))
    evening.scene = Scene(rules, Table(addons=addons), [GM, ADA, BO])
    evening.gather(chance)
    assert len(evening.scene.party) == 2
    assert all(each.listing.cards for each in rules.ruleset.sections if each.listing)
    steps = [evening.attack, evening.answer_or_pass_the_turn, evening.look_at_a_sheet]
    steps += [evening.any_move, getattr(evening, "press_a_button", evening.any_move)]
    for _ in range(moves):
        chance.choice(steps)(chance)
        evening.no_pool_is_negative()
        evening.no_hp_is_over_its_maximum()
    return made


@pytest.mark.parametrize("name", GAMES)
def test_a_game_plays_with_every_add_on_and_random_effects(name, rounds):
    for seed in range(rounds(quick=1, full=2)):
        made = play(EveningWithEffects, GAMES[name], tuple(ADDONS), f"{name} {seed}", 80)
        assert len(made) > 5


@pytest.mark.parametrize("name", GAMES)
def test_a_game_with_odd_formulas_is_refused_or_plays(name, rounds):
    chance, played = Random(name), 0
    head, lists = re.split(r"(?=^ *\[\[(?!game))|\Z", GAMES[name], maxsplit=1, flags=re.MULTILINE)
    while played < rounds(quick=2, full=6):
        text = FORMULA.sub(
            lambda line: line[1] + chance.choice(ODD) if chance.random() < 0.25 else line[0], head
        )
        try:
            check_pack(text + lists)
        except BadPack:
            continue
        assert "create.random" in play(Evening, text + lists, (), played, 25), text
        played += 1
