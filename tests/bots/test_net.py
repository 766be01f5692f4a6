"""The strong bot's net gives the same figures everywhere, and one script trains it."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from kotx.bots.strong import Strong, net
from kotx.simulation import play_game

CITIES = ["tokyo", "new-york"]


@pytest.mark.parametrize("city", CITIES)
def test_every_sum_in_the_layers_is_exact_so_the_order_of_adding_cannot_matter(city):
    weights, random = net.load(city), np.random.default_rng(1)
    inputs = random.integers(0, 20 * 64, (6, len(net.INPUTS), 50)) * net.INPUT_STEP
    shuffled = weights._replace(
        first=weights.first[order := random.permutation(len(weights.first))],
        second=weights.second[:, [*order, *(order + len(order))]],
    )
    wide = net.Net(*(matrix.astype(np.longdouble) for matrix in weights[:3]), {})
    assert np.array_equal(weights.outputs(inputs), shuffled.outputs(inputs))
    assert np.array_equal(weights.outputs(inputs), wide.outputs(inputs))


def test_chances_add_up_to_one_and_rise_with_energy_and_points():
    outputs = np.random.default_rng(1).normal(0, 3, (3, 3, 40))
    none, prior = np.zeros((3, 40)), np.ones((3, 40))
    more = none + np.array([[1], [0], [0]])
    usual = net.chances(outputs, none, none, prior)
    assert usual.sum(0) == pytest.approx(1)
    assert (net.chances(outputs, more, none, prior)[0] > usual[0]).all()
    assert (net.chances(outputs, none, more, prior)[0] > usual[0]).all()


def test_a_server_and_a_pack_play_without_numpy():
    script = """
import sys, kotx, kotx.server
from kotx.embed import Pack
pack = Pack("tokyo", ["king-kong", "rob"], evolutions=False)
pack.start_of_turn([{"health": 9, "stars": 0, "inside": False}] * 2, 0)
kotx.simulate("tokyo", ["king-kong", "rob"], "brawler", 1)
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.slow
def test_the_script_writes_weights_that_the_bot_can_play_with(tmp_path):
    script = Path(__file__).parents[2] / "training" / "nets.py"
    line = [sys.executable, script, "--scale", "0.001", "--folder", tmp_path]
    subprocess.run(line, check=True, capture_output=True)
    for city in CITIES:
        with (tmp_path / net.file_name(city)).open("rb") as file:
            trained = net.read(file)
        assert trained.last.any()
        assert trained.corrections.keys() == net.load(city).corrections.keys()
        bots = [lambda seed, weights=trained: Strong(weights=weights), "random"]
        assert play_game(city, ["king-kong", "rob"], bots, 1, 0).outcome
