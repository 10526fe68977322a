"""Being hurt: Rush absorbs the damage, and whatever gets through may be Critical."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from characters.rules.addons.rush.pool import MOST_BUTTONS, POOL, rush_of
from characters.rules.attacks import Attack, load_attack
from characters.rules.catalogue import Catalogue
from characters.rules.conditions import give_condition
from characters.rules.modifiers import Sum, roll_under
from characters.rules.pauses import pause, resume
from characters.rules.pools import add_to
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.shared.injuries import is_reworded, roll_injury
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down, is_standing, knock_down
from sessions.engine.dice import Dice, thrown_for
from sessions.engine.inputs import Input, Number
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin, Outcome, Tone, Verdict, roll

USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)

CRITICAL = Outcome("critical-damage", Tone.BAD)
ENDURED = Outcome("endured", Tone.GOOD)

# What Critical Damage is. With its one printed row it needs no die.
_DOWN = Condition(name="Knocked down", text="You go down, and no worse.", origin=Origin.OURS)
CRITICALS = Catalogue.of(Condition(), [_DOWN], "rush.criticals")


@roll(
    "rush-injury",
    Number("stamina", "Stamina left", least=0, most=9999, initial=4),
    Number("maximum", "Maximum Stamina", least=1, most=9999, initial=7),
    outcomes=[CRITICAL, ENDURED],
)
def injury(dice: Dice, *, stamina: int, maximum: int) -> Verdict:
    """Roll at or under the Stamina left, on the smallest usual die that reaches the maximum."""
    throw = dice.die(next((sides for sides in USUAL_DICE if sides >= maximum), USUAL_DICE[-1]))
    return Verdict(ENDURED if throw <= stamina else CRITICAL, throw, stamina)


def offer_to_absorb(play: Play, attack: Attack) -> Attack | None:
    victim = attack.victim(play.scene)
    if not (victim and (most := _absorbable(victim, attack))):
        return attack
    answers = [(f"Spend {each}", {"rush": each}) for each in range(most, 0, -1)]
    answers = [*answers, ("Spend none", {"rush": 0})] if most <= MOST_BUTTONS else []
    question = f"{victim.name} is about to take {attack.damage} damage. Spend Rush to absorb it?"
    pause(play, attack, question, absorb, victim, answers, otherwise={"rush": most})
    return None


def _absorbable(victim: Sheet, attack: Attack) -> int:
    can_absorb = is_standing(victim) and not attack.unreducible
    return min(rush_of(victim), attack.damage) if can_absorb else 0


def _absorb_inputs(scene: Scene, character: Character) -> list[Input]:
    """Ask for any amount, because another blow may use up the Rush while this one waits."""
    rush, hint = rush_of(scene.sheet_of(character)), "No more is spent than the blow needs."
    return [Number("rush", "Rush to spend", least=0, most=POOL.most, initial=rush, hint=hint)]


@move("rush.absorb", "Absorb damage", by=By.ANSWER, inputs=_absorb_inputs)
def absorb(play: Play, character: Character, *, rush: int, attack: Mapping[str, Any]) -> None:
    blow = load_attack(attack)
    spent = min(rush, _absorbable(play.scene.sheet_of(character), blow))
    play.title = f"absorbs {spent} damage" if spent else "spends no Rush"
    add_to(play, character.key, POOL, -spent)
    resume(play, replace(blow, damage=blow.damage - spent))


def roll_for_injury(play: Play, attack: Attack) -> Attack:
    """Roll for a victim who lost Stamina and has some left. At 0, the usual rules take over."""
    victim = attack.victim(play.scene)
    if victim and 0 < victim.character.hp < attack.was_at and not is_down(victim):
        maximum = play.scene.max_hp(victim).total
        with play.dice.secret(victim.character.is_hidden):
            verdict = injury(play.dice, stamina=victim.character.hp, maximum=maximum)
        _report(play, victim, verdict)
        if verdict.outcome == CRITICAL:
            knock_down(play, victim)
            _roll_critical(play, victim)
    return attack


def _roll_critical(play: Play, victim: Sheet) -> None:
    """Roll what a person's Critical Damage is. The printed row leaves nothing behind."""
    with thrown_for(f"{victim.name}'s Critical Damage"):
        critical = roll_injury(play, CRITICALS) if victim.is_person else None
    if critical and (play.unreported or is_reworded(critical)):
        play.say(f"Critical Damage: {critical.name}")
    if critical and is_reworded(critical):
        give_condition(play, victim.key, critical)


def _report(play: Play, victim: Sheet, verdict: Verdict) -> None:
    """Report the roll, hiding the die of a hidden foe, because its size gives away the maximum."""
    words = "takes Critical Damage" if verdict.outcome == CRITICAL else "endures the injury"
    headline, to = f"{victim.name} {words}", play.scene.audience(victim.character)
    working = roll_under(verdict.throw, Sum.of("Stamina", verdict.args["stamina"]))
    play.report(verdict, working, headline=headline, unwelcome=victim.is_foe, to=to)
    if victim.character.is_hidden:
        play.say_result(headline)
