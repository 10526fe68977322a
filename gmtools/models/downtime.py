from django.db import models
from django.db.models import F, Q

from characters.models.sheets import Character, Written
from gmtools.rules.downtime import clocks


class Clock(Written):
    record = clocks.Clock

    owner = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    count = models.PositiveIntegerField()
    segments = models.PositiveSmallIntegerField()
    is_secret = models.BooleanField()

    class Meta(Written.Meta):
        constraints = [
            *Written.Meta.constraints,
            models.CheckConstraint(
                condition=Q(segments=0) | Q(count__lte=F("segments")), name="no_clock_overfull"
            ),
        ]
