"""What each change to a list does."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from characters.rules.brews import Brew, brews_of
from characters.rules.catalogue import OWN, Brewable, give, is_allowed
from characters.rules.rows import Skill
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Nature, R, Sheet
from sessions.engine.inputs import Choices
from sessions.engine.names import same_name
from sessions.engine.refusals import Refusal

MOST_NEW = 100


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
        and len(sheet.rows) < Sheet.MOST_ROWS
        and not sheet.marked(Skill, skill.slug)
        and is_allowed(scene, replace(skill, owner=sheet.key))
    ]


def teach(play: Play, brewable: Brewable[R], brew: Brew) -> None:
    for sheet in lacking(play.scene, brewable, brew):
        give(play, brewable.catalogue.row_of(brew), to=sheet.key)
