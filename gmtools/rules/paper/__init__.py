"""Playing on paper: spare characters to hand out, and the rules on one page."""

from characters.rules.chapters import read_rules
from characters.rules.modules import Module
from gmtools.rules.paper import spares
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

PAPER = Module(
    id="paper",
    name="On paper",
    summary="Printed sheets, a stack of spare characters, and the rules on one page.",
    credit="the gmtools project",
    rules=read_rules(__name__),
    moves=moves_in(spares),
    screens=[Screen(id="print", title="Print", picture=spares.page_counts, panels=[spares.panel])],
)
