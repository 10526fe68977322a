"""A hand of dice: its goals, its edges, and its dangers, which may linger or incapacitate."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from characters.rules.catalogue import give, require_room
from characters.rules.combat.stages import harm
from characters.rules.conditions import ADVANTAGE, conditions_with
from characters.rules.events import Rested
from characters.rules.modifiers import About, Modifier
from characters.rules.rows import Condition
from characters.rules.rulesets.echo import numbers
from characters.rules.rulesets.echo.numbers import MOST_EDGES, MOST_GOALS, Situation, lots_of
from characters.rules.scene import Play, Scene
from characters.rules.shared.armour import armour
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down, knock_down, recover_from_zero, regain_hp
from sessions.engine.inputs import Choice, Choices, Deal, Input, Number, Option, Text
from sessions.engine.moves import move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin
from sessions.engine.text import same_name

LINGERING = "lingering-danger"  # The effect of a condition that adds its danger to every roll.
LONGEST_DANGER = 50  # This leaves room for the prefix in a condition's name.

_PREFIX = "Danger: "

OWN_GOAL = Text("own_goal", "A goal of your own", initial="", required=False)
OWN_DANGER = Text(
    "own_danger", "Another danger", longest=LONGEST_DANGER, initial="", required=False
)
OTHER_EDGES = Number(
    "edges",
    "Other edges",
    least=0,
    most=MOST_EDGES,
    initial=0,
    required=False,
    hint="The right tool, a friend's help, a good plan.",
)


def lingering_dangers(sheet: Sheet) -> list[str]:
    return [each.name.removeprefix(_PREFIX) for each in conditions_with(sheet, LINGERING)]


def keep_danger(play: Play, key: str, danger: str) -> None:
    if not _danger_rows(play.scene.sheets[key], danger):
        text = "It takes a die in each of your rolls, until it is avoided or comes true."
        row = Condition(name=_PREFIX + danger, text=text, effect=LINGERING, origin=Origin.RULING)
        give(play, row, to=key, quietly=True)


def end_danger(play: Play, key: str, danger: str) -> None:
    for row in _danger_rows(play.scene.sheets[key], danger):
        play.remove(row, "")


def _danger_rows(sheet: Sheet, danger: str) -> list[Condition]:
    rows = conditions_with(sheet, LINGERING)
    return [row for row in rows if same_name(row.name.removeprefix(_PREFIX), danger)]


@move(
    "echo.danger.add",
    "Add a danger",
    inputs=[
        Text("danger", "Danger", longest=LONGEST_DANGER, hint="It joins every roll from now on.")
    ],
)
def add_danger(play: Play, character: Character, *, danger: str) -> None:
    require_room(play.scene, character.key)
    if _danger_rows(play.scene.sheet_of(character), danger):
        raise Refusal(f"That danger already hangs over {character.name}.", field="danger")
    play.title = f"has a new danger: {danger}"
    keep_danger(play, character.key, danger)


def incapacitate(play: Play, character: Character) -> None:
    """Deal a blow for all the HP that is left, so that the rules for damage and 0 HP apply."""
    hp = play.current(character).hp
    if not (hp or (play.scene.rules.keeps_people_up and not character.is_foe)):
        knock_down(play, play.scene.sheet_of(character))
        return
    if not hp:
        hp = play.dice.die(6)
        play.say(f"Already at 0 HP: {hp:,} damage")
    harm(play, character, hp, "Incapacitated")


def _is_up(scene: Scene, character: Character) -> str | None:
    return f"{character.name} is down already." if is_down(scene.sheet_of(character)) else None


@move("echo.fall", "Incapacitate", guards=[_is_up], allows_foes=True)
def incapacitate_by_hand(play: Play, character: Character) -> None:
    play.title = "is incapacitated"
    incapacitate(play, character)


def _is_down(scene: Scene, character: Character) -> str | None:
    return None if is_down(scene.sheet_of(character)) else f"{character.name} is not down."


@move("echo.recover", "Recover", guards=[_is_down], allows_foes=True)
def recover(play: Play, character: Character) -> None:
    play.title = "recovers"
    if play.scene.rules.shows_hp:
        regain_hp(play, character, 1)
    else:
        _refill_hp(play, character)


def on_rest(play: Play, event: Rested) -> None:
    for danger in (numbers.HARM, numbers.INCAPACITATED) if event.is_night else ():
        end_danger(play, event.character.key, danger)
    if not play.scene.rules.shows_hp:
        _refill_hp(play, event.character)


def _refill_hp(play: Play, character: Character) -> None:
    """Restore all HP, because it is either full or 0 in a campaign that does not show it."""
    most = play.scene.max_hp(play.scene.sheet_of(character)).total
    play.add(character, "hp", most, most=most)
    recover_from_zero(play, character)


class Hand(Struct, frozen=True):
    """The goals, dangers and edges in one roll, and the faces that were thrown for them."""

    goals: list[str]
    dangers: list[str]
    edges: list[str]
    faces: list[int] = []  # Highest first, so that the goals start out with the best.

    @property
    def deal(self) -> Deal:
        goals = {f"goal_{n}": f"Goal: {each}" for n, each in enumerate(self.goals)}
        risks = {f"danger_{n}": f"Danger: {each}" for n, each in enumerate(self.dangers)}
        return Deal(goals | risks, self.faces)

    def dealt(self, choices: Choices) -> list["Assignment"]:
        faces = self.deal.dealt(choices).values()
        named = enumerate(zip([*self.goals, *self.dangers], faces, strict=True))
        return [Assignment(name, face, n < len(self.goals)) for n, (name, face) in named]


class Assignment(Struct, frozen=True):
    """A goal or a danger, with the face that the player gave it."""

    name: str
    face: int
    is_goal: bool

    @property
    def grade(self) -> numbers.Grade:
        return numbers.Grade.of(self.face)

    @property
    def meaning(self) -> str:
        return self.grade.goal_wording if self.is_goal else self.grade.danger_wording

    def __str__(self) -> str:
        return f"{self.name} ({self.face}): {self.meaning}"


def danger_inputs(situation: Situation, label: str = "Danger") -> list[Input]:
    options = [Option(each, each) for each in situation.dangers]
    choice = Choice("danger", label, options=options, initial=options[0].value, required=False)
    return [choice] if len(options) > 1 else []


def extra_inputs(sheet: Sheet, situation: Situation | None = None) -> list[Input]:
    """Return the inputs that add to any roll. The situation's own lots need none."""
    others = [lot for lot in lots_of(sheet) if not (situation and lot.slug == situation.id)]
    options = [Option(lot.key, lot.name) for lot in others]
    lots = Choice(
        "lots", "Other lots that help", options=options, most=MOST_EDGES, initial=[], required=False
    )
    return [OWN_GOAL, OWN_DANGER, *([lots] if options else []), OTHER_EDGES]


