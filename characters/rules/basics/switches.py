"""Switching add-ons in mid-campaign. Off and then on again changes nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from characters.rules import conditions, pools
from characters.rules.basics.settling import match_state_to_hp
from characters.rules.combat.waiting import paused
from characters.rules.pauses import resume
from characters.rules.rows import Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Flag, Input
from sessions.engine.moves import By, move
from sessions.engine.records import Prompt, Table
from sessions.engine.refusals import Refusal

# The HP that does not fit under the maximum while an add-on that raises it is off.
INACTIVE_HP = Pool(slug="inactive-hp")


def _switches(scene: Scene, table: Table) -> Sequence[Input]:
    rules = scene.rules
    return [
        Flag(addon.id, addon.name, initial=rules.has(addon.id), hint=addon.summary)
        for addon in rules.all_addons
        if addon.id not in rules.ruleset.includes
    ]


@move("add-ons", "Add-ons", by=By.GM, inputs=_switches, in_place=True)
def switch_addons(play: Play, table: Table, **wanted: bool) -> None:
    """What an add-on has put on the sheets is stowed while it is off, and comes back with it."""
    start, was = play.scene, play.scene.rules
    switches = {each.name: each.initial for each in _switches(start, table)} | wanted
    now = was.with_addons(*(addon_id for addon_id, is_on in switches.items() if is_on))
    for addon in now.addons:
        for needed in was.all_addons:
            if needed.id in addon.needs and wanted.get(needed.id) is False:
                raise Refusal(f"{addon.name} needs {needed.name}. Turn off {addon.name} first.")
    play.title, play.is_correction = "changes the add-ons", True
    for addon in was.all_addons:
        if was.has(addon.id) != now.has(addon.id):
            told = "on" if now.has(addon.id) else "off. What it put on the sheets is kept"
            play.say(f"{addon.name}: {told}")
    if not play.lines:
        return
    play.set(table, "", addons=tuple(addon.id for addon in now.addons))
    for sheet in play.scene.sheets.values():
        _refit_hp(play, sheet, was_most=start.max_hp(start.sheets[sheet.key]).total)
        match_state_to_hp(play, sheet.key)
    # What comes back may be overdue.
    conditions.pass_time(play, 0)


def _refit_hp(play: Play, sheet: Sheet, *, was_most: int) -> None:
    """Stow the HP that no longer fits, or give back what was stowed. That raises nobody from 0."""
    character, most = sheet.character, play.scene.max_hp(sheet).total
    inactive = pools.left_in(sheet, INACTIVE_HP)
    back = min(inactive, max(0, most - was_most)) if character.hp else 0
    label = "HP" if play.scene.rules.shows_hp else ""
    now = play.add(character, "hp", back, label=label, most=most).hp
    is_more_to_come = any(sheet.key in each.needs for each in play.scene.inactive)
    left = inactive + character.hp - now
    if left and is_more_to_come:
        pools.set_to(play, sheet.key, INACTIVE_HP, left)
    else:
        for pool in sheet.marked(Pool, INACTIVE_HP.slug):
            play.remove(pool, "")


@move("attack.go-on", "Go on without it", on=Character, by=By.ANSWER, search_label="Attack")
def go_on(play: Play, character: Character, *, attack: Mapping[str, Any], stands_for: str) -> None:
    play.title = "does without the add-on"
    resume(play, paused(attack))


def stand_in_for_questions(play: Play, start: Scene) -> None:
    """While an attack's question is stowed, the GM is asked instead. When either goes, both do."""
    inactive = {
        each.key: each
        for each in play.scene.inactive
        if isinstance(each, Prompt) and "attack" in each.carried
    }
    stand_ins = _stand_ins(play.scene)
    for key, stand_in in stand_ins.items():
        if key not in inactive:
            play.close(stand_in)
    for key, prompt in inactive.items():
        if key in stand_ins:
            continue
        if key in _stand_ins(start):
            play.close(prompt)
        else:
            stand_in = _stand_in_for(play.scene, prompt)
            play.create(stand_in, "", to=stand_in.audience)


def _stand_ins(scene: Scene) -> dict[str, Prompt]:
    return {each.carried["stands_for"]: each for each in scene.prompts if each.move == go_on.id}


def _stand_in_for(scene: Scene, prompt: Prompt) -> Prompt:
    asker = next(
        it for it in scene.rules.all_addons if any(own.id == prompt.move for own in it.moves)
    )
    attack = prompt.carried["attack"] | {"otherwise": {}}
    return replace(
        prompt,
        question=f"{asker.name} is off, and an attack is still waiting on it: “{prompt.question}”",
        move=go_on.id,
        seats=(),
        carried={"attack": attack, "stands_for": prompt.key},
        answers=(),
    )


MOVES = (switch_addons, go_on)
