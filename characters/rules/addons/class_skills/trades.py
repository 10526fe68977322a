"""Trying one's own trade, or another class's, away from any attack."""

from typing import NamedTuple

from characters.rules.addons.class_skills.rolls import chances, class_skill
from characters.rules.combat.aiming import can_act
from characters.rules.creation.classes import Class, class_of, class_offers
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Option
from sessions.engine.moves import move
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.records import Record


class Trade(NamedTuple):
    name: str
    text: str


TRADES = {
    Class.FIGHTER: Trade(
        "Derring-do", "Leaps, charges and chandeliers. Any attack may be a stunt."
    ),
    Class.THIEF: Trade("Thieving", "Locks, pockets, shadows and the fifth ace."),
    Class.WIZARD: Trade("Wizardry", "Lore, alchemy, seeing magic, and bending a spell's rules."),
    Class.CLERIC: Trade("Divinity", "Rites, demon lords, and turning really evil rabbits."),
}

_OPTIONS = [Option(each, trade.name, trade.text) for each, trade in TRADES.items()]


@move(
    "class-skills.try",
    "Use a class skill",
    on=Character,
    inputs=[Choice("trade", "Trade", options=_OPTIONS)],
    guards=[can_act],
    sight=None,
)
def try_a_trade(play: Play, character: Character, *, trade: str) -> None:
    own = class_of(play.scene.sheet_of(character)) == trade
    play.title = f"tries {TRADES[Class(trade)].name.lower()}"
    verdict = class_skill(play.dice, level=character.level, own=own, die=6)
    play.report(verdict, f"{verdict.throw} ({verdict.target} in 6): {verdict.outcome.id}")


def panel(scene: Scene, sheet: Sheet) -> Panel:
    own = class_of(sheet)
    cards = [_card(sheet, own)] if own else []
    return Panel(id="class-skill", title="Class skills", cards=cards, offers=class_offers(sheet))


def _card(sheet: Sheet, own: Class) -> Card:
    return Card(
        record=Record(key="trades"),
        title=own.title(),
        tag=f"{chances(sheet.character.level, own=True)} in 6",
        text=TRADES[own].text,
        offers=[
            Offer(try_a_trade, sheet.character, TRADES[each].name, choices={"trade": each.value})
            for each in sorted(TRADES, key=lambda each: each is not own)
        ],
    )
