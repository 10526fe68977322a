"""STR, DEX, CON, INT, WIS and CHA, which several games share."""

from collections.abc import Sequence

from characters.rules.catalogue import Catalogue
from characters.rules.modifiers import Modifier
from characters.rules.roles import Role
from characters.rules.rows import Stat, stat
from characters.rules.scene import Play, Scene
from characters.rules.shared.d20 import check_card
from characters.rules.shared.steps import StatsStep
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choices, Input, Number
from sessions.engine.moves import Move
from sessions.engine.panels import Card
from sessions.engine.text import signed

STATS = Catalogue.load(Stat(), "characters.rules", "content/six_stats.toml")
STAT_FOR = {
    Role.STRENGTH: "str",
    Role.AGILITY: "dex",
    Role.TOUGHNESS: "con",
    Role.AWARENESS: "wis",
    Role.INTELLECT: "int",
    Role.CHARM: "cha",
}


def score(sheet: Sheet, role: Role) -> int:
    return stat(sheet, STAT_FOR[role]).amount


def modifier(sheet: Sheet, stat_id: str) -> Modifier:
    """Return a stat's modifier: half of the amount by which its score is over 10."""
    scored = stat(sheet, stat_id)
    return scored._replace(amount=(scored.amount - 10) // 2 if sheet.marked(Stat, stat_id) else 0)


def stats_of(sheet: Sheet) -> list[Stat]:
    """Return the sheet's six stats and any that the GM added, but none that a rule did."""
    return [row for row in sheet.all(Stat) if row.id in STAT_FOR.values() or row.is_new]


def tile(sheet: Sheet, row: Stat, roll: Move, dcs: Sequence[int]) -> Card:
    """Return a card that shows a score and its modifier, and rolls a check when tapped."""
    return check_card(row, roll, row.score, dcs, signed(modifier(sheet, row.id).amount))


class ScoresStep(StatsStep):
    title = "Scores"
    hint = "3d6 each, in order."
    stats = STATS.rows

    def inputs(self, scene: Scene) -> list[Input]:
        return [Number(row.id, row.name, least=3, most=18) for row in self.stats_in(scene)]

    def roll(self, play: Play) -> Choices:
        scores = {}
        for row in self.stats_in(play.scene):
            scores[row.id] = play.dice.total(3, 6)
            play.say(f"{row.name} {scores[row.id]}")
        return scores
