"""A fusion's joint sheet, and its parting. The bids that lead to it are in `bids`."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from characters.rules.catalogue import give
from characters.rules.combat import turns
from characters.rules.conditions import conditions_with, give_condition
from characters.rules.items import Item
from characters.rules.rows import Condition, Skill
from characters.rules.rulesets.stew import bodies, fighters, numbers
from characters.rules.rulesets.stew.bodies import FUSED
from characters.rules.rulesets.stew.content import DEFENSES, STATS
from characters.rules.rulesets.stew.golden_core import QI, throw_qi
from characters.rules.rulesets.stew.techniques.handover import (
    has_acted,
    has_the_turn,
    sit_out_the_round,
    take_the_turn,
)
from characters.rules.rulesets.stew.techniques.stances import paid_up
from characters.rules.rulesets.stew.techniques.using import left_by
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Row, Sheet
from characters.rules.vitality import delete_character, shift_hp
from sessions.engine.rolls import Origin

FUSION = "fusion"
# What a sheet's own form allows.
_HIGHEST_STAT = 30
_LONGEST_HALF = 29


def fuse(play: Play, pair: Sequence[Sheet], dice: int) -> None:
    throws = [throw_qi(play, each, dice) for each in pair]
    unspent = sum(max(0, dice - throw.facts["rerolls"]) for throw in throws)
    body = bodies.embody(play, _joined(play.scene, pair), _joint_rows(pair, unspent))
    play.say(f"They are {body.name}, with {body.hp} HP and {unspent} QD")
    text = "When this ends, each of the two gets half of the HP that is left."
    give_condition(
        play, body.key, left_by(FUSION, text), rounds=min(throw.throw for throw in throws)
    )
    is_their_turn = has_the_turn(play, *pair)
    for each in pair:
        turns.leave(play, each)
        text = f"You are half of {body.name}, and play on that sheet."
        tie = Condition(name="Fused", text=text, origin=Origin.POST, effect=FUSED, helpless=True)
        give(play, replace(tie, source=body.key), to=each.key, quietly=True)
    if (initiative := bodies.best_initiative(*pair)) is not None:
        turns.join(play, play.scene.sheet_of(body), initiative=initiative)
    if is_their_turn:
        take_the_turn(play, body.key)


def part(play: Play, body: Sheet, *, is_slain: bool = False) -> None:
    if not (fusion := paid_up(play, body)):
        return
    share = 0 if is_slain else fusion.character.hp // 2
    pair, initiative = bodies.tied_to(play.scene, fusion, FUSED), bodies.best_initiative(fusion)
    play.say(f"{fusion.name} comes apart, with {share} HP for each")
    is_its_turn, is_spent = has_the_turn(play, fusion), has_acted(play, fusion)
    delete_character(play, fusion.character)
    for each in pair:
        for tie in conditions_with(each, FUSED):
            play.remove(tie, "")
        if initiative is not None:
            turns.join(play, play.scene.sheets[each.key], initiative=initiative)
        shift_hp(play, each.character, share - each.character.hp)
    if is_its_turn:
        take_the_turn(play, pair[0].key)
    elif is_spent:
        sit_out_the_round(play, *pair)


def _joined(scene: Scene, pair: Sequence[Sheet]) -> Character:
    first, second = (each.character for each in pair)
    # Its own maximum comes from the defenses alone, and theirs may have had more to it.
    defenses = sum(numbers.own(each, row.id).total for each in pair for row in DEFENSES.rows)
    return Character(
        name="-".join(each.name.split()[0][:_LONGEST_HALF] for each in pair),
        nature=Nature.PASSING,
        seat=first.seat,
        partner=second.seat,
        hp=first.hp + second.hp,
        extra_hp=sum(scene.lasting_hp(each).total for each in pair) - defenses,
        level=max(first.level, second.level),
    )


def _joint_rows(pair: Sequence[Sheet], qi_dice: int) -> Iterator[Row]:
    for stat in (*STATS.rows, *DEFENSES.rows):
        together = sum(numbers.own(each, stat.id).total for each in pair)
        yield replace(stat, score=min(together, _HIGHEST_STAT))
    for skill in {row.id: row for each in pair for row in each.all(Skill)}.values():
        rows = ((each, row) for each in pair for row in each.all(Skill) if row.id == skill.id)
        yield replace(
            skill, uses=0, ranks=max(numbers.ranks(each, row).total for each, row in rows)
        )
    # Their templates are in the defenses already. This one is for its Bronze Body alone.
    yield replace(fighters.nth_template(0), hp=0)
    yield replace(QI, count=qi_dice, most=qi_dice)
    yield from bodies.passing_techniques(*pair)
    yield from (item for each in pair for item in each.all(Item))
