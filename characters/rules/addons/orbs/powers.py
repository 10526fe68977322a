"""What invoking each orb asks and does. A power that the GM wrote is narrated."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from characters.rules.addons.orbs import attacks
from characters.rules.addons.orbs.orb import Orb, is_built_in, must_be_held
from characters.rules.attacks import Attack
from characters.rules.catalogue import give, require_room
from characters.rules.combat import foes, moves, turns
from characters.rules.combat.damage import with_extra_d6
from characters.rules.conditions import conditions_with, give_condition
from characters.rules.events import Joined, Removing, end_conditions
from characters.rules.items import Item
from characters.rules.modifiers import Modifier
from characters.rules.rows import Condition, Profile
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import lose_hp, regain_hp
from sessions.engine.calendar import HOUR
from sessions.engine.inputs import Input, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin
from sessions.engine.text import counted

LASTING = "orb-power"  # The effect of a power that lasts for a time.
OX_FORM = "ox-form"
BEAST = "orb-beast"  # The effect that ties the Crocodile's beast to its orb.
_BEAST_PROFILE = Profile(name="Shadow beast", hp=30, damage="2d6")


@dataclass(frozen=True)
class Power:
    """What an orb does when it is invoked."""

    effect: Callable[..., None]  # Takes the play, the bearer's sheet, the orb and the inputs.
    asks: Sequence[Input] | Callable[[Scene, Sheet], Sequence[Input]] = ()  # Callable if aimed.

    def inputs(self, scene: Scene, bearer: Sheet) -> list[Input]:
        return list(self.asks(scene, bearer) if callable(self.asks) else self.asks)


def _narrated(label: str, *, leaving: str = "") -> Power:
    """Return a power that is only described. It may leave a condition named `leaving`."""

    def effect(play: Play, bearer: Sheet, orb: Orb, *, intent: str) -> None:
        play.say(f"{label}: {intent}" if intent else orb.text)
        if leaving:
            mark = Condition(name=leaving, text=intent or orb.text, source=orb.key)
            give(play, mark, to=bearer.key)

    return Power(effect, [Text("intent", label, longest=200, required=False)])


def _sustain(play: Play, orb: Orb, name: str, minutes: int) -> None:
    play.say(f"{name}, for {counted(minutes, 'minute')}")
    _start_effect(play, orb, name, minutes)


def _sustaining_orb(scene: Scene, sheet: Sheet, power: str) -> Orb | None:
    """Return the orb with that power whose effect is on the sheet, if there is one."""
    sources = (scene.find(each.source) for each in conditions_with(sheet, LASTING))
    return next((each for each in sources if isinstance(each, Orb) and each.power == power), None)


def _start_effect(
    play: Play, orb: Orb, name: str, minutes: int | None, effect: str = LASTING, *, rounds: int = 0
) -> None:
    end_lasting_effect(play, orb)
    text = orb.for_ruleset(play.scene).text
    condition = Condition(name=name, text=text, origin=orb.origin, effect=effect, source=orb.key)
    give_condition(play, play.scene.sheet_of(orb).key, condition, minutes=minutes, rounds=rounds)


def end_lasting_effect(play: Play, orb: Orb) -> None:
    end_conditions(play, orb.causes(LASTING, play.scene.sheet_of(orb)))


def _ox(play: Play, bearer: Sheet, orb: Orb) -> None:
    if conditions_with(bearer, OX_FORM):
        raise Refusal(f"{bearer.name} is already as large as the Ox can make them.")
    minutes = play.dice.total(3, 6)
    play.say(f"Monstrous for {minutes} minutes")
    _start_effect(play, orb, "Monstrous form", minutes, OX_FORM)
    regain_hp(play, bearer.character, bearer.character.hp)


def ox_hp(scene: Scene, sheet: Sheet, most: int) -> Iterable[Modifier]:
    return [Modifier("the Ox", most, form.key) for form in conditions_with(sheet, OX_FORM)[:1]]


def ox_damage(play: Play, attack: Attack) -> Attack:
    is_ox = conditions_with(play.scene.sheets[attack.attacker], OX_FORM)
    is_boosted = attack.weapon.deals_damage and attack.damage and not is_built_in(play.scene)
    return with_extra_d6(play, attack, "The Ox") if is_ox and is_boosted else attack


def _crab(play: Play, bearer: Sheet, orb: Orb) -> None:
    _sustain(play, orb, "Inside the shell", HOUR)


def crab_shell(play: Play, attack: Attack) -> Attack:
    """Stop all damage into or out of the Crab's shell, even damage that nothing else reduces."""
    both = (play.scene.sheets.get(key) for key in (attack.attacker, attack.target))
    if not (attack.damage and any(it and _sustaining_orb(play.scene, it, "crab") for it in both)):
        return attack
    play.say("Nothing passes the Crab's shell")
    return replace(attack, damage=0)


