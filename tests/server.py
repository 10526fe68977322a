"""The real server, in a process of its own, on loopback."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing


class Server:
    def __init__(self, data, *flags):
        self.data, self.flags, self.port = data, flags, 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        variables = {**os.environ, "GMTOOLS_DATA": str(self.data), "PYTHONUTF8": "1"}
        del variables["DJANGO_SETTINGS_MODULE"]
        command = [sys.executable, "-m", "gmtools", "serve", "--no-browser", *self.flags]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port)],
            env=variables,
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
        with closing(sqlite3.connect(self.data / "gmtools.sqlite3")) as database, database:
            return database.execute(statement, values).fetchall()

    def open_secret(self, campaign_key):
        ((secret,),) = self.sql(
            "SELECT open_secret FROM play_gamesession JOIN play_campaign"
            " ON campaign_id = play_campaign.id WHERE key = ? AND ended_at IS NULL",
            campaign_key,
        )
        return secret
