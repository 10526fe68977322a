"""Django's forms for a username and password, with our own labels and messages."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.models import User

from sessions.engine.text import normalised
from sessions.forms.fields import Form
from sessions.models import LONGEST_NAME

_PASSWORD_HELP = "At least 8 characters. There is no email to reset it by, so keep it safe."


def normalise_username(username: str) -> str:
    """Return the username without case, because phones capitalise the first letter."""
    caseless = normalised("NFKC", username).strip().casefold()
    # Folding splits some letters from their accents, and gives the Turkish İ a second dot.
    return normalised("NFKC", caseless).replace("i\N{COMBINING DOT ABOVE}", "i")


class UsernameField(auth.UsernameField):
    def to_python(self, value: Any) -> str:
        return normalise_username(super().to_python(value) or "")


class _RelabelledForm(Form):
    """A base for Django's forms that replaces their fields' labels and help texts."""

    labels: dict[str, tuple[str, str]]  # The label and help text of each field.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, hint) in self.labels.items():
            field = self.fields[name]
            field.label, field.help_text = label, hint
            field.error_messages = {**field.error_messages, "required": f"{label} cannot be empty."}
            field.widget.attrs.pop("autofocus", None)


class SignUpForm(_RelabelledForm, auth.SetPasswordForm):  # type: ignore[type-arg]
    """Gives a username and password to an existing user, who may have seats already."""

    username = UsernameField(
        max_length=LONGEST_NAME,
        validators=[User.username_validator],
        error_messages={
            "invalid": "A username takes letters, digits and @ . + - _, and no spaces."
        },
    )
    field_order = ["username"]
    labels = {
        "username": ("Username", "Nobody at the table sees it."),
        "new_password1": ("Password", _PASSWORD_HELP),
        "new_password2": ("Password again", ""),
    }
    TAKEN = "That username is taken. If it is yours, sign in instead."

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username=username).exists():
            raise forms.ValidationError(self.TAKEN)
        # The password validators compare the password with this.
        self.user.username = username
        return username


class SignInForm(_RelabelledForm, auth.AuthenticationForm):
    username = UsernameField()
    labels = {"username": ("Username", ""), "password": ("Password", "")}
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not go together.",
    }


class PasswordForm(_RelabelledForm, auth.PasswordChangeForm):
    labels = {
        "old_password": ("Current password", ""),
        "new_password1": ("New password", "At least 8 characters. Other devices are signed out."),
        "new_password2": ("New password again", ""),
    }
