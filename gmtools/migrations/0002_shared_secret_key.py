"""On PostgreSQL, the secret key is kept in the database, since hosts share no folder."""

import secrets
from typing import Any

from django.db import migrations


def make_key(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        with schema_editor.connection.cursor() as cursor:
            cursor.execute("CREATE TABLE gmtools_secret (key text NOT NULL)")
            cursor.execute("INSERT INTO gmtools_secret VALUES (%s)", [secrets.token_urlsafe(48)])


def drop_key(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute("DROP TABLE IF EXISTS gmtools_secret")


class Migration(migrations.Migration):
    dependencies = [("gmtools", "0001_initial")]

    operations = [migrations.RunPython(make_key, drop_key)]
