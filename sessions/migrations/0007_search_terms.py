from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0006_secret_questions")]

    operations = [
        migrations.RenameField(model_name="entry", old_name="clues", new_name="search_terms")
    ]
