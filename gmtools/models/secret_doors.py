from django.db import models

from characters.models.sheets import Character, Written
from gmtools.rules.secret_doors import doors


class Door(Written):
    record = doors.Door

    owner = models.ForeignKey(Character, models.CASCADE, null=True, related_name="doors")
    found = models.BooleanField()

    class Meta(Written.Meta):
        constraints = [
            *Written.Meta.constraints,
            models.CheckConstraint(condition=models.Q(owner=None), name="nobody_holds_a_door"),
        ]
