"""The JavaScript examples, run by Node against the real server."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from collections import Counter
from copy import deepcopy

import pytest
from engines import EXAMPLES, altered, needs_node
from serving import Client

from kotx.conformance import bundled_cases

pytestmark = needs_node
needs_npm = pytest.mark.skipif(
    not shutil.which("npm") and not os.environ.get("CI"), reason="npm is not installed"
)

ROOT = EXAMPLES.parent
JAVASCRIPT = EXAMPLES / "javascript"
NOT_SOURCES = shutil.ignore_patterns("node_modules", "wheels", "__pycache__")
ENV = {name: value for name, value in os.environ.items() if name != "KOTX"}
ENV["PATH"] = sysconfig.get_path("scripts") + os.pathsep + ENV["PATH"]


def run(*command, cwd=None, **env):
    done = subprocess.run(
        [*map(str, command)], cwd=cwd, env=ENV | env, capture_output=True, text=True, timeout=240
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


# The client.


def with_client(body, kotx=None):
    """Run JavaScript that has a `client`, and return what it returns."""
    script = f"""
        import {{ Client }} from "./client.js";
        import {{ subprocess }} from "./subprocess.js";
        const client = new Client(subprocess({json.dumps(kotx) if kotx else ""}));
        const failure = (call) => call.then(() => null, (e) => ({{ ...e, message: e.message }}));
        console.log(JSON.stringify(await (async () => {{ {body} }})()));
        await client.close();"""
    return json.loads(run("node", "--input-type=module", "--eval", script, cwd=JAVASCRIPT))


def test_pipelined_calls_get_their_own_results_and_errors():
    illegal, too_deep, *names = with_client("""
        const open = (name) => client.call("game.new", { game: "race", players: [name, "Bob"] });
        const games = await Promise.all(["Zoë", "Ann"].map(open));
        const action = JSON.parse("[".repeat(300) + "]".repeat(300));
        return Promise.all([
          failure(client.call("game.apply", { ...games[0], action: "pass" })),
          failure(client.call("game.apply", { ...games[0], action })),
          ...games.map(async (game) => (await client.call("game.players", game))[0].name),
        ]);""")
    assert (illegal["code"], illegal["type"]) == (-32602, "IllegalAction")
    assert "pass" in illegal["message"]
    assert too_deep["code"] == -32700
    assert names == ["Zoë", "Ann"]


@pytest.mark.parametrize(
    ("kotx", "message"),
    [
        (["sh", "-c", "read request; kill -9 $$"], "kotx exited (SIGKILL)"),
        (["sh", "-c", "read request; echo hello"], "expected a reply from kotx, but got: hello"),
        (["no-such-kotx"], "cannot run kotx: spawn no-such-kotx ENOENT"),
    ],
)
def test_a_broken_server_rejects_pending_and_later_calls(kotx, message):
    body = """
        const about = () => failure(client.call("kotx.about"));
        return [...(await Promise.all([about(), about()])), await about()];"""
    assert [error["message"] for error in with_client(body, kotx)] == [message] * 3


# The engine and its glue.


def play(games, *options, folder=JAVASCRIPT, **env):
    story = run(shutil.which("node"), folder / "play.js", "--games", games, *options, **env)
    assert len(re.findall(r"^Won by \w", story, re.M)) == games
    return story


def test_the_engine_plays_whole_games_with_the_pack():
    story = play(5)
    assert "King Kong plays " in story
    assert "Gigazaur takes Beauty" in story
    assert "Gigazaur plays " in story  # from the stand-in deck


@pytest.mark.slow
def test_the_reducer_plays_a_game_and_replays_it_on_another_server():
    story = run("node", JAVASCRIPT / "play-reducer.js")
    assert "takes Beauty" in story
    assert re.search(r"^Won by \w+\.$", story, re.M)


@pytest.mark.slow
def test_the_reducer_applies_the_towers_effects_and_leaves_the_old_game_alone():
    script = """
        import { blockingCall } from "./blocking.js";
        import { rules } from "./reducer.js";
        const { newGame, reduce } = rules(blockingCall());
        const start = newGame([["Ann", "king-kong"], ["Bob", null]]);
        const turns = ["2 3", "smash smash", null, "1 1 1 1", "2 3"];
        const actions = turns.map((dice) => (dice ? { dice: dice.split(" ") } : { yields: false }));
        const games = [start, actions.reduce(reduce, start)];
        try {
          reduce(start, { dice: ["7"] });
        } catch (error) {
          console.log(JSON.stringify([...games.map((game) => game.monsters[0]), error.type]));
        }"""
    printed = run("node", "--input-type=module", "--eval", script, cwd=JAVASCRIPT)
    before, after, refusal = json.loads(printed)
    assert (before["health"], before["inside"]) == (10, False)
    assert (after["health"], after["inside"]) == (10 - 2 + 1, True)  # the bottom level heals 1
    assert refusal == "BadInput"


def passes(engine, *options):
    path = os.pathsep.join(filter(None, [str(EXAMPLES), ENV.get("PYTHONPATH")]))
    report = run(
        "kotx",
        "conform",
        "--engine",
        engine,
        "--strict",
        *options,
        PYTHONPATH=path,
    )
    return int(re.search(r"^(\d+) passed, 0 failed", report, re.M)[1])


ADAPTER = shlex.join(["node", str(JAVASCRIPT / "adapter.js")])


@pytest.mark.slow
def test_the_engine_passes_what_the_python_host_does_without_power_cards(tmp_path):
    passes(
        "python -m host.adapter",
        "--scenarios",
        0,
        "--json",
        str(report := tmp_path / "report.json"),
    )
    results = json.loads(report.read_text("utf-8"))["results"]
    passed = {result["id"] for result in results if result["verdict"] == "pass"}
    wanted = [case for case in bundled_cases() if case.id in passed and "cards" not in case.uses]
    assert passes(ADAPTER) == len(wanted) > 0


@pytest.mark.slow
def test_the_engine_agrees_with_kotx_in_random_games():
    assert passes(ADAPTER, "--random", 50, "--seed", 1) == 50


def test_the_benchmark_runs():
    _, *rows = run("node", ROOT / "benchmarks" / "serve.js", 20, 1).splitlines()
    assert rows
    assert all(re.search(r" [1-9]\d* +[1-9]\d*$", row) for row in rows)


# The table.

# Unless a position gives their order, kotx's decks and stacks have none that could leak.
POSITIONS = {
    "tokyo": {
        "seats": {
            "ann": {"cards": ["made-in-a-lab"], "hand": ["son-of-kong-kiko"], "energy": 3},
            "bob": {"hand": ["deep-dive"]},
            "cat": {"hand": ["tail-sweep"], "evolution_discards": ["gamma-breath"]},
        },
        "market": ["even-bigger", "nova-breath", "extra-head"],
        "deck": ["urbavore", "spiked-tail", "gourmet", "herbivore", "stretchy", "acid-attack"],
    },
    "new-york": {
        "seats": {"ann": {"place": "queens"}, "bob": {"place": "bronx"}, "cat": {"place": "lower"}},
        "stacks": {
            "queens": [["high-rise-1", "power-plant-3", "hospital-3"]],
            "bronx": [["high-rise-1", "hidden", "hidden"]],
        },
    },
    "race": {"danger": ["blackout", "stampede", "banana-cart", "fire-engine"]},
}


def play_table(game, log, *options, folder=JAVASCRIPT, **env):
    run(shutil.which("node"), folder / "table.js", game, "--log", log, *options, **env)
    saved = json.loads(log.read_text("utf-8"))
    return dict(saved["messages"]), saved["positions"]


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """Each seat's messages and the referee's positions, for a game from each of POSITIONS."""
    log = tmp_path_factory.mktemp("table") / "log.json"
    return {g: play_table(g, log, "--position", json.dumps(p)) for g, p in POSITIONS.items()}


def strings(data):
    """Yield every key and string in JSON data, except the tags that `type` holds."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, list):
        for item in data:
            yield from strings(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key != "type":
                yield from strings([key, value])


class Mentions:
    """Finds the cards and tiles that a message mentions, by id or by name, in any field."""

    def __init__(self, catalogue):
        cards = [*catalogue["cards"].values()]
        # Things with one name are one secret, since a sentence cannot tell them apart.
        self.names = {word: c["name"] for c in cards for word in (c["id"], c["name"])}
        if board := catalogue["board"]:
            for card in board["plan"]["cards"]:
                self.names |= {card[key]: card["name"] for key in ("id", "name", "text")}
        if boroughs := catalogue["boroughs"]:
            self.names |= {tile: tile for tile in boroughs["tiles"]}
        self.rules = [card["text"] for card in cards if card.get("text")]
        words = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        self.pattern = re.compile(rf"(?<![\w-])(?:{words})(?![\w-])")
        self.found = {}

    def __call__(self, data):
        return Counter(name for text in strings(data) for name in self.in_text(text))

    def in_text(self, text):
        if text not in self.found:
            rest = text
            for rule in self.rules:  # a card's rule may name another card
                rest = rest.replace(rule, "")
            self.found[text] = [self.names[word] for word in self.pattern.findall(rest)]
        return self.found[text]


EVOLUTION_PILES = ("hand", "evolution_deck", "evolution_discards")
# A card can be shown and put away again between two positions.
SHOWING_EVENTS = {
    "event.evolution-played",
    "event.card-revealed",
    "event.card-turned-over",
    "event.card-bought",
    "event.card-gained",
    "event.building-uncovered",
    "event.danger-drawn",
}


def split(position, seat):
    """Return the parts of a position that a seat may see, and the parts that it may not."""
    visible = deepcopy(position)
    hidden = [visible.pop(key, []) for key in ("deck", "buried", "danger")]
    for index, monster in enumerate(visible["seats"].values()):
        if index == seat:
            visible["peeked"] = position.get("deck", [])[: monster.get("peeked", 0)]
        else:
            hidden += [monster.pop(key, []) for key in EVOLUTION_PILES]
    for stacks in visible.get("stacks", {}).values():
        hidden += [stack[1:] for stack in stacks]
        stacks[:] = [stack[:1] for stack in stacks]
    return visible, hidden


def wrong_fields(view, position, seat, mentions):
    """Yield the fields that say more than they should of things that the seat knows by name."""
    own = {} if seat is None else [*position["seats"].values()][seat]
    if piles := view["plugins"].get("evolutions"):
        if sorted(piles["hand"]) != sorted(own.get("hand", [])):
            yield "hand"
        if sorted(piles["discards"]) != sorted(own.get("evolution_discards", [])):
            yield "discards"
        # A position has the drawn cards on top of the deck.
        drawn, deck = len(piles["drawn"]), own.get("evolution_deck", [])
        if sorted(piles["drawn"]) != sorted(deck[:drawn]):
            yield "drawn"
        if piles["deck"] != sorted(deck[drawn:]):
            yield "deck order"
    cards = view["plugins"].get("cards")
    if cards and cards["peeked"] != position["deck"][: own.get("peeked", 0)]:
        yield "peeked"
    tops = [stack[:1] for stacks in position.get("stacks", {}).values() for stack in stacks]
    if mentions(view.get("stacks")) != mentions(tops):
        yield "stacks"


def leaks(messages, positions):
    """Return (seat, what) for each secret in a seat's messages. The spectator's seat is None."""
    found = set()
    mentions = Mentions(messages[None][0]["catalogue"])
    for seat, (_, *updates) in messages.items():
        known = set()
        for update, position in zip(updates, positions, strict=True):
            visible, hidden = split(position, seat)
            shown = [event for event in update["events"] if event["type"] in SHOWING_EVENTS]
            known |= {*mentions([visible, [e.get("card", e.get("tile")) for e in shown]])}
            secrets = mentions(hidden).keys() - known
            found |= {(seat, name) for name in secrets & mentions(update).keys()}
            found |= {(seat, f) for f in wrong_fields(update["view"], position, seat, mentions)}
    return found


def check_game(messages, positions):
    assert [*messages] == [0, 1, 2, None]
    _, *updates = messages[None]
    events = [event["type"] for update in updates for event in update["events"]]
    assert events.count("event.resigned") == events.count("event.game-ended") == 1
    assert leaks(messages, positions) == set()


@pytest.mark.slow
@pytest.mark.parametrize("game", POSITIONS)
def test_the_table_plays_a_whole_game_and_keeps_its_secrets(game, logs):
    check_game(*logs[game])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("game", POSITIONS)
def test_the_table_keeps_secrets_from_the_set_up_on(game, seed, logs, tmp_path):
    messages, positions = play_table(game, tmp_path / "log.json", "--seed", seed)
    check_game(messages, positions)
    # The catalogue names every card, but is the same however they were dealt.
    other_deal, _ = logs[game]
    assert all(sent[0] == other_deal[None][0] for sent in messages.values())


def copy_with_table(folder, *changes):
    shutil.copytree(JAVASCRIPT, folder, ignore=NOT_SOURCES)
    altered(JAVASCRIPT / "table.js", folder / "table.js", *changes)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("game", POSITIONS)
def test_a_game_goes_on_in_a_second_server_as_it_would_have_in_the_first(game, tmp_path):
    (tmp_path / "kotx.sh").write_text('echo started >> starts; exec kotx "$@"', "utf-8")
    steady = copy_with_table(tmp_path / "steady", ("table.reconnect()", "table.update([])"))
    log = tmp_path / "log.json"
    reconnected = play_table(game, log, cwd=tmp_path, KOTX="sh kotx.sh")
    assert (tmp_path / "starts").read_text("utf-8").split() == ["started"] * 2
    assert reconnected == play_table(game, log, folder=steady)


@pytest.mark.slow
def test_a_table_that_sends_the_spectator_a_players_view_is_caught(tmp_path):
    leaky = copy_with_table(tmp_path / "leaky", ('"view", { seat }', '"view", { seat: seat ?? 0 }'))
    found = leaks(*play_table("tokyo", tmp_path / "log.json", folder=leaky))
    assert {seat for seat, _ in found} == {None}
    assert {"hand", "drawn", "discards", "Jet Club"} <= {what for _, what in found}


def opening(log):
    """Return a copy of a log's first update, to plant a leak in."""
    messages, positions = log
    return deepcopy({seat: sent[:2] for seat, sent in messages.items()}), positions[:1]


@pytest.mark.parametrize("seat", [1, None])
@pytest.mark.parametrize(
    ("game", "words", "secret"),
    [
        ("tokyo", "Ann holds Son of Kong Kiko.", "Son of Kong Kiko"),
        ("tokyo", "evolutions:gigazaur:gamma-breath", "Gamma Breath"),
        ("tokyo", "urbavore", "Urbavore"),
        ("new-york", "hospital-3", "hospital-3"),
        ("race", "Every lamp goes out. Lose a turn.", "Blackout"),
    ],
)
def test_a_secret_in_an_event_is_caught(game, words, secret, seat, logs):
    messages, positions = opening(logs[game])
    messages[seat][1]["events"].append({"type": "event.said", "text": words})
    assert leaks(messages, positions) == {(seat, secret)}


def test_one_players_messages_sent_to_another_are_caught(logs):
    messages, positions = logs["tokyo"]
    found = {what for seat, what in leaks(messages | {2: messages[0]}, positions) if seat == 2}
    assert {"hand", "Son of Kong Kiko", "peeked", "Urbavore"} <= found


def test_the_order_of_a_seats_own_deck_and_a_buried_tile_of_a_known_kind_are_caught(logs):
    messages, positions = opening(logs["new-york"])
    view = messages[0][1]["view"]
    view["plugins"]["evolutions"]["deck"] = positions[0]["seats"]["ann"]["evolution_deck"]
    view["stacks"]["bronx"][0]["below"] = "high-rise-1"
    assert leaks(messages, positions) == {(0, "deck order"), (0, "stacks")}


# A generated client.


@pytest.mark.slow
@needs_npm
def test_a_stock_generator_makes_a_client_that_plays(tmp_path):
    """The generator first checks the document against OpenRPC's own schema."""
    (tmp_path / "openrpc.json").write_text(json.dumps(Client()("rpc.discover")), "utf-8")
    generator = ["npx", "--yes", "--package", "@open-rpc/generator@2.1.1", "open-rpc-generator"]
    run(
        *generator,
        "generate",
        "-t",
        "client",
        "-l",
        "typescript",
        "-n",
        "kotx-client",
        cwd=tmp_path,
    )
    folder = tmp_path / "client" / "typescript"
    shutil.copy(EXAMPLES / "openrpc" / "play.ts", folder / "src")
    run("npm", "install", "--no-audit", "--no-fund", cwd=folder)
    run("npx", "tsc", cwd=folder)
    won, healed, refusal = run("node", "build/play.js", cwd=folder).splitlines()
    assert re.fullmatch(r"Seat [01] wins in turn \d+\.", won)
    assert (healed, refusal) == ("Tokyo Tower heals 1.", "OutOfOrder")


# Pyodide.


@pytest.mark.slow
@needs_npm
def test_pyodide_plays_the_same_games_from_the_real_wheel_with_no_python(tmp_path):
    for folder in ("kotx", "compiling", "examples/javascript"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=NOT_SOURCES)
    for file in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, tmp_path)
    folder, log = tmp_path / "examples" / "javascript", tmp_path / "log.json"
    run("npm", "install", "--no-audit", "--no-fund", cwd=folder)
    run("npm", "run", "wheels", cwd=folder)

    assert play(20, "--transport", "pyodide", folder=folder, PATH="") == play(20)
    for game in POSITIONS:
        inside = play_table(game, log, "--transport", "pyodide", folder=folder, PATH="")
        assert inside == play_table(game, log)
