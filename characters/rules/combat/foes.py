"""Foes, and the bestiary that they can be kept in."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, islice
from typing import Any

from msgspec.structs import replace

from characters.rules.attacks import Weapon
from characters.rules.combat import turns
from characters.rules.combat.aiming import aim_inputs, can_act, can_close_in, strike_each
from characters.rules.combat.lines import MOST_AT_ONCE, as_line, read_changes, read_line, read_page
from characters.rules.rows import Profile
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from sessions.engine.audience import GM_ONLY, Sight
from sessions.engine.inputs import Flag, Input, Number, Text, from_record
from sessions.engine.moves import By, Move, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import same_name

MOST_PAGES = 500


def bestiary(scene: Scene) -> list[Profile]:
    pages = (each for each in scene.loose if isinstance(each, Profile))
    return sorted(pages, key=lambda page: page.name.casefold())


def _line_input(scene: Scene, label: str, example: str) -> Text:
    traits = "".join(f", {each.name} {each.initial}" for each in scene.rules.ruleset.foe_traits)
    hint = f"Like “{example}”. Unless you say otherwise, a foe has hp 6, d6{traits}."
    if not (traits or scene.rules.shows_hp):
        hint = f"Like “{example.partition(',')[0]}”. A foe needs no numbers."
    return Text("line", label, longest=200, hint=hint, private=True)


@contextmanager
def _reading_the_line() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(str(refusal), field="line") from refusal


def _adding(scene: Scene, table: Table) -> Sequence[Input]:
    keep = Flag("keep", "Keep in the bestiary", private=True)
    return [_line_input(scene, "Foes", "6 x bandit, hp 4, d6"), keep]


@move("foes.add", "Add foes", by=By.GM, inputs=_adding)
def add(play: Play, table: Table, *, line: str, keep: bool) -> None:
    with _reading_the_line():
        many, profile = read_line(line, play.scene.rules.ruleset.foe_traits, bestiary(play.scene))
    if keep:
        _write_page(play, profile)
    bring_on(play, profile, many)


@move(
    "foes.summon",
    "Add",
    on=Profile,
    by=By.GM,
    inputs=[Number("many", "How many", least=1, most=MOST_AT_ONCE, initial=1)],
    search_label=add.label,
)
def summon(play: Play, page: Profile, *, many: int) -> None:
    bring_on(play, page, many)


def bring_on(play: Play, profile: Profile, many: int) -> None:
    """If there is no fight, this starts one."""
    present = play.scene.fighters if play.scene.fight else play.scene.party
    if len(present) + many > turns.MOST_FIGHTERS:
        raise Refusal(f"A fight holds {turns.MOST_FIGHTERS}, and has {len(present)} already.")
    play.title = f"brings on {profile.name}" + (f" × {many}" if many > 1 else "")
    if not play.scene.fight:
        turns.begin(play)
    for name in list(islice(_names(play.scene, profile.name, many), many)):
        turns.join(play, embody(play, profile, name))
    if play.scene.rules.shows_hp:
        play.say(as_line(profile), to=GM_ONLY)


def embody(play: Play, profile: Profile, name: str) -> Sheet:
    seat = next(player.key for player in play.scene.players if player.is_gm)
    foe = play.create(Character(name=name, seat=seat, nature=Nature.FOE), "")
    play.create(replace(profile, owner=foe.key), "")
    play.add(foe, "hp", profile.hp)
    return play.scene.sheets[foe.key]


def _names(scene: Scene, name: str, many: int) -> Iterator[str]:
    """Numbered, unless it is the only one of its kind."""
    alike = re.compile(rf"{re.escape(name)}( \d+)?", re.IGNORECASE)
    taken = [sheet.name for sheet in scene.fighters if alike.fullmatch(sheet.name)]
    if many == 1 and not taken:
        yield name
    for number in count(len(taken) + 1):
        if not any(same_name(f"{name} {number}", each) for each in taken):
            yield f"{name} {number}"


def _write_page(play: Play, profile: Profile) -> None:
    pages = bestiary(play.scene)
    if page := next((each for each in pages if same_name(each.name, profile.name)), None):
        _renumber(play, page, profile)
    elif len(pages) >= MOST_PAGES:
        raise Refusal(f"The bestiary holds {MOST_PAGES}. Remove one first.")
    else:
        play.create(replace(profile, owner=None), f"{profile.name} is in the bestiary")


def _renumber(play: Play, old: Profile, new: Profile) -> None:
    wording = f"{new.name}: {as_line(new)}"
    play.set(old, wording, name=new.name, hp=new.hp, damage=new.damage, numbers=new.numbers)


@move(
    "bestiary.write",
    "Write a foe",
    by=By.GM,
    inputs=lambda scene, table: [_line_input(scene, "Foe", "wolf, hp 5, d6")],
    sight=Sight.GM,
    search_label="Bestiary",
)
def write_page(play: Play, table: Table, *, line: str) -> None:
    play.title = "writes in the bestiary"
    with _reading_the_line():
        page = read_page(line, play.scene.rules.ruleset.foe_traits, bestiary(play.scene))
    _write_page(play, page)


def _is_a_page(scene: Scene, profile: Profile) -> str | None:
    return "That belongs to a foe." if profile.owner else None


@move(
    "bestiary.remove",
    "Remove",
    on=Profile,
    by=By.GM,
    guards=[_is_a_page],
    sight=Sight.GM,
    caution="Remove this from the bestiary?",
    search_label="Bestiary",
)
def remove_page(play: Play, page: Profile) -> None:
    play.title = "tears a page from the bestiary"
    play.remove(page, f"{page.name} is gone")


def _is_a_foe(scene: Scene, character: Character) -> str | None:
    return None if character.is_foe else f"{character.name} is no foe."


def _as_written(scene: Scene, foe: Character) -> Sequence[Input]:
    line = f"{foe.name}, {as_line(scene.sheet_of(foe).one(Profile))}"
    hint = "Like “Bandit chief, hp 9, d8”. Whatever you leave out stays as it is."
    return from_record([Text("line", "Foe", longest=200, hint=hint, initial=line, private=True)])


def _for_a_foe(name: str, label: str, **declared: Any) -> Callable[[Callable[..., None]], Move]:
    guards = [_is_a_foe, *declared.pop("guards", ())]
    return move(name, label, on=Character, by=By.GM, guards=guards, allows_foes=True, **declared)


@_for_a_foe("foes.change", "Change its numbers", inputs=_as_written, button="Change")
def change(play: Play, foe: Character, *, line: str) -> None:
    """Until it is renamed, Bandit 2 is still kept in the bestiary as Bandit."""
    old = play.scene.sheet_of(foe).one(Profile)
    with _reading_the_line():
        new = read_changes(line, play.scene.rules.ruleset.foe_traits, replace(old, name=foe.name))
    # It would count as unhurt, and so be healed when a mistyped maximum was put right.
    if new.hp <= foe.hp < old.hp:
        hurt = f"{foe.name} is hurt and has {foe.hp} HP left, so its full HP must be higher."
        raise Refusal(hurt, field="line")
    play.title = "is changed by the GM"
    if new.name != foe.name:
        play.say(f"Now called {new.name}")
        play.set(foe, "", name=new.name)
    _renumber(play, old, replace(new, name=old.name) if new.name == foe.name else new)


@_for_a_foe("foes.keep", "Keep in the bestiary", sight=Sight.GM, search_label="Bestiary")
def keep(play: Play, foe: Character) -> None:
    play.title = "is kept for another day"
    _write_page(play, play.scene.sheet_of(foe).one(Profile))


@_for_a_foe("foes.show", "Show or hide its numbers")
def show(play: Play, foe: Character) -> None:
    play.title = f"has its numbers {'hidden' if foe.shown else 'shown'}"
    play.set(foe, "", shown=not foe.shown)
    if not foe.shown:
        play.say(f"HP {foe.hp}. At full strength: {as_line(play.scene.sheet_of(foe).one(Profile))}")


@_for_a_foe("foes.attack", "Attack", inputs=aim_inputs, guards=[can_act, can_close_in], sight=None)
def attack(play: Play, foe: Character, **aim: Any) -> None:
    play.title = "attacks"
    profile = play.scene.sheet_of(foe).one(Profile)
    strike_each(play, foe.key, Weapon(profile.name, dice=profile.damage), **aim)


MOVES = (add, summon, write_page, remove_page, change, keep, show, attack)
