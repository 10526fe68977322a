"""Making results happen. Each field of an `BaseResult` has a method of its name here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from characters.rules.acting.follow_ups import offer_another_attack
from characters.rules.acting.hidden import audience_of, audience_of_text, is_secret
from characters.rules.acting.situations import POWER, Situation, named
from characters.rules.acting.uses import add_to_pool
from characters.rules.attacks import SOFTENED, Attack, Weapon
from characters.rules.basics.edits import CONDITIONS
from characters.rules.combat.aiming import react
from characters.rules.combat.damage import lower_damage, raise_damage, tell_damage
from characters.rules.combat.stages import PAST_ARMOUR, PAST_THE_ROLL, run_attack
from characters.rules.conditions import give_condition
from characters.rules.effects import Result
from characters.rules.effects.fields import SLOT
from characters.rules.effects.results import BaseResult
from characters.rules.effects.sentences import in_words
from characters.rules.events import discard, end_conditions
from characters.rules.items import Item
from characters.rules.modifiers import Role
from characters.rules.rows import Condition, Stat
from characters.rules.scene import Play
from characters.rules.sheet import MONEY, Row, Sheet
from characters.rules.vitality import kill, knock_down, regain_hp
from sessions.engine.audience import GM_ONLY
from sessions.engine.calendar import YEAR, span
from sessions.engine.dice import thrown_for
from sessions.engine.formulas import formula, within
from sessions.engine.inputs import Number
from sessions.engine.text import counted, numeral, same_name, signed

LARGEST = 9999
MOST_DICE = 1000  # In one move.


@dataclass
class Course:
    """One use of an effect, as it runs."""

    play: Play
    bearer: str  # A character's key.
    row: Row
    name: str
    facts: dict[str, int] = field(default_factory=dict)
    attack: Attack | None = None  # The attack that set it off, while results can still change it.
    weapon: Weapon | None = None  # What the bearer attacked with, if that set it off.
    is_attack: bool = True  # Whether its damage counts as an attack's, and so meets armour.
    # What each result's formulas came to, so that several targets share one throw.
    amounts: dict[tuple[int, str], int] = field(default_factory=dict)

    def situation(self, target: str = "", **facts: int) -> Situation | None:
        """Return the situation now, or None if the bearer has left it."""
        scene = self.play.scene
        if not (sheet := scene.sheets.get(self.bearer)):
            return None
        return Situation(scene, sheet, self.row, scene.sheets.get(target), self.facts | facts)


def filled_in(text: str, situation: Situation, play: Play) -> str:
    return SLOT.sub(lambda at: numeral(situation.number(at[1] or at[2], play.dice)), text)


def with_throw(text: str, facts: Mapping[str, int]) -> str:
    """Fill in a row's own text, in which only the words in square brackets stand for numbers."""
    return re.sub(r"\[(\w+)\]", lambda at: numeral(facts[at[1]]) if at[1] in facts else at[0], text)


