"""`gmtools export`, `import` and `verify`, as someone runs them at a terminal."""

import io
import json
import re
import tracemalloc

import pytest

from gmtools.storage.files import progress_bar
from sessions.engine.log import copies
from sessions.log import locked_log
from sessions.models import BATCH, Campaign
from tests.cast import Cast
from tests.gmtools.transfers.files import exported
from tests.server import gmtools


def test_export_writes_the_only_campaign_to_a_new_private_file(run, cast, hero, tmp_path):
    count, file = cast.campaign.last_seq, tmp_path / "the-abbey-campaign.json"
    assert run("export") == (0, f"Exported The Abbey, with {count} entries, to {file.name}\n")
    assert (json.loads(file.read_bytes()), file.stat().st_mode & 0o777) == (exported(cast), 0o600)
    status, said = run("verify", file.name)
    assert (status, "Only the log was checked" in said) == (0, True)
    file.write_text("mine")
    status, said = run("export")
    assert (status, "It is there already" in said, file.read_text()) == (2, True, "mine")
    assert list(tmp_path.iterdir()) == [file]


def test_export_lists_the_campaigns_if_it_cannot_tell_which(run, cast):
    mill = Cast("The Mill")
    listed = f":\n  {cast.key}  The Abbey\n  {mill.key}  The Mill\n"
    assert run("export") == (2, f"gmtools: say which campaign, by its key{listed}")
    assert run("export", "Moor") == (2, f"gmtools: no campaign is called “Moor”{listed}")
    assert run("export", "the mill", "a.json")[1].startswith("Exported The Mill")
    assert run("export", cast.key, "b.json")[1].startswith("Exported The Abbey")
    assert run("export", cast.key, "no/c.json") == (
        2,
        "gmtools: no/c.json: No such file or directory.\n",
    )


def test_export_offers_to_end_a_session_whose_dice_it_cannot_prove(run, cast, tmp_path):
    cast.ada.does("dice", dice="3d8")
    assert "Session 1 is open, so the file cannot prove" in run("export", cast.key, "a.json")[1]
    assert run("export", cast.key, "a.json", "--end-session")[0] == 2
    assert cast.campaign.open_session().number == 1
    assert "cannot prove" not in run("export", cast.key, "b.json", "--end-session")[1]
    found = copies.read((tmp_path / "b.json").read_bytes()).check()
    assert (found.checked, found.waiting) == (3, 0)


def test_import_prints_a_link_to_the_gms_seat(run, cast):
    run("export", cast.key, "a.json")
    status, said = run("import", "a.json")
    copy = Campaign.objects.latest("id")
    assert (status, said.splitlines()[0]) == (0, f"Imported The Abbey ({copy.key}).")
    assert cast.stranger.post(re.search(r"/recover/\S+", said)[0]).url == copy.get_absolute_url()
    assert list(copy.seats.exclude(user=None).values_list("name", "is_gm")) == [("Gwen", True)]


def test_import_refuses_a_cut_off_file(run, cast, tmp_path):
    (tmp_path / "a.json").write_text(cast.gm.download("export-campaign")[:-20])
    assert run("import", "a.json") == (2, "gmtools: a.json: The file is cut off after entry 2.\n")
    assert Campaign.objects.count() == 1


def test_a_campaign_moves_to_another_server(cast, hero, tmp_path, database):
    (first := tmp_path / "first.json").write_text(json.dumps(before := exported(cast)))
    for command in (["import", first], ["export", "The Abbey", tmp_path / "second.json"]):
        done = gmtools(tmp_path, *command, DATABASE_URL=database.url)
        assert (done.returncode, done.stderr) == (0, "")
    after = (tmp_path / "second.json").read_bytes()
    assert json.loads(after)["records"] == before["records"]
    assert copies.read(after).check().last.seq == before["count"] + 3


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("stream", "is_drawn"), [(Terminal, True), (io.StringIO, False)])
def test_the_progress_bar_is_only_for_a_terminal(monkeypatch, stream, is_drawn):
    monkeypatch.setattr("sys.stderr", screen := stream())
    assert list(progress_bar("Checking")(iter("abc"), 3)) == ["a", "b", "c"]
    assert bool(re.search(r"Checking: +0%.*0/3", screen.getvalue())) == is_drawn


@pytest.mark.slow
def test_export_and_verify_hold_no_more_of_a_log_that_is_longer(run, cast):
    def peak(file):
        tracemalloc.start()
        assert (run("export", cast.key, file)[0], run("verify", file)[0]) == (0, 0)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    parts, peaks = cast.entries[-1].parts, []
    for more in (2 * BATCH, 8 * BATCH):
        with locked_log(cast.gm.seat) as log:
            for _ in range(more):
                log.append(parts)
        # The lower of two, since an import or a cache that grows can add to either.
        peaks.append(min(peak(f"{more}-{attempt}.json") for attempt in range(2)))
    assert peaks[1] < 1.5 * peaks[0]
