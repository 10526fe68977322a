"""Down, Out, Supine and Dying agree with HP, in whatever order moves, undos and switches come."""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from characters.rules.combat.turns import on_turn
from characters.rules.registry import RULESETS, rulebook
from characters.rules.rows import Condition
from characters.rules.scene import Scene
from sessions.engine.audience import EVERYONE
from sessions.engine.dice import faces
from sessions.engine.log.bodies import Body, EntryBuilder, build_entry
from sessions.engine.log.content import EntryContent
from sessions.engine.log.undo import apply_logged, builds_on, inverse
from sessions.engine.play import Play
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from sessions.engine.seals import Sealed
from sessions.forms.moves import MoveForm
from tests.characters.rules.test_random_play import by_key
from tests.game import ADA, BO, GM
from tests.random_moves import random_inputs

SWITCHED = ("dismemberment", "rush", "monster-slayer", "orbs")
SEEDS = 10


class Brawl:
    """A fight with a log of its own, in which any entry may be undone, and any undo."""

    def __init__(self, ruleset, seed):
        self.chance, self.keys = Random(f"{ruleset} {seed}"), (f"k{n}" for n in count())
        addons = ("flip-weapons", *(each for each in SWITCHED if self.chance.random() < 0.7))
        self.scene = Scene(rulebook(ruleset, *addons), Table(addons=addons), [GM, ADA, BO])
        # Each entry, the places of those that are undone, and what each undo took back.
        self.log, self.undone, self.undoes = [], set(), {}
        self.seen, self.critical = Counter(), set()
        for player in (ADA, BO):
            self.make("create.random", "table", by=player)
        for sheet in self.scene.party:
            self.make("slayer.award-template", sheet.key)
        self.make("foes.add", "table", line="2 x orc, hp 4")
        self.first = len(self.log)

    def make(self, move, key, by=GM, **typed):
        with suppress(Refusal):
            bound = BoundMove.of(self.scene, by, move, key)
            others = {} if bound.move.in_place else random_inputs(self.chance, bound)
            if (form := MoveForm(bound, others | typed)).is_valid():
                dice, choices = Sealed("00", str(self.chance.random())), form.cleaned_data
                play = bound.resolve(dice, choices, action=1, new_key=self.keys.__next__)
                self.enter(play, build_entry(bound, choices, play, EVERYONE))

    def enter(self, play, bodies):
        before, self.scene = self.scene, play.scene
        self.log.append(EntryContent(bodies.parts()))
        if any("Critical Damage" in line.text for line in play.lines):
            self.critical |= {change.key for change in self.log[-1].changes}
        self.check(before)

    def undo(self):
        place = max(self.first, len(self.log) - 1 - int(self.chance.expovariate(0.25)))
        if place >= len(self.log) or place in self.undone:
            return
        changes = self.log[place].changes
        later = set(range(place + 1, len(self.log))) - self.undone - self.undoes.keys()
        if any(builds_on(self.log[each], change) for each in later for change in changes):
            return
        play = Play(
            self.scene, faces(), player=GM, actor=None, action=0, new_key=self.keys.__next__
        )
        try:
            apply_logged(play, [(inverse(each), EVERYONE) for each in reversed(changes)])
        except Refusal:
            return
        self.undoes[len(self.log)] = {place, *self.undoes.get(place, ())}
        self.undone ^= self.undoes[len(self.log)]
        self.seen["undo"] += 1
        self.enter(play, EntryBuilder(Body()).add_play(play))

    def anyone(self):
        return self.chance.choice(self.scene.present or [self.scene.table]).key

    def hurt(self):
        self.make("hp.hurt", self.anyone(), amount=self.chance.choice([1, 2, 4, 20]), plain=False)

    def heal(self):
        self.make("hp.heal", self.anyone(), amount=self.chance.randint(1, 3))

    def by_hand(self):
        conditions = self.scene.every(Condition) or [self.scene.table]
        number = str(self.chance.randint(0, 9))
        self.chance.choice(
            [
                lambda: self.make("edit", self.anyone(), hp=number),
                lambda: self.make("edit.max-hp", self.anyone(), max_hp=number),
                lambda: self.make("edit.remove", self.chance.choice(conditions).key),
                lambda: self.make("roster.reinstate", "table"),
            ]
        )()

    def care(self):
        moves = ["hp.tend", "dismemberment.stabilise", "dismemberment.rally", "rest.breather"]
        self.make(self.chance.choice(moves), self.anyone())

    def move_on(self):
        if self.scene.prompts:
            prompt = self.chance.choice(self.scene.prompts)
            self.make(prompt.move, prompt.key)
        elif ending := on_turn(self.scene):
            self.make("fight.end-turn", ending.key)
        elif self.scene.fight:
            self.make("fight.next", self.scene.fight.key)
            self.make("fight.end-round", self.scene.fight.key)

    def switch(self):
        addon = self.chance.choice(SWITCHED)
        self.make("add-ons", "table", **{addon: not self.scene.rules.has(addon)})

    def switch_off_and_on(self):
        before = self.scene
        on = [addon.id for addon in before.rules.addons]
        self.make("add-ons", "table", **dict.fromkeys(on, False))
        self.make("add-ons", "table", **dict.fromkeys(on, True))
        assert by_key(self.scene) | {"table": 0} == by_key(before) | {"table": 0}

    def check(self, before):
        for key, sheet in self.scene.sheets.items():
            hp, states = sheet.character.hp, {each.effect: each for each in sheet.all(Condition)}
            self.seen.update(list(states))
            assert hp <= self.scene.max_hp(sheet).total
            assert not (hp and (sheet.character.dead or {"dying", "stable"} & states.keys()))
            assert not (hp and "down" in states) or states["down"].key in self.critical
            stays_up = self.scene.rules.has("dismemberment") and not sheet.is_foe
            assert hp or "down" in states or stays_up or sheet.character.retired
            was = before.sheets.get(key)
            if was and sheet.character.dead and not (was.character.dead or self.is_after_an_undo):
                assert was.character.hp == 0 or "down" in {it.effect for it in was.all(Condition)}

    @property
    def is_after_an_undo(self):
        return len(self.log) - 1 in self.undoes


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_state_contradicts_hp(ruleset):
    seen = Counter()
    for seed in range(SEEDS):
        brawl = Brawl(ruleset, seed)
        steps = {
            brawl.hurt: 8,
            brawl.undo: 8,
            brawl.move_on: 5,
            brawl.heal: 2,
            brawl.by_hand: 2,
            brawl.care: 2,
            brawl.switch: 2,
            brawl.switch_off_and_on: 1,
        }
        for step in brawl.chance.choices(list(steps), list(steps.values()), k=70):
            step()
        if brawl.scene.fight:
            brawl.make("fight.end", brawl.scene.fight.key)
        assert brawl.scene.fight is None
        seen += brawl.seen
    assert {"undo", "down", "dying"} <= seen.keys()


def test_being_down_for_so_many_rounds_runs_out_only_once(game):
    game.do("hp.hurt", game.hero, amount=7)
    game.do("condition.time", game.one(Condition, "Down"), rounds=3)
    game.do("time.pass", amount=1, unit="hours")
    assert [each.move for each in game.scene.prompts] == ["death.untended"]
    assert game.one(Condition, "Down").time_left == ""
