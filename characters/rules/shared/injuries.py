"""Tables of injuries, whose rows are conditions that the GM may change."""

from characters.rules.catalogue import Catalogue
from characters.rules.conditions import give_condition
from characters.rules.events import end_conditions
from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.rolls import Origin


def roll_injury(play: Play, table: Catalogue[Condition]) -> Condition | None:
    """Throw a die with a side for each row. If the GM has hidden them all, there is no injury."""
    rows = table.rows_in(play.scene)
    return play.dice.pick(rows) if rows else None


def is_reworded(row: Condition) -> bool:
    return row.origin in (Origin.TABLE, Origin.PACK)


def leave_if_it_acts(play: Play, victim: Sheet, result: Condition) -> None:
    """Put a result on the victim's sheet if it has effects, in place of an earlier copy."""
    if play.scene.rules.effects_of(result):
        end_conditions(play, [it for it in victim.all(Condition) if it.name == result.name])
        give_condition(play, victim.key, result)
