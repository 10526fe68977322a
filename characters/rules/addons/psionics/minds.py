"""Who is psychic, and the powers that they have."""

from typing import Any

from characters.rules.addons.psionics.rolls import psychic
from characters.rules.catalogue import Catalogue, give
from characters.rules.pools import left_in, set_to
from characters.rules.roles import Role, score
from characters.rules.rows import Pool, Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from sessions.engine.moves import By, move

TESTED = Pool(slug="psychic-tested", most=1)
GIFTED = Pool(slug="psychic", most=1)
POWER = "psionic-power"
POWERS = Catalogue.load(Trait(group=POWER), __package__, "powers.toml")
USES_TO_PRACTISE = 5

_MIND = (Role.INTELLECT, Role.AWARENESS, Role.CHARM)


def is_psychic(sheet: Sheet) -> bool:
    return bool(left_in(sheet, GIFTED))


def is_practised(power: Trait) -> bool:
    return power.count >= USES_TO_PRACTISE


def must_be_a_power(scene: Scene, row: Trait) -> str | None:
    return None if row.group == POWER else f"{row.name} is not a psionic power."


def _could_awaken(scene: Scene, character: Character) -> str | None:
    if character.nature is not Nature.PERSON:
        return f"{character.name} has only a borrowed mind."
    return (
        f"{character.name} is psychic already." if is_psychic(scene.sheet_of(character)) else None
    )


def _is_untested(scene: Scene, character: Character) -> str | None:
    is_tested = left_in(scene.sheet_of(character), TESTED)
    return f"{character.name} has had their one chance." if is_tested else None


@move(
    "psionics.test",
    "Am I psychic?",
    on=Character,
    guards=[_could_awaken, _is_untested],
    sight=None,
    search_label="Being psychic",
)
def test(play: Play, character: Character) -> None:
    play.title = "stares hard at a spoon"
    sheet = play.scene.sheet_of(character)
    scores = {role.value: score(play.scene, sheet, role) for role in _MIND}
    verdict = psychic(play.dice, **scores)
    against = ", ".join(f"{role} {number}" for role, number in scores.items())
    word = "psychic" if verdict.succeeded else "not psychic"
    play.report(verdict, f"Against {against}: {word}", stake="Psychic")
    set_to(play, character.key, TESTED, 1)
    set_to(play, character.key, GIFTED, int(verdict.succeeded))


@move("psionics.grant", "Make psychic", on=Character, by=By.GM, guards=[_could_awaken])
def grant(play: Play, character: Character) -> None:
    play.title = "turns out to be psychic"
    set_to(play, character.key, GIFTED, 1)


def _must_be_psychic(scene: Scene, character: Character) -> str | None:
    return None if is_psychic(scene.sheet_of(character)) else f"{character.name} is not psychic."


@move(
    "psionics.describe",
    "Describe a power",
    on=Character,
    inputs=lambda scene, character: [POWERS.picker(scene, "power", "Power", owner=character.key)],
    guards=[_must_be_psychic],
    button="Add it",
)
def describe(play: Play, character: Character, **choices: Any) -> None:
    play.title = "finds a new power"
    give(play, POWERS.checked(play.scene, choices, "power", character.key))


def _is_unpractised(scene: Scene, power: Trait) -> str | None:
    return f"{power.name} is practised already." if is_practised(power) else None


@move(
    "psionics.practise",
    "Count it as practised",
    on=Trait,
    by=By.GM,
    guards=[must_be_a_power, _is_unpractised],
)
def practise(play: Play, power: Trait) -> None:
    play.title = f"has the knack of {power.name}"
    count_uses(play, power, USES_TO_PRACTISE - power.count)


def count_uses(play: Play, power: Trait, uses: int) -> None:
    is_mastered = power.count < USES_TO_PRACTISE <= power.count + uses
    play.add(power, "count", uses, wording=f"{power.name} is practised" if is_mastered else "")


MOVES = (test, grant, describe, practise)
