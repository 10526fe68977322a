"""What a restore does about secrets, links and sign-ins that have changed since the backup."""

import re
import shutil
import sqlite3
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from sessions.engine.log import copies
from tests.remote import Remote, Table
from tests.server import Server, gmtools
from tests.test_releases import RELEASES

pytestmark = [pytest.mark.sqlite, pytest.mark.xdist_group("restoring")]

OLD, NEW = "correct horse battery", "a longer stable"


def found(pattern, page):
    return re.search(pattern, page.text)[0]


def invite_of(table):
    return found(r"/join/[\w-]+/", table.gm.get(table.path))


def screen_of(table):
    table.gm.submit(table.url("open-table-screen"))
    return found(r"/watch/[\w-]{22}/", table.gm.get(table.url("settings")))


def seat_of(table, name):
    ((key,),) = table.server.sql("SELECT key FROM play_seat WHERE name = ?", name)
    return key


def token_of(table, name):
    return found(r"gmt_[\w-]+", table.gm.submit(table.url("tokens"), name=name, scope="play"))


def signs_up(who, username):
    who.submit("/account/", username=username, new_password1=OLD, new_password2=OLD)


def changes_password(who):
    who.submit("/account/", old_password=OLD, new_password1=NEW, new_password2=NEW)


def signed_in(table, username):
    device = table.visitor()
    assert device.submit("/account/sign-in/", username=username, password=OLD).status_code == 302
    return device


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    """A backup, and a table that played on after it and revoked some access."""
    folder = tmp_path_factory.mktemp("past")
    with Server(folder / "data") as server, ExitStack() as stack:
        table = Table(server, stack)
        gm, invite, co_gm = table.gm, invite_of(table), table.visitor()
        co_gm.submit(invite, name="Cy")
        gm.submit(table.url("promote-seat", seat_of(table, "Cy")))
        signs_up(gm, "gwen")
        signs_up(table.bo, "bo")
        bos_lost_phone, gwens_lost_phone = signed_in(table, "bo"), signed_in(table, "gwen")
        changes_password(table.bo)
        table.move(table.ada, "dice", dice="d20")
        recovery = gm.submit(table.url("offer-recovery", seat_of(table, "Bo")))
        links = [invite, screen_of(table), found(r"/recover/[\w-]+/", recovery)]
        tokens = [token_of(table, name) for name in ("Kept", "Revoked")]
        secret = server.open_secret(table.key)
        assert gmtools(server.data, "backup", folder / "backup").returncode == 0
        people = {"gm": gm, "ada": table.ada, "bo": table.bo, "cy": co_gm}
        people |= {"bos lost phone": bos_lost_phone, "gwens lost phone": gwens_lost_phone}
        cookies = {name: dict(who.cookies) for name, who in people.items()}

        gm.submit(table.url("end-session"))
        gm.submit(table.url("remove-seat", table.adas_seat))
        gm.submit(table.url("demote-seat", seat_of(table, "Cy")))
        gm.submit(table.url("close-table-screen"))
        ((revoked,),) = server.sql("SELECT key FROM play_seattoken WHERE name = 'Revoked'")
        gm.submit(table.url("revoke-token", revoked))
        changes_password(gm)
        return SimpleNamespace(
            folder=folder,
            path=table.path,
            key=table.key,
            secret=secret,
            links=links,
            later_links=[invite_of(table), screen_of(table)],
            tokens=tokens,
            cookies=cookies,
            later_cookies=cookies | {"gm": dict(gm.cookies)},
        )


