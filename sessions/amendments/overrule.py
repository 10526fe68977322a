"""Overrule: an entry that takes a result back, and makes the move again with the GM's."""

from collections.abc import Sequence
from dataclasses import dataclass

from sessions import registry
from sessions.amendments.actions import Action
from sessions.amendments.standing import bind_again, blank_play, take_back
from sessions.engine.audience import EVERYONE, Audience
from sessions.engine.dice import BadScript
from sessions.engine.log.bodies import Body, EntryBuilder, Mark, Marking, build_entry
from sessions.engine.log.content import OVERRULE
from sessions.engine.log.replays import Overruled, Ruling, rulings
from sessions.engine.log.secrets import hold_back
from sessions.engine.refusals import Refusal
from sessions.log import IdempotencyKey, LockedLog, locked_log
from sessions.models import Entry, Seat, new_key
from sessions.real_dice import RealFaces, dice_for


@dataclass(frozen=True)
class Decision:
    """One of the entry's `rulings` by its id or, with none, a result that is only `words`."""

    ruling: str
    words: str
    token: str
    real_faces: RealFaces | None = None


def overrule(gm: Seat, target: Entry, decision: Decision) -> Entry:
    idempotency_key = IdempotencyKey(decision.token, [OVERRULE, target.seq, decision])
    with locked_log(gm) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        vet(target)
        entries, audience = Action.of(target).onward_from(target), _audience_of(target)
        try:
            bodies = _decided(log, entries, audience, decision)
        except BadScript:
            raise
        except Refusal as refusal:
            raise Refusal(f"Entry {target.seq} cannot be overruled. {refusal}") from refusal
        markings = [Marking(entry.seq, Mark.OVERRULED) for entry in entries]
        notice = Body(move=OVERRULE, title=f"overrules entry {target.seq}", markings=markings)
        heading = bodies[EVERYONE]
        heading.move, heading.replays = OVERRULE, heading.move
        heading.title = f"{notice.title}: {target.content.summary(target.who)}"
        # That the GM overruled something is public, even when the roll is not.
        return log.append([*bodies.parts(audience), notice.part(EVERYONE)], idempotency_key)


def vet(target: Entry) -> None:
    if target.content.move == OVERRULE:
        raise Refusal("To change an overruling, undo it and overrule again.")
    if not target.content.dice:
        raise Refusal(f"Entry {target.seq} threw no dice.")
    if marks := target.marks() & {Mark.UNDONE, Mark.OVERRULED}:
        raise Refusal(f"Entry {target.seq} has been {' and '.join(sorted(marks))}.")


def open_to(target: Entry) -> dict[str, Ruling]:
    return {ruling.id: ruling for ruling in rulings(target.content, registry.rolls)}


def _audience_of(target: Entry) -> Audience:
    return EVERYONE if Mark.REVEALED in target.marks() else target.parts[0].audience


def _decided(
    log: LockedLog, entries: Sequence[Entry], audience: Audience, decision: Decision
) -> EntryBuilder:
    """`entries` are the one that is overruled, and then its sequels."""
    target = entries[0]
    undoing = blank_play(log, registry.load_scene(log.campaign))
    take_back(log, undoing, entries)
    if not decision.ruling:
        undoing.say(f"The GM rules: {decision.words}")
        registry.save(log.campaign, undoing.changes)
        return EntryBuilder(Body(actor=target.content.actor)).tell(undoing)
    content = target.content
    bound = bind_again(undoing.scene, log.seat.player, content)
    with dice_for(log, bound.scene.table, audience, decision.token, decision.real_faces) as fresh:
        dice = Overruled(content, open_to(target)[decision.ruling], fresh)
        play = bound.resolve(dice, content.inputs, action=log.next_seq, new_key=new_key)
    if not dice.has_ruled:
        raise Refusal("As things stand now, the move would not make that roll.")
    if decision.words:
        play.say(f"The GM's reason: {decision.words}")
    held = hold_back(bound, play, audience)
    play.changes[:0] = undoing.changes
    registry.save(log.campaign, play.changes)
    return build_entry(bound, content.inputs, play, audience, held)
