from django.db import models
from django.db.models import Q

from characters.models.sheets import Row
from gmtools.rules.wages import accounts


class Account(Row):
    amount = models.PositiveIntegerField()
    days = models.PositiveSmallIntegerField()
    owed = models.PositiveBigIntegerField()
    began_at = models.BigIntegerField()

    class Meta(Row.Meta):
        abstract = True
        constraints = [
            *Row.Meta.constraints,
            models.CheckConstraint(condition=Q(days__gte=1), name="%(class)s_has_a_period"),
        ]


class Job(Account):
    record = accounts.Job

    shifts = models.PositiveSmallIntegerField()
    missed = models.PositiveSmallIntegerField()
    skips = models.PositiveSmallIntegerField()

    class Meta(Account.Meta):
        constraints = [
            *Account.Meta.constraints,
            models.CheckConstraint(condition=Q(shifts__range=(1, 7)), name="shifts_fit_a_week"),
        ]


class Lodging(Account):
    record = accounts.Lodging


class Debt(Account):
    record = accounts.Debt

    missed = models.PositiveIntegerField()
