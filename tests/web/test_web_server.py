"""What `kotx web` answers, and to whom."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from race_boards import TINY
from web_server import WebServer
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kotx.web import connection, tables
from kotx.web.access import SameSiteOnly

DUEL = ["king-kong", "gigazaur"]
SEATS = [{"played_by": "human", "monster": "rob"}, {"played_by": "brawler", "monster": "kong"}]
SET_UP = {"game": "tokyo", "seats": SEATS}
FORCED_PASS = {"active": 0, "seats": [{"hand": ["son-of-kong-kiko"]}, {}]}
SLOW = """
import time, kotx

class Slow(kotx.Plugin):
    name = "slow"

    @kotx.hook
    def end_of_turn(self, table, event):
        time.sleep(60)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with WebServer(tmp_path_factory.mktemp("tables")) as running:
        yield running


def at_a_roll(server, played_by="human", seats=({}, {}), **options):
    position = {"active": 0, "seats": [*seats]}
    return server.add("tokyo", DUEL, played_by, position=position, seed=1, **options)


def created(server, set_up):
    response = server.fetch(body=set_up)
    assert response.status == 200, response.text
    return json.loads(response.text)


def test_the_pages_come_with_a_policy_that_allows_nothing_from_another_host(server):
    page = server.fetch("/")
    assert (page.status, server.address) == (200, f"http://127.0.0.1:{server.port}/")
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert server.fetch("/../app.py").status == 404


@pytest.mark.parametrize(
    "headers", [{"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}]
)
def test_another_host_name_or_another_sites_page_is_refused(server, headers):
    assert server.fetch(**headers).status == server.fetch(body=SET_UP, **headers).status == 403


@pytest.mark.parametrize(
    ("started_with", "host", "answered"),
    [
        (None, "192.168.1.20:80", False),
        ("192.168.1.20", "192.168.1.20:80", True),
        ("0.0.0.0", "192.168.1.20:80", True),
        ("0.0.0.0", "[fe80::1]:80", True),
        ("0.0.0.0", "other.test:80", False),
    ],
)
def test_a_host_option_admits_addresses_but_no_strange_name(started_with, host, answered):
    assert SameSiteOnly(None, started_with)._is_ours(host) == answered


def test_another_sites_page_gets_no_socket(server):
    _, links = at_a_roll(server)
    with pytest.raises(InvalidStatus), server.join(links[0], origin="http://other.test"):
        pass


def test_a_link_opens_only_its_own_seat_of_its_own_game(server):
    (name, links), (other, _) = at_a_roll(server), at_a_roll(server)
    for link in (
        links[0].replace("/0/", "/1/"),
        links[None].replace("/watch/", "/0/"),
        links[0].replace(name, other),
        links[0][:-1],
        "é",
    ):
        with server.join(link) as seat:
            assert "opens no seat" in seat.next("refused")["text"]
            with pytest.raises(ConnectionClosed):
                seat.next("update")


def test_a_seat_moves_only_for_itself_and_a_spectator_not_at_all(server):
    name, links = at_a_roll(server)
    for who, reason in ((1, "for King Kong to decide"), (None, "can only watch")):
        with server.join(links[who]) as seat:
            seat.send("move", revision=0, action="stop")
            assert reason in seat.next("refused")["text"]
            seat.send("move", revision=0, action="stop", seat=0)
            assert "Unknown key" in seat.next("refused")["text"]
    assert server.stored(name).revision == 0


def test_a_move_that_is_sent_twice_is_made_once(server):
    name, links = at_a_roll(server, dice=["1 1 1 1 1 1", "1"])
    with server.join(links[0]) as seat:
        for _ in range(2):
            seat.send("move", revision=0, action="reroll 1")
        assert seat.next("refused")["stale"]
    assert server.stored(name).game.view(0).rolls_left == 1


@pytest.mark.parametrize("text", ["{", "[]", '{"type": "save"}', b"\xff", '{"type": "review"}'])
def test_a_bad_message_is_refused_and_the_seat_plays_on(server, text):
    _, links = at_a_roll(server)
    with server.join(links[0]) as seat:
        seat.socket.send(text)
        assert seat.next("refused")["text"]
        seat.send("hint")
        assert seat.next("hint")["hint"]["bot"] == "strong"


def test_messages_and_connections_have_limits(server):
    _, links = at_a_roll(server)
    with ExitStack() as stack:
        seats = [stack.enter_context(server.join(links[0])) for _ in range(tables.MAX_PER_SEAT)]
        assert all(seat.next("update") for seat in seats)
        with server.join(links[0]) as one_more:
            assert "its limit" in one_more.next("refused")["text"]
        seats[0].send("move", action="x" * connection.MAX_MESSAGE)
        with pytest.raises(ConnectionClosed, match="too big"):
            seats[0].next("refused")
    assert server.fetch(body=SET_UP | {"board": "#" * 200_000}).status == 413


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"expansions": [__file__]}, "nknown expansion"),
        ({"plugins": ["os:getcwd"]}, "nknown key"),
        ({"options": {"stepwise": True}}, "nknown option"),
        ({"seed": 1}, "nknown key"),
        ({"seats": [{"played_by": "os:getcwd"}] * 2}, "nknown bot"),
        ({"game": "race", "seats": [], "board": __file__}, "not valid TOML"),
        ({"options": {"draft": True, "evolutions": False}}, "Draft the evolutions"),
        ({"seats": SEATS[:1]}, "2 to 6 monsters"),
        ({"seats": [seat | {"name": "\x1b[2J"} for seat in SEATS]}, "control characters"),
    ],
)
def test_a_set_up_names_no_file_no_code_and_no_seed(server, change, message):
    response = server.fetch(body=SET_UP | change)
    assert (response.status, message in response.text) == (400, True)


