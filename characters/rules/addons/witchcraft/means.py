"""Will, words and ways: what a witch has, and how they come by more."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from characters.rules.addons.witchcraft.nerve import must_be_a_witch
from characters.rules.catalogue import Catalogue, give, need_room
from characters.rules.modifiers import Modifier
from characters.rules.roles import Role, Trial
from characters.rules.rows import Skill, Trait, bonuses
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Input, Number
from sessions.engine.moves import move
from sessions.engine.rolls import Origin
from sessions.engine.text.typed import same_name

WORD, WAY, FAMILIAR = "witch-words", "witch-ways", "witch-familiar"
WORDS = Catalogue.load(Trait(group=WORD), __package__, "words.toml")
WAYS = Catalogue.load(Trait(group=WAY), __package__, "ways.toml")

SKILL = "witching"
# For the games that have no such skill of their own.
WITCHING = Trait(
    name="Witching",
    group="witch-skill",
    text="The knack of wanting something badly enough. +2 on the Will roll.",
    origin=Origin.RULING,
)


def witching_bonus(sheet: Sheet) -> int:
    if skills := sheet.marked(Skill, SKILL):
        return skills[0].ranks + sum(each.amount for each in bonuses(sheet, skills[0]))
    return 2 if sheet.marked(Trait, WITCHING.group) else 0


class _WillRoll(Trial):
    def bonus(self, scene: Scene, sheet: Sheet) -> list[Modifier]:
        return [Modifier(WITCHING.name, witching_bonus(sheet)), *super().bonus(scene, sheet)]


WILL_ROLL = _WillRoll(Role.AWARENESS, "to find the will", dc=12)


def ways_to_hand(sheet: Sheet) -> list[Trait]:
    return [each for each in sheet.all(Trait) if each.group in (WAY, FAMILIAR) and each.count]


def twin_of(scene: Scene, trait: Trait) -> Trait | None:
    alike = scene.sheet_of(trait).marked(Trait, trait.group)
    return next((each for each in alike if same_name(each.name, trait.name)), None)


def _lacks_the_skill(scene: Scene, witch: Character) -> str | None:
    sheet = scene.sheet_of(witch)
    if any(skill.slug == SKILL for skill in (*scene.rules.ruleset.skills.rows, *sheet.all(Skill))):
        return "In this game, Witching is learned like any other skill."
    return f"{witch.name} has Witching already." if sheet.marked(Trait, WITCHING.group) else None


@move(
    "witchcraft.train", "Learn Witching", on=Character, guards=[must_be_a_witch, _lacks_the_skill]
)
def train(play: Play, witch: Character) -> None:
    need_room(play.scene, witch.key)
    play.title = "learns to want things badly"
    give(play, WITCHING, to=witch.key)


@move(
    "witchcraft.learn",
    "Learn words",
    on=Character,
    inputs=lambda scene, witch: [WORDS.picker(scene, "words", "Words", owner=witch.key)],
    guards=[must_be_a_witch],
)
def learn(play: Play, witch: Character, **choices: Any) -> None:
    play.title = "learns words of power"
    give(play, WORDS.checked(play.scene, choices, "words", witch.key))


def _gathering(scene: Scene, witch: Character) -> Sequence[Input]:
    uses = Number("uses", "Uses", least=1, most=99, initial=1)
    # With no owner, it offers those that the witch holds already, to be topped up.
    return [WAYS.picker(scene, "way", "Ingredient"), uses]


@move("witchcraft.gather", "Gather ways", on=Character, inputs=_gathering, guards=[must_be_a_witch])
def gather(play: Play, witch: Character, *, uses: int, **choices: Any) -> None:
    play.title = "gathers an ingredient"
    if held := twin_of(
        play.scene, replace(WAYS.picked(play.scene, choices, "way"), owner=witch.key)
    ):
        play.add(held, "count", uses, label=held.name)
    else:
        give(play, replace(WAYS.checked(play.scene, choices, "way", witch.key), count=uses))


MOVES = (train, learn, gather)
