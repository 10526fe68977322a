"""The Monster Slayer: a fighter in four templates, built around a flip weapon."""

from collections.abc import Mapping
from dataclasses import replace as with_changes
from typing import Any

from msgspec.structs import replace

from characters.rules.addons.flip_weapons.weapon import WEAPONS, Flipped, FlipWeapon, WeaponGift
from characters.rules.attacks import Attack, Stage, load_attack
from characters.rules.basics.panels import card
from characters.rules.catalogue import give, name_picked, require_room
from characters.rules.chapters import read_rules
from characters.rules.combat.aiming import react, why_not_react
from characters.rules.combat.damage import raise_damage, tell_damage
from characters.rules.conditions import conditions_with, end_effect
from characters.rules.events import FightEnding
from characters.rules.modifiers import Modifier, Target
from characters.rules.modules import AddOn
from characters.rules.pauses import pause, resume
from characters.rules.pools import add_to, left_in
from characters.rules.rows import Condition, Pool, Template
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choices, Flag, Input
from sessions.engine.moves import By, move
from sessions.engine.panels import Offer, Panel
from sessions.engine.rolls import Origin, Tone

TRACK = "monster-slayer"
# Each ability comes with this number of templates.
RESCUER, PROTECTOR = 3, 4
_ABILITIES = {
    "A": "You bear a flip weapon, and know how to fight with it and make it flip.",
    "B": "You can always tell a monster's traces from those of a natural creature.",
    "C": "Rescue. Take a blow meant for someone in reach, at half damage. A flip readies it again.",
    "D": "Against a creature that will hurt another unless you stop it, weapon damage explodes.",
}
TEMPLATES = [
    Template(
        name=f"Monster Slayer {letter}", text=text, origin=Origin.POST, track=TRACK, bonus=0, hp=1
    )
    for letter, text in _ABILITIES.items()
]

READINESS = Pool(slug="rescue", name="Rescue", count=1, most=1)
# These notes on an attack list the slayers who let it pass, and say whether one has taken it.
_PASSED, _RESCUED = "monster-slayer.passed", "monster-slayer.rescued"

PROTECTING = Condition.define(
    "Protecting",
    "Your foe will hurt someone else unless you stop it, so your weapon damage explodes.",
)


def templates_of(sheet: Sheet) -> list[Template]:
    return sheet.marked(Template, TRACK)


def save_bonus(scene: Scene, sheet: Sheet, _: None) -> list[Modifier]:
    return [Modifier("slayer", len(templates_of(sheet)))]


def lacks_a_first_weapon(sheet: Sheet) -> bool:
    return not templates_of(sheet) and not sheet.all(FlipWeapon)


def _must_lack_a_template(scene: Scene, character: Character) -> str | None:
    has_all = len(templates_of(scene.sheet_of(character))) >= len(TEMPLATES)
    return f"{character.name} has all four templates." if has_all else None


def _award_inputs(scene: Scene, character: Character) -> list[Input]:
    return WeaponGift().inputs(scene) if lacks_a_first_weapon(scene.sheet_of(character)) else []


@move(
    "slayer.award-template",
    "Award a slayer template",
    by=By.GM,
    inputs=_award_inputs,
    guards=[_must_lack_a_template],
)
def award(play: Play, character: Character, **choices: Any) -> None:
    require_room(play.scene, character.key)
    held = {template.name for template in templates_of(play.scene.sheet_of(character))}
    template = next(each for each in TEMPLATES if each.name not in held)
    play.title = f"is awarded {give(play, template, to=character.key).name}"
    if choices:
        give(play, WEAPONS.checked(play.scene, choices, "weapon", character.key))


def can_rescue(sheet: Sheet) -> bool:
    return sheet.is_person and len(templates_of(sheet)) >= RESCUER and left_in(sheet, READINESS) > 0


def _rescuers(scene: Scene, attack: Attack) -> list[Sheet]:
    victim = attack.victim(scene)
    is_ally_hit = attack.hit and victim and victim.is_fighting and not victim.is_foe
    if not is_ally_hit or attack.attacker not in scene.sheets:
        return []
    barred = (attack.attacker, attack.target, *attack.notes.get(_PASSED, ()))
    ready = (each for each in scene.fighters if each.key not in barred and can_rescue(each))
    return [each for each in ready if not why_not_react(scene, each.character)]


def offer_a_rescue(play: Play, attack: Attack) -> Attack | None:
    """Pause a hit on an ally to ask the next slayer who could take it instead."""
    if not (rescuers := _rescuers(play.scene, attack)):
        return attack
    slayer, ally = rescuers[0], play.scene.sheets[attack.target]
    question = f"{ally.name} is hit. If within reach, does {slayer.name} take the blow instead?"
    answers = [("Rescue", {"steps_in": True}), ("Let it land", {"steps_in": False})]
    pause(play, attack, question, rescue, slayer, answers, otherwise={"steps_in": False})
    return None


