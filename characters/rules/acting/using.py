"""The triggers on a row's use, for a row that has a move of its own, such as a spell.

That move asks `use_inputs`, has `why_not_use` among its guards, and calls `on_use` if it works.
"""

from collections.abc import Sequence
from dataclasses import replace

from characters.rules.acting import actions
from characters.rules.acting.activations import Activation
from characters.rules.acting.buttons import inputs_of
from characters.rules.acting.holdings import Held, held_in
from characters.rules.acting.situations import Situation
from characters.rules.effects import On, Trigger
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Row
from sessions.engine.inputs import Choice, Choices, Flag, Input


def _when_used(scene: Scene, row: Row) -> list[Held[Trigger]]:
    held = held_in(scene, row)
    return [it for it in held if isinstance(it.effect, Trigger) and it.effect.on is On.USE]


def _box(held: Held[Trigger]) -> str:
    return f"yes-{held.number}"


def use_inputs(scene: Scene, row: Row, own: Sequence[Input] = (), **facts: int) -> list[Input]:
    """Return the move's `own` inputs, and then any others that the triggers ask for.

    A trigger's question is a box to tick. Triggers share one choice of targets, and one of dice.
    """
    sheet, asked = scene.sheet_of(row), dict[str, Input]()
    for held in _when_used(scene, row):
        if actions.why_not(Situation(scene, sheet, row, facts=facts), held):
            continue
        if held.effect.ask:
            asked[_box(held)] = Flag(_box(held), held.effect.ask)
        for each in inputs_of(scene, sheet, held):
            assert isinstance(each, Choice), "An action asks only for choices."
            asked[each.name] = _merged(asked.pop(each.name, None), each)
    taken = {each.name for each in own}
    return [*own, *(each for each in asked.values() if each.name not in taken)]


def _merged(earlier: Input | None, choice: Choice) -> Choice:
    """Offer what either offers. None is required, as a row can be used on what has no sheet."""
    if not isinstance(earlier, Choice):
        return replace(choice, required=False)
    options = {each.value: each for each in (*earlier.options, *choice.options)}
    most = max(earlier.most or 0, choice.most or 0) or None
    return replace(earlier, options=list(options.values()), most=most)


def why_not_use(scene: Scene, row: Row) -> str | None:
    """Guard the move. A trigger with `when` or `ask` may be skipped, so it stops nothing."""
    situation = Situation(scene, scene.sheet_of(row), row)
    needed = (it for it in _when_used(scene, row) if it.effect.when == "" and not it.effect.ask)
    return next(filter(None, (actions.why_not(situation, held) for held in needed)), None)


def on_use(play: Play, row: Row, choices: Choices, **facts: int) -> None:
    """Set off the triggers, given the move's choices and any facts that formulas may read."""
    for held in _when_used(play.scene, row):
        activation = Activation(play, row.owner or "", row, held.name, dict(facts))
        situation = activation.situation()
        if not situation or situation.sheet.character.retired:
            return
        is_wanted = not held.effect.ask or choices.get(_box(held))
        targets = _targets(situation, held, choices)
        has_lost_them = held.effect.at.is_picked and choices.get("targets") and not targets
        if is_wanted and not has_lost_them and not actions.why_not(situation, held):
            most = actions.dice_to_choose(play.scene, situation.sheet, held.effect)
            actions.run(activation, held, targets, dice=min(int(choices.get("dice") or 0), most))


def _targets(situation: Situation, held: Held[Trigger], choices: Choices) -> list[str]:
    """Return those of the move's targets that this trigger can be on."""
    allowed = {each.key for each in actions.candidates(situation.scene, situation.sheet, held)}
    picked = [key for key in choices.get("targets", ()) if key in allowed]
    return picked[: actions.most_targets(situation, held.effect)]
