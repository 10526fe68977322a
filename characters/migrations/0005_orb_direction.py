from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_drop_character_revision"),
    ]

    operations = [
        migrations.AddField(
            model_name="orb",
            name="direction",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
    ]
