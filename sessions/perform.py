"""Making a move: lock the campaign, load the scene, run the rule, save the changes, log them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sessions import registry
from sessions.engine.audience import Sight
from sessions.engine.dice import BadScript
from sessions.engine.log.bodies import build_entry
from sessions.engine.log.secrets import hold_back
from sessions.engine.records import TABLE
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from sessions.forms.moves import MoveForm, Typed
from sessions.log import IdempotencyKey, LockedLog, locked_log
from sessions.models import Entry, Seat, new_code, new_key
from sessions.real_dice import RealFaces, dice_for, log_unfinished


@dataclass(frozen=True)
class SentMove:
    """A move as a seat sent it, with its inputs still as they were typed."""

    move: str
    subject: str = TABLE  # The key of the record that it acts on.
    typed: Typed = field(default_factory=dict)
    sight: Sight = Sight.EVERYONE
    token: str = field(default_factory=new_code)
    real_faces: RealFaces | None = None
    # Builds the form that validates `typed`, once the move has been checked against the scene.
    make_form: Callable[[BoundMove, Typed], MoveForm] = MoveForm

    @property
    def idempotency_key(self) -> IdempotencyKey:
        asked = [self.move, self.subject, dict(self.typed), self.sight]
        return IdempotencyKey(self.token, [*asked, self.real_faces] if self.real_faces else asked)


class BadInput(Exception):
    """A move's inputs were refused. `form` holds what was typed, and its errors."""

    def __init__(self, form: MoveForm) -> None:
        super().__init__(form.complaint())
        self.form = form


def perform(seat: Seat, sent: SentMove) -> Entry | None:
    """Make the move exactly once, and return its entry. A move that does nothing has none."""
    with locked_log(seat) as log:
        try:
            return log.entry_for(sent.idempotency_key) or _run_move(log, sent)
        except BadScript as stopped:
            # Raise it after the commit, which keeps any entry that `log_unfinished` wrote.
            refusal = stopped
    raise refusal


def _run_move(log: LockedLog, sent: SentMove) -> Entry | None:
    scene = registry.load_scene(log.campaign)
    bound = BoundMove.of(scene, log.seat.player, sent.move, sent.subject)
    form = sent.make_form(bound, sent.typed)
    if not form.is_valid():
        raise BadInput(form)
    audience, action = bound.entry_audience(sent.sight), bound.action(log.next_seq)
    play = None
    try:
        with dice_for(log, scene.table, audience, sent.token, sent.real_faces) as dice:
            play = bound.resolve(dice, form.cleaned_data, action=action, new_key=new_key)
    except BadScript as stopped:
        if so_far := stopped.play or play:
            log_unfinished(log, bound, form.cleaned_data, so_far, audience)
        raise
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
        raise BadInput(form) from refusal
    if not (play.lines or play.changes):
        return None
    held = hold_back(bound, play, audience)
    registry.save(log.campaign, play.changes)
    parts = build_entry(bound, form.cleaned_data, play, audience, held).parts(audience)
    return log.append(parts, sent.idempotency_key, action=action)