@move(
    "slayer.rescue",
    "Rescue",
    by=By.ANSWER,
    inputs=[Flag("steps_in", "Take the blow", initial=True)],
)
def rescue(play: Play, slayer: Character, *, steps_in: bool, attack: Mapping[str, Any]) -> None:
    """Take the blow or pass. There is no guard, since the attack must go on in either case."""
    blow, sheet = load_attack(attack), play.scene.sheet_of(slayer)
    if steps_in and sheet in _rescuers(play.scene, blow):
        play.title = f"rescues {play.scene.sheets[blow.target].name}"
        add_to(play, slayer.key, READINESS, -1)
        react(play, sheet)
        resume(play, replace(blow, target=slayer.key).with_note(_RESCUED, True))
        return
    play.title = "can no longer step in" if steps_in else "lets the blow land"
    blow = blow.with_note(_PASSED, [*blow.notes.get(_PASSED, ()), slayer.key])
    if offer_a_rescue(play, blow):
        resume(play, blow)


def halve_if_rescued(play: Play, attack: Attack) -> Attack:
    """Halve a blow that a slayer has taken, even one that nothing else can reduce."""
    if not (attack.notes.get(_RESCUED) and attack.damage):
        return attack
    return tell_damage(play, attack, attack.damage // 2, "halved for Rescue")


def on_flipped(play: Play, event: Flipped) -> None:
    add_to(play, event.character.key, READINESS, 1)


def _protects(sheet: Sheet) -> bool:
    return len(templates_of(sheet)) >= PROTECTOR and bool(conditions_with(sheet, PROTECTING.effect))


def explode(play: Play, attack: Attack) -> Attack:
    """Explode a protector's 6. `natural` stays at 6, for the weapons that flip on it."""
    weapon = attack.weapon
    threw_a_six = attack.natural == 6 and not (attack.is_rolled or weapon.dice)
    if not (weapon.key and threw_a_six and _protects(play.scene.sheets[attack.attacker])):
        return attack
    extra = play.dice.exploding(1, 6).total
    return raise_damage(play, attack, extra, "the exploding 6")


def _must_be_a_protector(scene: Scene, character: Character) -> str | None:
    enough = len(templates_of(scene.sheet_of(character))) >= PROTECTOR
    return None if enough else f"That takes {TEMPLATES[PROTECTOR - 1].name}."


def _must_be_protecting(scene: Scene, character: Character) -> str | None:
    protects = _protects(scene.sheet_of(character))
    return None if protects else f"{character.name} is protecting nobody."


def _must_not_be_protecting(scene: Scene, character: Character) -> str | None:
    protects = _protects(scene.sheet_of(character))
    return f"{character.name} is protecting someone already." if protects else None


# There are two moves, so that a player and the GM tapping at once do not cancel out.
@move(
    "slayer.protect", "Others are in danger", guards=[_must_be_a_protector, _must_not_be_protecting]
)
def protect(play: Play, character: Character) -> None:
    play.title = "fights to protect someone"
    play.say("Their weapon damage explodes")
    give(play, PROTECTING, to=character.key, quietly=True)


@move("slayer.stand-down", "Others are safe", guards=[_must_be_protecting])
def stand_down(play: Play, character: Character) -> None:
    play.title = "has nobody left to protect"
    end_effect(play, character.key, PROTECTING.effect)


def on_fight_ending(play: Play, event: FightEnding) -> None:
    for sheet in play.scene.party:
        end_effect(play, sheet.key, PROTECTING.effect)


class SlayerGift(WeaponGift):
    """The starting gift of the first template, with a flip weapon."""

    id = "monster-slayer"
    title = "Monster Slayer A, with a flip weapon"
    hint = "A weapon fit for monsters, +1 HP and +1 on saves."
    input_name = "slayer_weapon"  # The gift of a weapon alone is on the same form.

    def inputs(self, scene: Scene) -> list[Input]:
        return [WEAPONS.picker(scene, self.input_name, "Flip weapon", note=lambda row: row.up.text)]

    def summary(self, scene: Scene, choices: Choices) -> str:
        return f"{TEMPLATES[0].name}, with {name_picked(choices, self.input_name)}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        give(play, TEMPLATES[0], to=character.key, quietly=True)
        super().apply(play, character, choices)


def panel(scene: Scene, sheet: Sheet) -> Panel:
    cards = [
        card(each, icon="swords", note=f"+{each.hp} HP · +1 on saves")
        for each in templates_of(sheet)
    ]
    if len(cards) >= RESCUER:
        tag, tone = ("Ready", Tone.GOOD) if can_rescue(sheet) else ("Needs a flip", Tone.OPEN)
        cards[RESCUER - 1] = with_changes(cards[RESCUER - 1], tag=tag, tone=tone)
    awarding = Offer(award, sheet.character, asks=lacks_a_first_weapon(sheet))
    offers = [*manoeuvres(scene, sheet), awarding]
    return Panel(id="monster-slayer", title="Monster Slayer", cards=cards, offers=offers)


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(move, sheet.character) for move in (protect, stand_down)]


MONSTER_SLAYER = AddOn(
    id="monster-slayer",
    name="Monster Slayer",
    summary="A fighter in four templates, who bears a flip weapon and takes blows for others.",
    credit="“Come Out // Fight Me”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    needs=["flip-weapons"],
    keeps=[TRACK, READINESS.slug, PROTECTING.effect],
    moves=[award, rescue, protect, stand_down],
    panels=[panel],
    manoeuvres=manoeuvres,
    modifiers={Target.SAVE: save_bonus},
    stages={Stage.HIT: offer_a_rescue, Stage.DAMAGE: explode, Stage.REDUCE: halve_if_rescued},
    listeners={Flipped: on_flipped, FightEnding: on_fight_ending},
    gift=SlayerGift(),
)
