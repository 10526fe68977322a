"""Class skills: a check for every class, rolled by itself or read from an attack's damage die."""

from collections.abc import Sequence
from dataclasses import replace as with_changes
from typing import NamedTuple

from msgspec.structs import replace

from characters.rules.addons.class_skills import stunts
from characters.rules.attacks import BACKSTAB, Attack, Stage
from characters.rules.chapters import read_rules
from characters.rules.combat.aiming import why_not_act
from characters.rules.combat.damage import throw_damage, with_extra_d6
from characters.rules.creation.classes import Class, ClassStep, choose_class, class_of, class_offers
from characters.rules.events import FightEnding, TurnEnded
from characters.rules.modifiers import ANY_ROLL, Modifier, describe_modifiers
from characters.rules.modules import AddOn
from characters.rules.roles import roll_about
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.dice import Dice, Die, faces
from sessions.engine.inputs import Choice, Flag, Input, Number, Option
from sessions.engine.moves import move
from sessions.engine.panels import Card, Layout, Offer, Pane, Panel
from sessions.engine.records import Record
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, any_number, roll
from sessions.engine.text import numeral

BEST_CHANCE = 5

BACKSTABBERS = (Class.THIEF, Class.FIGHTER)
# These notes on an attack say that it is meant as a backstab, and that it has earned a stunt.
_BACKSTAB, _STUNT = "class-skills.backstab", "class-skills.stunt"


def chances(level: int, *, own: bool) -> int:
    """Return the chance in 6: 1 at another class's trade, and 2 to 5, by level, at one's own."""
    return min(BEST_CHANCE, 2 + (level - 1) // 2) if own else 1


@roll(
    "class-skill",
    Number("level", "Level", least=1, most=99, initial=3),
    Flag("own", "Own class's skill", initial=True),
    Number("die", "Die", least=2, most=100, initial=6, hint="6, or the sides of a damage die."),
    any_number("bonus", "Bonus", 0),
)
def class_skill(dice: Dice, *, level: int, own: bool, die: int, bonus: int = 0) -> Verdict:
    """Roll the die, to land at or under the chance."""
    throw, chance = dice.die(die), chances(level, own=own) + bonus
    return Verdict(SUCCESS if throw <= chance else FAILURE, throw, chance, {"chance": chance})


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
    inputs=[Choice("trade", "Trade", options=_OPTIONS)],
    guards=[why_not_act],
    sight=None,
)
def try_a_trade(play: Play, character: Character, *, trade: str) -> None:
    own = class_of(play.scene.sheet_of(character)) == trade
    play.title = f"tries {TRADES[Class(trade)].name.lower()}"

    def once(play: Play, modifiers: list[Modifier]) -> Verdict:
        bonus = sum(each.amount for each in modifiers)
        verdict = class_skill(play.dice, level=character.level, own=own, die=6, bonus=bonus)
        needed = f"{numeral(verdict.target or 0)} or less{describe_modifiers(modifiers)}"
        play.report(verdict, f"rolled {verdict.throw}, needed {needed}")
        return verdict

    roll_about(play, play.scene.sheet_of(character), ANY_ROLL, once)


def limit_backstab(scene: Scene, sheet: Sheet, asked: Sequence[Input]) -> list[Input]:
    """Offer a backstab only to the classes that have one."""
    if not sheet.is_person:
        return [*asked]
    if class_of(sheet) not in BACKSTABBERS:
        return [each for each in asked if each is not BACKSTAB]
    hint = "Adds a d6 if the first damage die is within your class skill."
    return [with_changes(each, hint=hint) if each is BACKSTAB else each for each in asked]


def defer_backstab(play: Play, attack: Attack) -> Attack:
    """Turn a backstab into a note, because its d6 depends on the damage die."""
    if attack.backstab and play.scene.sheets[attack.attacker].is_person:
        return replace(attack, backstab=False).with_note(_BACKSTAB, True)
    return attack


def check_on_miss(play: Play, attack: Attack) -> Attack:
    """Throw a fighter's damage die even on a miss, and offer a stunt if it allows one."""
    if _may_stunt(play, attack):
        first = throw_damage(play, attack.weapon)[1] if attack.weapon.dice else None
        if _die_allows(play, attack, first, "stunt"):
            stunts.offer(play, attack)
    return attack


def check_damage_die(play: Play, attack: Attack) -> Attack:
    """Read the damage die as one skill check: for the backstab if any, or else for a stunt."""
    if attack.notes.get(_BACKSTAB):
        lands = _die_allows(play, attack, attack.first_die, "backstab")
        return with_extra_d6(play, attack, "Backstab") if lands else attack
    if _may_stunt(play, attack):
        return attack.with_note(_STUNT, _die_allows(play, attack, attack.first_die, "stunt"))
    return attack


def offer_earned_stunt(play: Play, attack: Attack) -> Attack:
    """Offer the stunt once the damage has landed, when it is known who is still standing."""
    if attack.notes.get(_STUNT) and attack.attacker:
        stunts.offer(play, attack)
    return attack


def _may_stunt(play: Play, attack: Attack) -> bool:
    is_a_fighter = class_of(play.scene.sheets[attack.attacker]) is Class.FIGHTER
    return is_a_fighter and not attack.role and stunts.FOLLOWS_A_STUNT not in attack.notes


def _die_allows(play: Play, attack: Attack, first: Die | None, feat: str) -> bool:
    """Judge the first damage die as a skill check, or a new d6 if there is no damage die."""
    sheet, die = play.scene.sheets[attack.attacker], first or play.dice.throw(1, 6)[0]
    level, own = sheet.character.level, class_of(sheet) in BACKSTABBERS
    # The die is thrown already, but the GM must still be able to overrule what it says.
    read = class_skill(faces(die.face), level=level, own=own, die=die.sides)
    verdict: Verdict = play.dice.judge(read)
    headline = f"A {feat}" if verdict.succeeded else f"No {feat}"
    text = f"the damage die rolled {die.face}, needed {verdict.target} or less"
    play.report(verdict, text, headline=headline, stake=feat.title())
    return verdict.succeeded


def panel(scene: Scene, sheet: Sheet) -> Panel:
    cards = [_card(sheet, own)] if (own := class_of(sheet)) else []
    return Panel(
        id="class-skill",
        title="Class skills",
        layout=Layout.ROLLS if cards else Layout.CARDS,
        pane=Pane.SHEET,
        cards=cards,
        offers=class_offers(sheet),
    )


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


CLASS_SKILLS = AddOn(
    id="class-skills",
    name="Class skills",
    summary="Every class is good at its own trade, and anyone may try another's.",
    credit="“Thief-like skills for all”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[class_skill],
    keeps=[each.effect for each in stunts.EFFECTS],
    steps=[ClassStep()],
    moves=[*stunts.MOVES, try_a_trade, choose_class],
    panels=[panel],
    attack_form=limit_backstab,
    stages={
        Stage.REROLL: stunts.throw_again,
        Stage.HIT: defer_backstab,
        Stage.MISS: check_on_miss,
        Stage.DAMAGE: check_damage_die,
        Stage.REDUCE: stunts.halve_if_winged,
        Stage.AFTERMATH: offer_earned_stunt,
    },
    listeners={TurnEnded: stunts.on_turn_ended, FightEnding: stunts.on_fight_ending},
)
