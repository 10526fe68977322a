"""Random characters who wait outside the game until someone picks one."""

import itertools
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from characters.rules.creation import drafts
from characters.rules.creation.names import NameStep
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine import play as engine
from sessions.engine.audience import GM_ONLY, Audience, Player, Sight
from sessions.engine.inputs import Choice, Choices, Input, Number, Option
from sessions.engine.moves import By, move
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.records import Record, Table
from sessions.engine.refusals import Refusal
from sessions.engine.seals import Sealed

MOST = 30
FILED_AS = "Spare characters"
_TRIES = 10


class Spare(Record, frozen=True, kw_only=True):
    """The answer to every step of creation."""

    kind = "spare"
    answers: dict[str, dict[str, Any]]

    @property
    def name(self) -> str:
        return str(self.answers["name"]["name"])

    @property
    def audience(self) -> Audience:
        return GM_ONLY


def waiting(scene: Scene) -> list[Spare]:
    return [record for record in scene.loose if isinstance(record, Spare)]


def _aside(scene: Scene, gm: Player, seed: str) -> Play:
    """A play whose lines and changes are thrown away, on dice that follow from the seed."""
    dice = Sealed(sha256(seed.encode()).hexdigest(), "spare")
    new_key: Callable[[], str] = map("aside-{}".format, itertools.count()).__next__
    return engine.Play(scene, dice, player=gm, actor=None, action=0, new_key=new_key)


def _how_many(scene: Scene, table: Table) -> Sequence[Input]:
    room = MOST - len(waiting(scene))
    return [Number("count", "How many", least=1, most=room, initial=min(6, room))]


def _has_room(scene: Scene, table: Table) -> str | None:
    return f"A campaign holds {MOST} spares." if len(waiting(scene)) >= MOST else None


@move(
    "spares.roll",
    "Roll up spares",
    by=By.GM,
    inputs=_how_many,
    guards=[_has_room],
    sight=Sight.GM,
    search_label=FILED_AS,
)
def roll(play: Play, table: Table, *, count: int) -> None:
    play.title = "rolls up spare characters"
    for _ in range(count):
        spare = _rolled(play)
        play.create(spare, f"{spare.name} is waiting")


def _rolled(play: Play) -> Spare:
    aside = _aside(play.scene, play.player, play.new_key())
    answers = drafts.rolled_answers(aside) | {NameStep.id: _name_of_its_own(aside)}
    return Spare(answers={step: dict(choices) for step, choices in answers.items()})


def _name_of_its_own(aside: Play) -> Choices:
    """A printed sheet is matched to its spare by name. First names differ too, while they last."""
    others: list[Spare | Sheet] = [*waiting(aside.scene), *aside.scene.party]
    names = {each.name for each in others}
    first_names = {name.split()[0] for name in names}
    step = next(step for step in aside.scene.rules.steps if step.id == NameStep.id)
    tries = (step.roll(aside) for _ in range(_TRIES))
    return min(tries, key=lambda it: (it["name"] in names, it["name"].split()[0] in first_names))


def can_still_be_made(scene: Scene, spare: Spare) -> str | None:
    try:
        drafts.check_answers(scene, spare.answers)
    except Refusal:
        return f"The rules have changed since {spare.name} was rolled up."
    return None


def _who_plays(scene: Scene, spare: Spare) -> Sequence[Input]:
    return [Choice("seat", "Played by", options=[Option(it.key, it.name) for it in scene.players])]


@move(
    "spares.bring-in",
    "Bring in",
    on=Spare,
    by=By.GM,
    inputs=_who_plays,
    guards=[can_still_be_made],
    search_label=FILED_AS,
)
def bring_in(play: Play, spare: Spare, *, seat: str) -> None:
    drafts.need_room(play, seat)
    play.remove(spare, "")
    play.title = f"brings {drafts.bring_in(play, seat, spare.answers).name} to the table"


@move("spares.discard", "Discard", on=Spare, by=By.GM, sight=Sight.GM, search_label=FILED_AS)
def discard(play: Play, spare: Spare) -> None:
    play.title = "discards a spare character"
    play.remove(spare, f"{spare.name} is gone")


MOVES = (roll, bring_in, discard)


def ready(scene: Scene) -> list[Spare]:
    return [spare for spare in waiting(scene) if not can_still_be_made(scene, spare)]


def preview_sheet(scene: Scene, gm: Player, spare: Spare) -> tuple[Scene, Sheet]:
    """The sheet that the spare would have, and the scene that it would be in."""
    play = _aside(scene, gm, spare.key)
    character = drafts.bring_in(play, gm.key, spare.answers)
    scene.settle(play)
    return play.scene, play.scene.sheet_of(character)


def spares_panel(scene: Scene, gm: Player) -> Panel:
    has_players = len(scene.players) > 1
    return Panel(
        id="spares",
        title="Spare characters",
        chapter="paper",
        empty="Roll up a few to hand out, or to have ready for a death.",
        cards=[
            Card(
                record=spare,
                title=spare.name,
                note=can_still_be_made(scene, spare) or "",
                offers=[
                    Offer(bring_in, spare, asks=True)
                    if has_players
                    else Offer(bring_in, spare, choices={"seat": gm.key}),
                    Offer(discard, spare),
                ],
            )
            for spare in waiting(scene)
        ],
        offers=[Offer(roll, scene.table, asks=True)],
    )


class Pages(NamedTuple):
    party: int
    spares: int


def to_print(scene: Scene, gm: Player) -> Pages:
    return Pages(len(scene.party), len(ready(scene)))
