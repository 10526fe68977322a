from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0005_seat_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="prompt",
            name="answer_audience",
            field=models.JSONField(null=True),
        ),
    ]
