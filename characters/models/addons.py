"""The rows that add-ons bring."""

from django.db import models
from django.db.models import Q

from characters.models.sheets import Character, Row, Written, choices
from characters.rules.addons.flip_weapons import weapon
from characters.rules.addons.orbs import inventions, orb
from characters.rules.addons.rituals import ritual
from characters.rules.addons.spells import spell
from characters.rules.addons.tales import tale
from characters.rules.items import Damage
from sessions.models import LONGEST_NAME


class Orb(Written):
    record = orb.Orb

    owner = models.ForeignKey(Character, models.CASCADE, null=True, related_name="orbs")
    power = models.CharField(max_length=32, blank=True)
    domain = models.CharField(max_length=200, blank=True)
    awake = models.BooleanField()
    wakes_at = models.PositiveBigIntegerField(null=True)
    taught = models.JSONField(default=list)
    gripped = models.JSONField(default=list)
    prisoners = models.JSONField(default=list)
    direction = models.CharField(max_length=60, blank=True, default="")

    class Meta(Written.Meta):
        constraints = [
            *Written.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign", "power"],
                condition=~Q(power__in=["", "own"]),
                name="one_orb_of_each_power",
            ),
            models.CheckConstraint(
                condition=Q(awake=False) | (Q(wakes_at__isnull=True) & ~Q(power="")),
                name="awake_orb_has_a_power_and_no_alarm",
            ),
        ]


class Invention(Row):
    record = inventions.Invention

    uses = models.PositiveSmallIntegerField()
    broken = models.BooleanField()


class FlipWeapon(Row):
    record = weapon.FlipWeapon

    flipped = models.BooleanField()
    wounds = models.PositiveIntegerField()
    front_name = models.CharField(max_length=30)
    front_text = models.TextField(blank=True)
    front_damage = models.CharField(max_length=16, choices=choices(Damage))
    front_trigger = models.CharField(max_length=16, choices=choices(weapon.Trigger))
    front_cue = models.CharField(max_length=60, blank=True)
    front_quirk = models.CharField(max_length=16, choices=choices(weapon.Quirk))
    back_name = models.CharField(max_length=30)
    back_text = models.TextField(blank=True)
    back_damage = models.CharField(max_length=16, choices=choices(Damage))
    back_trigger = models.CharField(max_length=16, choices=choices(weapon.Trigger))
    back_cue = models.CharField(max_length=60, blank=True)
    back_quirk = models.CharField(max_length=16, choices=choices(weapon.Quirk))


class Tale(Row):
    record = tale.Tale

    peril = models.CharField(max_length=200, blank=True)
    standing = models.CharField(max_length=8, choices=choices(tale.Standing))
    point = models.PositiveSmallIntegerField(null=True)

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.CheckConstraint(
                condition=Q(standing="pending", point__isnull=False, point__in=[4, 5, 6, 8, 9, 10])
                | (~Q(standing="pending") & Q(point__isnull=True)),
                name="only_a_pending_tale_has_a_point",
            ),
        ]


class Ritual(Row):
    record = ritual.Ritual

    cult = models.CharField(max_length=LONGEST_NAME, blank=True)
    spirit = models.CharField(max_length=LONGEST_NAME, blank=True)
    hours = models.PositiveSmallIntegerField()
    guards_space = models.BooleanField()
    guards_magician = models.BooleanField()
    opens_way = models.BooleanField()
    fixes_terms = models.BooleanField()
    closes_way = models.BooleanField()
    purifies_magician = models.BooleanField()
    purifies_space = models.BooleanField()

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.CheckConstraint(
                condition=~Q(**{step.field: False for step in ritual.STEPS}),
                name="ritual_has_a_step",
            ),
        ]


class Spell(Row):
    record = spell.Spell

    effect = models.CharField(max_length=8, choices=choices(spell.Effect))
    dice = models.CharField(max_length=40, blank=True)
    unlocks = models.JSONField(default=list)
    unlocked = models.PositiveSmallIntegerField()
    casts = models.PositiveIntegerField()
    progress = models.PositiveIntegerField()
    dungeons = models.JSONField(default=list)
    twists = models.JSONField(default=dict)
    fizzled = models.BooleanField()

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.UniqueConstraint(fields=["owner", "name"], name="one_spell_of_each_name"),
            models.CheckConstraint(
                condition=Q(effect="none") | ~Q(dice=""), name="spell_with_an_effect_has_dice"
            ),
        ]
