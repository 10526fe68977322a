"""Making a move: lock the campaign, load the scene, run the rule, save, append."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sessions import registry
from sessions.engine.audience import Sight
from sessions.engine.entries import parts_of
from sessions.engine.moves import Call
from sessions.engine.records import TABLE
from sessions.engine.refusals import Refusal
from sessions.engine.seals import Sealed
from sessions.forms import MoveForm
from sessions.log import Ticket, writing
from sessions.models import Entry, Seat, new_code, new_key


@dataclass(frozen=True)
class Submit:
    """A move as a seat sent it, with its inputs still as typed."""

    move: str
    subject: str = TABLE
    typed: Mapping[str, str] = field(default_factory=dict)
    sight: Sight = Sight.EVERYONE
    token: str = field(default_factory=new_code)

    @property
    def ticket(self) -> Ticket:
        return Ticket(self.token, [self.move, self.subject, dict(self.typed), self.sight])


class BadInput(Exception):
    """The form holds what was typed, and what is wrong with it."""

    def __init__(self, form: MoveForm) -> None:
        super().__init__(form.complaint())
        self.form = form


def perform(seat: Seat, submit: Submit) -> Entry | None:
    """Make the move exactly once. One that does nothing at all leaves no entry."""
    with writing(seat) as desk:
        if earlier := desk.already_written(submit.ticket):
            return earlier
        scene = registry.load_scene(desk.campaign)
        call = Call.of(scene, seat.player, submit.move, submit.subject)
        form = MoveForm(call, submit.typed)
        if not form.is_valid():
            raise BadInput(form)
        is_open = call.sight(submit.sight) is Sight.EVERYONE
        secret = desk.session.open_secret if is_open else desk.session.hidden_secret
        try:
            play = call.resolve(
                Sealed(secret, submit.token),
                form.cleaned_data,
                sight=submit.sight,
                seq=desk.next_seq,
                new_key=new_key,
            )
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
            raise BadInput(form) from refusal
        if not (play.lines or play.changes):
            return None
        for change in play.changes:
            registry.appliers[type(change.record)](desk.campaign, change)
        parts = parts_of(call, form.cleaned_data, play)
        return desk.append(parts, submit.ticket, action=play.action)
