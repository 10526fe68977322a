from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.html import format_html

from characters.rules.registry import ADDONS, RULESETS
from sessions.engine.inputs import Option
from sessions.forms.fields import TextField
from sessions.forms.moves import Form, NotedSelect
from sessions.models import LONGEST_NAME

_DEFAULT = next(iter(RULESETS.values()))
_RULESETS = [
    Option(each.id, each.name, f"{each.summary}\n{each.pitch}") for each in RULESETS.values()
]


class CampaignForm(Form):
    name = TextField(label="Campaign name", longest=LONGEST_NAME)
    gm_name = TextField(label="Your name", longest=LONGEST_NAME)
    ruleset = forms.ChoiceField(
        label="Ruleset",
        choices=[(option.value, option.label) for option in _RULESETS],
        widget=NotedSelect(_RULESETS),
    )
    addons = forms.MultipleChoiceField(
        label="Add-ons",
        choices=[
            (addon.id, format_html("<b>{}</b> <small>{}</small>", addon.name, addon.summary))
            for addon in ADDONS.values()
        ],
        initial=list(_DEFAULT.suggests),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each ruleset ticks those that suit it. You can change them in mid-campaign.",
    )

    def clean(self) -> dict[str, Any]:
        if ruleset := RULESETS.get(self.cleaned_data.get("ruleset", "")):
            self.cleaned_data["options"] = dict(ruleset.house_rules)
        return self.cleaned_data

    @property
    def advice(self) -> dict[str, dict[str, Sequence[str]]]:
        """For each ruleset, the add-ons that the page ticks, and those that it locks."""
        return {
            each.id: {"suggests": each.suggests, "includes": each.includes}
            for each in RULESETS.values()
        }


class PassphraseForm(Form):
    passphrase = forms.CharField(
        label="Passphrase",
        widget=forms.PasswordInput({"autocomplete": "off"}),
        error_messages={"required": "Passphrase cannot be empty."},
        help_text="Only those who know it can start a campaign here. Ask whoever runs this server.",
    )
