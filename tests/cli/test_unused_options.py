"""An option that would have no effect is refused."""

from pathlib import Path

import pytest

import kotx


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play tokyo --resume york.json", "york.json: this is a game of new-york"),
        ("play --resume york.json --tower", "the file sets the players and the rules"),
        ("play --resume york.json --bots brawler --seed 1", "--seed: the file fixes the dice"),
        ("play --resume york.json --plugin jackpot:Jackpot", "begun without 'jackpot'"),
        ("replay york.json --plugin jackpot:Jackpot", "begun without 'jackpot'"),
        ("check york.json --plugin jackpot:Jackpot", "begun without 'jackpot'"),
        ("play race --tower", "--tower: the race has no such option"),
        ("simulate race --evolutions-for ann", "--evolutions-for: the race has no such option"),
        ("conform --timeout 9", "--timeout: it needs --engine"),
        ("conform --seed 0", "--seed: it needs --engine"),
        ("conform --export a.json --strict", "--strict: --export and --schema run nothing"),
        ("conform --schema a.json --game race", "--game: the schema is the same for all cases"),
    ],
)
def test_it_is_refused_and_nothing_is_written(run, line, message):
    game = kotx.new_game("new-york", ["king-kong", "rob"], record=True)
    kotx.save(game, "york.json")
    status, _, err = run(line)
    assert (status, message in err) == (2, True), err
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [kotx.dumps(game)]


@pytest.mark.parametrize("game", ["", "new-york", "'New York'"])
def test_a_resumed_game_may_be_named_or_not(run, game):
    kotx.save(kotx.new_game("new-york", ["king-kong", "rob"]), "york.json")
    assert run(f"play {game} --resume york.json").out.startswith("King of New York")
