"""Players are named with `--monsters NAME=MONSTER`."""

import pytest

import kotx


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_names_reach_the_table_and_the_record(run, game):
    seats = "--monsters 'Ann Lee = king-kong, [b]Bob=rob, rob' --beauty 'Ann Lee'"
    status, out, _ = run(f"play {game} {seats} --seed 1 --record game.json", "1\n" * 5)
    assert status == 0
    assert "Ann Lee (human), [b]Bob (strong), Rob (strong)" in out
    players = [(player.name, player.monster) for player in kotx.load("game.json").players]
    assert players == [("Ann Lee", "king-kong"), ("[b]Bob", "rob"), ("Rob", "rob")]
    assert run("play --resume game.json --bots brawler")[0] == 0


def test_a_simulation_reports_by_name(run):
    status, out, _ = run("simulate --monsters Ann=king-kong,Bob=king-kong --games 2")
    assert status == 0
    assert {"Player", "Ann", "Bob"} <= set(out.split())


@pytest.mark.parametrize("command", ["play", "simulate"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--monsters Ann=king-kong,Ann=rob,Bob=rob", "two players are named 'ann'"),
        ("--monsters Rob=king-kong,rob", "two players are named 'rob'"),
        ("--monsters Ann=,rob", "expected NAME=MONSTER, not 'Ann='"),
        ("--monsters =king-kong,rob", "expected NAME=MONSTER"),
        ("--monsters king-kong=Ann,rob", "unknown monster 'Ann'"),
        ("race --players Ann=king-kong,Bob", "the race takes a list of names"),
    ],
)
def test_bad_names_are_refused(run, command, options, message):
    status, _, err = run(f"{command} {options}")
    assert status == 2
    assert message in err
