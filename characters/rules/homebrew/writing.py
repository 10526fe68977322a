"""What each change to a list does."""

from collections.abc import Sequence
from typing import Any

from msgspec import json
from msgspec.structs import asdict, replace

from characters.rules.catalogue import OWN, Brew, Brewable, brews_of, give, is_allowed
from characters.rules.rows import Skill, Training, Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Nature, R, Sheet
from sessions.engine.inputs import Choices
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import same_name

MOST_NEW = 100
# The fields by which a background, a feat or a course of study names a skill.
_NAMING_A_SKILL = ("first_skill", "second_skill", "slug")


def brew_at(scene: Scene, brewable: Brewable[R], place: str) -> Brew:
    """The change that has been made at that place in the list, or else an empty one."""
    listed = brewable.catalogue.id
    empty = Brew(name=place, catalogue=listed, replaces=place)
    return next((each for each in brews_of(scene, listed) if each.place == place), empty)


def write(play: Play, brewable: Brewable[R], brew: Brew, choices: Choices) -> Brew:
    written = {name: value for name, value in choices.items() if name != "name"}
    brew = replace(brew, name=choices["name"], written=brew.written | written)
    _vet(play.scene, brewable, brew)
    if brew.key:
        return play.set(brew, "", name=brew.name, written=brew.written)
    return play.create(brew, "")


def adopt(play: Play, brewable: Brewable[R], row: R, *fields: str) -> None:
    """Put those fields of a sheet's row in the list, over any row of the same name."""
    listed = brewable.catalogue.by_place(play.scene)
    place = next((at for at, each in listed.items() if same_name(each.name, row.name)), None)
    brew = brew_at(play.scene, brewable, place) if place else Brew(catalogue=brewable.catalogue.id)
    # By way of JSON, so that it is the same before and after it is stored.
    values = json.decode(json.encode(row))
    write(play, brewable, brew, {name: values[name] for name in ("name", *fields)})


def no_room(scene: Scene, brewable: Brewable[R]) -> str | None:
    added = sum(not brew.replaces for brew in brews_of(scene, brewable.catalogue.id))
    return f"A list holds {MOST_NEW} of your own. Delete one first." if added >= MOST_NEW else None


def _vet(scene: Scene, brewable: Brewable[R], brew: Brew) -> None:
    if not brew.place and (reason := no_room(scene, brewable)):
        raise Refusal(reason)
    if brew.name == OWN:
        raise Refusal(f"“{OWN}” is what pickers call “Write your own”. Try “Own”.", field="name")
    # A printed name stays taken while its row is renamed or hidden, so that it can be put back.
    for row in brewable.catalogue.rows:
        if row.name != brew.replaces and same_name(row.name, brew.name):
            taken = f"The printed list already has {row.name}. Change that one, or put it back."
            raise Refusal(taken, field="name")
    brew.check(scene)
    # In an empty campaign, since someone's having taken a row is no fault of the row's.
    brewable.catalogue.row_of(brew).check(Scene(scene.rules))


def hide(play: Play, brewable: Brewable[R], places: Sequence[str]) -> None:
    for place in places:
        brew = brew_at(play.scene, brewable, place)
        if brew.key:
            play.set(brew, f"{brew.name} is hidden", hidden=True)
        else:
            play.create(replace(brew, hidden=True), f"{brew.name} is hidden")


def lacking(scene: Scene, brewable: Brewable[R], brew: Brew) -> list[Sheet]:
    """Those in play who could have this skill and do not. No other row is everyone's to have."""
    skill = brewable.catalogue.row_of(brew)
    if not isinstance(skill, Skill) or brew.hidden:
        return []
    return [
        sheet
        for sheet in scene.party
        if sheet.character.nature is Nature.PERSON
        and not sheet.marked(Skill, skill.slug)
        and (_namesake(scene, sheet, skill) or _has_room_for(scene, sheet, skill))
    ]


def _has_room_for(scene: Scene, sheet: Sheet, skill: Skill) -> bool:
    return len(sheet.rows) < Sheet.MOST_ROWS and is_allowed(scene, replace(skill, owner=sheet.key))


def _namesake(scene: Scene, sheet: Sheet, skill: Skill) -> Skill | None:
    """A skill of that name that is in no list: the player wrote it, or the GM deleted it."""
    listed = {each.slug for each in scene.rules.ruleset.skills.rows_in(scene)}
    unlisted = (each for each in sheet.all(Skill) if not (each.is_fixed or each.slug in listed))
    return next((each for each in unlisted if same_name(each.name, skill.name)), None)


def teach(play: Play, brewable: Brewable[Any], brew: Brew) -> None:
    skill = brewable.catalogue.row_of(brew)
    for sheet in lacking(play.scene, brewable, brew):
        if own := _namesake(play.scene, sheet, skill):
            _count_as(play, sheet, own, skill.slug)
        else:
            give(play, skill, to=sheet.key)


def _count_as(play: Play, sheet: Sheet, own: Skill, slug: str) -> None:
    """It keeps its numbers, and is raised by whatever raised it or raises the list's skill."""
    play.set(own, f"{own.name} counts as the one in the list", slug=slug)

    def renamed(values: dict[str, Any]) -> dict[str, Any]:
        return {name: slug for name in _NAMING_A_SKILL if values.get(name) == own.id}

    for row in (*sheet.all(Training), *sheet.all(Trait)):
        play.set(row, "", **renamed(asdict(row)))
    for brew in [each for each in play.scene.loose if isinstance(each, Brew)]:
        play.set(brew, "", written=brew.written | renamed(brew.written))
