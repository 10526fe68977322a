"""Checking and saving a brew, and giving a homebrew skill or stat to the characters who lack it."""

from typing import Any

from msgspec import json
from msgspec.structs import asdict, replace

from characters.rules.catalogue import OWN, Brew, Brewable, brews_of, give, why_not_allowed
from characters.rules.homebrew import new_stats
from characters.rules.homebrew.copies import versions_held
from characters.rules.homebrew.lists import lists_of
from characters.rules.rows import ListedStat, Skill, Training, Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import R, Row, Sheet
from sessions.engine.inputs import Choices
from sessions.engine.refusals import Refusal
from sessions.engine.text import same_name

MOST_NEW = 100
# The fields by which a background, a feat or a course of study names a skill.
_SKILL_FIELDS = ("first_skill", "second_skill", "slug")


def brew_at(scene: Scene, brewable: Brewable[R], place: str) -> Brew:
    """Return the brew at a place in the list, or an empty one if there is none yet."""
    listed = brewable.catalogue.id
    empty = Brew(name=place, catalogue=listed, replaces=place)
    return next((each for each in brews_of(scene, listed) if each.place == place), empty)


def list_of(scene: Scene, brew: Brew) -> Brewable[Any] | None:
    """Return the list that a brew is in, unless that is of an add-on that is off."""
    lists = lists_of(scene.rules.ruleset, scene.rules.addons)
    return next((each for each in lists if each.catalogue.id == brew.catalogue), None)


def row_of(scene: Scene, brewable: Brewable[R], brew: Brew) -> R:
    return brewable.catalogue.printed_in(scene).row_of(brew)


def write(play: Play, brewable: Brewable[R], brew: Brew, choices: Choices) -> Brew:
    """Check and save a brew with the form's answers."""
    written = {name: value for name, value in choices.items() if name != "name"}
    earlier = versions_held(play.scene, brewable, brew)
    brew = replace(brew, name=choices["name"], written=brew.written | written, earlier=earlier)
    if isinstance(brewable.catalogue.blank, ListedStat):
        brew = new_stats.as_a_stat(play.scene, brew)
    _check(play.scene, brewable, brew)
    if brew.key:
        return play.set(brew, "", name=brew.name, written=brew.written, earlier=earlier)
    return play.create(brew, "")


def adopt(play: Play, brewable: Brewable[R], row: R, *fields: str) -> None:
    """Copy some fields of a sheet's row into the list, over any row of the same name."""
    listed = brewable.catalogue.by_place(play.scene)
    place = next((at for at, each in listed.items() if same_name(each.name, row.name)), None)
    brew = brew_at(play.scene, brewable, place) if place else Brew(catalogue=brewable.catalogue.id)
    # Going through JSON makes the values the same before and after they are stored.
    values = json.decode(json.encode(row))
    write(play, brewable, brew, {name: values[name] for name in ("name", *fields)})


def why_no_room(scene: Scene, brewable: Brewable[R]) -> str | None:
    if brewable.is_closed:
        return "The rules fix how many rows this table has. Change one instead."
    added = sum(not brew.replaces for brew in brews_of(scene, brewable.catalogue.id))
    return f"A list holds {MOST_NEW} of your own. Delete one first." if added >= MOST_NEW else None


def _check(scene: Scene, brewable: Brewable[R], brew: Brew) -> None:
    if not brew.place and (reason := why_no_room(scene, brewable)):
        raise Refusal(reason)
    if brew.name == OWN:
        raise Refusal(f"“{OWN}” is what pickers call “Write your own”. Try “Own”.", field="name")
    # A printed name stays taken while its row is renamed or hidden, so that it can be put back.
    stored = scene.find(brew.key)
    had_it_first = isinstance(stored, Brew) and same_name(stored.name, brew.name)
    for row in () if had_it_first else brewable.catalogue.printed_in(scene).rows:
        if row.name != brew.replaces and same_name(row.name, brew.name):
            taken = f"The printed list already has {row.name}. Change that one, or put it back."
            raise Refusal(taken, field="name")
    brew.check(scene)
    # Check it in an empty scene, so that it is not refused because someone already has it.
    row_of(scene, brewable, brew).check(Scene(scene.rules))


def lacking(scene: Scene, brewable: Brewable[R], brew: Brew) -> list[Sheet]:
    return [] if brew.hidden else _without(scene, row_of(scene, brewable, brew))


def _without(scene: Scene, row: Row) -> list[Sheet]:
    """Return the people who could have the row and do not. Only skills and stats go to everyone."""
    people = [sheet for sheet in scene.party if sheet.is_person]
    if isinstance(row, ListedStat):
        return [sheet for sheet in people if new_stats.can_take(scene, sheet, row)]
    return [
        sheet
        for sheet in people
        if isinstance(row, Skill)
        and not sheet.marked(Skill, row.slug)
        and (_unlisted_namesake(scene, sheet, row) or _has_room_for(scene, sheet, row))
    ]


def _has_room_for(scene: Scene, sheet: Sheet, skill: Skill) -> bool:
    is_full = len(sheet.rows) >= Sheet.MOST_ROWS
    return not (is_full or why_not_allowed(scene, replace(skill, owner=sheet.key)))


def _unlisted_namesake(scene: Scene, sheet: Sheet, skill: Skill) -> Skill | None:
    """Return the sheet's skill of that name, if the player wrote it or the GM deleted it."""
    listed = {each.slug for each in scene.rules.ruleset.skills.rows_in(scene)}
    unlisted = (each for each in sheet.all(Skill) if not (each.is_fixed or each.slug in listed))
    return next((each for each in unlisted if same_name(each.name, skill.name)), None)


def teach(play: Play, brewable: Brewable[Any], brew: Brew) -> None:
    if not brew.hidden:
        give_to_all(play, row_of(play.scene, brewable, brew))


def give_to_all(play: Play, row: Row, *, only: str = "") -> None:
    """Give a listed skill or stat to all who lack it, or `only` to one. A stat throws dice."""
    for sheet in (it for it in _without(play.scene, row) if only in ("", it.key)):
        if isinstance(row, ListedStat):
            new_stats.give_rolled(play, sheet, row)
        elif isinstance(row, Skill) and (own := _unlisted_namesake(play.scene, sheet, row)):
            _link_to_list(play, sheet, own, row.slug)
        else:
            give(play, row, to=sheet.key)


def _link_to_list(play: Play, sheet: Sheet, own: Skill, slug: str) -> None:
    """Give a character's own skill the list's slug. It keeps its numbers and its bonuses."""
    play.set(own, f"{own.name} counts as the one in the list", slug=slug)

    def renamed(values: dict[str, Any]) -> dict[str, Any]:
        return {name: slug for name in _SKILL_FIELDS if values.get(name) == own.id}

    for row in (*sheet.all(Training), *sheet.all(Trait)):
        play.set(row, "", **renamed(asdict(row)))
    for brew in [each for each in play.scene.unowned if isinstance(each, Brew)]:
        play.set(brew, "", written=brew.written | renamed(brew.written))
