"""Time `kotx web`: how soon a page can be played, and how soon many tables answer a move.

./dev --all python benchmarks/web.py page
./dev --all python benchmarks/web.py tables --tables 200 --think 2 --seconds 60
./dev --all python benchmarks/web.py match

It starts a server of its own, in a new folder. `page` needs Chromium on the path.
"""

import argparse
import asyncio
import json
import random
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

import kotx
from kotx.match import Folder, new_match

MONSTERS = ["king-kong", "gigazaur", "alienoid", "rob"]
GAMES = ["tokyo", "new-york", "race"]
WAIT_FOR = """async (selector) => {
  do await new Promise(requestAnimationFrame); while (!document.querySelector(selector));
}"""


@contextmanager
def server():
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "kotx", "web", "--port", "0", "--no-browser"]
        with subprocess.Popen(
            [*command, "--dir", folder], stdout=subprocess.PIPE, text=True
        ) as run:
            try:
                yield urlsplit(run.stdout.readline().split()[-1]).netloc
            finally:
                run.terminate()


def new_table(host, game, seats):
    """Seat one person and the best bots, with the default options, and return the person's link."""
    bot = "racer" if game == "race" else "strong"
    named = ({"name" if game == "race" else "monster": name} for name in MONSTERS[:seats])
    players = [seat | {"played_by": bot if n else "human"} for n, seat in enumerate(named)]
    connection = HTTPConnection(host)
    connection.request("POST", "/games", json.dumps({"game": game, "seats": players}))
    return json.load(connection.getresponse())["links"][0]["link"]


def time_pages(options):
    from playwright.sync_api import sync_playwright

    def seconds_until(url, selector):
        with browser.new_context() as context:  # with an empty cache
            page = context.new_page()
            start = time.perf_counter()
            page.goto(url, wait_until="commit")
            page.evaluate(WAIT_FOR, selector)
            seconds = time.perf_counter() - start
            sizes = "performance.getEntries().map(entry => entry.transferSize ?? 0)"
            return seconds, sum(page.evaluate(sizes))

    with sync_playwright() as driver:
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        start = time.perf_counter()
        with server() as host:
            print(f"The server starts in {time.perf_counter() - start:.2f} s.")
            for game in ("first page", *GAMES):
                runs = [
                    seconds_until(f"http://{host}/", "#seats select")
                    if game not in GAMES
                    else seconds_until(
                        f"http://{host}/table.html#{new_table(host, game, 4)}", "#question"
                    )
                    for _ in range(options.runs)
                ]
                seconds = [taken for taken, _ in runs]
                figures = f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"
                print(f"{game:10} {figures}, {runs[0][1] // 1000} KB")


async def play(host, number, options, answers):
    """Play at random, and begin another game when one ends. Note how soon each move is answered."""
    luck = random.Random()
    await asyncio.sleep(luck.uniform(0, options.warm_up / 2))
    while True:
        link = await asyncio.to_thread(new_table, host, GAMES[number % 3], luck.randint(2, 4))
        async with connect(f"ws://{host}/socket", proxy=None) as socket:
            await socket.send(json.dumps({"type": "join", "link": link}))
            await socket.recv()
            sent = None
            async for text in socket:
                arrived, update = time.perf_counter(), json.loads(text)["update"]
                answers.append((arrived, sent and arrived - sent))
                sent = None
                if not update["waiting"]:
                    break
                if prompt := update["view"]["prompt"]:
                    await asyncio.sleep(luck.uniform(0, 2 * options.think))
                    move = {"action": luck.choice(prompt["options"])["action"], "type": "move"}
                    sent = time.perf_counter()
                    await socket.send(json.dumps(move | {"revision": update["revision"]}))


async def time_tables(host, options):
    answers, start = [], time.perf_counter() + options.warm_up
    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(play(host, n, options, answers)) for n in range(options.tables)]
        await asyncio.sleep(options.warm_up + options.seconds)
        for table in tables:
            table.cancel()
    updates = [delay for arrived, delay in answers if arrived > start]
    delays = [1000 * delay for delay in updates if delay]
    centiles = statistics.quantiles(delays, n=100)
    print(
        f"{options.tables} tables: {len(delays) / options.seconds:.0f} people's moves and "
        f"{(len(updates) - len(delays)) / options.seconds:.0f} bots' steps a second. "
        f"Answers: median {centiles[49]:.0f} ms, 95th percentile {centiles[94]:.0f} ms, "
        f"99th {centiles[98]:.0f} ms."
    )


def time_match():
    """Time a move of a match, in memory and on disk, beside the engine's own move and view."""

    def engine(seed, folder):
        game = kotx.new_game("tokyo", MONSTERS, seed=seed, record=True)
        while not game.over:
            yield game.apply(random.choice(game.view(game.decider).actions))

    def of_a_match(seed, folder):
        match = new_match("tokyo", MONSTERS, "human", seed=seed)
        if folder:
            folder.add(match)
        while not (game := match.game).over:
            yield match.move(game.decider, match.revision, random.choice(game.legal_actions()))

    with TemporaryDirectory() as path:
        runs = {"A recorded game": (engine, None), "A match": (of_a_match, None)}
        runs["A match in a folder"] = (of_a_match, Folder(path))
        best = dict.fromkeys(runs, float("inf"))
        for _ in range(5):
            for name, (moves, folder) in runs.items():
                start = time.perf_counter()
                count = sum(1 for _ in range(20) for _ in moves(random.getrandbits(50), folder))
                best[name] = min(best[name], (time.perf_counter() - start) / count)
    for name, seconds in best.items():
        print(f"{name}: {seconds * 1e6:.0f} µs a move, {seconds / min(best.values()):.1f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("what", choices=["page", "tables", "match"])
    parser.add_argument("--runs", type=int, default=10, help="of each page")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--think", type=float, default=2, help="a person's mean seconds a move")
    parser.add_argument("--warm-up", type=float, default=20, help="seconds in which tables open")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    if options.what == "page":
        time_pages(options)
    elif options.what == "match":
        time_match()
    else:
        with server() as host:
            asyncio.run(time_tables(host, options))


if __name__ == "__main__":
    main()
