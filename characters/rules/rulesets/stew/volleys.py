"""The techniques that attack: the volleys, Monkey Arms and Devil Feint."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from msgspec import to_builtins

from characters.rules.attacks import MODIFIER, Attack, Weapon, load_attack
from characters.rules.combat import aiming
from characters.rules.combat.aiming import make_attacks, targets_input, why_not_melee, why_not_react
from characters.rules.combat.stages import PAST_THE_ROLL, resolve_hit, run_attack
from characters.rules.conditions import end_effect, give_condition
from characters.rules.events import FightEnding
from characters.rules.items import Damage
from characters.rules.modifiers import Modifier
from characters.rules.modules import Activity
from characters.rules.pauses import dump_attack, noting_ticks, with_its_ticks
from characters.rules.roles import Role
from characters.rules.rows import Ability, Condition
from characters.rules.rulesets.stew import moves, numbers
from characters.rules.rulesets.stew.combat import DEFENSE, Blow, with_damage
from characters.rules.rulesets.stew.fighters import dice_input, has_qi, qi_dice, qi_left, throw_qi
from characters.rules.rulesets.stew.moves import Approach, roll_contest
from characters.rules.rulesets.stew.techniques import knows, name_of, technique
from characters.rules.scene import Play, Scene
from characters.rules.shared.rolls import DEADLOCK, FIRST
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down, lose_hp
from sessions.engine.inputs import Choices, Input, Number
from sessions.engine.moves import By, Guard, Move, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin
from sessions.engine.text import counted

PARALYZED = "paralyzed"

_CROWD = Number("crowd", "How many targets", least=1, most=80, initial=1, required=False)


def _damage_each(play: Play, hits: Sequence[Attack], dice: int, total: int) -> None:
    play.say(f"{total} damage" + (f" to each of {len(hits)}" if len(hits) > 1 else ""))
    for hit in hits:
        run_attack(play, with_damage(hit, total))


def _share_double_damage(play: Play, hits: Sequence[Attack], dice: int, total: int) -> None:
    _damage_each(play, hits, dice, 2 * total // len(hits))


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
    """A technique that rolls every attack to hit before its qi dice are chosen."""

    role: Role
    usual_skill: str
    # Applies the effect, given the hits, the number of qi dice and their sum.
    land: Callable[[Play, Sequence[Attack], int, int], None] = _damage_each
    has_many_targets: bool = False
    paces: int = 0  # The reach for each qi die. With 0, it is a melee attack.
    recoil: int = 0  # The HP that it costs its user.
    unreducible: bool = False

    def inputs(self, scene: Scene, ability: Ability) -> list[Input]:
        sheet, many = scene.sheet_of(ability), self.has_many_targets
        unseen = [DEFENSE, *([_CROWD] if many else [])]
        aim = targets_input(scene, sheet, "Targets" if many else "Target", many=many) or unseen
        return [*aim, moves.skill_input(sheet, self.usual_skill), MODIFIER]

    def blow(self, skill: str) -> Blow:
        return Blow.by(Approach.chosen(numbers.STAT_FOR[self.role], skill))

    def answer(self, dice: int) -> tuple[str, Choices]:
        reach = f", {dice * self.paces} paces" if self.paces else ""
        return f"{qi_dice(dice)}{reach}", {"dice": dice}


VOLLEYS = {
    "hundred-blows": Volley(Role.STRENGTH, "striking", _share_double_damage, has_many_targets=True),
    "concussion": Volley(Role.TOUGHNESS, "striking", has_many_targets=True, paces=2, recoil=1),
    "owl-eyes": Volley(Role.AWARENESS, "striking"),
    "feint": Volley(Role.INTELLECT, "hypnosis", _paralyze),
    "demon-beam": Volley(Role.CHARM, "intimidation", paces=5, unreducible=True),
}


def _roll_volley(
    play: Play, sheet: Sheet, slug: str, *, skill: str, crowd: int = 1, **aim: Any
) -> None:
    volley, name = VOLLEYS[slug], name_of(sheet, slug)
    blow = volley.blow(skill)
    how: Choices = {"role": volley.role, "unreducible": volley.unreducible}
    hits = []
    for attack in make_attacks(sheet.key, Weapon(name), **aim, **how) * crowd:
        if (rolled := resolve_hit(play, blow.noted_on(attack))).hit:
            hits.append(rolled)
        else:
            run_attack(play, rolled)
    if not hits or (left := qi_left(play.scene, sheet)) <= 1:
        _land(play, sheet, volley, hits, dice=1)
        return
    # The first hit is stored as a paused attack, so that the question ends with the turn.
    waiting = dump_attack(noting_ticks(play, hits[0]), otherwise={"dice": 1})
    play.say(f"Waiting for {sheet.name}")
    play.ask(
        f"{name} scores {counted(len(hits), 'hit')}. How many qi dice?",
        choose_volley_dice,
        sheet.character,
        to_player=True,
        carrying={"slug": slug, "attack": waiting, "hits": to_builtins(hits[1:])},
        answers=[volley.answer(dice) for dice in range(1, left + 1)],
    )


@move(
    "stew.unleash",
    "Choose the qi dice",
    by=By.ANSWER,
    inputs=lambda scene, character: [dice_input(scene, character)],
    search_label="Attack",
)
def choose_volley_dice(
    play: Play,
    character: Character,
    *,
    slug: str,
    attack: Choices,
    hits: Sequence[Choices],
    dice: int,
) -> None:
    sheet = play.scene.sheet_of(character)
    play.title = f"lands {name_of(sheet, slug)}"
    landing = [
        hit for hit in map(load_attack, [attack, *hits]) if not hit.target_is_gone(play.scene)
    ]
    if not (landing and qi_left(play.scene, sheet)):
        play.say("It comes to nothing")
        landing = []
    with with_its_ticks(play, load_attack(attack)):
        _land(play, sheet, VOLLEYS[slug], landing, dice=dice)


def _land(play: Play, sheet: Sheet, volley: Volley, hits: Sequence[Attack], *, dice: int) -> None:
    if hits:
        volley.land(play, hits, dice, throw_qi(play, sheet, dice).throw)
    if volley.recoil and sheet.key in play.scene.sheets:
        lose_hp(play, sheet.character, volley.recoil)


def _is_not_fighting(scene: Scene, ability: Ability) -> str | None:
    is_fighting = scene.sheet_of(ability).is_fighting
    return "In a fight, this is offered when your REF stops an attack." if is_fighting else None


def _volley_move(slug: str) -> Move:
    guards: list[Guard] = [] if VOLLEYS[slug].paces else [why_not_melee]
    # Owl Eyes is a reaction, so this move is only for striking back at someone with no sheet.
    if slug == "owl-eyes":
        guards = [_is_not_fighting]

    @technique(slug, inputs=VOLLEYS[slug].inputs, guards=guards, sight=None)
    def use(play: Play, sheet: Sheet, **aim: Any) -> None:
        _roll_volley(play, sheet, slug, **aim)

    return use


VOLLEY_MOVES = [_volley_move(slug) for slug in VOLLEYS]


def offer_owl_eyes(play: Play, attack: Attack) -> Attack:
    victim, blow = attack.victim(play.scene), Blow.of(play.scene, attack)
    if not (victim and blow.stopped and blow.defense == numbers.REF and knows(victim, "owl-eyes")):
        return attack
    if qi_left(play.scene, victim) and not aiming.hindrance(play.scene, victim, Activity.REACTION):
        attacker = play.scene.sheets[attack.attacker]
        question = f"{victim.name} has dodged {attacker.name}. Strike back?"
        carried = {"attacker": attack.attacker}
        play.ask(
            question, owl_eyes, victim.character, to_player=True, optional=True, carrying=carried
        )
    return attack


@move(
    "stew.owl-eyes.react", "Owl Eyes", by=By.ANSWER, guards=[why_not_react, why_not_melee, has_qi]
)
def owl_eyes(play: Play, character: Character, *, attacker: str) -> None:
    play.title = f"strikes back with {name_of(play.scene.sheet_of(character), 'owl-eyes')}"
    sheet = play.scene.sheet_of(character)
    if attacker not in (each.key for each in play.scene.present):
        play.say("It comes to nothing, because the attacker has gone")
        return
    aiming.react(play, sheet)
    _roll_volley(play, sheet, "owl-eyes", skill=VOLLEYS["owl-eyes"].usual_skill, targets=[attacker])


def withdraw_owl_eyes(play: Play, event: FightEnding) -> None:
    for prompt in (each for each in play.scene.prompts if each.move == owl_eyes.id):
        play.close(prompt)


def end_paralysis(play: Play, attack: Attack) -> Attack:
    if attack.damage:
        end_effect(play, attack.target, PARALYZED)
    return attack


def _monkey_arms_inputs(scene: Scene, ability: Ability) -> list[Input]:
    sheet = scene.sheet_of(ability)
    aim = targets_input(scene, sheet) or [DEFENSE]
    return [*aim, dice_input(scene, ability), moves.skill_input(sheet, "striking"), MODIFIER]


@technique("monkey-arms", inputs=_monkey_arms_inputs, sight=None)
def monkey_arms(play: Play, sheet: Sheet, *, dice: int, skill: str, **aim: Any) -> None:
    """Attack once for each qi die, taking the targets in turn and skipping any who fall."""
    attacks = make_attacks(sheet.key, Weapon("Monkey Arms", Damage.AWKWARD), **aim)
    if len(attacks) > dice:
        raise Refusal(f"{len(attacks)} targets take {len(attacks)} qi dice.", field="targets")
    play.say(f"The arms reach {counted(throw_qi(play, sheet, dice).throw, 'pace')}")
    blow = Blow.by(Approach.chosen("dexterity", skill))
    for number, attack in enumerate(islice(cycle(attacks), dice)):
        victim = attack.victim(play.scene)
        if number < len(attacks) or not (victim and is_down(victim)):
            run_attack(play, blow.noted_on(attack))


def _devil_feint_inputs(scene: Scene, ability: Ability) -> list[Input]:
    sheet = scene.sheet_of(ability)
    aim = targets_input(scene, sheet, "Target", many=False) or [moves.THEIR_TOTAL]
    return [
        *aim,
        dice_input(scene, ability),
        *moves.approach_inputs(scene, sheet, "wits", "striking"),
    ]


@technique("devil-feint", inputs=_devil_feint_inputs, sight=None)
def devil_feint(
    play: Play, sheet: Sheet, *, dice: int, targets: Sequence[str] = (), theirs: int = 0, **how: Any
) -> None:
    approach, rival = Approach.chosen(**how), play.scene.sheets[targets[0]] if targets else None
    outcome = roll_contest(play, sheet, rival or theirs, approach, Modifier("qi", dice)).outcome
    if outcome == DEADLOCK:
        return
    damage, loser = throw_qi(play, sheet, dice).throw, rival if outcome == FIRST else sheet
    play.say(f"{loser.name if loser else 'The other side'} takes {damage} damage")
    if loser:
        winner = rival if rival and loser is sheet else sheet
        # The opposed roll takes the place of the roll to hit.
        won = Attack(winner.key, Weapon("Devil Feint"), loser.key, hit=True, reached=PAST_THE_ROLL)
        run_attack(play, Blow.by(approach).noted_on(with_damage(won, damage)))
