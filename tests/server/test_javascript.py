"""The JavaScript examples, run by Node against the real server."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig

import pytest
from engines import EXAMPLES, needs_node
from serving import Client

from kotx.assembly.setups import GAMES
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


def play_table(game, *options, folder=JAVASCRIPT, **env):
    return run(shutil.which("node"), folder / "table.js", game, *options, **env)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_table_plays_a_match_from_its_updates_alone(game):
    assert re.search(r"^(Ann|Bob|Cat) wins", play_table(game).splitlines()[-1])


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
    folder = tmp_path / "examples" / "javascript"
    run("npm", "install", "--no-audit", "--no-fund", cwd=folder)
    run("npm", "run", "wheels", cwd=folder)

    assert play(20, "--transport", "pyodide", folder=folder, PATH="") == play(20)
    for game in GAMES:
        inside = play_table(game, "--transport", "pyodide", folder=folder, PATH="")
        assert inside == play_table(game)