def automatic_edges(sheet: Sheet, situation: Situation) -> list[str]:
    edges = [lot.name for lot in lots_of(sheet) if lot.slug == situation.id]
    if situation is numbers.SUFFERING and armour(sheet).total:
        edges.append("armour")
    return [*edges, *(each.name for each in conditions_with(sheet, ADVANTAGE)[:1])]


def build_hand(
    sheet: Sheet,
    situation: Situation,
    goals: Sequence[str],
    asked: Choices,
    edges: Sequence[str] = (),
    risks: Sequence[str] = (),
) -> Hand:
    ticked = [lot.name for lot in lots_of(sheet) if lot.key in asked.get("lots", ())]
    named = _distinct([*automatic_edges(sheet, situation), *ticked, *edges])
    return Hand(
        _distinct([*goals, *asked.get("goals", ()), asked.get(OWN_GOAL.name, "")])[:MOST_GOALS],
        _distinct([*dangers_in(sheet, situation, asked), *risks])[: numbers.MOST_DANGERS],
        [*named, *["circumstance"] * asked.get(OTHER_EDGES.name, 0)][:MOST_EDGES],
    )


def bonuses_to(scene: Scene, sheet: Sheet, about: About) -> list[Modifier]:
    """Collect a roll's modifiers and its advantage, which this game treats alike."""
    return [*about.modifiers(scene, sheet), *about.edges(scene, sheet)]


def edges_and_dangers(modifiers: Sequence[Modifier]) -> tuple[list[str], list[str]]:
    """Name the bonuses and the penalties. Whatever its size, each is one edge or one danger."""
    return (
        [each.label[:LONGEST_DANGER] for each in modifiers if each.amount > 0],
        [each.label[:LONGEST_DANGER] for each in modifiers if each.amount < 0],
    )


def dangers_in(sheet: Sheet, situation: Situation, asked: Choices) -> list[str]:
    given = asked["danger"] if asked.get("danger") in situation.dangers else situation.dangers[0]
    typed = [*asked.get("dangers", ()), asked.get(OWN_DANGER.name, "")]
    return _distinct([given, *typed, *lingering_dangers(sheet)])[: numbers.MOST_DANGERS]


def merge_answers(earlier: Choices, later: Choices) -> dict[str, Any]:
    """Merge the answers to two forms for the same roll, keeping what each has added."""
    return {
        **earlier,
        **later,
        "goals": [*earlier.get("goals", ()), earlier.get(OWN_GOAL.name, "")],
        "dangers": [*earlier.get("dangers", ()), earlier.get(OWN_DANGER.name, "")],
        "lots": [*earlier.get("lots", ()), *later.get("lots", ())],
        OTHER_EDGES.name: sum(each.get(OTHER_EDGES.name, 0) for each in (earlier, later)),
    }


def throw_hand(play: Play, hand: Hand) -> Hand:
    lists = {"Goal": hand.goals, "Danger": hand.dangers, "Edge": hand.edges}
    for label, names in lists.items():
        if names:
            play.say(f"{label}{'s' * (len(names) > 1)}: {' · '.join(names)}")
    verdict = numbers.echo(
        play.dice, goals=len(hand.goals), dangers=len(hand.dangers), edges=len(hand.edges)
    )
    faces = verdict.facts["faces"]
    play.report(verdict, f"rolled {', '.join(map(str, faces))}, to be assigned")
    return replace(hand, faces=list(faces))


def _distinct(names: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for name in filter(None, names):
        if not any(same_name(name, each) for each in kept):
            kept.append(name)
    return kept
