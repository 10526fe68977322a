from django.db import models
from django.db.models import F, Q

from characters.models.sheets import Character, Row, choices
from gmtools.rules.loot import contracts


class Contract(Row):
    record = contracts.Contract

    employer = models.ForeignKey(Character, models.CASCADE, related_name="payroll")
    wage = models.PositiveIntegerField()
    period = models.CharField(max_length=8, choices=choices(contracts.Period))
    loyalty = models.PositiveSmallIntegerField()
    due_at = models.PositiveBigIntegerField()

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.UniqueConstraint(fields=["owner"], name="one_contract_each"),
            models.CheckConstraint(condition=~Q(employer=F("owner")), name="hired_by_another"),
            models.CheckConstraint(
                condition=Q(loyalty__range=(contracts.LOYALTY.least, contracts.LOYALTY.most)),
                name="loyalty_fits_2d6",
            ),
        ]
