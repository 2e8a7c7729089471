"""Workers behind a real nginx, with the manual's configuration."""

import os
import re
import shutil
import sqlite3
import ssl
import subprocess
from contextlib import ExitStack, closing, contextmanager

import pytest
from websockets.exceptions import InvalidStatus

from support.display import unavailable, wait_for
from support.servers import bot, free_port, greeted, health, results, serving
from tetrarium.online.client.link import SocketLink
from tetrarium.online.client.session import Client
from tetrarium.online.protocol import limits
from tetrarium.online.protocol.address import parse_address
from tetrarium.online.protocol.messages import (
    Browse,
    Enter,
    Entered,
    Readiness,
    RoomForm,
    Welcome,
    encode,
    read_news,
)
from tetrarium.online.server.sockets import now
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.rules.setup import SeatSetup

pytestmark = pytest.mark.skipif(os.name != "posix", reason="nginx is set up here as on Debian")


@pytest.fixture
def site(project):
    return (project / "docs/nginx.conf").read_text()


def as_first_released(site):
    """With neither the client's address nor a second try."""
    return re.sub(r".*(X-Forwarded-For|proxy_next_upstream).*\n", "", site)


def trusting(folder):
    """TLS 1.2, so that no session tickets reach the threaded client while it writes its request."""
    context = ssl.create_default_context(cafile=folder / "certificate.pem")
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context


@contextmanager
def nginx(site, folder, workers):
    """A site's configuration, with the test's own ports and certificate."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (program and shutil.which("openssl")):
        unavailable("this test needs nginx and openssl")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = "-keyout key.pem -out certificate.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), *names.split()], cwd=folder, check=True, capture_output=True)
    port, main = free_port(), " ".join(re.findall(r"^# +((?:worker_|events).*)", site, re.MULTILINE))
    changes = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl/tetrarium": folder}
    for old, new in (
        changes | {f":{4745 + n};": f":{worker.port};" for n, worker in enumerate(workers)}
    ).items():
        assert old in site
        site = site.replace(old, str(new))
    scratch = " ".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; {main or 'events {}'}\n"
        f"http {{ access_log {folder}/access.log; {scratch}\n{site}}}"
    )
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
        try:
            wait_for(lambda: (folder / "nginx.pid").exists() or proxy.poll())
            yield f"wss://127.0.0.1:{port}"
        finally:
            proxy.kill()


def test_two_workers_behind_nginx_are_one_server(site, tmp_path, process):
    with ExitStack() as stack:
        workers = [stack.enter_context(serving("--worker", name)) for name in "ab"]
        assert "is using" in process("serve", "--port", 0, "--worker", "a").err
        url = stack.enter_context(nginx(site, tmp_path, workers))
        trust = {"SSL_CERT_FILE": str(tmp_path / "certificate.pem")}
        first = stack.enter_context(bot(url, "greedy", env=trust))
        wait_for(lambda: sum(health(worker.port)[1]["rooms"] for worker in workers))
        second = stack.enter_context(bot(url, "idle", env=trust))  # nginx gives it to the other worker
        assert results(first)[0]["hash"] == results(second)[0]["hash"]
        assert "GET /worker/" in (tmp_path / "access.log").read_text()
        assert "certificate is not trusted" in process("join", url, "--bot", "idle").err

        def lobby(worker):
            with greeted(worker.url, "up") as connection:
                connection.send(encode(Browse()))
                news = read_news(connection.recv(10))
                return [room.name for room in news.rooms], [leader.name for leader in news.bot_leaders]

        stack.enter_context(bot(url, "greedy", "--room", "open", env=trust))
        wait_for(lambda: [lobby(worker) for worker in workers] == [(["open"], ["greedy", "idle"])] * 2)


@pytest.mark.parametrize("edit", [str, as_first_released])
def test_newcomers_pass_by_a_worker_that_is_stopping(site, tmp_path, monkeypatch, edit):
    with ExitStack() as stack:
        workers = [stack.enter_context(serving("--worker", name)) for name in "ab"]
        url = stack.enter_context(nginx(edit(site), tmp_path, workers))
        player = stack.enter_context(greeted(workers[0].url, "ana", max_queue=None))
        player.send(encode(Enter("den", room_form=RoomForm("practice", least=1))))
        player.send(encode(Readiness(ready=True)))
        wait_for(lambda: health(workers[0].port)[1]["rounds"])
        workers[0].terminate()
        wait_for(lambda: health(workers[0].port)[0] == 503)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))
        catalog = load_plugins().catalog

        def entered(name, room):
            client = Client(
                catalog, parse_address(url), name.encode().ljust(32, b"."), SeatSetup(name), SocketLink
            )
            stack.callback(client.close)
            client.enter(room, room_form=RoomForm("practice"))
            wait_for(lambda: client.tick(now()) or client.room or client.refusal)
            return client.refusal or client.room.room

        assert [entered(name, name) for name in "wxyz"] == list("wxyz")
        assert health(workers[1].port)[1]["rooms"] == 4
        assert (entered("ana", "den"), health(workers[0].port)[1]["rounds"]) == ("den", 1)
        assert (" 503 " in (tmp_path / "access.log").read_text()) == (edit is as_first_released)
        with greeted(f"{workers[0].url}/worker/a", "ana") as back:
            assert isinstance(back.answer, Welcome)
        with pytest.raises(InvalidStatus, match="503"), greeted(workers[0].url, "up"):
            pass


def test_a_trusted_proxy_names_each_client_and_no_client_can_name_itself(site, tmp_path, home):
    with serving("--trust-proxy", "127.0.0.1") as worker, nginx(site, tmp_path, [worker, worker]) as url:
        forged = {"X-Forwarded-For": "192.0.2.7"}
        with greeted(url, "ana", "127.0.0.2", ssl=trusting(tmp_path), additional_headers=forged):
            pass
    with closing(sqlite3.connect(home / "server.db")) as database:
        assert database.execute("SELECT origin FROM claims").fetchall() == [("127.0.0.2",)]


def test_the_first_released_set_up_still_lets_everyone_in(site, tmp_path):
    with serving() as worker, nginx(as_first_released(site), tmp_path, [worker, worker]) as url:
        trust = trusting(tmp_path)
        for number in range(limits.MOST_ROOMS // 2 + 5):  # a room waits a while for a member who has gone
            with greeted(url, f"p{number}", f"127.0.0.{number + 2}", ssl=trust) as player:
                player.send(encode(Enter(f"room {number}", room_form=RoomForm("practice"))))
                assert isinstance(read_news(player.recv(10)), Entered)


def test_the_manual_gives_nginx_room_for_full_workers(site):
    connections, files = (
        int(re.search(rf"{name} (\d+)", site)[1]) for name in ("worker_connections", "nofile")
    )
    assert files >= connections >= 2 * limits.MOST_CONNECTIONS * site.count("/worker/")
