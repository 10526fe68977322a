from django import forms
from django.utils.html import format_html

from characters.rules.registry import ADDONS, RULESETS
from sessions.engine.inputs import Option
from sessions.fields import TextField
from sessions.forms import Form, NotedSelect
from sessions.models import LONGEST_NAME

_DEFAULT = next(iter(RULESETS.values()))
_RULESETS = [Option(ruleset.id, ruleset.name, ruleset.summary) for ruleset in RULESETS.values()]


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
    )
