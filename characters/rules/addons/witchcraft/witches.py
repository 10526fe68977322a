"""What a witch has: nerve to pay a witching's price, and will, words and ways to work one."""

from typing import Any

from msgspec.structs import replace

from characters.rules.catalogue import Catalogue, give, require_room
from characters.rules.combat.stages import harm
from characters.rules.modifiers import About, Modifier
from characters.rules.pools import add_to, left_in
from characters.rules.roles import Role, Trial, score
from characters.rules.rows import Pool, Skill, Trait, bonuses
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from sessions.engine.inputs import Flag, Input, Number
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin, Tone
from sessions.engine.text import same_name

NERVE = Pool(slug="nerve", name="Nerve", origin=Origin.OURS)

WORD, WAY, FAMILIAR = "witch-words", "witch-ways", "witch-familiar"
WORDS = Catalogue.load(Trait(group=WORD), __package__, "words.toml")
WAYS = Catalogue.load(Trait(group=WAY), __package__, "ways.toml")
SKILL = "witching"
# This trait stands in for the skill in rulesets that lack it.
WITCHING = Trait(
    name="Witching",
    group="witch-skill",
    text="The knack of wanting something badly enough. +2 on the Will roll.",
    origin=Origin.RULING,
)


def full_nerve(scene: Scene, sheet: Sheet) -> int:
    return score(scene, sheet, Role.AWARENESS)


def nerve_of(scene: Scene, sheet: Sheet) -> int:
    """Return the nerve that is left, capped at a maximum that may have fallen since."""
    return min(left_in(sheet, NERVE), full_nerve(scene, sheet))


def add_nerve(play: Play, key: str, amount: int) -> None:
    sheet = play.scene.sheets[key]
    excess = left_in(sheet, NERVE) - nerve_of(play.scene, sheet)
    add_to(play, key, NERVE, amount - excess, most=full_nerve(play.scene, sheet))


def is_witch(sheet: Sheet) -> bool:
    return bool(sheet.marked(Pool, NERVE.slug))


def must_be_a_witch(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    return None if is_witch(sheet) else f"{sheet.name} has not turned to witchcraft."


def _must_be_able_to_turn(scene: Scene, character: Character) -> str | None:
    if character.nature is not Nature.PERSON:
        return f"{character.name} has no soul of their own to burn."
    return f"{character.name} is a witch already." if is_witch(scene.sheet_of(character)) else None


@move("witchcraft.turn", "Turn to witchcraft", guards=[_must_be_able_to_turn])
def turn(play: Play, character: Character) -> None:
    play.title = "turns to witchcraft"
    full = full_nerve(play.scene, play.scene.sheet_of(character))
    play.create(replace(NERVE, owner=character.key, count=full, most=full), f"Nerve {full}")


def charge(play: Play, witch: Character, price: int, cause: str) -> None:
    """Ask whether the witch pays in nerve or damage. With no nerve left, deal the damage."""
    play.say(f"The price is {price}, in nerve or damage", Tone.BAD)
    if not (nerve := min(price, nerve_of(play.scene, play.scene.sheet_of(witch)))):
        harm(play, witch, price, cause)
        return
    rest = f", take {price - nerve} damage" if price > nerve else ""
    play.ask(
        f"How does {witch.name} pay the price?",
        pay,
        witch,
        to_player=True,
        carrying={"price": price, "cause": cause},
        answers=[(f"Lose {nerve} nerve{rest}", {"in_nerve": True}), (f"Take {price} damage", {})],
    )


@move("witchcraft.pay", "Pay the price", by=By.ANSWER, inputs=[Flag("in_nerve", "In nerve")])
def pay(play: Play, witch: Character, *, in_nerve: bool, price: int, cause: str) -> None:
    play.title = "pays the price"
    nerve = min(price, nerve_of(play.scene, play.scene.sheet_of(witch))) if in_nerve else 0
    add_nerve(play, witch.key, -nerve)
    if damage := price - nerve:
        play.say_result(f"{damage} damage")
        harm(play, witch, damage, cause)


def witching_bonus(sheet: Sheet) -> int:
    if skills := sheet.marked(Skill, SKILL):
        return skills[0].ranks + sum(each.amount for each in bonuses(sheet, skills[0]))
    return 2 if sheet.marked(Trait, WITCHING.group) else 0


class _WillRoll(Trial):
    def about(self, scene: Scene, sheet: Sheet) -> About:
        about, skills = super().about(scene, sheet), sheet.marked(Skill, SKILL)
        return about._replace(skills=[*about.skills, *(each.id for each in skills)])

    def bonus(self, scene: Scene, sheet: Sheet) -> list[Modifier]:
        return [Modifier(WITCHING.name, witching_bonus(sheet)), *super().bonus(scene, sheet)]


WILL_ROLL = _WillRoll(Role.AWARENESS, "to find the will", dc=12)


def usable_ways(sheet: Sheet) -> list[Trait]:
    return [each for each in sheet.all(Trait) if each.group in (WAY, FAMILIAR) and each.count]


def twin_of(scene: Scene, trait: Trait) -> Trait | None:
    """Return the trait of the same group and name that is already on the owner's sheet, if any."""
    alike = scene.sheet_of(trait).marked(Trait, trait.group)
    return next((each for each in alike if same_name(each.name, trait.name)), None)


def _must_lack_skill(scene: Scene, witch: Character) -> str | None:
    sheet = scene.sheet_of(witch)
    if any(skill.slug == SKILL for skill in (*scene.rules.ruleset.skills.rows, *sheet.all(Skill))):
        return "In this game, Witching is learned like any other skill."
    return f"{witch.name} has Witching already." if sheet.marked(Trait, WITCHING.group) else None


@move("witchcraft.train", "Learn Witching", guards=[must_be_a_witch, _must_lack_skill])
def train(play: Play, witch: Character) -> None:
    require_room(play.scene, witch.key)
    play.title = f"learns {WITCHING.name}"
    give(play, WITCHING, to=witch.key)


@move(
    "witchcraft.learn", "Learn words", inputs=WORDS.form("words", "Words"), guards=[must_be_a_witch]
)
def learn(play: Play, witch: Character, **choices: Any) -> None:
    given = give(play, WORDS.checked(play.scene, choices, "words", witch.key))
    play.title = f"learns words of power: {given.name}"


def _gather_inputs(scene: Scene, witch: Character) -> list[Input]:
    uses = Number("uses", "Uses", least=1, most=99, initial=1)
    # With no owner, the picker also offers what the witch already holds, to be topped up.
    return [WAYS.picker(scene, "way", "Ingredient"), uses]


@move("witchcraft.gather", "Gather ways", inputs=_gather_inputs, guards=[must_be_a_witch])
def gather(play: Play, witch: Character, *, uses: int, **choices: Any) -> None:
    picked = replace(WAYS.picked(play.scene, choices, "way"), owner=witch.key)
    play.title = f"gathers {picked.name}"
    if held := twin_of(play.scene, picked):
        play.add(held, "count", uses, label=held.name)
    else:
        give(play, replace(WAYS.checked(play.scene, choices, "way", witch.key), count=uses))
