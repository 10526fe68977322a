import django.db.models.deletion
from django.db import migrations, models

import sessions.models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_revisions_and_table_screen"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeatToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(default=sessions.models.new_key, max_length=16, unique=True),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("play", "Read and play as this seat"),
                            ("read", "Only read what this seat can"),
                            ("watch", "Only read what everyone can"),
                        ],
                        default="play",
                        max_length=8,
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="play.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
