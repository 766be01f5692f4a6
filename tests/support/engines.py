"""Engines for the conformance kit's tests, and a way to run `kotx conform` on them."""

import json
import os
import shlex
import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
import tomli_w

import kotx
from kotx.assembly.packs import load_content
from kotx.assembly.roster import roster
from kotx.assembly.setups import GAMES
from kotx.cli import main
from kotx.conformance import Adapter
from kotx.conformance.case_files import select
from kotx.conformance.certifying import trial
from kotx.conformance.needs import strings_in
from kotx.conformance.parts import all_parts, switches_for
from kotx.core.chance import Throw
from kotx.kaiju.base.rolling import FIRST_ROLL
from kotx.kaiju.runtime.positions import CARD_DETAILS
from kotx.new_york.rules import NewYork

EXAMPLES = Path(__file__).parents[2] / "examples"
needs_node = pytest.mark.skipif(
    not shutil.which("node") and not os.environ.get("CI"), reason="Node is not installed"
)


@pytest.fixture(name="conform")
def conform_fixture(tmp_path, monkeypatch, capsys):
    """Run `kotx conform` in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def conform(*words):
        with pytest.raises(SystemExit) as stop:
            main(["conform", *map(str, words)])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err, lines=out.splitlines())

    return conform


def random_games(engine, count, games=(), parts=(), **options):
    """The run of `--random`."""
    with trial(engine, strict=True, selection=select(games, parts), **options) as run:
        run.try_random_games(count)
        return run.so_far()


def altered(source, target, *changes):
    text = source.read_text("utf-8")
    for old, new in changes:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    target.write_text(text, "utf-8")


def starter(folder, *changes):
    """The command of a copy of the JavaScript starter, with these changes to its text."""
    altered(EXAMPLES / "starter.js", folder / "starter.js", *changes)
    return shlex.join(["node", str(folder / "starter.js")])


def host(folder, *changes):
    """The command of a copy of the example host, which must be run in that folder."""
    shutil.copytree(EXAMPLES / "host", folder / "host", ignore=shutil.ignore_patterns("__py*"))
    altered(EXAMPLES / "host" / "engine.py", folder / "host" / "engine.py", *changes)
    return shlex.join([sys.executable, "-m", "host.adapter"])


def play_on_kotx(case, script, bugs=()):
    """kotx as a stranger would adapt it: it has nothing but the request."""
    options = {"chance": "manual", "stepwise": True}
    if case["game"] == "race":
        players = case["seats"]
        options["board"] = board_file(case["board"])
    else:
        monsters = case.get("monsters", {case["king_kong"]: "king-kong"})
        players = {seat: monsters.get(seat) for seat in case["seats"]}
        options |= switches_for(case["parts"]) | case["options"]
    if given := case["position"]:
        options["position"] = {"active": case["turns"][0]["by"], "seats": given["seats"]}
        options["position"] |= given["table"]
    options.setdefault("plugins", [bug for part, bug in bugs if part in case["parts"]])
    with TemporaryDirectory() as folder:
        if "pack" in options:
            Path(folder, "pack.toml").write_text(tomli_w.dumps(options["pack"]), "utf-8")
            options["pack"] = Path(folder, "pack.toml")
        game = kotx.new_game(case["game"], players, **options)
    ids, by = case["seats"], None
    while True:
        if given or by:
            by = ids[game.table.active]
            game.apply("begin")
        while not game.over and "begin" not in game.pending.options:
            game.apply(answer(game, ids, script))
        by = by or ids[game.table.active]
        table = game.position()
        winners = [ids[seat] for seat in game.winners] if game.over else None
        yield {"by": by, "state": {"seats": table.pop("seats"), "table": table}, "winners": winners}


def board_file(board):
    def written(table):
        return {k: v for k, v in table.items() if k not in ("id", "ids") and v is not None}

    symbols = {"plain": ".", "face": "F", "footprint": "P"}
    paths = [
        written(p) | {"spaces": "".join(map(symbols.get, p["spaces"]))} for p in board["paths"]
    ]
    kong = board["kong"] | {"detours": [*map(written, board["kong"]["detours"])]}
    return board | {"paths": paths, "kong": kong, "cards": [*map(written, board["cards"])]}


def answer(game, ids, script):
    chance = game.chance
    if chance is None:
        return script.choose(ids[game.decider], game.pending.moment, game.legal_actions())
    if isinstance(chance, Throw):
        throw = script.first_roll if chance.why == FIRST_ROLL else script.throw
        return f"roll {' '.join(throw(len(chance.dice)))}"
    if chance.verb == "spin":
        return "spin {} {}".format(*script.spin())
    return f"draw {script.draw(chance.cards)}"


class Twin(Adapter):
    """kotx's rules behind the protocol, with any capabilities. It keeps the cases it is sent.

    Each of its `bugs` is a part, and a class that replaces the part's plugin.
    """

    def __init__(self, bugs=(), **limits):
        can = {"games": GAMES, "parts": [*all_parts()], "refuses": True, "setup": True}
        can["options"] = ["tower_face", "two_player_variant", "pack", "draft"]
        can["monsters"] = [*roster()]
        super().__init__(partial(play_on_kotx, bugs=bugs), **can | limits)
        self.sent = []

    def __call__(self, message):
        if "case" in message:
            self.sent.append(json.loads(json.dumps(message["case"])))
        return super().__call__(json.loads(json.dumps(message)))


ALL_KEYS = sorted(
    {*NewYork.seat_keys, *NewYork.table_keys, *(k for p in all_parts().values() for k in p.keys)}
    | {"cards", "evolutions", *CARD_DETAILS}
)


class KeepsToItself(Twin):
    """A twin that crashes on a card, seat or moment that it lacks, and reports only its keys."""

    def __call__(self, message):
        can = self.capabilities
        if case := message.get("case"):
            content = load_content(case["game"])
            every = {c.id for deck in (content.cards, *content.evolutions.values()) for c in deck}
            every |= {card.id for part in all_parts().values() for card in part.cards}
            named = every.intersection(strings_in([case["position"], case["turns"]]))
            moments = {c["moment"] for turn in case["turns"] for c in turn["choices"]}
            assert named <= {*can["cards"]}, named - {*can["cards"]}
            assert moments <= {*(can["moments"] or moments)}
            assert can["min_seats"] <= len(case["seats"]) <= can["max_seats"]
            assert {*case["parts"]} <= {*can["parts"]}
            assert {*case["options"]} <= {*can["options"]}
        reply = super().__call__(message)
        for turn in reply.get("turns", ()) if can["keys"] else ():
            state = turn.get("state", {"seats": {}, "table": {}})
            for keys in (*state["seats"].values(), state["table"]):
                for key in [k for k in keys if k.removesuffix("_shuffled") not in can["keys"]]:
                    del keys[key]
        return reply
