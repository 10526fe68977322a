"""The manual's own nginx block, with TLS, on loopback."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.remote import PATIENCE, Table, seqs
from tests.server import Server

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
AROUND = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    scgi_temp_path temp; uwsgi_temp_path temp;
    include gmtools.conf;
}
"""

pytestmark = [
    pytest.mark.skipif(not NGINX, reason="Skipped the proxy's tests: nginx is not installed."),
    pytest.mark.xdist_group("proxy"),
]


def configure(folder, places):
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    for documented, here in places.items():
        assert documented in block
        block = block.replace(documented, str(here))
    (folder / "gmtools.conf").write_text(block)
    (folder / "nginx.conf").write_text(AROUND)


def certify(folder):
    request = (
        "openssl req -x509 -nodes -newkey rsa:2048 -days 1 -keyout privkey.pem -out fullchain.pem"
        " -subj /CN=gmtools -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with ExitStack() as stack:
        # These keep the ports from other tests until nginx is about to take them.
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        plain, secure = (f"127.0.0.1:{each.getsockname()[1]}" for each in held)
        server = stack.enter_context(Server(folder / "data", GMTOOLS_ADDRESS=f"https://{secure}"))
        places = {
            "127.0.0.1:8020": f"127.0.0.1:{server.port}",
            "listen 80;": f"listen {plain};",
            "listen 443 ": f"listen {secure} ",
            "/etc/ssl/gmtools": folder,
            "/var/log/nginx": folder,
        }
        configure(folder, places)
        trust = certify(folder)
        for each in held:
            each.close()
        command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        nginx = stack.enter_context(subprocess.Popen(command))
        stack.callback(nginx.terminate)
        give_up_at = time.monotonic() + PATIENCE
        while not (folder / "nginx.pid").exists():
            assert nginx.poll() is None
            assert time.monotonic() < give_up_at
            time.sleep(0.05)
        yield SimpleNamespace(url=f"https://{secure}", plain=f"http://{plain}", trust=trust)


@pytest.fixture
def table(proxy, stack):
    return Table(proxy, stack, verify=proxy.trust, headers={"Origin": proxy.url})


def test_rolls_reach_the_stream_one_by_one(table):
    events = table.follow(table.bo, after=3)
    for seq in (4, 5, 6):
        assert table.move(table.ada, "dice", dice="d6").status_code == 204
        assert seqs(events, 1) == [seq]


def test_links_cookies_and_headers_are_those_of_a_secure_site(table, proxy):
    dashboard = table.gm.get(table.path)
    assert f"{proxy.url}/join/" in dashboard.text
    assert dashboard.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert [cookie.secure for cookie in table.gm.cookies.jar] == [True, True]


def test_plain_http_is_redirected_whatever_it_claims(table, proxy):
    answer = table.gm.get(f"{proxy.plain}/rules/", headers={"X-Forwarded-Proto": "https"})
    assert (answer.status_code, answer.headers["Location"]) == (301, f"{proxy.url}/rules/")
