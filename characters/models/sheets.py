"""Characters, and the rows that any ruleset may give them."""

from enum import StrEnum

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from characters.rules import items, rows, scene, sheet
from sessions.engine.rolls import Origin
from sessions.models import LONGEST_NAME, Keyed, Seat


def choices(kind: type[StrEnum]) -> list[tuple[str, str]]:
    return [(member.value, member.value) for member in kind]


class Draft(Keyed):
    record = scene.Draft

    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="drafts")
    answers = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Draft {self.key}"


class Character(Keyed):
    record = sheet.Character

    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="characters")
    name = models.CharField(max_length=LONGEST_NAME)
    hp = models.PositiveIntegerField(default=0)
    extra_hp = models.IntegerField(default=0)
    level = models.PositiveSmallIntegerField(default=1)
    money = models.PositiveBigIntegerField(default=0)
    notes = models.TextField(blank=True)
    retired = models.BooleanField(default=False)
    dead = models.BooleanField(default=False)
    nature = models.CharField(
        max_length=8, choices=choices(sheet.Nature), default=sheet.Nature.PERSON.value
    )
    partner = models.CharField(max_length=16, blank=True, default="")
    shown = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign.key, self.key])


class Written(Keyed):
    """A record with a name and a description."""

    name = models.CharField(max_length=LONGEST_NAME)
    text = models.TextField(blank=True)
    origin = models.CharField(max_length=8, choices=choices(Origin))

    class Meta(Keyed.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name


class Row(Written):
    """A record on a character's sheet."""

    owner = models.ForeignKey(Character, models.CASCADE, related_name="%(class)ss")

    class Meta(Written.Meta):
        abstract = True


class Scored(Row):
    """A row that a sheet has at most one of for each slug."""

    slug = models.CharField(max_length=32, blank=True)

    class Meta(Row.Meta):
        abstract = True
        constraints = [
            *Row.Meta.constraints,
            models.UniqueConstraint(
                fields=["owner", "slug"], condition=~Q(slug=""), name="one_%(class)s_of_each"
            ),
        ]


class Stat(Scored):
    record = rows.Stat

    score = models.PositiveSmallIntegerField()


class Skill(Scored):
    record = rows.Skill

    first_stat = models.CharField(max_length=32, blank=True)
    second_stat = models.CharField(max_length=32, blank=True)
    ranks = models.SmallIntegerField()
    uses = models.PositiveIntegerField(default=0)


class Ability(Scored):
    record = rows.Ability

    class Meta(Scored.Meta):
        verbose_name_plural = "abilities"


class Trait(Row):
    record = rows.Trait

    slug = models.CharField(max_length=32, blank=True)
    group = models.CharField(max_length=32)
    count = models.PositiveIntegerField()
    due_at = models.PositiveBigIntegerField(null=True)


class Pool(Scored):
    record = rows.Pool

    count = models.PositiveIntegerField()
    most = models.PositiveIntegerField()


class Training(Row):
    """A row that can raise skills and HP."""

    first_skill = models.CharField(max_length=32, blank=True)
    second_skill = models.CharField(max_length=32, blank=True)
    bonus = models.SmallIntegerField()
    hp = models.PositiveSmallIntegerField()

    class Meta(Row.Meta):
        abstract = True
        constraints = [
            *Row.Meta.constraints,
            models.CheckConstraint(
                condition=Q(first_skill="") | ~Q(first_skill=F("second_skill")),
                name="%(class)s_skills_differ",
            ),
        ]


class Background(Training):
    record = rows.Background


class Feat(Training):
    record = rows.Feat


class Template(Training):
    record = rows.Template

    track = models.CharField(max_length=32)
    stat = models.CharField(max_length=32, blank=True, default="")


class Item(Row):
    record = items.Item

    quantity = models.PositiveIntegerField()
    damage = models.CharField(max_length=16, choices=choices(items.Damage))
    dice = models.CharField(max_length=40, blank=True, default="")
    ranged = models.BooleanField()
    armour = models.PositiveSmallIntegerField()
    bulk = models.CharField(
        max_length=8, choices=choices(items.Bulk), default=items.Bulk.ORDINARY.value
    )
    effect = models.CharField(max_length=32, blank=True, default="")


class Condition(Row):
    record = rows.Condition

    ends_at = models.PositiveBigIntegerField(null=True)
    effect = models.CharField(max_length=32, blank=True)
    source = models.CharField(max_length=16, blank=True)
    rounds = models.PositiveIntegerField(default=0)
    began_on = models.IntegerField(default=-1)
    amount = models.IntegerField(default=0)
    helpless = models.BooleanField(default=False)
