"""A real `kotx web` in a child process, and a client of its socket."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection

from websockets.sync.client import connect

from kotx.match import Folder, new_match

SCRIPT = """
from functools import partial
from kotx.cli import main
from kotx.web import lobby, tables

lobby.new_match = partial(lobby.new_match, seed={seed})
if {quick}:
    tables.BOT_SECONDS, tables.PASS_SECONDS = 0, (0, 0)
main()
"""


class WebServer:
    def __init__(self, folder, *options, quick=True, seed=1):
        """With `quick`, bots and forced passes hardly wait. New games have the `seed`."""
        self.folder, self.options, self.port = folder, options, 0
        self.script = SCRIPT.format(quick=quick, seed=seed)
        self.start()

    def start(self):
        options = ["--dir", self.folder, "--port", str(self.port), "--no-browser", *self.options]
        command = [sys.executable, "-c", self.script, "web", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().split()[-1]
        self.port = int(re.search(r":(\d+)/", self.address)[1])
        self.key = self.address.partition("#")[2]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def fetch(self, path="/games", body=None, **headers):
        """Return the response, with its `text`."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        text = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, text, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def add(self, game, players, played_by, **options):
        """Store a match that the test has set up, and return its name and its links by seat."""
        name = Folder(self.folder).add(new_match(game, players, played_by, paced=True, **options))
        stored = json.loads(self.fetch(Authorization=f"Bearer {self.key}").text)["stored"]
        links = next(match["links"] for match in stored if match["name"] == name)
        return name, {link["seat"]: link["link"] for link in links}

    def stored(self, name):
        return Folder(self.folder).open(name, paced=True)

    def url(self, link):
        return f"http://127.0.0.1:{self.port}/table.html#{link}"

    @contextmanager
    def join(self, link, **options):
        with connect(f"ws://127.0.0.1:{self.port}/socket", proxy=None, **options) as socket:
            seat = Seat(socket)
            seat.send("join", link=link)
            yield seat


class Seat:
    def __init__(self, socket):
        self.socket = socket

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def next(self, kind):
        """Return the next message of a kind."""
        while (message := json.loads(self.socket.recv(30)))["type"] != kind:
            pass
        return message

    def until(self, holds):
        """Return the next update of which something is true."""
        while not holds(update := self.next("update")["update"]):
            pass
        return update

    def until_asked(self):
        return self.until(lambda update: update["view"]["prompt"])
