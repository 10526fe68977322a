"""Playing a game that is a pack."""

from itertools import count

from characters.rules.packs.reading import read_pack
from characters.rules.registry import rulebook
from characters.rules.scene import Scene
from sessions.engine.calendar import FIRST_MORNING
from sessions.engine.records import Table
from tests.game import ADA, BO, GM, Game
from tests.sheets import panel_of

_BARE = """
id = "bare"
name = "Bare"

[game]
stats = [{{ name = "Body" }}, {{ name = "Mind" }}]
{top}

[game.roles]
strength = "body"
agility = "body"
toughness = "body"
awareness = "mind"
intellect = "mind"
charm = "mind"
"""


def bare(sections="", top="hp = 9"):
    """Return the text of a game with two stats. `top` has more keys for `[game]` itself."""
    return _BARE.format(top=top) + sections


class PackGame(Game):
    """A `Game` under a pack's ruleset. `others` are the texts of add-on packs, which are on."""

    answers = {"stats": {"body": 12, "mind": 8}}

    def __init__(self, text, addons=(), others=(), **answers):
        self.answers = self.answers | answers
        addons = (*addons, *(read_pack(each).module_id for each in others))
        rules = rulebook(read_pack(text).module_id, *addons, packs=(text, *others))
        self.id = rules.ruleset.id
        self.scene = Scene(rules, Table(minute=FIRST_MORNING, addons=addons), [GM, ADA, BO])
        self._keys = (f"k{number}" for number in count())
        self._seqs = count(1)
        self.hero = self.build(ADA, "Ash")
        self.friend = self.build(BO, "Birch")

    def panel(self, panel_id, who=None):
        return panel_of(self, panel_id, who, by=GM)


def house_rule(effect):
    return f'\n[[house_rules]]\nname = "Charm"\ntext = "It acts."\neffects = [{{ {effect} }}]\n'


def bonus(to, amount):
    return house_rule(f'kind = "bonus", to = "{to}", amount = "{amount}"')
