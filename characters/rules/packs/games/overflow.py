"""Damage that goes past the last HP into a stat, in a game where 0 HP alone fells nobody."""

from msgspec.structs import replace

from characters.rules import roles
from characters.rules.attacks import Attack
from characters.rules.effects.names import identifier
from characters.rules.events import Rested, StatLowered
from characters.rules.packs.games.moves import SheetRoll, passes
from characters.rules.packs.games.numbers import Numbers
from characters.rules.rows import Profile, Stat, Trait
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from characters.rules.vitality import is_down, kill, knock_down
from sessions.engine.dice import thrown_for
from sessions.engine.formulas import formula, within
from sessions.engine.rolls import Verdict
from sessions.engine.text import changed

# Its `count` is the score that a damaged stat recovers to.
UNHURT = Trait(group="unhurt-score", name="Unhurt score")


def unhurt_score(sheet: Sheet) -> int:
    return next((each.count for each in sheet.marked(Trait, UNHURT.group)), 0)


class Overflow:
    def __init__(self, numbers: Numbers, save: SheetRoll | None) -> None:
        self.numbers, self.save, self.slug = numbers, save, numbers.game.defence.overflow

    def take_excess(self, play: Play, attack: Attack) -> Attack:
        """Take what HP could not off the stat. At 0 that is the end, and above it is a save."""
        victim, excess = attack.victim(play.scene), attack.damage - attack.was_at
        if not victim or excess <= 0 or victim.character.retired:
            return attack
        if not (victim.is_foe or (victim.is_person and not play.scene.rules.keeps_people_up)):
            return attack
        if victim.is_person and not victim.marked(Stat, self.slug):
            knock_down(play, victim)
            return attack
        was = self.numbers.of(victim).stat(self.slug)
        left = max(0, was.amount - excess)
        if victim.is_foe:
            profile = victim.one(Profile)
            numbers = profile.numbers | {identifier(self.slug): left}
            play.set(profile, changed(was.label, was.amount, left), numbers=numbers)
        for stat in victim.marked(Stat, self.slug):
            _remember_score(play, victim, stat)
            play.add(stat, "score", left - stat.score, label=stat.name)
        victim = play.scene.sheets[victim.key]
        if not left and not victim.is_foe:
            kill(play, victim.character)
        elif not (left and (is_down(victim) or self._stays_up(play, victim))):
            knock_down(play, victim)
        return attack

    def die_at_zero(self, play: Play, event: StatLowered) -> None:
        sheet = play.scene.sheet_of(event.character)
        is_spent = any(stat.score <= 0 for stat in sheet.marked(Stat, self.slug))
        if event.stat == self.slug and is_spent and sheet.is_person:
            kill(play, sheet.character)

    def _stays_up(self, play: Play, victim: Sheet) -> bool:
        if not (save := self.save):
            return True
        attempt = save.of_stat(play.scene, victim, self.slug)

        def once(play: Play) -> Verdict:
            verdict = save.dice.roll(play.dice, **attempt.args)
            play.report(
                verdict,
                save.working(verdict, attempt, is_renamed=True),
                headline=f"{victim.name} {'stays up' if passes(verdict) else 'falls'}",
                stake="Stay up",
                unwelcome=victim.is_foe,
                is_hidden=victim.character.is_hidden,
            )
            return verdict

        with thrown_for(f"{victim.name}, to stay up"):
            return passes(roles.with_advantage(play, victim, once, attempt.edges))

    def recover(self, play: Play, event: Rested) -> None:
        sheet, recovers = play.scene.sheet_of(event.character), self.numbers.game.defence.recovers
        if not event.is_night or recovers == "" or not (full := unhurt_score(sheet)):
            return
        for stat in sheet.marked(Stat, self.slug):
            if stat.score < full:
                with thrown_for(stat.name):
                    amount = formula(recovers).value(self.numbers.of(sheet, play.scene), play.dice)
                amount = within(0, amount, full - stat.score)
                play.say_result(f"{amount} {stat.name}", "for a night of rest")
                stat = play.add(stat, "score", amount, label=stat.name)
            for kept in sheet.marked(Trait, UNHURT.group) if stat.score >= full else ():
                play.remove(kept, "")


def _remember_score(play: Play, sheet: Sheet, stat: Stat) -> None:
    if not (kept := sheet.marked(Trait, UNHURT.group)):
        play.create(replace(UNHURT, owner=sheet.key, count=max(0, stat.score)), "")
    elif stat.score > kept[0].count:
        play.set(kept[0], "", count=stat.score)
