"""The form in which a random table is pasted or uploaded, and previewed."""

from functools import cached_property
from hashlib import sha256
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from msgspec.structs import asdict

from characters.rules.scene import Scene
from gmtools.rules.prep import tables
from gmtools.rules.prep.parsing import ParsedTable, check_size, guess_encoding
from gmtools.rules.prep.parsing.rows import TableFindings
from gmtools.rules.prep.records import RandomTable
from gmtools.rules.prep.tables import findings_for, parse_cached
from sessions.engine.refusals import Refusal
from sessions.forms.fields import TextField, tidied
from sessions.forms.moves import Form


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class TableForm(Form):
    """A file's text takes the place of the rows, where it can be mended and sent again."""

    name = TextField(label=tables.NAME.label, longest=tables.NAME.longest, required=False)
    text = forms.CharField(
        label=tables.TEXT.label,
        required=False,
        widget=forms.Textarea({"rows": tables.TEXT.lines, "wrap": "off", "spellcheck": "false"}),
        help_text="Paste a list or a spreadsheet's cells. A row can be “1-3 2d6 wolves”, or "
        "“4. A chest of [[Gems]]” to roll on another table. For weights, head a column “Weight”.",
    )
    file = forms.FileField(
        label="Or a file",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/*"}),
        help_text="CSV or text, of up to 10,000 rows and 2 MB.",
        error_messages={"empty": "That file is empty."},
    )

    def __init__(self, scene: Scene, saved: RandomTable | None, **sent: Any) -> None:
        super().__init__(initial=asdict(saved) if saved else None, **sent)
        self.scene, self.key = scene, saved.key if saved else ""
        self.parsed: ParsedTable | None = None
        self.encoding = ""
        # The saved name and rows that the page was last shown, to tell what was changed on it.
        self.saved, self.is_overtaken = saved, False
        self.was_name = self.data.get("name.was", saved.name if saved else "")
        self.was_text = self.data.get("text.was", fingerprint(saved.text) if saved else "")

    def clean_file(self) -> str | None:
        if not (upload := self.cleaned_data["file"]):
            return None
        try:
            check_size(upload.size)
            content: bytes = upload.read()
            self.encoding = guess_encoding(content)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal
        return content.decode(self.encoding, "replace")

    def clean(self) -> dict[str, Any]:
        if "file" in self.errors or "text" in self.errors:
            return self.cleaned_data
        uploaded = self.cleaned_data["file"]
        text = tidied(uploaded or self.cleaned_data["text"], is_passage=True)
        name, text = self._with_changes_since(self.data.get("name", "").strip(), text)
        try:
            self.parsed = parse_cached(text)
        except Refusal as refusal:
            raise ValidationError({"file" if uploaded else "text": str(refusal)}) from refusal
        title = self.parsed.title[: tables.NAME.longest].strip("#: ")
        name = name or title
        self.data = {"name": name, "text": text}
        if self.saved:
            self.was_name, self.was_text = self.saved.name, fingerprint(self.saved.text)
        self.table = RandomTable(key=self.key, name=tidied(name, is_passage=False), text=text)
        return self.cleaned_data

    def _with_changes_since(self, name: str, text: str) -> tuple[str, str]:
        """What was left alone here takes any change that another GM has saved meanwhile."""
        if saved := self.saved:
            name = saved.name if name == self.was_name else name
            text = saved.text if fingerprint(text) == self.was_text else text
            self.is_overtaken = text != saved.text and fingerprint(saved.text) != self.was_text
        return name, text

    @cached_property
    def findings(self) -> TableFindings:
        return findings_for(self.scene, self.table)

    @property
    def fingerprint(self) -> str:
        """It tells whether the rows that are sent to be saved are those that were previewed."""
        return fingerprint(self.table.text)
