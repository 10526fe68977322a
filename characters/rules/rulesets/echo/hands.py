"""A hand of dice: the goals, dangers and edges that go into it, and the faces that they threw."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from characters.rules.conditions import ADVANTAGE, conditions_with
from characters.rules.modifiers import Modifier
from characters.rules.rulesets.echo import dangers, situations
from characters.rules.rulesets.echo.lots import lots_of
from characters.rules.rulesets.echo.rolls import MOST_DANGERS, MOST_EDGES, MOST_GOALS, Band, echo
from characters.rules.rulesets.echo.situations import Situation
from characters.rules.scene import Play
from characters.rules.shared.armour import armour
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choice, Choices, Deal, Input, Number, Option, Text
from sessions.engine.text.typed import same_name

OWN_GOAL = Text("own_goal", "A goal of your own", initial="", required=False)
OWN_DANGER = Text(
    "own_danger", "Another danger", longest=dangers.LONGEST, initial="", required=False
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


class Hand(Struct, frozen=True):
    """Its `faces` are highest first, so that its goals start out with the best of them."""

    goals: list[str]
    dangers: list[str]
    edges: list[str]
    faces: list[int] = []

    @property
    def deal(self) -> Deal:
        goals = {f"goal_{n}": f"Goal: {each}" for n, each in enumerate(self.goals)}
        risks = {f"danger_{n}": f"Danger: {each}" for n, each in enumerate(self.dangers)}
        return Deal(goals | risks, self.faces)

    def dealt(self, choices: Choices) -> list["Result"]:
        faces = self.deal.dealt(choices).values()
        named = enumerate(zip([*self.goals, *self.dangers], faces, strict=True))
        return [Result(name, face, n < len(self.goals)) for n, (name, face) in named]


class Result(Struct, frozen=True):
    name: str
    face: int
    is_goal: bool

    @property
    def band(self) -> Band:
        return Band.of(self.face)

    def __str__(self) -> str:
        meaning = self.band.for_a_goal if self.is_goal else self.band.for_a_danger
        return f"{self.name} ({self.face}): {meaning}"


def which_danger(situation: Situation, label: str = "Danger") -> list[Input]:
    options = [Option(each, each) for each in situation.dangers]
    choice = Choice("danger", label, options=options, initial=options[0].value, required=False)
    return [choice] if len(options) > 1 else []


def extras(sheet: Sheet, situation: Situation | None = None) -> list[Input]:
    """What any roll may have added. The lots of its own situation count without being asked."""
    others = [lot for lot in lots_of(sheet) if not (situation and lot.slug == situation.id)]
    options = [Option(lot.key, lot.name) for lot in others]
    lots = Choice(
        "lots", "Other lots that help", options=options, most=MOST_EDGES, initial=[], required=False
    )
    return [OWN_GOAL, OWN_DANGER, *([lots] if options else []), OTHER_EDGES]


def standing_edges(sheet: Sheet, situation: Situation) -> list[str]:
    edges = [lot.name for lot in lots_of(sheet) if lot.slug == situation.id]
    if situation is situations.SUFFERING and armour(sheet).total:
        edges.append("armour")
    return [*edges, *(each.name for each in conditions_with(sheet, ADVANTAGE)[:1])]


def gather(
    sheet: Sheet,
    situation: Situation,
    goals: Sequence[str],
    asked: Choices,
    edges: Sequence[str] = (),
    risks: Sequence[str] = (),
) -> Hand:
    ticked = [lot.name for lot in lots_of(sheet) if lot.key in asked.get("lots", ())]
    named = _distinct([*standing_edges(sheet, situation), *ticked, *edges])
    return Hand(
        _distinct([*goals, *asked.get("goals", ()), asked.get(OWN_GOAL.name, "")])[:MOST_GOALS],
        _distinct([*dangers_in(sheet, situation, asked), *risks])[:MOST_DANGERS],
        [*named, *["circumstance"] * asked.get(OTHER_EDGES.name, 0)][:MOST_EDGES],
    )


def edges_and_dangers(modifiers: Sequence[Modifier]) -> tuple[list[str], list[str]]:
    """Name the bonuses and the penalties. Whatever its size, each is one edge or one danger."""
    return (
        [each.label[: dangers.LONGEST] for each in modifiers if each.amount > 0],
        [each.label[: dangers.LONGEST] for each in modifiers if each.amount < 0],
    )


def dangers_in(sheet: Sheet, situation: Situation, asked: Choices) -> list[str]:
    given = asked["danger"] if asked.get("danger") in situation.dangers else situation.dangers[0]
    typed = [*asked.get("dangers", ()), asked.get(OWN_DANGER.name, "")]
    return _distinct([given, *typed, *dangers.lingering(sheet)])[:MOST_DANGERS]


def added(earlier: Choices, later: Choices) -> dict[str, Any]:
    """The answers to two forms for the same roll. Neither drops what the other has put in."""
    return {
        **earlier,
        **later,
        "goals": [*earlier.get("goals", ()), earlier.get(OWN_GOAL.name, "")],
        "dangers": [*earlier.get("dangers", ()), earlier.get(OWN_DANGER.name, "")],
        "lots": [*earlier.get("lots", ()), *later.get("lots", ())],
        OTHER_EDGES.name: sum(each.get(OTHER_EDGES.name, 0) for each in (earlier, later)),
    }


def throw(play: Play, hand: Hand) -> Hand:
    lists = {"Goal": hand.goals, "Danger": hand.dangers, "Edge": hand.edges}
    for label, names in lists.items():
        if names:
            play.say(f"{label}{'s' * (len(names) > 1)}: {' · '.join(names)}")
    verdict = echo(
        play.dice, goals=len(hand.goals), dangers=len(hand.dangers), edges=len(hand.edges)
    )
    faces = verdict.facts["faces"]
    play.report(verdict, f"{verdict.outcome.label}: {', '.join(map(str, faces))} to assign")
    return replace(hand, faces=list(faces))


def _distinct(names: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for name in filter(None, names):
        if not any(same_name(name, each) for each in kept):
            kept.append(name)
    return kept
