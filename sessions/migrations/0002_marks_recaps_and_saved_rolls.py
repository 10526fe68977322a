from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from msgspec import convert

import sessions.models
from sessions.engine.entries import Part
from sessions.engine.readings import clues


def find_clues(apps: Any, schema_editor: Any) -> None:
    for entry in apps.get_model("play", "Entry").objects.iterator():
        entry.clues = clues(convert(entry.stored_parts, list[Part]), entry.who)
        entry.save(update_fields=["clues"])


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="clues",
            field=models.TextField(
                default="", help_text="For searching. It includes hidden parts."
            ),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="loose_ends",
            field=models.JSONField(default=list, help_text="What was still open when it ended."),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="recap",
            field=models.TextField(blank=True, help_text="The GM's rewrite of the drafted recap."),
        ),
        migrations.CreateModel(
            name="SavedRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=sessions.models.new_key, max_length=16)),
                ("notation", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="play.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_rolls",
                        to="play.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "key"), name="savedroll_key_is_unique"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Stamp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                (
                    "mark",
                    models.CharField(
                        choices=[
                            ("undone", "undone"),
                            ("overruled", "overruled"),
                            ("revealed", "revealed"),
                            ("pinned", "pinned"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stamps",
                        to="play.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "seq", "mark"), name="stamp_is_unique"
                    )
                ],
            },
        ),
        migrations.RunPython(find_clues, migrations.RunPython.noop),
    ]
