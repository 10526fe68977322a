"""What invoking each orb asks and does. A power of the GM's own is told, not rolled."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from characters.rules.addons.orbs.orb import Orb, must_be_held
from characters.rules.attacks import Attack, Weapon, aimed, with_extra_d6
from characters.rules.catalogue import give, need_room
from characters.rules.derived import Modifier
from characters.rules.events import end_conditions
from characters.rules.qi import qi
from characters.rules.roles import Role
from characters.rules.rows import Condition, Item
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import lose_hp, regain_hp
from sessions.engine.calendar import HOUR
from sessions.engine.inputs import Flag, Input, Number, Text
from sessions.engine.moves import By, move
from sessions.engine.names import same_name
from sessions.engine.refusals import Refusal
from sessions.engine.typed import as_typed
from sessions.engine.wording import counted

LASTING = "orb-power"
OX_FORM = "ox-form"
STING_DICE = 7


@dataclass(frozen=True)
class Power:
    """`effect` is called with the play, the bearer's sheet, the orb and the inputs."""

    effect: Callable[..., None]
    inputs: Sequence[Input] = ()


def _told(label: str, *, leaving: str = "") -> Power:
    """What it leaves, if anything, stays on the sheet until it is removed."""

    def effect(play: Play, bearer: Sheet, orb: Orb, *, intent: str) -> None:
        play.say(f"{label}: {intent}" if intent else orb.text)
        if leaving:
            mark = Condition(name=leaving, text=intent or orb.text, source=orb.key)
            give(play, mark, to=bearer.key)

    return Power(effect, [Text("intent", label, longest=200, required=False)])


def _lasting(name: str, minutes: int) -> Power:
    def effect(play: Play, bearer: Sheet, orb: Orb) -> None:
        play.say(f"{name}, for {counted(minutes, 'minute')}")
        _bring_on(play, orb, name, minutes)

    return Power(effect)


def _bring_on(play: Play, orb: Orb, name: str, minutes: int, effect: str = LASTING) -> None:
    end_effect(play, orb)
    condition = Condition(
        name=name,
        text=orb.text,
        origin=orb.origin,
        ends_at=play.scene.table.from_now(minutes),
        effect=effect,
        source=orb.key,
    )
    give(play, condition, to=orb.owner)


def end_effect(play: Play, orb: Orb) -> None:
    """End what the orb is keeping up for its bearer."""
    end_conditions(play, orb.causes(LASTING, play.scene.sheet_of(orb)))


def attack_with(play: Play, bearer: Sheet, role: Role, target: str) -> bool:
    return aimed(play, Attack(bearer.key, Weapon("An orb"), called=target, role=role)).hit


def _deal_qi(play: Play, dice: int) -> None:
    verdict = qi(play.dice, dice=dice)
    play.report(verdict, f"{verdict.throw} damage")


def _ram(play: Play, bearer: Sheet, orb: Orb, *, at_a_creature: bool) -> None:
    if at_a_creature:
        _deal_qi(play, 2)
    else:
        play.say("A hole is smashed through up to a foot of barrier")


def _is_ox(sheet: Sheet) -> bool:
    return any(condition.effect == OX_FORM for condition in sheet.all(Condition))


def _ox(play: Play, bearer: Sheet, orb: Orb) -> None:
    if _is_ox(bearer):
        raise Refusal(f"{bearer.name} is already as large as the Ox can make them.")
    minutes = play.dice.total(3, 6)
    play.say(f"Monstrous for {minutes} minutes")
    _bring_on(play, orb, "Monstrous form", minutes, OX_FORM)
    regain_hp(play, bearer.character, bearer.character.hp)


def ox_hp(sheet: Sheet, most: int) -> Iterable[Modifier]:
    forms = [each for each in sheet.all(Condition) if each.effect == OX_FORM]
    return [Modifier("the Ox", most, form.key) for form in forms[:1]]


def ox_damage(play: Play, attack: Attack) -> Attack:
    is_ox = _is_ox(play.scene.sheets[attack.attacker])
    return with_extra_d6(play, attack, "The Ox") if is_ox else attack


