from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_orb_direction"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="history",
            field=models.JSONField(default=dict),
        ),
    ]
