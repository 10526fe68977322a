"""The real server, in a process of its own, on loopback."""

import os
import re
import subprocess
import sys

from tests.databases import SQLite

# The path of a `gmtools` that was installed elsewhere, to test in place of this checkout's.
INSTALLED = os.environ.get("GMTOOLS_TEST_PROGRAM")


def environment(data, **variables):
    """What the program is started with. It finds its own settings, as it does for a user."""
    variables = {**os.environ, "GMTOOLS_DATA": str(data), "PYTHONUTF8": "1", **variables}
    del variables["DJANGO_SETTINGS_MODULE"]
    # Without its cached bytecode, every start would compile all of Django again.
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    if INSTALLED:
        variables.pop("PYTHONPATH", None)
    return variables


def command(*arguments):
    return [*([INSTALLED] if INSTALLED else [sys.executable, "-m", "gmtools"]), *arguments]


def gmtools(data, *arguments, **variables):
    """Run a command to its end."""
    variables = environment(data, **variables)
    return subprocess.run(
        command(*arguments), env=variables, capture_output=True, text=True, timeout=120
    )


class Server:
    def __init__(self, data, *flags, database=None, before_start=None, **variables):
        self.data, self.flags, self.port = data, flags, 0
        self.database, self.before_start = database or SQLite(data), before_start
        self.variables = {"DATABASE_URL": self.database.url, **variables}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self.process = subprocess.Popen(
            command("serve", "--no-browser", *self.flags, "--port", str(self.port)),
            env=environment(self.data, **self.variables),
            preexec_fn=self.before_start,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, "The server stopped before it was ready."
            self.greeting += line
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.greeting)[1])

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def sql(self, statement, *values):
        return self.database.sql(statement, *values)

    def open_secret(self, campaign_key, *, hidden=False):
        """The open session's, for the rolls that all can see or else for the `hidden` ones."""
        column = "hidden_secret" if hidden else "open_secret"
        ((secret,),) = self.sql(
            f"SELECT {column} FROM play_gamesession JOIN play_campaign"
            " ON campaign_id = play_campaign.id WHERE key = ? AND ended_at IS NULL",
            campaign_key,
        )
        return secret
