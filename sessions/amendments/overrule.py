"""Overrule: an entry that takes a result back, and makes the move again with the GM's."""

from collections.abc import Sequence
from dataclasses import dataclass

from sessions import registry
from sessions.amendments.actions import Action
from sessions.amendments.standing import blank_play, call_again, take_back
from sessions.engine.audience import EVERYONE, Audience
from sessions.engine.bodies import Bodies, Body, Mark, Marking, bodies_of
from sessions.engine.dice import BadScript
from sessions.engine.readings import OVERRULE
from sessions.engine.refusals import Refusal
from sessions.engine.replays import Overruled, Ruling, rulings
from sessions.engine.secrets import hold_back
from sessions.hands import Hand, throwing
from sessions.log import Desk, Ticket, writing
from sessions.models import Entry, Seat, new_key


@dataclass(frozen=True)
class Decision:
    """One of the entry's `rulings` by its id or, with none, a result that is only `words`."""

    ruling: str
    words: str
    token: str
    hand: Hand | None = None


def overrule(gm: Seat, target: Entry, decision: Decision) -> Entry:
    ticket = Ticket(decision.token, [OVERRULE, target.seq, decision])
    with writing(gm) as desk:
        if earlier := desk.already_written(ticket):
            return earlier
        vet(target)
        entries, veil = Action.of(target).onward_from(target), _veil(target)
        try:
            bodies = _decided(desk, entries, veil, decision)
        except BadScript:
            raise
        except Refusal as refusal:
            raise Refusal(f"Entry {target.seq} cannot be overruled. {refusal}") from refusal
        markings = [Marking(entry.seq, Mark.OVERRULED) for entry in entries]
        notice = Body(move=OVERRULE, title=f"overrules entry {target.seq}", markings=markings)
        heading = bodies[EVERYONE]
        heading.move, heading.replays = OVERRULE, heading.move
        heading.title = f"{notice.title}: {target.reading.summary(target.who)}"
        # That the GM overruled something is public, even when the roll is not.
        return desk.append([*bodies.parts(veil), notice.part(EVERYONE)], ticket)


def vet(target: Entry) -> None:
    if target.reading.move == OVERRULE:
        raise Refusal("To change an overruling, undo it and overrule again.")
    if not target.reading.dice:
        raise Refusal(f"Entry {target.seq} threw no dice.")
    if marks := target.marks() & {Mark.UNDONE, Mark.OVERRULED}:
        raise Refusal(f"Entry {target.seq} has been {' and '.join(sorted(marks))}.")


def open_to(target: Entry) -> dict[str, Ruling]:
    return {ruling.id: ruling for ruling in rulings(target.reading, registry.rolls)}


def _veil(target: Entry) -> Audience:
    return EVERYONE if Mark.REVEALED in target.marks() else target.parts[0].audience


def _decided(desk: Desk, entries: Sequence[Entry], veil: Audience, decision: Decision) -> Bodies:
    """`entries` are the one that is overruled, and then its sequels."""
    target = entries[0]
    undoing = blank_play(desk, registry.load_scene(desk.campaign))
    take_back(desk, undoing, entries)
    if not decision.ruling:
        undoing.say(f"The GM rules: {decision.words}")
        registry.save(desk.campaign, undoing.changes)
        return Bodies(Body(actor=target.reading.actor)).tell(undoing)
    reading = target.reading
    call = call_again(undoing.scene, desk.seat.player, reading)
    with throwing(desk, call.scene.table, veil, decision.token, decision.hand) as fresh:
        dice = Overruled(reading, open_to(target)[decision.ruling], fresh)
        play = call.resolve(dice, reading.inputs, action=desk.next_seq, new_key=new_key)
    if not dice.has_ruled:
        raise Refusal("As things stand now, the move would not make that roll.")
    if decision.words:
        play.say(f"The GM's reason: {decision.words}")
    held = hold_back(call, play, veil)
    play.changes[:0] = undoing.changes
    registry.save(desk.campaign, play.changes)
    return bodies_of(call, reading.inputs, play, veil, held)