@dataclass(frozen=True)
class Happening:
    """An outcome as it happens to one character. `key` is empty for someone with no sheet."""

    course: Course
    outcome: BaseResult
    key: str
    situation: Situation

    def happen(self) -> None:
        for name in self.outcome.__struct_fields__:
            step: Callable[[], None] | None = getattr(self, f"_{name}", None)
            if not (step and getattr(self.outcome, name)):
                continue
            if self.key and not self.sheet:
                return
            if len(self.play.dice.thrown) >= MOST_DICE:
                self.play.say(f"{self.course.name} stops, because a move has {MOST_DICE:,} dice")
                return
            with thrown_for(self.course.name):
                step()
            if self.play.unreported:
                self.play.say(f"Rolled for {self.course.name}")

    @property
    def play(self) -> Play:
        return self.course.play

    @property
    def sheet(self) -> Sheet | None:
        sheet = self.play.scene.sheets.get(self.key)
        return None if not sheet or sheet.character.retired else sheet

    def amount(self, name: str, least: int = 0, most: int = LARGEST) -> int:
        written, at = getattr(self.outcome, name), (id(self.outcome), name)
        varies = any(each.name.startswith("target.") for each in formula(written).names)
        if varies or at not in self.course.amounts:
            self.course.amounts[at] = self.situation.number(written, self.play.dice)
        return within(least, self.course.amounts[at], most)

    def tell(self, headline: str, name: str, preposition: str) -> None:
        """Log an amount, with whom it is for and the dice that it came from."""
        sheet, actor = self.sheet, self.play.actor
        is_obvious = not sheet or (actor and actor.key == sheet.key)
        whom = "" if is_obvious or not sheet else f" {preposition} {sheet.name}"
        written = getattr(self.outcome, name)
        working = f"rolled {in_words(written)}" if self.play.unreported else ""
        to = audience_of(self.situation, written)
        self.play.say_result(headline + whom, with_throw(working, self.situation.facts), to=to)

    def _say(self) -> None:
        text, situation = self.outcome.say, self.situation
        self.play.say(filled_in(text, situation, self.play), to=audience_of_text(situation, text))

    def _take_blow(self) -> None:
        if (attack := self.course.attack) and (bearer := self.situation.sheet):
            self.play.say(f"{bearer.name} takes the blow")
            self.course.attack = replace(attack, target=bearer.key)
            react(self.play, bearer)

    def _secret_if_hidden(self, attack: Attack) -> Attack:
        return (
            replace(attack, is_secret=True) if self.situation.sheet.character.is_hidden else attack
        )

    def _reduce(self) -> None:
        if not (attack := self.course.attack):
            return
        if not (attack.damage or self.play.scene.rules.ruleset.spends_hp):
            self._soften(attack)
        else:
            attack, amount = self._secret_if_hidden(attack), self.amount("reduce")
            self.course.attack = lower_damage(self.play, attack, amount, self.course.name)

    def _soften(self, attack: Attack) -> None:
        """Reduce a blow that has no damage: stop it, or else leave a note for its game."""
        if self.outcome.reduce == "damage":
            self.play.say(f"{self.course.name} stops the blow")
            self.course.attack = replace(attack, hit=False)
        else:
            names = [*attack.notes.get(SOFTENED, ()), self.course.name]
            self.course.attack = attack.with_note(SOFTENED, names)

    def _leave(self) -> None:
        left = self.amount("leave")
        most = max(0, self.situation.sheet.character.hp - left)
        if (attack := self.course.attack) and attack.damage > most:
            step = f"and {self.course.name} leaves {left} HP"
            self.course.attack = tell_damage(self.play, self._secret_if_hidden(attack), most, step)

    def _damage(self) -> None:
        course, amount = self.course, self.amount("damage")
        if (attack := course.attack) and (attack.attacker, attack.target) == (
            course.bearer,
            self.key,
        ):
            course.attack = raise_damage(self.play, attack, amount, course.name)
            return
        self.tell(f"{amount:,} damage", "damage", "to")
        is_own = self.key == course.bearer
        blow = Attack(
            "" if is_own else course.bearer,
            Weapon(course.name, ranged=True, effect=POWER),
            self.key,
            role=Role.INTELLECT,  # So that nothing takes it for a weapon's blow.
            hit=True,
            is_rolled=True,
            damage=amount,
            reached=PAST_THE_ROLL if course.is_attack and not is_own else PAST_ARMOUR,
        )
        if self.key and amount:
            run_attack(self.play, blow)

    def _heal(self) -> None:
        amount = self.amount("heal")
        self.tell(f"{amount:,} HP", "heal", "for")
        if sheet := self.sheet:
            regain_hp(self.play, sheet.character, amount)

    def _stat(self) -> None:
        amount = self.amount("by", -LARGEST)
        for stat in sheet.marked(Stat, self.outcome.stat) if (sheet := self.sheet) else ():
            self.tell(f"{signed(amount)} {stat.name}", "by", "for")
            limits = [it for it in stat.inputs(self.play.scene) if isinstance(it, Number)]
            score = within(limits[0].least, stat.score + amount, limits[0].most)
            self.play.add(stat, "score", score - stat.score, label=stat.name)

    def _pool(self) -> None:
        if self.key:
            add_to_pool(self.play, self.key, self.outcome.pool, self.amount("by", -LARGEST))

    def _money(self) -> None:
        amount = self.amount("money", -MONEY.most, MONEY.most)
        if sheet := self.sheet:
            self.play.add(sheet.character, "money", amount, label=MONEY.label, most=MONEY.most)

    def _gain(self) -> None:
        name, scene = self.outcome.gain, self.play.scene
        if not (sheet := self.sheet):
            return
        if stack := next((it for it in sheet.all(Item) if same_name(it.name, name)), None):
            self.play.add(stack, "quantity", 1, label=stack.name, most=LARGEST)
        elif self._has_room(sheet, name):
            listed = (
                it for it in scene.rules.ruleset.gear.rows_in(scene) if same_name(it.name, name)
            )
            item = next(listed, Item(name=name, origin=self.course.row.origin))
            self.play.create(replace(item, owner=sheet.key), f"Gains {item.name}")

    def _lose(self) -> None:
        for item in named(sheet, self.outcome.lose, Item)[:1] if (sheet := self.sheet) else ():
            self._take_one(item)

    def _use_up(self) -> None:
        if isinstance(row := self.play.scene.find(self.course.row.key), Row) and not row.is_fixed:
            self._take_one(row)

    def _take_one(self, row: Row) -> None:
        if isinstance(row, Item) and row.quantity > 1:
            self.play.add(row, "quantity", -1, label=row.name)
        else:
            discard(self.play, row, f"Loses {row.name}")

    def _end(self) -> None:
        if sheet := self.sheet:
            end_conditions(self.play, named(sheet, self.outcome.end, Condition))

    def _condition(self) -> None:
        """Give the condition, in place of one of its name that an effect or a hand edit gave."""
        outcome, condition = self.outcome, self._condition_to_give()
        rounds = self.amount("rounds", 1, 999) if outcome.rounds else 0
        minutes = self.amount("minutes", 1, YEAR) if outcome.minutes else None
        if self.play.unreported or not self.key:
            lasts = counted(rounds, "round") if rounds else span(minutes) if minutes else ""
            self.play.say_result(condition.name + (lasts and f" for {lasts}"))
        if sheet := self.sheet:
            for earlier in named(sheet, condition.name, Condition):
                if earlier.effect == condition.effect:
                    self.play.remove(earlier, "")
            if self._has_room(self.play.scene.sheets[sheet.key], condition.name):
                give_condition(self.play, sheet.key, condition, rounds=rounds, minutes=minutes)

    def _condition_to_give(self) -> Condition:
        outcome, scene, row = self.outcome, self.play.scene, self.course.row
        listed = (it for it in CONDITIONS.rows_in(scene) if same_name(it.name, outcome.condition))
        is_public = not self.situation.sheet.character.is_hidden
        text = with_throw(row.text, self.situation.facts) if is_public else ""
        own = Condition(name=outcome.condition, text=text[:600], origin=row.origin, effects=())
        condition = next(listed, own)
        if outcome.effects:
            bonuses = [self._fixed(each) for each in outcome.effects]
            condition = replace(condition, effects=(*scene.rules.effects_of(condition), *bonuses))
        return replace(condition, helpless=condition.helpless or outcome.helpless)

    def _fixed(self, bonus: Any) -> Any:
        """Work a bonus's amount out now, while it is known what was thrown and by whom."""
        is_own = self.key == self.course.bearer
        if bonus.edge or (is_own and is_secret(self.situation, bonus.amount)):
            return bonus
        if not (read := formula(bonus.amount)).has_dice:
            return replace(bonus, amount=read.value(self.situation))
        filled = str(read.with_numbers(self.situation))
        return replace(bonus, amount=filled) if len(filled) < 100 else bonus

    def _has_room(self, sheet: Sheet, name: str) -> bool:
        if is_full := len(sheet.rows) >= Sheet.MOST_ROWS:
            self.play.say(f"{sheet.name}'s sheet has no room for {name}")
        return not is_full

    def _down(self) -> None:
        if sheet := self.sheet:
            knock_down(self.play, sheet)

    def _dies(self) -> None:
        if (sheet := self.sheet) and sheet.is_foe:
            knock_down(self.play, sheet)
        elif sheet:
            kill(self.play, sheet.character)

    def _attack_again(self) -> None:
        if self.course.weapon:
            weapon = to_builtins(self.course.weapon)
            offer_another_attack(self.play, self.course.bearer, self.course.name, weapon)

    def _table(self) -> None:
        assert isinstance(self.outcome, Result), "Only a result has a table."
        rows = self.outcome.table_rows
        if self.outcome.roll:
            number = self.amount("roll", 1, len(rows))
        else:
            number = self.play.dice.pick(range(len(rows))) + 1
        row = rows[number - 1]
        words = filled_in(row.say, self.situation, self.play)
        is_public = audience_of_text(self.situation, row.say).everyone
        to = audience_of(self.situation, self.outcome.roll) if is_public else GM_ONLY
        self.play.say_result(f"{self.outcome.table} {number}", words, to=to)
        if self.situation.allows(row.when):
            keys = {"self": self.course.bearer, "target": getattr(self.situation.target, "key", "")}
            rest = replace(row, say="")
            self.course.amounts = {k: v for k, v in self.course.amounts.items() if k[0] != id(rest)}
            Happening(self.course, rest, keys.get(row.to or "", self.key), self.situation).happen()