def test_a_race_can_be_set_up_on_the_text_of_a_board_file(server):
    seats = [{"played_by": "human", "name": name} for name in ("Ann", "Bob")]
    reply = created(server, {"game": "race", "seats": seats, "board": TINY})
    assert [link["seat"] for link in reply["links"]] == [0, 1, None]
    with server.join(reply["links"][-1]["link"]) as spectator:
        assert spectator.next("welcome")["notices"] == []


def test_a_move_that_cannot_be_stored_is_refused_and_nobody_is_told_of_it(server):
    name, links = at_a_roll(server)
    file = server.folder / f"{name}.json"
    with server.join(links[0]) as seat:
        seat.next("update")
        file.chmod(0o400)
        seat.send("move", revision=0, action="stop")
        refusal = json.loads(seat.socket.recv(30))["text"]
        assert ("could not be" in refusal, str(server.folder) in refusal) == (True, False)
        file.chmod(0o600)
        seat.send("move", revision=0, action="stop")
        assert seat.next("update")["update"]["revision"] == 1


@pytest.mark.slow
def test_with_a_host_only_the_owner_lists_or_creates_games(tmp_path):
    with WebServer(tmp_path, "--host", "127.0.0.1") as server:
        name, links = at_a_roll(server)
        for key in ("", links[0].rpartition("/")[2]):
            for body in (None, SET_UP):
                assert server.fetch(body=body, Authorization=f"Bearer {key}").status == 403
        with server.join(links[0]) as seat:
            assert seat.until_asked()["view"]["moment"] == "roll"
        assert [path.stem for path in tmp_path.glob("*.json")] == [name]
        assert os.name == "nt" or (tmp_path / "secret").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_bots_wait_unless_skipped_and_nobody_can_hurry_a_forced_pass(tmp_path):
    with WebServer(tmp_path, quick=False) as server:
        _, links = server.add("tokyo", DUEL, "human", position=FORCED_PASS)
        start = time.monotonic()
        with server.join(links[1]) as rival:
            rival.send("skip")
            assert rival.until(lambda update: update["revision"])["waiting"]["moment"] == "roll"
        assert time.monotonic() - start >= tables.PASS_SECONDS[0]

        _, links = server.add("race", ["a", "b"], "racer", seed=1)
        start = time.monotonic()
        with server.join(links[None]) as spectator:
            spectator.until(lambda update: update["revision"])
            assert time.monotonic() - start >= tables.BOT_SECONDS
            spectator.send("skip")
            assert spectator.until(lambda update: update["view"]["outcome"])["revision"] > 20


@pytest.mark.slow
def test_a_slow_move_and_a_client_that_reads_nothing_stall_no_other_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("slow.py").write_text(SLOW)
    with WebServer(tmp_path / "tables", "--plugin", "slow:Slow") as server:
        seats = [{"played_by": "human", "monster": monster} for monster in ("rob", "kong")]
        options = {"evolutions": False, "cards": False}
        slow = created(server, {"game": "tokyo", "seats": seats, "options": options})
        with server.join(slow["links"][-1]["link"]) as spectator:
            first = spectator.next("update")["update"]["waiting"]["seat"]
        _, links = server.add("tokyo", DUEL, "brawler", seed=1)
        deaf = socket.socket()
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        with (
            server.join(slow["links"][first]["link"], close_timeout=0) as stalled,
            server.join(links[None], sock=deaf, max_queue=1, close_timeout=0),
        ):
            stalled.send("move", revision=stalled.until_asked()["revision"], action="stop")
            with server.join(links[None]) as spectator:
                assert spectator.until(lambda update: update["view"]["outcome"])
            with pytest.raises(TimeoutError):
                stalled.socket.recv(0)


@pytest.mark.slow
def test_a_port_or_a_folder_that_is_in_use_gets_a_message(server, tmp_path):
    for options, message in (
        (["--dir", server.folder, "--port", "0"], "another `kotx web` is using this folder"),
        (["--dir", tmp_path, "--port", str(server.port)], "cannot listen on 127.0.0.1"),
    ):
        command = [sys.executable, "-m", "kotx", "web", "--no-browser", *options]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert (done.returncode, message in done.stderr) == (2, True)


@pytest.mark.slow
def test_a_forced_pass_that_its_person_makes_is_announced_once_as_any_move_is(tmp_path):
    with WebServer(tmp_path, quick=False) as server:
        _, links = server.add("tokyo", DUEL, "human", position=FORCED_PASS)
        with server.join(links[0]) as forced, server.join(links[1]) as rival:
            rival.next("update")
            forced.send("move", revision=0, action="pass")
            assert rival.next("update")["update"]["revision"] == 1
            with pytest.raises(TimeoutError):
                rival.socket.recv(0.5)
