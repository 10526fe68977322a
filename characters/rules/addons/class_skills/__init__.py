"""Class skills: a thief's kind of chance, for every class."""

from characters.rules.addons.class_skills import checks, stunts
from characters.rules.addons.class_skills.checks import TRADES, try_a_trade
from characters.rules.attacks import Stage
from characters.rules.chapters import read_rules
from characters.rules.creation.classes import Class, ClassStep, choose_class, class_of, class_offers
from characters.rules.events import FightEnding, TurnEnded
from characters.rules.modules import AddOn
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.records import Record


def panel(scene: Scene, sheet: Sheet) -> Panel:
    own = class_of(sheet)
    cards = [_card(sheet, own)] if own else []
    return Panel(id="class-skill", title="Class skills", cards=cards, offers=class_offers(sheet))


def _card(sheet: Sheet, own: Class) -> Card:
    return Card(
        record=Record(key="trades"),
        title=own.title(),
        tag=f"{checks.chances(sheet.character.level, own=True)} in 6",
        text=TRADES[own].text,
        offers=[
            Offer(try_a_trade, sheet.character, TRADES[each].name, choices={"trade": each.value})
            for each in sorted(TRADES, key=lambda each: each is not own)
        ],
    )


CLASS_SKILLS = AddOn(
    id="class-skills",
    name="Class skills",
    summary="Every class is good at its own trade, and anyone may try another's.",
    credit="“Thief-like skills for all”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[checks.class_skill],
    keeps=[each.effect for each in stunts.EFFECTS],
    steps=[ClassStep()],
    moves=[*moves_in(stunts, checks), choose_class],
    panels=[panel],
    attack_form=checks.limit_backstab,
    stages={
        Stage.REROLL: stunts.throw_again,
        Stage.HIT: checks.defer_backstab,
        Stage.MISS: checks.check_on_miss,
        Stage.DAMAGE: checks.check_damage_die,
        Stage.REDUCE: stunts.halve_if_winged,
        Stage.AFTERMATH: checks.offer_earned_stunt,
    },
    listeners={TurnEnded: stunts.on_turn_ended, FightEnding: stunts.on_fight_ending},
)
