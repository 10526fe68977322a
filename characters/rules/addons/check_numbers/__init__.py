"""Check numbers: one target for each class, and bigger dice for thieves."""

from collections.abc import Sequence
from dataclasses import replace as with_changes
from typing import Any

from msgspec.structs import replace

from characters.rules.attacks import Attack, Stage
from characters.rules.basics.panels import card
from characters.rules.catalogue import Brewable, Catalogue, give
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import why_not_act
from characters.rules.creation.classes import (
    Class,
    ClassStep,
    choose_class,
    class_of,
    class_offers,
    class_row,
)
from characters.rules.modifiers import ANY_ROLL, Modifier, Sum, roll_over
from characters.rules.modules import AddOn
from characters.rules.roles import roll_about
from characters.rules.rows import Trait
from characters.rules.scene import Play, Scene
from characters.rules.shared.d20 import FIGHTERS_STEP_UP, steps_up_in_combat
from characters.rules.sheet import Character, Sheet
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import move
from sessions.engine.panels import Card, Layout, Offer, Pane, Panel
from sessions.engine.records import Record
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, any_number, roll

DIE_CHAIN = (20, 24, 30)

KNACK = "check-knack"
KNACKS = Catalogue.load(Trait(group=KNACK), __package__, "knacks.toml")
AT_FIRST_LEVEL = {Class.THIEF: 12, Class.CLERIC: 13, Class.WIZARD: 14, Class.FIGHTER: 15}


@roll(
    "check-number",
    any_number("number", "Check number", 15),
    Number("steps", "Steps of +1d", least=0, most=len(DIE_CHAIN) - 1, initial=1),
)
def check_roll(dice: Dice, *, number: int, steps: int) -> Verdict:
    """Roll a d20, or a bigger die for each step, to meet or beat the number."""
    throw = dice.die(DIE_CHAIN[steps])
    return Verdict(SUCCESS if throw >= number else FAILURE, throw, number)


def _check_number(sheet: Sheet) -> int:
    """Return the number to meet. A class that counts as none of the four has a fighter's."""
    return max(1, AT_FIRST_LEVEL[class_of(sheet) or Class.FIGHTER] - (sheet.character.level - 1))


def _speciality(scene: Scene, sheet: Sheet) -> str:
    """Return what the character's class gets +1d at, or "" if it has nothing."""
    if steps_up_in_combat(scene, sheet):
        return "Brawn"
    return "Thieving" if class_of(sheet) is Class.THIEF else ""


def _edges(scene: Scene, sheet: Sheet) -> dict[str, str]:
    """Return the name of each source of +1d, keyed by "class" or by the knack's key."""
    own = {"class": name} if (name := _speciality(scene, sheet)) else {}
    return own | {knack.key: knack.name for knack in sheet.marked(Trait, KNACK)}


def _check_inputs(scene: Scene, character: Character) -> list[Input]:
    options = [Option(*each) for each in _edges(scene, scene.sheet_of(character)).items()]
    most = len(DIE_CHAIN) - 1
    edges = Choice("edges", "+1d for", options=options, most=most, initial=[], required=False)
    return [edges] if options else []


def _must_have_a_class(scene: Scene, character: Character) -> str | None:
    has_one = class_row(scene.sheet_of(character))
    return None if has_one else f"{character.name} needs a class first."


@move(
    "check-numbers.check",
    "Check",
    inputs=_check_inputs,
    guards=[_must_have_a_class, why_not_act],
    sight=None,
)
def check(play: Play, character: Character, *, edges: Sequence[str] = ()) -> None:
    sheet = play.scene.sheet_of(character)
    names = _edges(play.scene, sheet)
    play.title = "makes a check"
    number = _check_number(sheet)
    why = " and ".join(names[each] for each in edges)
    why = why and f"on a d{DIE_CHAIN[len(edges)]}, for {why}"

    def once(play: Play, modifiers: list[Modifier]) -> Verdict:
        bonus = Sum().plus(modifiers)
        verdict = check_roll(play.dice, number=number - bonus.total, steps=len(edges))
        play.report(verdict, roll_over(verdict.throw + bonus.total, bonus, number, why))
        return verdict

    roll_about(play, sheet, ANY_ROLL, once)


@move(
    "check-numbers.knack",
    "Add a species or knack",
    inputs=KNACKS.form("knack", "+1d for"),
    button="Add it",
)
def add_knack(play: Play, character: Character, **choices: Any) -> None:
    given = give(play, KNACKS.checked(play.scene, choices, "knack", character.key))
    play.title = f"has a knack: {given.name}"


def _step_up_attack(play: Play, attack: Attack) -> Attack:
    """Give a fighter's missed attack a second chance, on the faces that a d24 adds to a d20.

    The d24 is thrown apart from the roll to hit, so that it helps in any ruleset.
    """
    if attack.hit or attack.role:
        return attack
    if not steps_up_in_combat(play.scene, play.scene.sheets[attack.attacker]):
        return attack
    beyond = DIE_CHAIN[0] + 1
    verdict = check_roll(play.dice, number=beyond, steps=1)
    headline = "A hit after all" if verdict.succeeded else "Still a miss"
    working = roll_over(verdict.throw, Sum(), beyond, "on a fighter's bigger die")
    play.report(verdict, working, headline=headline, stake="+1d")
    if not verdict.succeeded:
        return attack
    # Where damage is the margin of the roll to hit, a miss has left none.
    return replace(attack, hit=True, damage=max(attack.damage, int(attack.is_rolled)))


def panel(scene: Scene, sheet: Sheet) -> Panel:
    bare = Panel(id="check-number", title="Checks", pane=Pane.SHEET, offers=class_offers(sheet))
    if not (chosen := class_row(sheet)):
        return bare
    number = Card(
        record=Record(key="check-number"),
        title=chosen.name,
        tag=f"{_check_number(sheet)} or more",
        offers=_check_offers(scene, sheet),
    )
    knacks = sheet.marked(Trait, KNACK)
    cards = [card(it, offers=_check_offers(scene, sheet, it.key)) for it in knacks]
    more = [Offer(add_knack, sheet.character, asks=True, icon="plus")]
    if len(knacks) > 1:
        more.append(Offer(check, sheet.character, "Check with two knacks", asks=True))
    return with_changes(
        bare, layout=Layout.ROLLS, cards=[number, *cards], offers=[*more, *bare.offers]
    )


def _check_offers(scene: Scene, sheet: Sheet, *knack: str) -> list[Offer]:
    """Return a button for a check with the knack, if given, and one that adds the speciality."""

    def offer(name: str, *edges: str) -> Offer:
        label = f"{name} +{len(edges)}d" if edges else name
        return Offer(check, sheet.character, label, choices={"edges": list(edges)} if edges else {})

    own = _speciality(scene, sheet)
    return [offer("Check", *knack), *([offer(own, "class", *knack)] if own else [])]


CHECK_NUMBERS = AddOn(
    id="check-numbers",
    name="Check numbers",
    summary="One number for any mundane task, and a bigger die for experts.",
    credit="“Feels good thief skills”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[check_roll],
    content={"knacks": Listing(KNACKS)},
    brewables=[Brewable(KNACKS, "Knacks", "a knack")],
    keeps=[KNACK],
    steps=[ClassStep()],
    moves=[check, add_knack, choose_class],
    options=[FIGHTERS_STEP_UP],
    panels=[panel],
    stages={Stage.REROLL: _step_up_attack},
)
