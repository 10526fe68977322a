from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gmtools", "0003_spares"),
    ]

    operations = [
        migrations.AlterField(
            model_name="debt",
            name="began_at",
            field=models.BigIntegerField(),
        ),
        migrations.AlterField(
            model_name="job",
            name="began_at",
            field=models.BigIntegerField(),
        ),
        migrations.AlterField(
            model_name="lodging",
            name="began_at",
            field=models.BigIntegerField(),
        ),
    ]
