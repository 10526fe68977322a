"""What invoking each orb asks and does. A power of the GM's own is told, not rolled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from characters.rules.addons.orbs import beast, blows
from characters.rules.addons.orbs.orb import Orb, as_played, is_native, must_be_held
from characters.rules.attacks import Attack
from characters.rules.catalogue import give, need_room
from characters.rules.combat.damage import with_extra_d6
from characters.rules.conditions import conditions_with, give_condition
from characters.rules.events import Joined, end_conditions
from characters.rules.items import Item
from characters.rules.modifiers import Modifier
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import lose_hp, regain_hp
from sessions.engine.calendar import HOUR
from sessions.engine.inputs import Input, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import counted

LASTING = "orb-power"
OX_FORM = "ox-form"


@dataclass(frozen=True)
class Power:
    """`effect` is called with the play, the bearer's sheet, the orb and the inputs."""

    effect: Callable[..., None]
    asks: Sequence[Input] | Callable[[Scene, Sheet], Sequence[Input]] = ()

    def inputs(self, scene: Scene, bearer: Sheet) -> Sequence[Input]:
        return self.asks(scene, bearer) if callable(self.asks) else self.asks


def _told(label: str, *, leaving: str = "") -> Power:
    """What it leaves, if anything, stays on the sheet until it is removed."""

    def effect(play: Play, bearer: Sheet, orb: Orb, *, intent: str) -> None:
        play.say(f"{label}: {intent}" if intent else orb.text)
        if leaving:
            mark = Condition(name=leaving, text=intent or orb.text, source=orb.key)
            give(play, mark, to=bearer.key)

    return Power(effect, [Text("intent", label, longest=200, required=False)])


def _keep_up(play: Play, orb: Orb, name: str, minutes: int) -> None:
    play.say(f"{name}, for {counted(minutes, 'minute')}")
    _bring_on(play, orb, name, minutes)


def _keeping_up(scene: Scene, sheet: Sheet, power: str) -> Orb | None:
    """The orb of that power, if it is keeping up an effect for them."""
    sources = (scene.find(each.source) for each in conditions_with(sheet, LASTING))
    return next((each for each in sources if isinstance(each, Orb) and each.power == power), None)


def _bring_on(
    play: Play, orb: Orb, name: str, minutes: int | None, effect: str = LASTING, *, rounds: int = 0
) -> None:
    end_effect(play, orb)
    condition = Condition(
        name=name,
        text=as_played(play.scene, orb).text,
        origin=orb.origin,
        effect=effect,
        source=orb.key,
    )
    give_condition(play, play.scene.sheet_of(orb).key, condition, minutes=minutes, rounds=rounds)


def end_effect(play: Play, orb: Orb) -> None:
    """End what the orb is keeping up for its bearer."""
    end_conditions(play, orb.causes(LASTING, play.scene.sheet_of(orb)))


def _is_ox(sheet: Sheet) -> bool:
    return any(condition.effect == OX_FORM for condition in sheet.all(Condition))


def _ox(play: Play, bearer: Sheet, orb: Orb) -> None:
    if _is_ox(bearer):
        raise Refusal(f"{bearer.name} is already as large as the Ox can make them.")
    minutes = play.dice.total(3, 6)
    play.say(f"Monstrous for {minutes} minutes")
    _bring_on(play, orb, "Monstrous form", minutes, OX_FORM)
    regain_hp(play, bearer.character, bearer.character.hp)


def ox_hp(scene: Scene, sheet: Sheet, most: int) -> Iterable[Modifier]:
    forms = [each for each in sheet.all(Condition) if each.effect == OX_FORM]
    return [Modifier("the Ox", most, form.key) for form in forms[:1]]


def ox_damage(play: Play, attack: Attack) -> Attack:
    is_ox = _is_ox(play.scene.sheets[attack.attacker]) and not is_native(play.scene)
    is_a_blow = attack.weapon.deals_damage and attack.damage
    return with_extra_d6(play, attack, "The Ox") if is_ox and is_a_blow else attack


def shrink(play: Play, form: Condition) -> None:
    character = play.scene.sheet_of(form).character
    lose_hp(play, character, character.hp // 2)


def _crab(play: Play, bearer: Sheet, orb: Orb) -> None:
    _keep_up(play, orb, "Inside the shell", HOUR)


def crab_shell(play: Play, attack: Attack) -> Attack:
    """It stops even what nothing else reduces."""
    both = (play.scene.sheets.get(key) for key in (attack.attacker, attack.target))
    if not (attack.damage and any(it and _keeping_up(play.scene, it, "crab") for it in both)):
        return attack
    play.say("Nothing passes the Crab's shell")
    return replace(attack, damage=0)


def _crocodile(play: Play, bearer: Sheet, orb: Orb) -> None:
    _keep_up(play, orb, "Commanding the beast", 13)
    beast.call_up(play, orb)


def on_joining(play: Play, event: Joined) -> None:
    orb = _keeping_up(play.scene, play.scene.sheet_of(event.character), "crocodile")
    if orb and orb.owner == event.character.key:
        beast.call_up(play, orb)


def _lion(play: Play, bearer: Sheet, orb: Orb, **hearers: Any) -> None:
    blows.thunder(play, bearer, orb, **hearers)
    _bring_on(play, orb, "Thundering", None, rounds=blows.THUNDER_ROUNDS)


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


_POWERS = {
    "ram": Power(blows.ram, blows.ram_inputs),
    "ox": Power(_ox),
    "twins": _told("The two things", leaving="Twinning"),
    "crab": Power(_crab),
    "lion": Power(_lion, blows.lion_inputs),
    "maid": Power(_maid, [Text("intent", "What you fetch")]),
    "sting": Power(blows.sting, blows.sting_inputs),
    "scales": _told("The promise", leaving="Witness to a promise"),
    "arrow": Power(_arrow, [Text("intent", "What you seek", longest=200)]),
    "crocodile": Power(_crocodile),
    "jar": Power(blows.jar, blows.jar_inputs),
    "fish": _told("The creature", leaving="A creature remade"),
}


def power_of(orb: Orb) -> Power:
    return _POWERS.get(orb.power) or _told("What you do")


MOVES = (point_the_way, tattoo)
