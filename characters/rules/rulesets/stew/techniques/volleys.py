"""Techniques that attack first. Their qi dice are chosen once every roll to hit has been seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import to_builtins

from characters.rules.attacks import MODIFIER, Attack, Weapon
from characters.rules.combat.aiming import (
    attacks_at,
    can_close_in,
    can_react,
    hindrance,
    react,
    targets_input,
)
from characters.rules.combat.stages import aimed, strike
from characters.rules.combat.waiting import paused
from characters.rules.conditions import end_effect, give_condition
from characters.rules.events import FightEnding
from characters.rules.modules import Activity
from characters.rules.pauses import stored
from characters.rules.roles import Role
from characters.rules.rows import Ability, Condition
from characters.rules.rulesets.stew import numbers
from characters.rules.rulesets.stew.approach import Approach, skill_input
from characters.rules.rulesets.stew.blows import DEFENSE, Blow, dealing
from characters.rules.rulesets.stew.golden_core import dice_input, has_qi, qi_left, throw_qi
from characters.rules.rulesets.stew.techniques.using import BY_SLUG, knows, technique
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import lose_hp
from sessions.engine.inputs import Choices, Input, Number
from sessions.engine.moves import By, Move, move
from sessions.engine.rolls import Origin
from sessions.engine.text.wording import counted

PARALYZED = "paralyzed"

_CROWD = Number("crowd", "How many targets", least=1, most=80, initial=1, required=False)


def _sum_each(play: Play, hits: Sequence[Attack], dice: int, total: int) -> None:
    play.say(f"{total} damage" + (f" to each of {len(hits)}" if len(hits) > 1 else ""))
    for hit in hits:
        strike(play, dealing(hit, total))


def _twice_sum_shared(play: Play, hits: Sequence[Attack], dice: int, total: int) -> None:
    _sum_each(play, hits, dice, 2 * total // len(hits))


def _paralyze(play: Play, hits: Sequence[Attack], dice: int, total: int) -> None:
    text = "Any damage ends it."
    held = Condition(
        name="Paralyzed", text=text, origin=Origin.POST, effect=PARALYZED, helpless=True
    )
    for hit in hits:
        if hit.target:
            give_condition(play, hit.target, held, rounds=dice)
        else:
            play.say(f"The target is paralyzed for {counted(dice, 'turn')}, or until hurt")


@dataclass(frozen=True)
class Volley:
    """`land` is given the hits, [dice] and [sum]. Each die gives it `paces` of reach, if any."""

    role: Role
    usual_skill: str
    land: Callable[[Play, Sequence[Attack], int, int], None] = _sum_each
    has_many_targets: bool = False
    paces: int = 0
    recoil: int = 0
    unreducible: bool = False

    def inputs(self, scene: Scene, ability: Ability) -> Sequence[Input]:
        sheet, many = scene.sheet_of(ability), self.has_many_targets
        unseen = [DEFENSE, *([_CROWD] if many else [])]
        aim = targets_input(scene, sheet, "Targets" if many else "Target", many=many) or unseen
        return [*aim, skill_input(sheet, self.usual_skill), MODIFIER]

    def blow(self, skill: str) -> Blow:
        return Blow.by(Approach.chosen(numbers.STAT_FOR[self.role], skill))

    def answer(self, dice: int) -> tuple[str, Choices]:
        reach = f", {dice * self.paces} paces" if self.paces else ""
        return f"{dice} QD{reach}", {"dice": dice}


VOLLEYS = {
    "hundred-blows": Volley(Role.STRENGTH, "striking", _twice_sum_shared, has_many_targets=True),
    "concussion": Volley(Role.TOUGHNESS, "striking", has_many_targets=True, paces=2, recoil=1),
    "owl-eyes": Volley(Role.AWARENESS, "striking"),
    "feint": Volley(Role.INTELLECT, "hypnosis", _paralyze),
    "demon-beam": Volley(Role.CHARM, "intimidation", paces=5, unreducible=True),
}


def _loose(play: Play, sheet: Sheet, slug: str, *, skill: str, crowd: int = 1, **aim: Any) -> None:
    volley, name = VOLLEYS[slug], BY_SLUG[slug].name
    blow = volley.blow(skill)
    how: Choices = {"role": volley.role, "unreducible": volley.unreducible}
    hits = []
    for attack in attacks_at(sheet.key, Weapon(name), **aim, **how) * crowd:
        if (rolled := aimed(play, blow.noted_on(attack))).hit:
            hits.append(rolled)
        else:
            strike(play, rolled)
    if hits and (left := qi_left(play.scene, sheet)) > 1:
        _ask_for_dice(play, sheet, slug, hits, left)
    else:
        _land(play, sheet, volley, hits, dice=1)


def _ask_for_dice(play: Play, sheet: Sheet, slug: str, hits: Sequence[Attack], left: int) -> None:
    """The first hit is carried as a paused attack, so that the question ends with the turn."""
    first, *others = hits
    waiting = stored(first, otherwise={"dice": 1})
    play.say(f"Waiting for {sheet.name}")
    play.ask(
        f"{BY_SLUG[slug].name} scores {counted(len(hits), 'hit')}. How many qi dice?",
        unleash,
        sheet.character,
        seats=play.scene.seats_of(sheet.character),
        carrying={"slug": slug, "attack": waiting, "hits": to_builtins(others)},
        answers=[VOLLEYS[slug].answer(dice) for dice in range(1, left + 1)],
    )


@move(
    "stew.unleash",
    "Choose the qi dice",
    on=Character,
    by=By.ANSWER,
    inputs=lambda scene, character: [dice_input(scene, character)],
    search_label="Attack",
)
def unleash(
    play: Play,
    character: Character,
    *,
    slug: str,
    attack: Choices,
    hits: Sequence[Choices],
    dice: int,
) -> None:
    play.title = f"lands {BY_SLUG[slug].name}"
    sheet = play.scene.sheet_of(character)
    landing = [hit for hit in map(paused, [attack, *hits]) if not hit.is_in_vain(play.scene)]
    if not (landing and qi_left(play.scene, sheet)):
        play.say("It comes to nothing")
        landing = []
    _land(play, sheet, VOLLEYS[slug], landing, dice=dice)


def _land(play: Play, sheet: Sheet, volley: Volley, hits: Sequence[Attack], *, dice: int) -> None:
    if hits:
        volley.land(play, hits, dice, throw_qi(play, sheet, dice).throw)
    if volley.recoil and sheet.key in play.scene.sheets:
        lose_hp(play, sheet.character, volley.recoil)


def _as_an_action(slug: str) -> Move:
    guards = [] if VOLLEYS[slug].paces else [can_close_in]

    @technique(slug, inputs=VOLLEYS[slug].inputs, guards=guards, sight=None)
    def use(play: Play, sheet: Sheet, **aim: Any) -> None:
        _loose(play, sheet, slug, **aim)

    return use


def offer_owl_eyes(play: Play, attack: Attack) -> Attack:
    victim, blow = attack.victim(play.scene), Blow.of(play.scene, attack)
    if not (victim and blow.stopped and blow.defense == numbers.REF and knows(victim, "owl-eyes")):
        return attack
    if qi_left(play.scene, victim) and not hindrance(play.scene, victim, Activity.REACTION):
        question = (
            f"{victim.name} has dodged {play.scene.sheets[attack.attacker].name}. Strike back?"
        )
        seats, carried = play.scene.seats_of(victim.character), {"attacker": attack.attacker}
        play.ask(question, owl_eyes, victim.character, seats=seats, optional=True, carrying=carried)
    return attack


@move(
    "stew.owl-eyes.react",
    "Owl Eyes",
    on=Character,
    by=By.ANSWER,
    guards=[can_react, can_close_in, has_qi],
)
def owl_eyes(play: Play, character: Character, *, attacker: str) -> None:
    play.title = "strikes back with Owl Eyes"
    sheet = play.scene.sheet_of(character)
    if attacker not in (each.key for each in play.scene.present):
        play.say("It comes to nothing, because the attacker has gone")
        return
    react(play, sheet)
    _loose(play, sheet, "owl-eyes", skill=VOLLEYS["owl-eyes"].usual_skill, targets=[attacker])


def drop_owl_eyes(play: Play, event: FightEnding) -> None:
    for prompt in (each for each in play.scene.prompts if each.move == owl_eyes.id):
        play.close(prompt)


def _is_at_peace(scene: Scene, ability: Ability) -> str | None:
    is_fighting = scene.sheet_of(ability).is_fighting
    return "In a fight, this is offered when your REF stops an attack." if is_fighting else None


@technique("owl-eyes", inputs=VOLLEYS["owl-eyes"].inputs, guards=[_is_at_peace], sight=None)
def owl_eyes_outside_a_fight(play: Play, sheet: Sheet, **aim: Any) -> None:
    """An attacker with no sheet makes no roll here, so the player says when REF saved them."""
    _loose(play, sheet, "owl-eyes", **aim)


def end_paralysis(play: Play, attack: Attack) -> Attack:
    if attack.damage:
        end_effect(play, attack.target, PARALYZED)
    return attack


MOVES = (
    *(_as_an_action(slug) for slug in VOLLEYS if slug != "owl-eyes"),
    unleash,
    owl_eyes,
    owl_eyes_outside_a_fight,
)
