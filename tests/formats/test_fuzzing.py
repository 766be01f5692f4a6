"""Every reader, given valid input that was then spoilt, makes a sound game or names the cause."""

import copy
import json
import random
import re
import tomllib
import zlib
from collections import Counter
from contextlib import contextmanager
from functools import cache, reduce
from importlib.resources import files
from operator import getitem

import playing
import pytest
import tomli_w
from engines import Twin
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import duel, play, random_actions, views

import kotx
from kotx import embed
from kotx.conformance import bundled_cases, certify, read_cases, reports
from kotx.conformance.results import load_known_failures
from kotx.formats.files import bundled_text

often = settings(max_examples=3 * settings().max_examples)

# Spoiling.

UNWRITABLE = {  # what no writer of JSON or TOML will write, by the word that stands in for it
    "<deep>": "[" * 240 + "]" * 240,
    "<deeper>": "[" * 5000 + "]" * 5000,
    "<digits>": "9" * 4000,
    "<more digits>": "9" * 5000,
    "<hex>": "0x" + "f" * 5000,
}
NUMBERS = [-1, 0, 1, 2, 5, 6, 21, 99, 100, 10**4, 10**9, -(10**9), 2**64, 10**30]
WORDS = ["", " ", "junk", "\ud800", "a\udfff", "\0", "İß", "\u202eé", "[/b]", "a/b", "x" * 600]
OTHERS = [None, True, False, 1.5, float("nan"), float("inf"), [], {}, [[]], [None], {"junk": 1}]
JUNK = [*NUMBERS, *WORDS, *OTHERS, *UNWRITABLE]
SCRAPS = [*"[]{}\"'=,.:#@-\\\n\r\t\0\ufeff\u2028\u0301", "\\ud800", "\ud800", "9" * 30, "nan"]


def paths(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *path) for path in paths(value[key]))


def at(document, path):
    return reduce(getitem, path, document)


def spoil(document, rng):
    """A copy with a value or two dropped, doubled, moved, renamed or replaced."""
    document = json.loads(json.dumps(document))
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        kinds = {}  # so that a long list gets no more of the mutations than a single key
        for path in paths(document):
            kinds.setdefault(tuple(k for k in path if isinstance(k, str)), []).append(path)
        if not kinds:
            break
        *way, key = rng.choice(rng.choice([*kinds.values()]))
        holder = at(document, way)
        value, every = holder[key], [at(document, p) for same in kinds.values() for p in same]
        match rng.choice(["drop", "double", "swap", "alike", "alike", "alike", "junk", "junk"]):
            case "drop":
                del holder[key]
            case "double" if isinstance(holder, list):
                holder.insert(key, copy.deepcopy(value))
            case "double":
                holder[rng.choice([key.upper(), *WORDS])] = copy.deepcopy(value)
            case "swap":
                other = rng.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
                holder[key], holder[other] = holder[other], value
            case "alike" if type(value) is bool:
                holder[key] = not value
            case "alike" if type(value) is int or value is None:
                holder[key] = rng.choice(NUMBERS)
            case "alike":
                holder[key] = copy.deepcopy(
                    rng.choice([v for v in every if type(v) is type(value)])
                )
            case "junk":
                holder[key] = copy.deepcopy(rng.choice(JUNK))
    return document


def scribble(text, rng):
    """The text with a stretch cut, repeated or replaced."""
    start = rng.randrange(len(text) + 1)
    end = start + rng.choice([0, 1, 1, 2, 10, 100, len(text)])
    middle = rng.choice(["", text[start:end] * 2, text[start:end].upper(), rng.choice(SCRAPS)])
    return text[:start] + middle + text[end:]


def as_toml(document):
    def without_null(value):
        if isinstance(value, dict):
            return {key: without_null(item) for key, item in value.items() if item is not None}
        return [without_null(v) for v in value if v is not None] if type(value) is list else value

    return tomli_w.dumps(without_null(document))


def filled_in(text):
    return re.sub(r'"(<[a-z ]+>)"', lambda found: UNWRITABLE.get(found[1], found[0]), text)


