"""The example expansion, installed by pip and used only through its name."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kotx import kaiju

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "cthulhu"


def python(folder, *arguments, typed=""):
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(folder / "site"), str(ROOT)])},
        input=typed,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder with the example installed in `site`. The copy that pip built from is gone."""
    folder = tmp_path_factory.mktemp("installed")
    source = shutil.copytree(EXAMPLE, folder / "source")
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    python(folder, "-m", "pip", "install", *offline, "--target", folder / "site", source)
    shutil.rmtree(source)
    return folder


def test_it_imports_only_the_public_api():
    tree = ast.parse((EXAMPLE / "kotx_cthulhu" / "__init__.py").read_text("utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    names = {node.module: {alias.name for alias in node.names} for node in imports}
    assert names.keys() == {"collections", "kotx.kaiju"}
    assert names["kotx.kaiju"] <= {*kaiju.__all__}


def test_its_own_cases_pass(folder):
    python(folder, "-m", "kotx", "conform", folder / "site" / "kotx_cthulhu" / "cases.toml")


def test_it_plays_beside_king_kong_and_a_save_finds_it_again(folder):
    start = """
import kotx
game = kotx.new_game(
    "tokyo", ["cthulhu", "king-kong"], expansions=["cthulhu"], dice=["1 1 1 1 2 3"],
    position={"seats": [{"place": "city", "hand": ["dread-cult"]}, {"hand": ["jet-club"]}]},
)
print(game.apply("play dread-cult")[0])
kotx.save(game, "game.json")
"""
    finish = """
import kotx
game = kotx.load("game.json")
while game.turn == 1:
    game.apply(game.legal_actions()[0])
cthulhu, kong = game.position()["seats"].values()
print(cthulhu["tokens"], cthulhu["levels"], kong["health"], kong["hand"])
"""
    assert python(folder, "-c", start) == "Cthulhu plays Dread Cult (our adaptation).\n"
    assert python(folder, "-c", finish) == "{'cultist': 1} ['bottom'] 9 ['jet-club']\n"


def test_it_passes_check_plugin_in_both_games(folder):
    script = """
from kotx.testing import check_plugin
check_plugin("cultists", players=["cthulhu", "king-kong", "rob"], expansions=["cthulhu"])
"""
    python(folder, "-c", script)


@pytest.mark.parametrize("cards", [True, False])
def test_the_terminal_shows_cultists(folder, cards):
    script = f"""
import kotx
position = dict(seats=[dict(tokens=dict(cultist=3)), dict(tokens=dict(cultist=2))])
game = kotx.new_game(
    "tokyo", ["cthulhu", "king-kong"], expansions=["cthulhu"], position=position, cards={cards}
)
kotx.save(game, "shown.json")
"""
    python(folder, "-c", script)
    screen = python(folder, "-m", "kotx", "play", "--resume", "shown.json", typed="quit\n")
    for shown in (
        "3 cultist tokens",
        "2 cultist tokens",
        "Use Cultist: gain 1 energy",
        "our adaptation",
    ):
        assert shown in screen


@pytest.mark.parametrize("bot", ["brawler", "strong"])
def test_the_bots_spend_cultists(folder, bot):
    script = f"""
import kotx
from kotx.bots import make_bot

def start(seats, **options):
    players, position = ["cthulhu", "king-kong"], dict(seats=seats)
    return kotx.new_game("tokyo", players, expansions=["cthulhu"], position=position, **options)

bot, cultists = make_bot({bot!r}), dict(tokens=dict(cultist=2))
game = start([dict(), dict(cultists, place="city", health=2)], dice=["smash smash 1 1 2 2"], seed=1)
game.apply("stop")
print(bot.choose(game.view(1)))

spent = 0
for seed in range(5):
    game = start([cultists, cultists], seed=seed)
    while not game.over:
        action = bot.choose(game.view(game.decider))
        spent += action.startswith("use cultist")
        game.apply(action)
print(spent)
"""
    against_a_lethal_attack, spent = python(folder, "-c", script).splitlines()
    assert against_a_lethal_attack == "use cultist heal"
    assert int(spent) >= 10  # half of those that they began with
