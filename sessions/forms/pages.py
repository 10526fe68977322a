"""The forms that belong to no move: joining, searching, overruling and rewriting a recap."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms

from sessions.engine.log.content import OVERRULE, REVEAL, UNDO
from sessions.engine.log.replays import Ruling
from sessions.engine.play import SceneLike
from sessions.forms.fields import Form, NumberField, TextField
from sessions.history.search import Search
from sessions.models import LONGEST_NAME, GameSession


class JoinForm(Form):
    name = TextField(label="Your name", longest=LONGEST_NAME)
    name.widget.attrs["autofocus"] = True


_NOT_FOUND = {"invalid_choice": "This campaign has nothing like that to search for."}


def _characters(scene: SceneLike) -> dict[str, str]:
    """Return the names of foes and played characters, by key. That leaves out the party's stash."""
    return {
        actor.key: actor.name
        for record in scene.records
        if (actor := scene.actor(record)) and (actor.is_foe or scene.seats_of(record))
    }


def _set_choices(field: forms.Field, *choices: tuple[Any, str]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


class SearchForm(Form):
    text = TextField(label="Words", longest=200, required=False)
    session = forms.TypedChoiceField(
        coerce=int, empty_value=None, required=False, error_messages=_NOT_FOUND
    )
    character = forms.ChoiceField(required=False, error_messages=_NOT_FOUND)
    move = forms.ChoiceField(required=False, error_messages=_NOT_FOUND)
    pinned = forms.BooleanField(label="Pinned only", required=False)
    after = NumberField(label="The cursor", least=0, most=2**31, required=False)

    def __init__(
        self, scene: SceneLike, sessions: Sequence[GameSession], query: Mapping[str, Any]
    ) -> None:
        super().__init__(query, auto_id="search-%s")
        self.sessions = sessions
        self._moves = defaultdict(set, {n.capitalize(): {n} for n in (UNDO, OVERRULE, REVEAL)})
        for move in scene.moves.values():
            self._moves[move.search_label].add(move.id)
        _set_choices(self.fields["session"], ("", "All"), *((s.number, str(s)) for s in sessions))
        _set_choices(self.fields["character"], ("", "Anyone"), *_characters(scene).items())
        _set_choices(self.fields["move"], ("", "Any"), *((it, it) for it in sorted(self._moves)))

    @property
    def filters(self) -> list[forms.BoundField]:
        return [self[name] for name in ("session", "character", "move", "pinned")]

    @property
    def is_filtered(self) -> bool:
        return any(each.value() for each in self.filters)

    def search(self) -> Search:
        asked = self.cleaned_data
        moves = frozenset(self._moves.get(asked["move"], ()))
        return Search(asked["session"], asked["character"], moves, asked["text"], asked["pinned"])


class OverruleForm(Form):
    ruling = forms.ChoiceField(
        label="The result is",
        required=False,
        error_messages={"invalid_choice": "That entry cannot be given that result."},
    )
    words = TextField(label="In your words", longest=300, required=False)

    def __init__(self, rulings: Iterable[Ruling], typed: Mapping[str, Any] | None = None) -> None:
        super().__init__(typed, auto_id="overrule-%s")
        options = [
            (each.id, f"{each.outcome.headline}, not “{each.line.text}”") for each in rulings
        ]
        _set_choices(self.fields["ruling"], *options, ("", "What I write below"))
        self.fields["ruling"].initial = options[0][0] if options else ""

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.cleaned_data["ruling"] or self.cleaned_data["words"]):
            self.add_error("words", "Write what the result is instead.")
        return self.cleaned_data


class RecapForm(Form):
    recap = TextField(label="Recap, in Markdown", longest=100_000, lines=12, required=False)