def spoilt_text(document, write, rng):
    if rng.random() < 0.25:
        return scribble(write(document), rng)
    return filled_in(write(spoil(document, rng)))


def sealed(document):
    """A save with the checksum that its contents call for."""
    parts = [document.get("setup"), document.get("state")]
    checksum = zlib.crc32(json.dumps(parts, separators=(",", ":"), sort_keys=True).encode())
    return json.dumps(document | {"checksum": checksum})


rngs = playing.seeds.map(random.Random)

# What must come of it.


@contextmanager
def sound_or_refused(source=""):
    try:
        yield
    except kotx.KotxError as error:
        message = str(error)
        assert source in message
        assert len(message.encode()) > len(source)  # so it can be printed, and has a cause


def opened(read, *arguments, source="", **options):
    """What a reader gives, or None if it refuses."""
    with sound_or_refused(source):
        return read(*arguments, **options)
    return None


def check_possible(game):
    """Those of the usual checks that hold whatever a pack or position has left out of the game."""
    seats, name = [*game.position()["seats"].values()], game.rules.setup.game
    checks = {
        "tokyo": (playing.check_monsters, playing.check_tokyo),
        "new-york": (playing.check_monsters, playing.check_boroughs),
        "race": (playing.check_race, playing.check_danger),
    }
    for check in checks[name]:
        check(game, seats)
    for key in ("levels", "beauty"):
        held = Counter(str(keys[key]) for keys in seats if keys.get(key))
        assert max(held.values(), default=0) <= 1
        assert not any(keys.get(key) and keys["eliminated"] for keys in seats)
    for keys in seats:
        evolutions = [card for pile in playing.PILES for card in keys.get(pile, ())]
        assert len({*evolutions}) == len(evolutions)
    if "cards" in game.rules.plugins:
        cards = [card for pile in playing.CARD_PILES for card in game.position()[pile]]
        cards += [card for keys in seats for card in keys["cards"]]
        assert Counter(cards) <= Counter(card.id for card in playing.whole_deck(name))


def play_on(game, check=check_possible, most=25):
    check(game)
    for action in random_actions(game, most=most):
        "".join(map(str, game.apply(action))).encode()
    check(game)
    views(game)
    assert kotx.loads(kotx.dumps(game)).position() == game.position()


# Valid input.

MONSTERS = ["king-kong", "gigazaur", "alienoid", "rob", "kong"]
SETUPS = [
    {"game": "tokyo", "players": MONSTERS, "beauty": 1},
    {"game": "new-york", "players": MONSTERS, "beauty": 0},
    {"game": "race", "players": ["Ann", "Bob", "Cy"]},
]
PACK = tomllib.loads(bundled_text("kingkong_pack.toml"))
BOARD = tomllib.loads(bundled_text("race_board.toml"))


@cache
def pauses():
    """Set-ups, each with a game of it at some pause."""
    found = []
    for setup in SETUPS:
        game = kotx.new_game(**setup, seed=3, stepwise=True)
        for number, action in enumerate(random_actions(game, most=300)):
            game.apply(action)
            if number % 7 == 0 or game.over:
                found.append((setup, game.clone()))
    return found


@cache
def written_cases():
    paths = sorted(files("kotx.conformance").joinpath("cases").iterdir(), key=str)
    return [case for path in paths for case in tomllib.loads(path.read_text("utf-8"))["case"]]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    def write(text):
        path.write_bytes(text.encode(errors="surrogatepass"))
        return path

    path = tmp_path_factory.mktemp("fuzzing") / "mine"
    return write


# The readers.


@often
@given(rngs)
def test_a_pack(file, rng):
    game = rng.choice(playing.MONSTER_GAMES)
    pack = {key: PACK[key] for key in ("version", "beauty", "power_up", game)}
    path = file(spoilt_text(pack, as_toml, rng))
    if game := opened(kotx.new_game, game, MONSTERS[:2], pack=path, seed=1, cards=False):
        play_on(game, most=100)


