from django.db import models

from characters.models.sheets import Row
from gmtools.rules.requests import moves


class Request(Row):
    record = moves.Request

    move = models.CharField(max_length=64)
    settings = models.JSONField(default=dict)
    is_shown = models.BooleanField()
