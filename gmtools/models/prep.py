"""The GM's notes and random tables."""

from django.db import models
from django.db.models import Q

from gmtools.rules.prep import records
from sessions.models import LONGEST_NAME, Keyed


class Prepared(Keyed):
    name = models.CharField(max_length=LONGEST_NAME)
    text = models.TextField()

    class Meta(Keyed.Meta):
        abstract = True
        constraints = [
            *Keyed.Meta.constraints,
            models.CheckConstraint(
                condition=~Q(name="") & ~Q(text=""), name="%(class)s_is_not_blank"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Note(Prepared):
    record = records.Note

    shown = models.BooleanField(default=False)


class RandomTable(Prepared):
    record = records.RandomTable

    class Meta(Prepared.Meta):
        constraints = [
            *Prepared.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "name"], name="one_table_of_each_name"),
        ]
