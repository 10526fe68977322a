"""Making a move: lock the campaign, load the scene, run the rule, save, append."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sessions import registry
from sessions.engine.audience import Sight
from sessions.engine.bodies import bodies_of
from sessions.engine.dice import BadScript
from sessions.engine.moves import Call
from sessions.engine.records import TABLE
from sessions.engine.refusals import Refusal
from sessions.engine.secrets import hold_back
from sessions.forms import MoveForm, Typed
from sessions.hands import Hand, throwing
from sessions.log import Desk, Ticket, writing
from sessions.models import Entry, Seat, new_code, new_key
from sessions.unfinished import log_unfinished


@dataclass(frozen=True)
class Submit:
    """A move as a seat sent it, with its inputs still as typed.

    `make_form` reads them, once the move has been checked against the scene.
    """

    move: str
    subject: str = TABLE
    typed: Typed = field(default_factory=dict)
    sight: Sight = Sight.EVERYONE
    token: str = field(default_factory=new_code)
    hand: Hand | None = None
    make_form: Callable[[Call, Typed], MoveForm] = MoveForm

    @property
    def ticket(self) -> Ticket:
        asked = [self.move, self.subject, dict(self.typed), self.sight]
        return Ticket(self.token, [*asked, self.hand] if self.hand else asked)


class BadInput(Exception):
    """The form holds what was typed, and what is wrong with it."""

    def __init__(self, form: MoveForm) -> None:
        super().__init__(form.complaint())
        self.form = form


def perform(seat: Seat, submit: Submit) -> Entry | None:
    """Make the move exactly once. One that does nothing at all leaves no entry."""
    with writing(seat) as desk:
        try:
            return desk.already_written(submit.ticket) or _make(desk, submit)
        except BadScript as stopped:
            # Raised after the commit, which keeps any entry for the faces that were tried.
            refusal = stopped
    raise refusal


def _make(desk: Desk, submit: Submit) -> Entry | None:
    scene = registry.load_scene(desk.campaign)
    call = Call.of(scene, desk.seat.player, submit.move, submit.subject)
    form = submit.make_form(call, submit.typed)
    if not form.is_valid():
        raise BadInput(form)
    veil, action = call.veil(submit.sight), call.action(desk.next_seq)
    play = None
    try:
        with throwing(desk, scene.table, veil, submit.token, submit.hand) as dice:
            play = call.resolve(dice, form.cleaned_data, action=action, new_key=new_key)
    except BadScript as stopped:
        if so_far := stopped.play or play:
            log_unfinished(desk, call, form.cleaned_data, so_far, veil)
        raise
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
        raise BadInput(form) from refusal
    if not (play.lines or play.changes):
        return None
    held = hold_back(call, play, veil)
    registry.save(desk.campaign, play.changes)
    parts = bodies_of(call, form.cleaned_data, play, veil, held).parts(veil)
    return desk.append(parts, submit.ticket, action=action)