@often
@given(rngs)
def test_a_board(file, rng):
    path = file(spoilt_text(BOARD, as_toml, rng))
    if game := opened(kotx.new_game, "race", ["Ann", "Bob"], board=path, seed=1, source=str(path)):
        play_on(game, most=100)


@often
@given(rngs)
def test_a_case_file(rng):
    text = spoilt_text({"case": [rng.choice(written_cases())]}, as_toml, rng)
    if cases := opened(read_cases, text, "mine.toml", source="mine.toml"):
        report(certify(None, cases))


def report(run):
    for write in (reports.as_text, reports.as_json, reports.as_junit):
        write(run, lambda result: "").encode()


@often
@given(rngs)
def test_a_position(rng):
    setup, game = rng.choice(pauses())
    position = spoil(game.position(), rng)
    options = setup | {"beauty": "beauty" in setup, "position": position, "seed": 1}
    if game := opened(kotx.new_game, **options):
        play_on(game)


@often
@given(rngs)
def test_a_save(rng):
    _, game = rng.choice(pauses())
    text = spoilt_text(json.loads(kotx.dumps(game)), json.dumps, rng)
    if loaded := opened(kotx.loads, text, source="save"):
        assert kotx.dumps(loaded) == kotx.dumps(game)


@often
@given(rngs)
def test_a_record(rng):
    setup, game = rng.choice(pauses())
    start = {"beauty": "beauty" in setup, "position": game.position()}
    if game.over or not game.turn or game.pending.moment != "begin":
        start = {"dice": ["1 2"] * (setup["game"] == "race")}
    game = kotx.new_game(**setup | start, seed=1, record=True)
    play(game, most=8)
    text = spoilt_text(json.loads(kotx.dumps(game.record)), json.dumps, rng)
    if game := opened(kotx.loads, text, source="save"):
        check_possible(game)
        with sound_or_refused():  # its `dice` may not fit the throws that come
            play_on(game, most=10)


TABLE = [{"health": 5, "place": "city"}, {"health": 5, "place": "outside"}]


def host_turn(pack):
    """A turn of King Kong's, in which the host takes the last option of every choice."""
    dice = ["1", "1", "1", "1", "heart", "heart", "heart"]
    for call, *arguments in [
        (pack.start_of_turn, 0),
        (pack.before_roll,),
        (pack.before_resolve, dice),
        (pack.after_resolve,),
        (pack.buy,),
    ]:
        yield call(TABLE, *arguments)
        while isinstance(pack.request, embed.Choose):
            yield pack.answer(pack.request.options[-1])


@cache
def pack_states():
    position = {"seats": [{"hand": ["jet-club", "monkey-leap"]}, {"levels": ["bottom"]}]}
    pack = embed.Pack("tokyo", MONSTERS[:2], beauty=1, position=position, seed=1)
    return [pack.dumps(), *(pack.dumps() for _ in host_turn(pack))]


@often
@given(rngs)
def test_the_state_of_an_embedded_pack(rng):
    state = json.loads(rng.choice(pack_states()))
    text = spoilt_text(state, json.dumps, rng)
    with sound_or_refused():
        pack = embed.Pack.loads(text)
        assert pack.view(0).keys() == pack.view(1).keys()
        while isinstance(pack.request, embed.Choose):
            pack.answer(pack.request.options[-1])
        assert embed.Pack.loads(pack.dumps()).position() == pack.position()
        [*host_turn(pack)]


@often
@given(rngs, st.text(st.characters(), max_size=5))
def test_the_text_of_an_action(rng, noise):
    game = rng.choice(pauses())[1].clone()
    legal, before = game.legal_actions(), kotx.dumps(game)
    typed = rng.choice([*legal, "roll 1 2", "spin 1 2"])
    text = rng.choice([scribble(typed, rng), typed + noise, noise, rng.choice(JUNK)])
    if opened(game.apply, text) is None:
        assert kotx.dumps(game) == before
    else:
        assert kotx.loads(before).parse_action(text) in legal
        playing.check(game)


