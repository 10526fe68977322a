"""Saves and regrets, experience and ranks, and how strangers react to the party."""

from collections.abc import Sequence

from characters.rules.attacks import MODIFIER
from characters.rules.modifiers import A_SAVE, Modifier, Sum, roll_under, rolled
from characters.rules.pools import add_to, left_in
from characters.rules.roles import roll_about
from characters.rules.rows import NONE, Pool, Stat, Trait
from characters.rules.rulesets.gloghack import numbers
from characters.rules.rulesets.gloghack.numbers import ATTACK_BONUS, REGRET, REGRETS
from characters.rules.scene import Play, Scene
from characters.rules.shared.careers import Levels, add_row_move, record_level
from characters.rules.shared.rolls import Chance
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Flag, Input, Option
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.rolls import Verdict

# The experience that earns each rank after the first. A rank is a level.
THRESHOLDS = (3, 5, 8, 13, 21, 34, 45)
BEST_SAVE, BEST_BONUS = 10, 4

EXPERIENCE = Pool(slug="experience")

_WHICH_SAVE = Choice("save", "Save", options=numbers.SAVE_OPTIONS, initial="trick", spread=True)
_AGREEMENT = Chance("agreement", "they agree", "they refuse", is_welcome=True)
# The chance in 6 that a proposal is agreed, by how many of desire and fear it plays to.
_CHANCES = (1, 3, 5)


def _save_inputs(scene: Scene, save: Stat) -> list[Input]:
    regrets = [Option(each.key, each.name) for each in scene.sheet_of(save).marked(Trait, REGRET)]
    return [MODIFIER, Choice(REGRET, "Regret", options=[NONE, *regrets], required=False)]


def _is_a_save(scene: Scene, row: Stat) -> str | None:
    return f"{row.name} is not a save." if row.id == ATTACK_BONUS.id else None


@move(
    "gloghack.save",
    "Roll",
    inputs=_save_inputs,
    guards=[_is_a_save],
    sight=None,
    search_label="Save",
)
def roll_save(play: Play, save: Stat, *, modifier: int, regret: str) -> None:
    play.title = f"saves with {save.name}"
    if isinstance(regretted := play.scene.find(regret), Trait):
        play.say(f"A regret bears on it: {regretted.name}")
    _save(play, play.scene.sheet_of(save), save.id, modifier, regret=bool(regret))


def _save(play: Play, sheet: Sheet, save_id: str, modifier: int, *, regret: bool = False) -> None:
    def once(play: Play, modifiers: list[Modifier]) -> Verdict:
        needed = numbers.base_number(sheet, save_id).plus([*modifiers, Modifier("", modifier)])
        verdict = numbers.save(play.dice, target=needed.total, regret=regret, bonus=0)
        working = roll_under(verdict.throw, needed, in_title=True)
        play.report(verdict, working, unwelcome=sheet.is_foe, is_hidden=sheet.character.is_hidden)
        return verdict

    roll_about(play, sheet, A_SAVE, once)


def _is_a_foe(scene: Scene, character: Character) -> str | None:
    return None if character.is_foe else f"{character.name} saves from their own sheet."


@move(
    "gloghack.foe-save",
    "It saves",
    by=By.GM,
    inputs=[_WHICH_SAVE, MODIFIER],
    guards=[_is_a_foe],
    sight=None,
    button="Roll",
    search_label="Save",
    allows_foes=True,
)
def roll_foe_save(play: Play, foe: Character, *, save: str, modifier: int) -> None:
    play.title = f"saves with {save.title()}"
    _save(play, play.scene.sheet_of(foe), save, modifier)


add_regret = add_row_move("gloghack.regret", REGRETS)


# The deeds that earn experience, each with its name and what it is worth.
DEEDS = {
    "expedition": ("Expedition survived", 1),
    "scheme": ("Puzzle or scheme", 2),
    "foe": ("Stronger foe", 3),
}
DEED_OPTIONS = [Option(key, f"{name} +{worth}") for key, (name, worth) in DEEDS.items()]


def progress(sheet: Sheet) -> str:
    earned = left_in(sheet, EXPERIENCE)
    due = next((f"next rank at {each}" for each in THRESHOLDS if each > earned), "no ranks to come")
    return f"{earned} experience, {due}"


def _rank_inputs(scene: Scene, character: Character) -> list[Input]:
    options = [
        Option(each.id, f"{each.name} {each.score + 1}")
        for each in scene.sheet_of(character).all(Stat)
        if each.score < (BEST_BONUS if each.id == ATTACK_BONUS.id else BEST_SAVE)
    ]
    return [Choice("raised", "Raise", options=options)] if options else []


def _gain_rank(play: Play, character: Character, *, raised: str = "") -> None:
    record_level(play, character)
    for each in play.scene.sheet_of(character).marked(Stat, raised):
        play.add(each, "score", 1, label=each.name)


LEVELS = Levels(
    "gloghack",
    question="What improves?",
    label="Take the rank",
    inputs=_rank_inputs,
    gain=_gain_rank,
)


def _award_inputs(scene: Scene, table: Table) -> list[Input]:
    party = [Option(sheet.key, sheet.name) for sheet in scene.party]
    hint = "Tick nobody, and everyone gets it."
    return [
        Choice("deed", "For", options=DEED_OPTIONS),
        Choice(
            "earners", "To", options=party, most=len(party), initial=[], required=False, hint=hint
        ),
    ]


def _has_a_party(scene: Scene, table: Table) -> str | None:
    return None if scene.party else "There is nobody to earn it."


@move(
    "gloghack.experience", "Award experience", by=By.GM, inputs=_award_inputs, guards=[_has_a_party]
)
def award(play: Play, table: Table, *, deed: str, earners: Sequence[str]) -> None:
    name, worth = DEEDS[deed]
    play.title = f"awards {worth:,} experience: {name.lower()}"
    for sheet in [play.scene.sheets[key] for key in earners] or play.scene.party:
        earned = add_to(play, sheet.key, EXPERIENCE, worth)
        play.say(f"{sheet.name}: {progress(play.scene.sheets[sheet.key])}")
        # Offer every rank that is due, because experience and rank can both be set by hand.
        due = 1 + sum(threshold <= earned for threshold in THRESHOLDS)
        offered = len(play.scene.open_prompts(LEVELS.take, sheet.character))
        for _ in range(due - sheet.character.level - offered):
            LEVELS.offer(play, sheet.character)


@move("gloghack.reaction", "Roll a reaction", by=By.GM, inputs=[MODIFIER], sight=None)
def react(play: Play, table: Table, *, modifier: int) -> None:
    play.title = "rolls a reaction"
    verdict = numbers.reaction(play.dice, modifier=modifier)
    working = rolled(verdict.throw, Sum().plus([Modifier("", modifier)]))
    play.report(verdict, working, headline=f"They are {verdict.outcome.id}")


@move(
    "gloghack.proposal",
    "Weigh a proposal",
    by=By.GM,
    inputs=[Flag("desire", "It plays to their desire"), Flag("fear", "It plays to their fear")],
    sight=None,
)
def propose(play: Play, table: Table, *, desire: bool, fear: bool) -> None:
    play.title = "weighs a proposal"
    _AGREEMENT.happens(play, _CHANCES[desire + fear], 6)
