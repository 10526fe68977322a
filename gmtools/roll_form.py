"""The form on which anyone can try a named roll."""

from collections.abc import Mapping
from typing import Any

from sessions.engine.inputs import Choice, Flag, Input, Number
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Roll, in_words
from sessions.engine.text.arguments import read_argument
from sessions.forms.moves import Form, field_for


class RollForm(Form):
    """It is always bound: an argument that the query leaves out takes its typical value."""

    def __init__(self, roll: Roll[...], query: Mapping[str, Any]) -> None:
        super().__init__(
            {each.name: query.get(each.name, str(each.initial)) for each in roll.inputs}
        )
        self.roll = roll
        for each in roll.inputs:
            field = self.fields[each.name] = field_for(each)
            # A message may come and go while the field stays as it is.
            hint = f"id_{each.name}_helptext " if each.hint else ""
            field.widget.attrs["aria-describedby"] = f"{hint}id_{each.name}_error"
            if isinstance(each, Flag):
                field.widget.attrs["value"] = "true"

    def clean(self) -> dict[str, Any]:
        """Read flags and choices as the commands do. Django takes "no" for a ticked box."""
        for each in self.roll.inputs:
            if isinstance(each, Number):
                continue
            try:
                value = read_argument(each, self.data[each.name], called=f"“{each.label}”")
            except Refusal as refusal:
                self.errors.pop(each.name, None)
                self.add_error(each.name, str(refusal))
            else:
                self.cleaned_data[each.name] = value
                self.data = {**self.data, each.name: str(value)}
        return self.cleaned_data

    @property
    def summary(self) -> str:
        """The arguments, so that a throw still says what it was for once the form has moved on."""
        return " · ".join(f"{each.label}: {self._shown(each)}" for each in self.roll.inputs)

    def _shown(self, each: Input) -> str:
        value = in_words(self.cleaned_data[each.name])
        options = each.options if isinstance(each, Choice) else ()
        return next((option.label for option in options if option.value == value), value)
