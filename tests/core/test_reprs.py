"""What users hold prints as one short line that says what it is."""

import pytest

from kotx import odds
from kotx.bots import make_bot
from kotx.conformance import Adapter, Result, Run, Verdict, bundled_cases
from kotx.simulation import Simulation


@pytest.mark.parametrize(
    ("thing", "text"),
    [
        (make_bot("random", 7), "RandomBot(seed=7)"),
        (make_bot("brawler"), "Brawler()"),
        (make_bot("racer"), "Racer()"),
        (
            odds.solve(len, 2, faces="a b", locked="b"),
            "<Solution for 2 dice of a b, with b locked>",
        ),
        (
            Simulation.of("race", ["ann", "bob"], ["racer", "random"], seed=3),
            "<Simulation of race between racer, random, seed 3>",
        ),
        (Adapter(print, name="mine"), "<Adapter for mine>"),
    ],
)
def test_bots_and_tools(thing, text):
    assert repr(thing) == text


def test_cases_and_their_results():
    case = bundled_cases()[0]
    passed, failed = Result(case, Verdict.PASS), Result(case, Verdict.FAIL, "no star")
    assert repr(case) == f"<Case {case.id}>"
    assert repr(failed) == f"<Result of {case.id}: fail, 'no star'>"
    assert repr(Run("mine", (failed, passed, passed))) == "<Run of mine: 2 pass, 1 fail>"


def test_the_adapters():
    pyspiel = pytest.importorskip("pyspiel")
    pytest.importorskip("pettingzoo")
    from kotx.adapters import openspiel, pettingzoo

    env, state = pettingzoo.env("race"), pyspiel.load_game("kotx_tokyo").new_initial_state()
    assert repr(env) == f"<Env kotx_race_v2 of {env.game!r}>"
    assert repr(env.features).startswith(f"<Features: {env.features.size} numbers in ")
    assert isinstance(state, openspiel.State)
    assert repr(state) == "<State of <King of Tokyo, turn 0: waiting for chance>>"