@pytest.mark.parametrize("spoilt", ["hello", "run"])
@often
@given(rngs)
def test_what_an_engine_says(spoilt, rng):
    twin, case = Twin(), rng.choice(bundled_cases())

    def engine(message):
        reply = twin(message)
        return spoil(json.loads(json.dumps(reply)), rng) if message["type"] == spoilt else reply

    if run := opened(certify, engine, [case], source="engine: no handshake"):
        report(run)


@given(rngs)
def test_known_failures(file, rng):
    ids = [case.id for case in rng.sample(bundled_cases(), 3)]
    path = file(scribble("# Ours.\n{}\n{}  # soon\n\n{}\n".format(*ids), rng))
    if known := opened(load_known_failures, path, (), source=str(path)):
        assert known <= {case.id.casefold() for case in bundled_cases()}


# Edited saves, one fault at a time.


def edited_save(game, changes):
    save = json.loads(kotx.dumps(game))
    for place, value in changes.items():
        *way, key = (int(word) if word.isdigit() else word for word in place.split("."))
        at(save["state"], way)[key] = value
    return sealed(save)


def test_a_save_may_be_edited_to_a_table_that_could_be():
    game = kotx.loads(edited_save(duel(), {"table.monsters.1.stars": 7}))
    assert playing.seat(game, 1)["stars"] == 7


def test_a_save_made_after_the_last_rival_fell_is_not_taken_for_an_impossible_one():
    dice = ["smash smash smash 1 2 3"]
    game = duel({"energy": 9}, {"place": "city", "health": 1}, dice=dice, evolutions=False)
    game.apply("stop")
    assert (playing.seat(game, 1)["eliminated"], game.over) == (True, False)
    assert kotx.loads(kotx.dumps(game)).legal_actions() == game.legal_actions()


FALLEN = {"seat": 4, "health": 0, "stars": 0, "energy": 0, "place": "outside", "alive": False}


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("tokyo", {f"table.monsters.{n}.place": "city" for n in (0, 1)}, "holds one monster"),
        ("tokyo", {"table.interrupted": -1}, "seats of this game"),
        ("tokyo", {"plugins.tower.seats.0": 5}, "bottom level is with seat 5"),
        ("tokyo", {"plugins.tower.seats.0": 4, "table.monsters.4": FALLEN}, "with seat 4"),
        ("tokyo", {"plugins.beauty.holder": -1}, "beauty: it is with seat -1"),
        ("tokyo", {"plugins.evolutions.0.hand": ["jet-club"] * 2}, "jet-club is in two places"),
        ("tokyo", {"plugins.evolutions.1.discards": ["jet-club"]}, "not an evolution of"),
        ("tokyo", {"plugins.evolutions": []}, "does not fit this game"),
        ("tokyo", {"plugins.cards.discards": ["jets"]}, "only 1 of jets"),
        ("tokyo", {"plugins.cards.discards": ["joker"]}, "only 0 of joker"),
        ("new-york", {f"table.monsters.{n}.place": "bronx" for n in range(3)}, "holds 2 monsters"),
        ("new-york", {"table.destroyed": ["tank"]}, "more tiles show tank"),
    ],
)
def test_a_save_edited_to_what_cannot_be_is_refused(name, changes, cause):
    setup = next(setup for setup in SETUPS if setup["game"] == name)
    game = kotx.new_game(**setup, seed=1, first=1, stepwise=True)
    while game.pending.moment not in ("roll", "spin"):
        game.apply(game.legal_actions()[0])
    with pytest.raises(kotx.BadInput, match=f"(?s)^save: .*{cause}"):
        kotx.loads(edited_save(game, changes))


def test_a_newer_version_is_named_before_anything_else_is_read():
    for name, loads in [
        ("save", kotx.loads),
        ("record", kotx.loads),
        ("pack-state", embed.Pack.loads),
    ]:
        with pytest.raises(kotx.BadInput, match="format 99 by a newer version of kotx"):
            loads(json.dumps({"format": f"kotx-{name}", "version": 99, "setup": "new"}))
