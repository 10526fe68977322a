"""What an earlier schema stored is whole after the migrations."""

import subprocess
import sys

STORE_AND_MIGRATE = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

call_command("migrate", "play", "0001", verbosity=0)
apps = MigrationExecutor(connection).loader.project_state(("play", "0001_initial")).apps
campaign = apps.get_model("play", "Campaign").objects.create(name="Old", last_seq=1)
body = {"move": "talk", "subject": "table", "actor": None, "title": "says", "inputs": {},
        "lines": [{"order": 0, "text": "“Héllo”", "tone": "plain", "dice": []}]}
campaign.entries.create(
    seq=1, action=1, who="Ada", at=timezone.now(), token="t",
    session=campaign.sessions.create(number=1), seat=campaign.seats.create(name="Ada"),
    stored_parts=[{"audience": {"everyone": True, "seats": []}, "body": body, "salt": "s"}],
)
call_command("migrate", verbosity=0)

from sessions import models
from sessions.history.search import Search, find_entries
print([each.seq for each in find_entries(models.Seat.objects.get(), Search(text="hello"))])
"""


def test_entries_from_before_searching_can_be_found(tmp_path, monkeypatch):
    monkeypatch.setenv("GMTOOLS_DATA", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "gmtools.settings")
    command = [sys.executable, "-m", "django", "shell", "-v0", "-c", STORE_AND_MIGRATE]
    assert subprocess.check_output(command, text=True) == "[1]\n"
