from django.db import models

from characters.models.sheets import choices
from gmtools.rules.convenience import points
from sessions.models import LONGEST_NAME, Keyed


class Points(Keyed):
    record = points.Points

    name = models.CharField(max_length=LONGEST_NAME)
    scope = models.CharField(max_length=8, choices=choices(points.Scope))
    left = models.PositiveSmallIntegerField()
    fight = models.CharField(max_length=16, blank=True)

    class Meta(Keyed.Meta):
        verbose_name_plural = "points"
        constraints = [
            *Keyed.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "scope"], name="one_pool_for_each_scope"),
        ]

    def __str__(self) -> str:
        return self.name
