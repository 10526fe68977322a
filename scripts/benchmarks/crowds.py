"""Many tables at once: what open streams cost, and how rolls fare under load."""

import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter

import psutil

from benchmarks import Report, harness
from benchmarks.harness import BenchCampaign, BenchSeat, Browser, Failed, Server, Viewers

TABLES, VIEWERS = 200, 6
STREAMS = 5_000
ROLLS_A_SECOND, SECONDS = 40, 60


def measure(report: Report) -> None:
    # The server inherits this, and each stream is a file at both ends.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * STREAMS), most_files))
    crowd = [harness.new_campaign(players=VIEWERS - 1) for _ in range(TABLES)]
    with harness.serving() as server:
        _open_streams(report, server, crowd)
    with harness.serving() as server, closing(Viewers(server, _seated(crowd))) as viewers:
        _load(report, server, viewers, crowd)


def _seated(crowd: list[BenchCampaign]) -> list[tuple[BenchSeat, int]]:
    """Return every seat, with the cursor that its stream starts at."""
    tables = [(table, table.last_seq) for table in crowd]
    return [(each, cursor) for table, cursor in tables for each in (table.gm, *table.players)]


def _open_streams(report: Report, server: Server, crowd: list[BenchCampaign]) -> None:
    process = psutil.Process(server.pid)
    with closing(Browser(server)) as browser:
        browser.post(crowd[0].gm, "/baseline/")
    idle_memory = f"{process.memory_info().rss / 1e6:.0f} MB with none"
    idle_threads = f"{process.num_threads()} with none"
    with closing(Viewers(server, islice(cycle(_seated(crowd)), STREAMS))) as viewers:
        # Every table plays, so that the figure includes its cached sheets.
        for table in crowd:
            viewers.wait_for(token := _roll(server, table.players[0]), VIEWERS)
            del viewers.arrivals[token]
        report.heading(f"{STREAMS:,} open streams, after a roll at each of {TABLES} tables")
        report.figure("Memory", process.memory_info().rss / 1e6, "MB", most=250, beside=idle_memory)
        report.figure("Threads", process.num_threads(), "", most=20, beside=idle_threads)


def _load(report: Report, server: Server, viewers: Viewers, crowd: list[BenchCampaign]) -> None:
    """Time rolls from random due times, so that a slow server cannot slow the arrivals."""
    with closing(Browser(server)) as browser:
        # Warm the caches, since nobody has a stream open without having loaded a page.
        for table in crowd:
            browser.get(table.players[0], table.players[0].sheet)
        insert = partial(browser.post, crowd[0].gm, "/baseline/")
        baseline = 1000 * median(harness.timed(insert) for _ in range(200))
    random, count = Random(1), ROLLS_A_SECOND * SECONDS
    start = perf_counter()
    dues = sorted(start + random.uniform(0, SECONDS) for _ in range(count))
    with ThreadPoolExecutor(64) as phones:
        rolls = []
        for due in dues:
            while (left := due - perf_counter()) > 0:
                viewers.listen(left)
            rolls.append(phones.submit(_roll, server, random.choice(random.choice(crowd).players)))
        delays, errors = [], 0
        while not all(roll.done() for roll in rolls):
            viewers.listen(0.01)
        for due, roll in zip(dues, rolls, strict=True):
            try:
                arrived = viewers.wait_for(roll.result(harness.TIMEOUT), VIEWERS)
                delays.append((arrived - due) * 1000)
            except (Failed, OSError):
                errors += 1
    report.heading(
        f"{TABLES} tables of {VIEWERS} viewers, {ROLLS_A_SECOND} rolls a second for {SECONDS} s"
    )
    report.figure("Errors", errors, "", most=0, beside=f"of {count:,} rolls")
    beside = f"median {median(delays):.1f} ms; the idle baseline is {baseline:.2f} ms"
    p99 = quantiles(delays, n=100)[-1]
    report.figure("Until the last viewer has it, p99", p99, "ms", most=250, beside=beside)


def _roll(server: Server, player: BenchSeat) -> str:
    token = harness.new_token()
    with closing(Browser(server)) as browser:
        browser.send(player, f"{player.home}moves/adept.skill/", token, subject=player.skill)
        browser.read_response()
    return token
