"""Getting better at skills, after an adventure or a season of training."""

from collections.abc import Sequence

from characters.rules.basics.roster import is_a_person
from characters.rules.rows import Skill
from characters.rules.rulesets.stew import numbers, rolls
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from sessions.engine.dice import thrown_for
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import By, Move, move
from sessions.engine.records import Table

MOST_SKILLS = 3


def _improvable(sheet: Sheet) -> list[Skill]:
    return [
        each for each in sheet.all(Skill) if numbers.ranks(sheet, each).total < rolls.MOST_RANKS
    ]


def _used(sheet: Sheet) -> list[Skill]:
    return [skill for skill in _improvable(sheet) if skill.uses]


def _picker(sheet: Sheet, skills: Sequence[Skill]) -> Sequence[Input]:
    options = [
        Option(each.id, f"{each.name} {numbers.ranks(sheet, each).total}") for each in skills
    ]
    all_if_few = [each.value for each in options] if len(options) <= MOST_SKILLS else None
    hint = "Each gains a rank if 2d6 is over the ranks that it has."
    label = "Up to three skills"
    return [
        Choice("skills", label, options=options, most=MOST_SKILLS, initial=all_if_few, hint=hint)
    ]


def _roll_for(play: Play, sheet: Sheet, chosen: Sequence[str]) -> None:
    for skill in (each for each in sheet.all(Skill) if each.id in chosen):
        ranks = numbers.ranks(sheet, skill).total
        with thrown_for(f"Improving {skill.name}"):
            verdict = rolls.improve(play.dice, ranks=ranks)
        result = "a rank is gained" if verdict.succeeded else "no better"
        play.report(
            verdict, f"{verdict.against(f'{skill.name} {ranks}')}: {result}", stake=skill.name
        )
        if verdict.succeeded:
            play.add(skill, "ranks", 1, wording=f"{skill.name} {ranks} → {ranks + 1}")


def _offer(play: Play, sheet: Sheet, answer: Move, question: str) -> None:
    play.ask(question, answer, sheet.character, seats=[sheet.character.seat], optional=True)


def _learners(scene: Scene) -> list[Sheet]:
    people = (sheet for sheet in scene.party if sheet.character.nature is Nature.PERSON)
    return [
        each for each in people if _used(each) and not scene.open_prompts(improve, each.character)
    ]


def _has_learners(scene: Scene, table: Table) -> str | None:
    return None if _learners(scene) else "Nobody has used a skill since they last improved."


@move("stew.adventure.end", "End the adventure", by=By.GM, guards=[_has_learners])
def end_adventure(play: Play, table: Table) -> None:
    play.title = "ends the adventure"
    for sheet in _learners(play.scene):
        play.say(f"{sheet.name} used {', '.join(skill.name for skill in _used(sheet))}")
        _offer(play, sheet, improve, f"{sheet.name} may improve skills that they used.")


@move(
    "stew.improve",
    "Improve skills",
    on=Character,
    by=By.ANSWER,
    inputs=lambda scene, who: _picker(scene.sheet_of(who), _used(scene.sheet_of(who))),
)
def improve(play: Play, character: Character, *, skills: Sequence[str]) -> None:
    play.title = "learns from the adventure"
    sheet = play.scene.sheet_of(character)
    _roll_for(play, sheet, skills or ())
    for skill in sheet.all(Skill):
        play.add(skill, "uses", -skill.uses)


@move("stew.season", "Grant a season of training", on=Character, by=By.GM, guards=[is_a_person])
def grant_season(play: Play, character: Character) -> None:
    play.title = "trains for a season"
    _offer(play, play.scene.sheet_of(character), train, f"What did {character.name} practise?")


@move(
    "stew.train",
    "Choose skills",
    on=Character,
    by=By.ANSWER,
    inputs=lambda scene, who: _picker(scene.sheet_of(who), _improvable(scene.sheet_of(who))),
    search_label=improve.label,
)
def train(play: Play, character: Character, *, skills: Sequence[str]) -> None:
    play.title = "finishes their training"
    _roll_for(play, play.scene.sheet_of(character), skills or ())


MOVES = (end_adventure, improve, grant_season, train)
