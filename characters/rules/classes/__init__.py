"""Classes in every game: the module that offers them at creation, at each level and on a sheet.

`creation.class_list` has the list. Here, `advancing` gives templates and `panel` shows them.
"""

from characters.rules import events
from characters.rules.chapters import read_rules
from characters.rules.classes import advancing, panel
from characters.rules.creation.class_list import CLASS_LIST
from characters.rules.creation.classes import ClassStep, choose_class
from characters.rules.modules import Module
from sessions.engine.moves import moves_in

CLASS_RULES = Module(
    id="classes",
    name="Classes",
    summary="Classes from the GM or a pack, with a template of abilities for each level.",
    credit="the gmtools project, after the templates of Arnold K's Goblin Laws of Gaming",
    rules=read_rules(__name__),
    brewables=[CLASS_LIST],
    steps=[ClassStep(is_optional=True)],
    moves=[choose_class, *moves_in(advancing)],
    panels=[panel.class_panel],
    listeners={events.Advanced: advancing.on_advanced, events.Removing: advancing.on_removing},
)
