"""A campaign's fight, those who are in it, and foes' numbers."""

from django.db import models

from characters.models.sheets import Character, Row, Written
from characters.rules import rows, scene
from sessions.models import Keyed


class Fight(Keyed):
    record = scene.Fight

    round = models.PositiveIntegerField()
    order = models.JSONField(default=list)
    turn = models.PositiveIntegerField()
    turns_taken = models.PositiveIntegerField()

    class Meta(Keyed.Meta):
        constraints = [
            *Keyed.Meta.constraints,
            models.UniqueConstraint(fields=["campaign"], name="one_fight_at_a_time"),
        ]

    def __str__(self) -> str:
        return f"Round {self.round}"


class Place(Row):
    record = rows.Place

    initiative = models.SmallIntegerField()

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.UniqueConstraint(fields=["owner"], name="one_place_each"),
        ]


class Profile(Written):
    record = rows.Profile

    owner = models.ForeignKey(Character, models.CASCADE, null=True, related_name="profiles")
    hp = models.PositiveIntegerField()
    damage = models.CharField(max_length=40)
    numbers = models.JSONField(default=dict)
