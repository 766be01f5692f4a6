"""The limits in docs/reference/limits.md: the largest input is taken, and the next is refused."""

import json
import math
import re
import sys
import tomllib
from shlex import join

import pytest
import tomli_w
from playing import NOTHING, RIVALS, duel, play, seat

import kotx
from kotx.assembly.packs import load_content
from kotx.conformance import certify, read_cases
from kotx.formats.files import bundled_text, parse_json, parse_toml
from kotx.race import read_board

PACK = tomllib.loads(bundled_text("kingkong_pack.toml"))
BOARD = {
    "spinner": [{"outer": 1, "inner": 1}, {"outer": 2, "inner": 1}],
    "paths": [{"name": "Main", "spaces": "...."}],
    "red_cross": ["main-1"],
    "kong": {"footprints": 5},
}


def evolution(*effects, name="Mine", **keys):
    return {"name": name, "kind": "permanent", "basis": "adapted", "effects": [*effects]} | keys


def read_pack(text, source):
    return load_content("tokyo", (source, text))


def pack_text(*cards, tower=(), **keys):
    tokyo = {"tower": PACK["tokyo"]["tower"] | dict(tower), "evolutions": {"king-kong": [*cards]}}
    return tomli_w.dumps({"power_up": PACK["power_up"], "tokyo": tokyo} | keys)


def pack(*cards, **keys):
    return read_pack(pack_text(*cards, **keys), "mine.toml")


def board(**keys):
    return read_board(BOARD | keys, "mine.toml")


def named(count, **keys):
    return [{"name": f"n{number}", **keys} for number in range(count)]


def racing_record(key):
    record = json.loads(kotx.dumps(kotx.new_game("race", ["a", "b"], record=True).record))
    return kotx.loads(json.dumps(record | {"start": {"key": key}, "moves": []}))


def sectors(count, **keys):
    return [*BOARD["spinner"], *[{"outer": 1, "inner": 1} | keys] * (count - 2)]


LIMITS = {  # the largest that is taken, what makes input of a size, and the cause beyond it
    "size": (8_000_000, lambda n: parse_json("{}".ljust(n), "f"), "limit of 8,000,000"),
    "JSON nesting": (250, lambda n: parse_json('{"a":' * n + "1" + "}" * n, "f"), "limit is 250"),
    "TOML nesting": (250, lambda n: parse_toml("a." * (n - 1) + "a = 1", "f"), "limit is 250"),
    "number": (2**64 - 1, racing_record, "at most 64 bits"),
    "name": (80, lambda n: kotx.new_game("race", ["a" * n, "b"]), "at most 80"),
    "monsters": (6, lambda n: kotx.new_game("tokyo", ["rob"] * n), "2 to 6"),
    "racers": (4, lambda n: kotx.new_game("race", RIVALS[:n]), "2 to 4"),
    "action": (500, lambda n: duel(evolutions=False).apply("stop".ljust(n)), "at most 500"),
    "energy": (9999, lambda n: duel({"energy": n}), "0 to 9999"),
    "tokens": (99, lambda n: duel({"tokens": {"poison": n}}), "0 to 99"),
    "skips": (99, lambda n: duel(rival={"skips": n}), "0 to 99"),
    "roster": (200, lambda n: pack(monsters=[f"m{i}" for i in range(n)]), "at most 200"),
    "levels": (20, lambda n: pack(tower={"levels": named(n)}), "1 to 20 levels"),
    "deck": (200, lambda n: pack(*(evolution({"heal": 1}, **k) for k in named(n))), "at most 200"),
    "draw": (8, lambda n: pack(power_up=PACK["power_up"] | {"draw": n}), "1 to 8"),
    "effects": (20, lambda n: pack(evolution(*[{"heal": 1}] * n)), "at most 20 effects"),
    "amount": (99, lambda n: pack(evolution({"stars": n})), "-99 to 99"),
    "dice": (20, lambda n: pack(tower={"count": n}), "1 to 20"),
    "add": (20, lambda n: pack(evolution({"when": "roll", "add": ["1"] * n})), "than 20"),
    "locked": (20, lambda n: pack(evolution({"when": "always", "locked": ["1"] * n})), "than 20"),
    "rolls": (9, lambda n: pack(evolution({"when": "always", "rolls": n})), "-2 to 9"),
    "paths": (20, lambda n: board(paths=named(n, spaces="."), red_cross=["n0-1"]), "20 paths"),
    "spaces": (500, lambda n: board(paths=[{"name": "Main", "spaces": "." * n}]), "500 spaces"),
    "footprints": (500, lambda n: board(kong={"footprints": n}), "1 to 500"),
    "sectors": (100, lambda n: board(spinner=sectors(n)), "100 sectors"),
    "spin": (20, lambda n: board(spinner=sectors(3, outer=n)), "0 to 20"),
    "sector size": (100, lambda n: board(spinner=sectors(3, size=n)), "1 to 100"),
    "cards": (100, lambda n: board(cards=named(n)), "100 cards"),
    "copies": (20, lambda n: board(cards=named(1, copies=n)), "1 to 20"),
    "move": (99, lambda n: board(cards=named(1, move=n)), "-99 to 99"),
    "exits": (20, lambda n: board(red_cross=["main-1"] * n), "20 exits"),
}


