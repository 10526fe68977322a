"""The GM's spare characters."""

from django.db import models

from gmtools.rules.paper import spares
from sessions.models import Keyed


class Spare(Keyed):
    record = spares.Spare

    answers = models.JSONField()

    def __str__(self) -> str:
        return f"Spare {self.key}"
