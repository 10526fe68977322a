"""The server is killed in the middle of play, again and again."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import httpx

from sessions.engine.log import copies
from sessions.models import new_code
from tests.hosting.replay import assert_sheets_agree_with_the_log
from tests.remote import Table
from tests.server import Server

# The first can also take a row off a sheet, and the last can add one.
MOVES = [
    ("hp.heal", {"amount": 3}),
    ("dice", {"dice": "4d6kh3"}),
    ("hp.hurt", {"amount": 4, "plain": 1}),
]


class Writer:
    """A player who resends an unanswered move with the same token, as a browser does."""

    def __init__(self, table, who, hero):
        self.table, self.who, self.hero = table, who, hero
        self.moves = cycle(MOVES)
        self.acknowledged, self.unanswered = [], None

    def write(self):
        move, typed, token = self.unanswered = self.unanswered or (*next(self.moves), new_code())
        subject = "table" if move == "dice" else self.hero
        answer = self.table.move(self.who, move, subject=subject, token=token, **typed)
        assert answer.status_code == 204, answer.text
        self.acknowledged.append(token)
        self.unanswered = None

    def write_until_cut_off(self, answers):
        try:
            while True:
                self.write()
                answers.release()
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            return


def kill_during_play(server, writers, luck):
    answers = threading.Semaphore(0)
    with ThreadPoolExecutor(len(writers)) as pool:
        writing = [pool.submit(each.write_until_cut_off, answers) for each in writers]
        is_playing = all(answers.acquire(timeout=60) for _ in range(luck.randint(1, 12)))
        # Otherwise every kill would fall just after a commit.
        time.sleep(luck.uniform(0, 0.02))
        server.kill()
    for each in writing:
        each.result()
    assert is_playing


def test_kills_lose_no_acknowledged_entry_and_leave_sheets_agreeing_with_the_log(
    tmp_path, database, stack, rounds
):
    server, luck = stack.enter_context(Server(tmp_path, database=database)), random.Random(9)
    table = Table(server, stack)
    heroes = [(who, table.builds(who)) for who in (table.ada, table.bo)]
    writers = [
        Writer(table, table.via(server, writer), hero)
        for who, hero in heroes
        for writer in (who, table.gm)
    ]
    ((before,),) = server.sql("SELECT last_seq FROM play_campaign")

    for _ in range(rounds(quick=2, full=50)):
        kill_during_play(server, writers, luck)
        server.port = 0  # Another program may have taken the old one.
        server.start()
        for client in (table.gm, *(each.who for each in writers)):
            client.base_url = server.url
        assert_sheets_agree_with_the_log(database)

    for each in writers:
        each.write()
    acknowledged = [token for each in writers for token in each.acknowledged]
    logged = server.sql("SELECT token FROM play_entry WHERE seq > ?", before)
    assert sorted(acknowledged) == sorted(token for (token,) in logged)
    assert_sheets_agree_with_the_log(database)

    table.gm.submit(f"{table.path}end-session/")
    findings = copies.read(table.gm.get(table.url("download-log")).content).check()
    assert findings.last.seq == before + len(acknowledged) + 2