def shrink(play: Play, form: Condition) -> None:
    character = play.scene.sheet_of(form).character
    lose_hp(play, character, character.hp // 2)


def _lion(play: Play, bearer: Sheet, orb: Orb, *, hearers: int) -> None:
    hits = sum(attack_with(play, bearer, Role.INTELLECT, f"Hearer {n + 1}") for n in range(hearers))
    play.say(f"{hits} of {hearers} cannot approach for thirty seconds")
    # The calendar counts whole minutes.
    _bring_on(play, orb, "Thundering", 1)


def _maid(play: Play, bearer: Sheet, orb: Orb, *, intent: str) -> None:
    need_room(play.scene, bearer.key)
    play.say(f"What you fetch: {intent}")
    give(play, Item(name=intent), to=bearer.key)


def _arrow(play: Play, bearer: Sheet, orb: Orb, *, intent: str) -> None:
    play.say(f"What you seek: {intent}")
    question = f"{bearer.name} seeks {intent}. Which way is it, and how far?"
    play.ask(question, point_the_way, bearer.character, carrying={"sought": intent})


@move(
    "orbs.point",
    "Point the way",
    on=Character,
    by=By.ANSWER,
    inputs=[Text("way", "Direction and distance", longest=200)],
)
def point_the_way(play: Play, seeker: Character, *, sought: str, way: str) -> None:
    play.title = f"learns where {sought} is"
    play.say(way)


def _must_be_the_sting(scene: Scene, orb: Orb) -> str | None:
    return None if orb.power == "sting" else f"{orb.name} leaves no marks."


@move(
    "orbs.tattoo",
    "The poison kills",
    on=Orb,
    inputs=[Text("slain", "Who died", longest=50)],
    guards=[must_be_held, _must_be_the_sting],
)
def tattoo(play: Play, orb: Orb, *, slain: str) -> None:
    need_room(play.scene, orb.owner)
    play.title = f"has poisoned {slain}"
    give(play, Condition(name=f"Tattoo: {slain}", origin=orb.origin, source=orb.key), to=orb.owner)


def _sting(play: Play, bearer: Sheet, orb: Orb, *, shares: str) -> None:
    words = re.split(r"[\s,;+]+", as_typed(shares).strip(",; "))
    if not all(word.isdecimal() and int(word) for word in words):
        raise Refusal("Give each eater a whole number of dice, like 4, 3.", field="shares")
    doses = [int(word) for word in words]
    if sum(doses) > STING_DICE:
        raise Refusal(f"That is {sum(doses)} dice, and the Sting has {STING_DICE}.", field="shares")
    for number, dose in enumerate(doses, start=1):
        if attack_with(play, bearer, Role.INTELLECT, f"Eater {number}"):
            _deal_qi(play, dose)


def _jar(play: Play, bearer: Sheet, orb: Orb, *, target: str) -> None:
    if any(same_name(target, prisoner) for prisoner in orb.prisoners):
        raise Refusal(f"{target} is already imprisoned.", field="target")
    if not attack_with(play, bearer, Role.INTELLECT, target):
        return
    others = tuple(name for name in orb.gripped if not same_name(name, target))
    if others == orb.gripped:
        play.set(orb, f"{target} is half caught", gripped=(*others, target))
    else:
        play.set(orb, f"{target} is imprisoned", gripped=others, prisoners=(*orb.prisoners, target))


_SHARES_HINT = "One number for each, seven dice in all at most: 4, 3."
_POWERS = {
    "ram": Power(_ram, [Flag("at_a_creature", "It strikes a creature")]),
    "ox": Power(_ox),
    "twins": _told("The two things", leaving="Twinning"),
    "crab": _lasting("Inside the shell", HOUR),
    "lion": Power(_lion, [Number("hearers", "Creatures in earshot", least=0, most=30, initial=1)]),
    "maid": Power(_maid, [Text("intent", "What you fetch")]),
    "sting": Power(_sting, [Text("shares", "Dice for each eater", initial="7", hint=_SHARES_HINT)]),
    "scales": _told("The promise", leaving="Witness to a promise"),
    "arrow": Power(_arrow, [Text("intent", "What you seek", longest=200)]),
    "crocodile": _lasting("Commanding the beast", 13),
    "jar": Power(_jar, [Text("target", "Target")]),
    "fish": _told("The creature", leaving="A creature remade"),
}


def power_of(orb: Orb) -> Power:
    return _POWERS.get(orb.power) or _told("What you do")


MOVES = (point_the_way, tattoo)
