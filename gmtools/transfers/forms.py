"""The forms that upload a campaign or a character, and that delete a campaign."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms

from sessions.engine.log.documents import MB
from sessions.engine.text import same_name
from sessions.forms.fields import Form, TextField
from sessions.models import Campaign

LARGEST_CAMPAIGN, LARGEST_CHARACTER = 500 * MB, 5 * MB


def _export_field(label: str, help_text: str) -> forms.FileField:
    return forms.FileField(
        label=label,
        help_text=help_text,
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose a file first.", "empty": "That file is empty."},
    )


class CampaignFileForm(Form):
    file = _export_field(
        "Campaign file",
        f"From Export campaign, up to {LARGEST_CAMPAIGN // MB} MB. "
        "Its whole log is checked, which takes a minute or two for years of play.",
    )


class CharacterFileForm(Form):
    file = _export_field("Character file", "From Export character, at the foot of their sheet.")

    def clean_file(self) -> bytes:
        content: bytes = self.cleaned_data["file"].read()
        return content


class SecondCopyForm(Form):
    """Confirms a duplicate. It holds the upload, because a page cannot refill a file field."""

    file = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def holding(cls, content: bytes) -> "SecondCopyForm":
        return cls(initial={"file": b64encode(content).decode()})

    def clean_file(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["file"], validate=True)
        except ValueError as error:
            raise forms.ValidationError("That did not arrive whole. Start again.") from error


class DeletionForm(Form):
    name = TextField(label="Campaign name", longest=200, help_text="Type it to confirm.")

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not same_name(name, self.campaign.name):
            raise forms.ValidationError("That is not this campaign's name. Nothing was deleted.")
        return name
