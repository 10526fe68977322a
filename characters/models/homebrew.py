"""A campaign's changes to the lists of content."""

from django.db import models
from django.db.models import Q

from characters.rules import catalogue
from sessions.models import Keyed


class Brew(Keyed):
    record = catalogue.Brew

    name = models.CharField(max_length=60)
    catalogue = models.CharField(max_length=60)
    replaces = models.CharField(max_length=60, blank=True)
    written = models.JSONField(default=dict)
    hidden = models.BooleanField(default=False)

    class Meta(Keyed.Meta):
        constraints = [
            *Keyed.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign", "catalogue", "replaces"],
                condition=~Q(replaces=""),
                name="one_brew_for_each_printed_row",
            ),
        ]

    def __str__(self) -> str:
        return self.name