class Restored(Server):
    def __init__(self, data, past, backup=None):
        super().__init__(data)
        self.past = past
        done = gmtools(data, "restore", backup or past.folder / "backup")
        assert done.returncode == 0, done.stderr
        self.said = done.stdout

    def get(self, path, **options):
        with Remote(self, **options) as visitor:
            return visitor.get(path)

    def working(self, links):
        return [self.get(link).status_code == 200 for link in links]

    def working_tokens(self):
        headers = [{"Authorization": f"Bearer {token}"} for token in self.past.tokens]
        return [self.get("/api/v1/log", headers=each).status_code == 200 for each in headers]

    def seated(self, people):
        pages = {name: self.get(self.past.path, cookies=each) for name, each in people.items()}
        return [name for name, page in pages.items() if page.status_code == 200]


class TestOverTheDataThatWentOn:
    @pytest.fixture(scope="class")
    @classmethod
    def restored(cls, past, tmp_path_factory):
        data = shutil.copytree(past.folder / "data", tmp_path_factory.mktemp("same") / "data")
        with Restored(data, past) as server:
            yield server

    def test_no_published_secret_is_used_again_and_the_old_dice_check(self, past, restored):
        secrets = restored.sql("SELECT open_secret, hidden_secret FROM play_gamesession")
        before = Server(past.folder / "data").sql("SELECT open_secret FROM play_gamesession")
        assert (len(secrets), secrets[0][0]) == (2, past.secret)
        assert (restored.open_secret(past.key),) not in before
        log = restored.get(f"{past.path}log.json", cookies=past.later_cookies["gm"])
        findings = copies.read(log.content).check()
        assert (findings.checked, findings.waiting) == (1, 0)

    def test_links_and_tokens_work_as_they_did_just_before(self, past, restored):
        assert restored.working(past.links) == [False, False, False]
        assert restored.working(past.later_links) == [True, True]
        assert restored.working_tokens() == [True, False]

    def test_nobody_who_was_shut_out_is_let_back_in(self, past, restored):
        assert restored.seated(past.later_cookies) == ["gm", "bo"]
        assert "Live: Ada's seat is unclaimed. The Campaign tab has a link for it." in restored.said
        assert f"Cy's seat is unclaimed. `gmtools recover {past.key}` has" in restored.said

    def test_an_old_password_stays_changed(self, restored):
        with Remote(restored) as visitor:
            tries = [
                visitor.submit("/account/sign-in/", username="gwen", password=password)
                for password in (OLD, NEW)
            ]
        assert [each.status_code for each in tries] == [422, 302]


class TestIntoANewFolder:
    @pytest.fixture(scope="class")
    @classmethod
    def restored(cls, past, tmp_path_factory):
        with Restored(tmp_path_factory.mktemp("new"), past) as server:
            yield server

    def test_whoever_was_signed_in_still_is(self, past, restored):
        assert restored.seated(past.cookies) == ["gm", "ada", "bo", "cy", "gwens lost phone"]

    def test_the_session_is_new(self, past, restored):
        assert restored.open_secret(past.key) != past.secret

    def test_every_link_and_token_ends_since_any_may_have_been_revoked(self, past, restored):
        assert restored.working(past.links) + restored.working_tokens() == [False] * 5
        assert "Live: its invite is new" in restored.said


@pytest.mark.slow
def test_a_backup_without_its_key_keeps_those_who_have_no_password_to_sign_in_by(past, tmp_path):
    backup = shutil.copy(past.folder / "backup", tmp_path / "backup")
    with closing(sqlite3.connect(backup)) as database:
        database.execute("DROP TABLE backup")
    with Restored(tmp_path / "data", past, backup) as restored:
        assert restored.seated(past.cookies) == ["ada", "cy"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.slow
def test_a_releases_cookies_survive_a_restore_into_a_new_folder(release, tmp_path):
    (tmp_path / "backup").write_bytes(release.file("backup.sqlite3"))
    notes = release.campaigns["adept"]
    past = SimpleNamespace(folder=tmp_path, path=f"/c/{notes['key']}/")
    with Restored(tmp_path / "data", past) as restored:
        restored.sql("UPDATE django_session SET expire_date = '2999-01-01'")
        assert restored.seated(notes["cookies"]) == ["gm", "ada"]