@pytest.mark.parametrize(("most", "make", "cause"), LIMITS.values(), ids=LIMITS)
def test_the_largest_is_taken_and_the_next_refused(most, make, cause):
    make(most)
    with pytest.raises(kotx.KotxError, match=cause):
        make(most + 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 100_000 + "a = 1", "nested too deeply"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("version = 0x" + "f" * 5000, "newer version"),
        ("monsters = [0x" + "f" * 5000 + "]", "expected text, not a huge number"),
        ("# Mine.\nversion =\xa01\n", re.escape(r"column 10): 'version =\xa01'")),
    ],
    ids=["dotted key", "lists", "huge version", "huge name", "no-break space"],
)
def test_what_strains_the_parser_is_refused_with_its_cause(text, cause):
    with pytest.raises(kotx.BadInput, match=f"mine.toml: .*{cause}"):
        read_pack(text, "mine.toml")


def test_half_a_surrogate_pair_is_refused_since_it_could_not_be_printed():
    with pytest.raises(kotx.BadInput, match="surrogate"):
        board(cards=named(1, text="\ud83e"))


@pytest.mark.parametrize(
    "read",
    [
        lambda: duel({"cards": ["jetz"] * 1000}),
        lambda: read_pack("".join(f"key{n} = 1\n" for n in range(1000)), "mine.toml"),
        lambda: read_cases("[[case]]\n" * 1000),
    ],
    ids=["position", "pack", "cases"],
)
def test_a_refusal_lists_a_hundred_faults(read):
    with pytest.raises(kotx.BadInput) as refusal:
        read()
    assert refusal.value.faults[100:] == ("only the first 100 faults are listed",)


# Packs that are taken, but would run away.


@pytest.fixture
def armed(tmp_path):
    """A duel in which King Kong has these evolutions in play."""

    def armed(*cards, **options):
        (tmp_path / "mine.toml").write_text(pack_text(*cards))
        kong = {"evolutions": [card["name"] for card in cards]}
        return duel(kong, pack=tmp_path / "mine.toml", cards=False, **options)

    return armed


def six_cards(effect):
    return [evolution(*[effect] * 20, **name) for name in named(6)]


def test_no_throw_has_more_than_twenty_dice(armed):
    game = armed(evolution({"when": "always", "dice": 20}), chance="manual")
    assert (game.chance.count, len(game.chance.outcomes())) == (20, math.comb(20 + 5, 5))
    game.apply("roll " + "1 2 3 heart energy smash " * 3 + "1 2")
    assert len(game.legal_actions()) == 5 * 5 * 4 * 4 * 4 * 4


def test_nor_has_a_cards_own_throw(tmp_path):
    keys = {"behaviour": "islander-sacrifice", "numbers": {"dice": 99, "needs": 2}}
    (tmp_path / "mine.toml").write_text(pack_text(evolution(kind="temporary", **keys)))
    game = duel({"hand": ["mine"]}, pack=tmp_path / "mine.toml", cards=False, chance="manual")
    game.apply("play mine")
    assert game.chance.count == 20


def test_faces_that_breed_faces_stop_at_a_hundred(armed):
    breed = {"when": "roll", "per": "energy", "add": ["energy"] * 20}
    game = armed(evolution(*[breed] * 20), dice=["energy " * 6])
    game.apply("stop")
    assert seat(game, 0)["energy"] == 100


def test_at_most_99_extra_turns_wait(armed):
    game = armed(*six_cards({"when": "end-of-turn", "extra_turn": True}), dice=[NOTHING])
    game.apply("stop")
    assert len(game.position()["extra_turns"]) == 99 - 1  # the first has begun


def test_a_monster_is_to_miss_at_most_99_turns(armed):
    game = armed(*six_cards({"when": "end-of-turn", "skip_turn": True}), dice=[NOTHING])
    game.apply("stop")
    assert seat(game, 0)["skips"] == 99


@pytest.mark.parametrize(
    "effects",
    [
        [{"when": "always", "dice": -6}, {"when": "end-of-turn", "extra_turn": True, "stars": -9}],
        [{"when": "roll", "damage": 1}, {"when": "damaged", "heal": 9, "damage": 1}],
    ],
    ids=["endless turns", "endless triggers"],
)
def test_a_card_that_never_lets_the_game_pause_is_named(armed, effects):
    with pytest.raises(kotx.PluginError, match=r"does not end; it keeps running Mine$"):
        play(armed(evolution(*effects)))


# Engines.

HELLO = {"protocol": 1, "games": ["tokyo"]}


@pytest.mark.parametrize(("depth", "verdict"), [(6, "differs"), (7, "crash")])
def test_a_value_in_a_reply_nests_six_deep(depth, verdict):
    def engine(message):
        state = {"seats": {"a": {"stars": json.loads("[" * depth + "1" + "]" * depth)}}}
        turns = [{"by": "a", "state": state}]
        return HELLO if message["type"] == "hello" else {"seq": message["seq"], "turns": turns}

    head = {"id": "mine", "says": "", "game": "tokyo", "seats": ["a", "b"]}
    turn = {"by": "a", "dice": NOTHING, "expect": {"a": {"stars": 1}}}
    cases = read_cases(tomli_w.dumps({"case": [head | {"turn": [turn]}]}))
    assert certify(engine, cases).results[0].verdict == verdict


def test_a_reply_has_at_most_four_million_bytes():
    def engine(size):
        return join([sys.executable, "-c", f"input(); print({json.dumps(HELLO)!r}.ljust({size}))"])

    assert certify(engine(4_000_000 - 1), ()).engine == "the engine"
    with pytest.raises(kotx.BadInput, match="limit of 4,000,000 bytes"):
        certify(engine(4_000_000), ())


def test_a_timeout_is_at_most_an_hour():
    with pytest.raises(kotx.BadInput, match="up to 3600"):
        certify("engine", (), timeout=3601)