def crab_shell_past_armour(play: Play, attack: Attack) -> Attack:
    """Stop what an effect deals to another, which skips the stage of armour."""
    return crab_shell(play, attack) if attack.attacker else attack


def _crocodile(play: Play, bearer: Sheet, orb: Orb) -> None:
    _sustain(play, orb, "Commanding the beast", 13)
    _summon_beast(play, orb)


def _summon_beast(play: Play, orb: Orb) -> None:
    """Bring the Crocodile's beast into its bearer's fight, unless it is there or has no room.

    It is a foe with visible numbers, which the GM runs as the bearer says.
    """
    scene, bearer = play.scene, play.scene.sheet_of(orb)
    is_full = len(scene.fighters) >= turns.MOST_FIGHTERS
    if not bearer.is_fighting or is_full or _beasts(scene, orb.key):
        return
    numbers = {each.name: each.initial for each in scene.rules.ruleset.foe_traits}
    beast = foes.create_foe(play, replace(_BEAST_PROFILE, numbers=numbers), _BEAST_PROFILE.name)
    play.set(beast.character, "", shown=True)
    bound = Condition(name=f"Obeys {bearer.name}", effect=BEAST, source=orb.key, origin=Origin.OURS)
    give_condition(play, beast.key, bound)
    turns.join(play, play.scene.sheets[beast.key])


def _beasts(scene: Scene, orb_key: str) -> list[Sheet]:
    bonds = ((sheet, each) for sheet in scene.present for each in conditions_with(sheet, BEAST))
    return [sheet for sheet, bond in bonds if bond.source == orb_key]


def on_joined(play: Play, event: Joined) -> None:
    """Bring the beast along when a bearer who commands it joins a fight."""
    orb = _sustaining_orb(play.scene, play.scene.sheet_of(event.character), "crocodile")
    if orb and orb.owner == event.character.key:
        _summon_beast(play, orb)


def on_removing(play: Play, event: Removing) -> None:
    """Shrink the Ox's bearer, or dismiss the beast, as the condition behind it ends."""
    if isinstance(event.row, Condition) and event.row.effect == OX_FORM:
        character = play.scene.sheet_of(event.row).character
        lose_hp(play, character, character.hp // 2)
    elif isinstance(event.row, Condition) and event.row.effect == LASTING:
        title = play.title
        for beast in _beasts(play.scene, event.row.source):
            moves.leave.rule(play, beast.character)
        play.title = title


def _lion(play: Play, bearer: Sheet, orb: Orb, **hearers: Any) -> None:
    attacks.thunder(play, bearer, orb, **hearers)
    _start_effect(play, orb, "Thundering", None, rounds=attacks.THUNDER_ROUNDS)


def _maid(play: Play, bearer: Sheet, orb: Orb, *, intent: str) -> None:
    require_room(play.scene, bearer.key)
    play.say(f"What you fetch: {intent}")
    give(play, Item(name=intent), to=bearer.key)


def _arrow(play: Play, bearer: Sheet, orb: Orb, *, intent: str) -> None:
    play.say(f"What you seek: {intent}")
    question = f"{bearer.name} seeks {intent}. Which way is it, and how far?"
    play.ask(question, point_the_way, bearer.character, carrying={"sought": intent})


@move(
    "orbs.point",
    "Point the way",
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
    inputs=[Text("slain", "Who died", longest=50)],
    guards=[must_be_held, _must_be_the_sting],
)
def tattoo(play: Play, orb: Orb, *, slain: str) -> None:
    require_room(play.scene, orb.owner)
    play.title = f"has poisoned {slain}"
    give(play, Condition(name=f"Tattoo: {slain}", origin=orb.origin, source=orb.key), to=orb.owner)


_POWERS = {
    "ram": Power(attacks.ram, attacks.ram_inputs),
    "ox": Power(_ox),
    "twins": _narrated("The two things", leaving="Twinning"),
    "crab": Power(_crab),
    "lion": Power(_lion, attacks.lion_inputs),
    "maid": Power(_maid, [Text("intent", "What you fetch")]),
    "sting": Power(attacks.sting, attacks.sting_inputs),
    "scales": _narrated("The promise", leaving="Witness to a promise"),
    "arrow": Power(_arrow, [Text("intent", "What you seek", longest=200)]),
    "crocodile": Power(_crocodile),
    "jar": Power(attacks.jar, attacks.jar_inputs),
    "fish": _narrated("The creature", leaving="A creature remade"),
}


def power_of(orb: Orb) -> Power:
    return _POWERS.get(orb.power) or _narrated("What you do")
