"""The rolls that an effect makes: its own, a pool's dice, and the ruleset's tests."""

from collections import Counter

from characters.rules.acting.hidden import audience_of, is_secret
from characters.rules.acting.situations import Situation
from characters.rules.effects import DicePool
from characters.rules.modifiers import About, Modifier, Sum, are_secret, roll_under
from characters.rules.roles import FOE_SCORE, Role, Trial, role_test, roll_about
from characters.rules.rows import Skill, Stat
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.dice import Dice, thrown_for
from sessions.engine.formulas import filled_formula, formula, no_names
from sessions.engine.formulas.evaluation import OPERATORS
from sessions.engine.formulas.parser import LONGEST
from sessions.engine.inputs import Number, Text
from sessions.engine.odds import MOST_WAYS
from sessions.engine.panels import Offer
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Tone, Verdict, roll
from sessions.engine.text import numeral

MOST_AT_ONCE = 12  # Dice from a pool.
DOUBLES = Outcome("doubles", Tone.PLAIN)
ALL_DIFFERENT = Outcome("all-different", Tone.PLAIN)

_NEEDED = {
    "<": "less than {}",
    "<=": "{} or less",
    "=": "{}",
    "!=": "anything but {}",
    ">=": "{} or more",
    ">": "more than {}",
}


def _require_plain_test(text: str) -> None:
    if (read := formula(text)).names or not read.comparison:
        raise Refusal("Compare dice with a number, as in 2d6 + 1 >= 8.")


@roll(
    "own-roll",
    Text("test", "Test", longest=LONGEST, initial="2d6 + 1 >= 8", check=_require_plain_test),
    most_ways=MOST_WAYS,
)
def own_roll(dice: Dice, *, test: str) -> Verdict:
    """Work out both sides of a comparison, which succeeds if it is true."""
    comparison = filled_formula(test).comparison
    assert comparison, "A test is a comparison."
    left, sign, right = comparison
    throw, target = left.value(no_names, dice), right.value(no_names, dice)
    return Verdict(SUCCESS if OPERATORS[sign](throw, target) else FAILURE, throw, target)


@roll(
    "pool-dice",
    Number("count", "Dice", least=1, most=MOST_AT_ONCE, initial=2),
    Number("sides", "Sides", least=2, most=100, initial=6),
    Number("spent_on", "Spent on this or more", least=1, most=101, initial=4),
    outcomes=[DOUBLES, ALL_DIFFERENT],
    prices={"spent": "A die is spent", "triples": "Triples"},
    dice_facts=["sum", "highest", "lowest", "spent"],
    most_ways=MOST_WAYS,
)
def pool_dice(dice: Dice, *, count: int, sides: int, spent_on: int) -> Verdict:
    """Throw dice from a pool. `double` is the face that most of them share, if any do."""
    faces = dice.pool(count, sides)
    alike, face = max((times, face) for face, times in Counter(faces).items())
    facts = {
        "sum": sum(faces),
        "highest": faces[-1],
        "lowest": faces[0],
        "spent": sum(each >= spent_on for each in faces),
        "double": face if alike > 1 else 0,
        "triples": alike > 2,
    }
    return Verdict(DOUBLES if alike > 1 else ALL_DIFFERENT, sum(faces), facts=facts)


def throw_pool(play: Play, pool: DicePool, count: int) -> dict[str, int]:
    """Throw and log dice from a pool, and return the facts that formulas can read."""
    with thrown_for(pool.name):
        verdict = pool_dice(play.dice, count=count, sides=pool.die, spent_on=pool.spent_on)
    facts = {**verdict.facts, "dice": count, "doubles": verdict.outcome == DOUBLES}
    alike = ", with triples" if facts["triples"] else ", with doubles" if facts["doubles"] else ""
    working = f"threw {count} from {pool.name}, and spent {facts['spent'] or 'none'}"
    play.report(verdict, working, headline=f"Sum {verdict.throw}{alike}")
    return facts


def make_own_roll(play: Play, situation: Situation, written: str) -> tuple[bool, int]:
    """Make and log an effect's own roll, and return whether it passed and what it came to."""
    read = formula(written)
    if not read.comparison:
        total = read.value(situation, play.dice)
        play.say_result(f"Rolled {numeral(total)}", total=total, to=audience_of(situation, written))
        return True, total
    verdict = own_roll(play.dice, test=str(read.with_numbers(situation)))
    needed = _NEEDED[read.comparison[1]].format(numeral(verdict.target or 0))
    working = f"rolled {numeral(verdict.throw)}, needed {needed}"
    play.report(verdict, working, is_hidden=is_secret(situation, written))
    return verdict.succeeded, verdict.throw


def sheet_roll(scene: Scene, sheet: Sheet, slug: str, dc: int) -> Offer | None:
    """Return the ruleset's plain roll of a skill or a stat, if the sheet has it and can roll it."""
    rows: list[Skill | Stat] = [*sheet.marked(Skill, slug), *sheet.marked(Stat, slug)]
    ruleset = scene.rules.ruleset
    for row in rows:
        if ruleset.plain_roll:
            return ruleset.plain_roll(scene, row, dc)
        for move in (*ruleset.moves, *scene.moves.values()):
            is_its_roll = move.sight is None and isinstance(row, move.on)
            if is_its_roll and not any(guard(scene, row) for guard in move.guards):
                return Offer(move, row, choices={"dc": dc} if dc else {})
    return None


def _foe_passes(play: Play, foe: Sheet, test: str) -> bool:
    """Roll a stat or a skill for a foe, which has the same score in all of them."""
    title = play.scene.titles.get(test, test)

    def once(play: Play, modifiers: list[Modifier]) -> Verdict:
        target = Sum.of(title, FOE_SCORE).plus(modifiers)
        verdict = role_test(play.dice, score=target.total)
        is_hidden = are_secret(play.scene, modifiers)
        play.report(verdict, roll_under(verdict.throw, target), unwelcome=True, is_hidden=is_hidden)
        return verdict

    is_a_skill = all(each.id != test for each in play.scene.rules.ruleset.stats)
    return roll_about(play, foe, About(skills=[test] if is_a_skill else []), once).succeeded


def passes_test(play: Play, sheet: Sheet, test: str, *, of: str, dc: int) -> bool:
    """Roll a role, a skill or a stat in the ruleset's own way. A mixed result passes."""
    if test in list(Role):
        return Trial(Role(test), of, dc or None).taken_by(play, sheet).outcome.tone is not Tone.BAD
    if sheet.is_foe:
        return _foe_passes(play, sheet, test)
    if not (offer := sheet_roll(play.scene, sheet, test, dc)):
        play.say(f"{sheet.name} has no {play.scene.titles.get(test, test)} to roll", Tone.BAD)
        return False
    move, title, first = offer.move, play.title, len(play.lines)
    inputs = move.inputs(play.scene, offer.subject) if callable(move.inputs) else move.inputs
    choices = {each.name: offer.choices.get(each.name, each.initial) for each in inputs}
    move.rule(play, offer.subject, **choices)
    play.title = title
    counting = (it for it in play.lines[first:] if it.verdict and not it.verdict.is_replaced)
    return next((line.tone for line in counting), Tone.BAD) is not Tone.BAD
