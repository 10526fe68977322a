"""Stats that the GM adds: rolling their scores, and showing them in a game that has no others."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from msgspec import structs

from characters.rules.attacks import MODIFIER
from characters.rules.basics.panels import rollable, sheet_panel
from characters.rules.catalogue import Brew, brews_of, give, why_not_allowed
from characters.rules.effects.names import NAMES, NEW_STAT, WITH_TEXT, identifier
from characters.rules.effects.results import EDGES
from characters.rules.modifiers import ANY_ROLL, Modifier, Sum, roll_under
from characters.rules.modules import Ruleset
from characters.rules.roles import role_test, roll_about
from characters.rules.rows import HIGHEST_SCORE, ListedStat, Stat
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.steps import Step
from sessions.engine.dice import thrown_for
from sessions.engine.formulas import BadFormula, formula, no_names, within
from sessions.engine.inputs import Choices, Input, Number
from sessions.engine.moves import move
from sessions.engine.panels import Layout, Panel
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Verdict
from sessions.engine.text import for_search, same_name

_LONGEST_WORD = 18  # This keeps a slug within its 32 characters.


def new_stats(scene: Scene) -> list[ListedStat]:
    return [row for row in scene.stats if row.is_new]


def as_a_stat(scene: Scene, brew: Brew) -> Brew:
    """Check a stat's name against the sheets, and give a new one a slug that is made from it."""
    kept = (row for sheet in scene.party for row in sheet.all(Stat) if row.is_fixed)
    printed = scene.rules.ruleset.stat_list.needed
    if any(row.id not in printed and same_name(row.name, brew.name) for row in kept):
        raise Refusal(f"This game already keeps {brew.name} on each sheet.", field="name")
    if brew.place:
        return brew
    listed = [each.written.get("slug", "") for each in brews_of(scene, brew.catalogue)]
    taken = {*NAMES, *WITH_TEXT, *EDGES, *map(identifier, [*scene.titles, *listed])}
    word = "_".join(re.findall("[a-z]+", for_search(brew.name)))[:_LONGEST_WORD] or "score"
    names = (f"{word}_{number}" if number > 1 else word for number in count(1))
    name = next(each for each in names if each not in taken and _is_a_name(each))
    return structs.replace(brew, written=brew.written | {"slug": NEW_STAT + name})


def _is_a_name(word: str) -> bool:
    try:
        return [each.name for each in formula(word).names] == [word]
    except BadFormula:
        return False


def roll_score(play: Play, row: ListedStat, whose: str = "") -> int:
    label = f"{whose}'s {row.name}" if whose else row.name
    ruleset = play.scene.rules.ruleset
    with thrown_for(label):
        if own := ruleset.stat_rolls.get(row.id):
            score = own(play)
        else:
            rolled = formula(row.dice or ruleset.stat_dice).value(no_names, play.dice)
            score = within(0, rolled, HIGHEST_SCORE)
    play.say(f"{label} {'is ' if whose else ''}{score}")
    return score


def can_take(scene: Scene, sheet: Sheet, row: ListedStat) -> bool:
    """Return whether the sheet has room for the stat, and has nothing with its slug or name."""
    if sheet.marked(Stat, row.slug) or len(sheet.rows) >= Sheet.MOST_ROWS:
        return False
    return not why_not_allowed(scene, structs.replace(row.scored(0), owner=sheet.key))


def give_rolled(play: Play, sheet: Sheet, row: ListedStat) -> None:
    stat = structs.replace(row.scored(roll_score(play, row, sheet.name)), owner=sheet.key)
    play.create(stat, f"Gains {stat.name} {stat.score}")


class NewStatsStep(Step):
    """The step that gives a score in each new stat. It is asked only while there are any."""

    id = "new-stats"
    hint = "The GM has added these to the game."
    is_optional = True

    def __init__(self, title: str) -> None:
        self.title = title

    def is_asked(self, scene: Scene) -> bool:
        return bool(new_stats(scene))

    def inputs(self, scene: Scene) -> list[Input]:
        return [
            Number(row.id, row.name, least=0, most=HIGHEST_SCORE, hint=row.dice)
            for row in new_stats(scene)
        ]

    def roll(self, play: Play) -> Choices:
        return {row.id: roll_score(play, row) for row in new_stats(play.scene)}

    def summary(self, scene: Scene, choices: Choices) -> str:
        scores = (f"{it.name} {choices.get(it.id, 'still to roll')}" for it in new_stats(scene))
        return ", ".join(scores) or "None"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for row in new_stats(play.scene):
            if row.id in choices and can_take(play.scene, play.scene.sheet_of(character), row):
                give(play, row.scored(choices[row.id]), to=character.key, quietly=True)

    def complete(self, play: Play, character: Character) -> None:
        """Roll any stat that was added after the step was answered."""
        for row in new_stats(play.scene):
            if can_take(play.scene, play.scene.sheet_of(character), row):
                give(play, row.scored(roll_score(play, row)), to=character.key, quietly=True)


def _must_be_new(scene: Scene, row: Stat) -> str | None:
    return None if row.is_new else f"{row.name} is not rolled that way."


@move(
    "stat.roll", "Roll", inputs=[MODIFIER], guards=[_must_be_new], sight=None, search_label="Stat"
)
def roll_stat(play: Play, row: Stat, *, modifier: int) -> None:
    """Roll a d20 at or under the score."""
    play.title = f"rolls {row.name}"

    def once(play: Play, modifiers: list[Modifier]) -> Verdict:
        target = Sum.of(row.name, row.score).plus([*modifiers, Modifier("", modifier)])
        verdict = role_test(play.dice, score=target.total)
        play.report(verdict, roll_under(verdict.throw, target))
        return verdict

    roll_about(play, play.scene.sheet_of(row), ANY_ROLL, once)


def _panel(scene: Scene, sheet: Sheet) -> Panel:
    cards = [rollable(row, roll_stat, row.score) for row in scene.stats_of(sheet)]
    return sheet_panel(
        id="stats",
        title="Stats",
        layout=Layout.FIGURES,
        note="Tap a name to roll d20",
        chapter="homebrew",
        rule="homebrew-stats",
        cards=cards,
    )


def with_new_stats(ruleset: Ruleset) -> Ruleset:
    """Return the ruleset with a step for new stats and, if it has no stats, a panel and a roll."""
    if ruleset.stats:
        return replace(ruleset, steps=_after_stats(ruleset.steps, NewStatsStep("More stats")))
    return replace(
        ruleset,
        steps=[NewStatsStep("Stats"), *ruleset.steps],
        moves=[*ruleset.moves, roll_stat],
        panels=[_panel, *ruleset.panels],
    )


def _after_stats(steps: Sequence[Step], added: Step) -> list[Step]:
    place = max((at for at, step in enumerate(steps, 1) if step.gives_stats), default=len(steps))
    return [*steps[:place], added, *steps[place:]]
