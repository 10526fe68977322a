"""Secret doors: a search always finds the door, and always risks an encounter."""

from characters.rules.chapters import read_rules
from characters.rules.modules import AddOn
from gmtools.rules.secret_doors import doors
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

SECRET_DOORS = AddOn(
    id="secret-doors",
    name="Secret doors",
    summary="Whoever spends the time finds the door, while the encounter die rolls in the open.",
    credit="“Let Them Find the Secret Door”, by Claytonian",
    rules=read_rules(__name__),
    moves=moves_in(doors),
    options=doors.OPTIONS,
    screens=[Screen(id="dungeon", title="Dungeon", panels=[doors.panel])],
    keeps=[doors.Door],
)
