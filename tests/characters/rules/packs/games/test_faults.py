import pytest

from characters.rules.packs.faults import BadPack
from gmtools.rules.pack_tools.checking import check_pack
from tests.characters.rules.packs.games.playing import bare

SAVE = '[game.rolls.save]\nunder = "score"\n'
CHAIN = "\n".join(f'n{at} = "n{at + 1}"' for at in range(7))


@pytest.mark.parametrize(
    ("text", "path", "words"),
    [
        (bare(top='hp = "bodi + 2"'), "game.hp", "Did you mean “body”?"),
        (bare(top="hp = true"), "game.hp", "text"),
        (bare(top='slots = "d6"'), "game.slots", "cannot throw dice"),
        (bare(top='bonus = "level"'), "game.bonus", "only numbers and score"),
        (bare(top='suggests = ["orb"]'), "game.suggests.0", "Did you mean “orbs”?"),
        (bare(top="settings = { rush-by-class = 3 }"), "game.settings.rush-by-class", "cannot"),
        (bare(top='tests = "save"'), "game.tests", "no roll of stats called “save”"),
        (bare(top='icon = "nonesuch"'), "game.icon", "nonesuch"),
        (bare().replace('charm = "mind"', ""), "game.roles", "for charm"),
        (bare().replace('charm = "mind"', 'charm = "mind +"'), "game.roles.charm", "lacks its end"),
        (bare().replace('"Mind"', '"Level"'), "game.stats.1.name", "means something else"),
        (bare().replace('"Mind"', '"D6"'), "game.stats.1.name", "means something else"),
        (bare().replace('"Mind"', '"Body"'), "game.stats.1.name", "Two"),
        (bare('[game.numbers]\na = "b"\nb = "a + 1"'), "game.numbers.a", "a → b → a"),
        (bare('[game.numbers]\na = "d6"'), "game.numbers.a", "cannot throw dice"),
        (bare(f"[game.numbers]\n{CHAIN}\nn7 = 1"), "game.numbers.n1", "at most 6 deep"),
        (bare('[game.rolls.save]\ndice = "d20"'), "game.rolls.save", "Give one of"),
        (bare('[game.rolls.save]\nplus = "score"'), "game.rolls.save.plus", "Give a “dc”"),
        (bare(f'{SAVE}dice = "4"'), "game.rolls.save.dice", "throws dice"),
        (bare(f'{SAVE}of = "skills"'), "game.rolls.save.of", "no [[skills]]"),
        (bare(f'{SAVE}ties = "lenient"'), "game.rolls.save.ties", "no option"),
        (bare(f"{SAVE}dise = 1"), "game.rolls.save.dise", "Did you mean “dice”?"),
        (bare('[game.rolls.a]\npool = 1\ndc = 1\ndice = "2d6"'), "game.rolls.a.dice", "one die"),
        (bare('[game.attack]\nroll = "hit"\nmelee = 1'), "game.attack.roll", "no roll “hit”"),
        (bare('[game.defence]\nagainst = "armour"'), "game.defence.against", "always hit"),
        (bare('[game.defence]\nsoak = "level"'), "game.defence.soak", "Foes need one too"),
        (bare('[game.defence]\noverflow = "blood"'), "game.defence.overflow", "no stat"),
        (bare("[game.foes]\nhp = 3"), "game.foes.hp", "A foe cannot have"),
        (bare("[game.creation]\ndeal = [1]"), "game.creation.deal", "each stat: 2"),
        (bare('[game.creation]\nusual = ["Roap"]'), "game.creation.usual.0", "Roap"),
        (bare('[[skills]]\nname = "Swim"\nfirst_stat = "bod"'), "skills.0.first_stat", "body"),
    ],
    ids=lambda each: each[-30:],
)
def test_a_fault_is_refused_with_its_path(text, path, words):
    with pytest.raises(BadPack) as refusal:
        check_pack(text)
    fault = refusal.value.faults[0]
    assert ".".join(map(str, fault.path)) == path
    assert words in fault.message


def test_a_game_needs_only_its_stats_and_roles():
    assert check_pack(bare(top="")).game.hp == "d6"
