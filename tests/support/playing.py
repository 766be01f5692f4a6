"""Random set-ups, random play, and what must hold at every pause.

A game or a plugin joins every property test by adding a row to PARTS.
"""

import random
from collections import Counter
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import pytest
from hypothesis import strategies as st
from race_boards import sound_boards

import kotx
from kotx.assembly.packs import CITIES, load_content
from kotx.core.native import is_compiled
from kotx.kaiju.base.damage import unfinished_losses
from kotx.kaiju.base.hooks import AfterLosses

LONGEST_GAME = 5000  # decisions; random play needs a few hundred
RIVALS = (
    *("gigazaur", "alienoid", "cyber-kitty", "the-king"),
    *("meka-dragon", "space-penguin", "pandakai", "rob", "cyber-bunny", "kraken"),
)
FACES = {
    "tokyo": ("1", "2", "3", "heart", "energy", "smash"),
    "new-york": ("energy", "heal", "attack", "destruction", "celebrity", "ouch"),
}
TEMPORARY = ("son-of-kong-kiko", "king-of-skull-island", "islander-sacrifice", "monkey-leap")
HUNT = "it-was-beauty-killed-the-beast"
PLAYED_ON_A_CONDITION = ("icy-reflection", "twas-beauty-killed-the-beast")
KONG_CARDS = {
    "tokyo": (*TEMPORARY, HUNT, "jet-club", "8th-wonder-of-the-world", "climb-tokyo-tower"),
    "new-york": (*TEMPORARY, HUNT, "jet-club", "8th-wonder-of-the-world", "climb-manhattan"),
}
ZONES = ("lower", "midtown", "upper")
OUTER = ("bronx", "queens", "brooklyn", "staten-island")
BOROUGHS = ("manhattan", *OUTER)
BOX = Counter(  # NY-26
    {"high-rise-1": 22, "high-rise-2": 8, "high-rise-3": 3}
    | dict.fromkeys(("power-plant-2", "power-plant-3", "hospital-2", "hospital-3"), 3)
)
BACKS = {tile: {"1": "infantry", "2": "jet", "3": "tank"}[tile[-1]] for tile in BOX}
ARMY = Counter(infantry=22, jet=14, tank=9)
RACERS = ("Ann", "Bob", "Cy", "Dee")
PILES = ("hand", "evolutions", "evolution_deck", "evolution_discards")
DECKS = {game: load_content(game) for game in CITIES}
CARD_PILES = ("market", "deck", "discards")
EXPANSIONS = ("anubis", "berserk", "transformation")
CURSES = sorted(
    card.id
    for card in kotx.catalogue(
        kotx.new_game("tokyo", [None] * 2, expansions=["anubis"])
    ).cards.values()
    if card.kind == "table"
)
NOTHING = "1 1 2 2 3 3"
"""A roll that does nothing."""

pure_only = pytest.mark.skipif(is_compiled(), reason="it patches or extends what is compiled")
seeds = st.integers(0, 2**32)


# Playing.


def duel(kong=None, rival=None, *, active=0, **options):
    """King Kong in seat 0 and Gigazaur in seat 1, from a position."""
    position = {"active": active, "seats": [kong or {}, rival or {}]}
    options = {"seed": 1, "position": position, **options}
    return kotx.new_game("tokyo", ["king-kong", "gigazaur"], **options)


def seat(game, number):
    """A seat's keys in the game's position."""
    return game.position()["seats"][game.players[number].id]


def any_action(game, rng):
    if dice := getattr(game.chance, "dice", None):  # quicker than listing every throw
        return "roll " + " ".join(rng.choices(sides)[0] for sides in dice)
    return rng.choice(game.legal_actions())


def random_actions(game, seed=0, most=LONGEST_GAME):
    """Legal actions for the caller to apply, until the game is over."""
    rng = random.Random(seed)
    for _ in range(most):
        if game.over:
            return
        yield any_action(game, rng)


def play(game, seed=0, most=LONGEST_GAME):
    """Play on at random. Returns the events."""
    return [event for action in random_actions(game, seed, most) for event in game.apply(action)]


def views(game):
    return [game.view(number) for number in range(len(game.players))]


def living(seats):
    return [keys for keys in seats if not keys["eliminated"]]


def is_interrupted(game):
    """A resignation ends the game, or closes the second track, in the middle of anything."""
    moment = getattr(game.pending, "moment", None)
    return bool(game.table.resigned) and (game.over or moment == "leave")


def kongs(players):
    return [number for number, monster in enumerate(players) if monster == "king-kong"]


def monsters_of(game):
    return [player.monster for player in game.players]


# Any game.


def choose_pace(draw, setup):
    setup["seed"] = draw(seeds)
    setup["stepwise"] = draw(st.booleans())
    setup["chance"] = draw(st.sampled_from(["seeded", "seeded", "manual"]))


def check_pause(game, seats):
    assert game.over == (game.decider is None) == (game.outcome is not None)
    assert game.over or not game.winners
    if not game.chance:
        actions = game.legal_actions()
        assert len(set(actions)) == len(actions)
        assert bool(actions) != game.over
    for event in game.events:
        sentence = str(event)
        assert sentence[0].isupper(), sentence
        assert sentence.endswith("."), sentence
        assert not any(slip in sentence for slip in ("Seat ", "None", "=", "  ", " .")), sentence


# The monster games.


def choose_monsters(draw, setup):
    size = draw(st.integers(2, 6))
    present = draw(st.sampled_from([1, 1, 1, 2, 0]))
    rivals = random.Random(draw(seeds)).sample(RIVALS, size)
    setup["players"] = draw(st.permutations([*["king-kong"] * present, *rivals][:size]))
    setup["first"] = draw(st.none() | st.integers(0, size - 1))


def arrange_monsters(draw, setup, position):
    seats = position["seats"]
    order = draw(st.permutations(range(len(seats))))
    fallen = order[max(2, len(seats) - draw(st.sampled_from([0, 0, 1, 4]))) :]
    position["active"], setup["first"] = order[0], None
    for number, keys in enumerate(seats):
        keys["eliminated"] = number in fallen
        if number not in fallen:
            keys["health"] = draw(st.integers(1, 10))
            keys["stars"] = draw(st.integers(0, 19))
            keys["energy"] = draw(st.integers(0, 5))


def check_monsters(game, seats):
    moment = None if game.over or game.chance else game.view(game.decider).moment
    closing_a_track = moment == "leave" and game.table.resigned
    rescuing = moment == "at-zero" or closing_a_track or is_interrupted(game)
    for monster in game.view(0).monsters:
        assert monster.stars >= 0
        assert monster.energy >= 0
        if monster.alive:
            assert (0 if rescuing else 1) <= monster.health <= monster.max_health
        else:
            assert (monster.health, monster.energy, monster.inside) == (0, 0, False)
    if game.over and game.outcome.reason == "stars":
        assert all(seats[w]["stars"] >= 20 and not seats[w]["eliminated"] for w in game.winners)
    if game.over and game.outcome.reason == "last-standing":
        assert [seats[n] for n in game.winners if n not in game.table.resigned] == living(seats)


def choose_variant(draw, setup):
    setup["two_player_variant"] = len(setup["players"]) == 2 and draw(st.booleans())


def arrange_tokyo(draw, setup, position):
    alive = draw(st.permutations(living(position["seats"])))
    for place, keys in zip(["city", "bay"] if len(alive) >= 5 else ["city"], alive, strict=False):
        keys["place"] = draw(st.sampled_from([place, place, "outside"]))


def check_tokyo(game, seats):
    crowd = Counter(keys["place"] for keys in seats)
    assert crowd.keys() <= {"outside", "city", "bay"}
    assert crowd["city"] <= 1
    assert crowd["bay"] <= (1 if len(living(seats)) >= 5 else 0)


def arrange_boroughs(draw, setup, position):
    alive = draw(st.permutations(living(position["seats"])))
    room = 2 if len(alive) >= 5 else 1
    inside = draw(st.sampled_from([room, room, 1, 0]))
    spaces = draw(st.permutations(OUTER * 2))
    for number, keys in enumerate(alive):
        keys["place"] = draw(st.sampled_from(ZONES)) if number < inside else spaces[number]
    if inside == 2:
        alive[draw(st.integers(0, 1))]["second_track"] = True
    for title in ("superstar", "statue"):
        if holder := draw(st.sampled_from([*alive, None])):
            holder[title] = True


def check_boroughs(game, seats):
    view = game.view(0)
    crowd = Counter(keys["place"] for keys in living(seats))
    assert crowd.keys() <= {*ZONES, *OUTER, *(() if game.turn else ["outside"])}
    assert all(crowd[borough] <= 2 for borough in OUTER)
    inside = [number for number, keys in enumerate(seats) if keys["place"] in ZONES]
    leaving = not game.over and not game.chance and game.view(game.decider).moment == "leave"
    assert len(inside) <= (2 if len(living(seats)) >= 5 or leaving else 1)
    assert view.second_track in (inside if len(inside) == 2 else [None])
    for title in ("superstar", "statue", "second_track"):
        holders = [number for number, keys in enumerate(seats) if keys[title]]
        assert holders == ([] if getattr(view, title) is None else [getattr(view, title)])
        assert not any(seats[holder]["eliminated"] for holder in holders)


def wrecked_city(rng, ruin, secrecy):
    """Each top is destroyed with the chance `ruin`, and each tile below hidden with `secrecy`."""
    tiles = rng.sample([*BOX.elements()], 45)
    city = {"stacks": {}, "units": {}, "buried": [], "destroyed": []}
    for borough in BOROUGHS:
        stacks, units = city["stacks"][borough], city["units"][borough] = [], []
        for _ in range(3):
            stack = [tiles.pop() for _ in range(3)]
            while stack and rng.random() < ruin:
                rng.choice([units, units, city["destroyed"]]).append(BACKS[stack.pop(0)])
            for depth in range(1, len(stack)):
                if rng.random() < secrecy:
                    city["buried"].append(stack[depth])
                    stack[depth] = "hidden"
            stacks.append(stack)
    return city


def arrange_tiles(draw, setup, position):
    ruin, secrecy = draw(st.sampled_from([0.5, 0.2, 0.9])), draw(st.sampled_from([1, 0.5, 0]))
    position |= wrecked_city(random.Random(draw(seeds)), ruin, secrecy)
    for key in draw(st.sampled_from([(), (), ("buried",), ("buried", "stacks")])):
        del position[key]


def check_tiles(game, seats):
    city = game.position()
    stacked = [tile for stacks in city["stacks"].values() for stack in stacks for tile in stack]
    buildings = [tile for tile in stacked if tile != "hidden"] + city["buried"]
    units = [unit for units in city["units"].values() for unit in units] + city["destroyed"]
    assert len(stacked) + len(units) == 45
    assert Counter(buildings) <= BOX
    assert Counter(units + [BACKS[tile] for tile in buildings]) == ARMY
    for stacks in game.view(0).stacks.values():
        assert game.chance or is_interrupted(game) or all(stack.top != "hidden" for stack in stacks)


# The pack.


def choose_tower(draw, setup):
    setup["tower"] = draw(st.sampled_from([True, True, False]))
    if setup["tower"]:
        setup["tower_face"] = draw(st.none() | st.sampled_from(FACES[setup["game"]]))


def arrange_tower(draw, setup, position):
    for level in ("bottom", "middle"):
        if holder := draw(st.sampled_from([*living(position["seats"]), None])):
            holder.setdefault("levels", []).append(level)


def check_tower(game, seats):
    holders = game.view(0).plugins["tower"].holders
    for level, holder in holders.items():
        owners = [number for number, keys in enumerate(seats) if level in keys["levels"]]
        assert owners == ([] if holder is None else [holder])
        assert holder is None or not seats[holder]["eliminated"]
    if holders["top"] is not None:
        assert (game.winners, game.outcome.reason) == ([holders["top"]], "tower")


def choose_evolutions(draw, setup):
    setup["evolutions"] = draw(st.sampled_from([True, True, True, ["king-kong"], False]))
    setup["draft"] = setup["evolutions"] is True and draw(st.sampled_from([False, False, True]))


def evolutions_of(game, chosen, monster):
    """R-12: a monster's own deck, or the stand-in."""
    decks = DECKS[game].evolutions
    has_one = monster and (chosen is True or monster in chosen)
    return decks.get(monster, decks["stand-in"]) if has_one else ()


def arrange_evolutions(draw, setup, position):
    """Many are in hand, so that random play meets the rare ones."""
    rng = random.Random(draw(seeds))
    for monster, keys in zip(setup["players"], position["seats"], strict=True):
        deck = evolutions_of(setup["game"], setup["evolutions"], monster)
        for card in () if keys["eliminated"] else deck:
            piles = ["hand", "hand", "evolution_discards", "shuffled"]
            may_stay = card.kind == "permanent" and card.id not in PLAYED_ON_A_CONDITION
            if (pile := rng.choice([*piles, "evolutions"] if may_stay else piles)) in PILES:
                keys.setdefault(pile, []).append(card.id)


def check_evolutions(game, seats):
    setup = game.rules.setup
    decks = [evolutions_of(setup.game, setup.evolutions, m) for m in monsters_of(game)]
    owed = [sorted(card.id for card in deck) for deck in decks]
    held = [sorted(card for pile in PILES for card in keys[pile]) for keys in seats]
    assert Counter(chain(*held)) == Counter(chain(*owed))
    assert held == owed or setup.draft
    assert [*map(len, held)] == [*map(len, owed)] or not game.turn
    permanent = {card.id for card in chain(*decks) if card.kind == "permanent"}
    for keys in seats:
        assert {*keys["evolutions"]} <= permanent
        assert not (keys["eliminated"] and keys["hand"] + keys["evolutions"])


def choose_beauty(draw, setup):
    if kongs(setup["players"]):
        setup["beauty"] = draw(st.just(False) | st.integers(0, len(setup["players"]) - 1))


def arrange_beauty(draw, setup, position):
    seats, setup["beauty"] = position["seats"], True
    for keys in seats:
        keys["beauty"] = False
    hunted = any(HUNT in keys.get("evolutions", ()) for keys in seats)
    if living(seats[n] for n in kongs(setup["players"])) and (hunted or draw(st.booleans())):
        draw(st.sampled_from(living(seats)))["beauty"] = True


def check_beauty(game, seats):
    beauty, his = game.view(0).plugins["beauty"], kongs(monsters_of(game))
    holders = [number for number, keys in enumerate(seats) if keys["beauty"]]
    assert beauty.removed == (not living(seats[number] for number in his))
    if beauty.holder is None:
        assert (holders, beauty.side) == ([], None)
        assert beauty.removed or not any(HUNT in keys.get("evolutions", ()) for keys in seats)
    else:
        assert holders == [beauty.holder]
        assert not seats[beauty.holder]["eliminated"]
        assert beauty.side == ("king-kong" if beauty.holder in his else "other-monsters")


# The power cards.


def whole_deck(game):
    return [card for card in DECKS[game].cards for _ in range(card.copies)]


def choose_cards(draw, setup):
    setup["cards"] = draw(st.sampled_from([True, True, True, False]))


def arrange_cards(draw, setup, position):
    """Monsters may be rich and laden, so that rare pairs meet, and the deck may be nearly out."""
    rng, alive = random.Random(draw(seeds)), living(position["seats"])
    wealth, share = draw(st.sampled_from([(40, 0.2), (12, 0.8), (0, 0.4), (40, 0)]))
    cards, rest = whole_deck(setup["game"]), []
    for card in rng.sample(cards, len(cards)):
        held = card.kind == "keep" and rng.random() < share
        (rng.choice(alive).setdefault("cards", []) if held else rest).append(card.id)
    for keys in alive:
        keys["energy"] += rng.randint(0, wealth)
        if rng.random() < share:
            keys["tokens"] = {token.id: rng.randint(0, 3) for token in DECKS[setup["game"]].tokens}
    in_play = {card for keys in alive for card in keys.get("cards", ())}
    for keys in alive:
        if "mimic" in keys.get("cards", ()) and (models := sorted(in_play - {"mimic"})):
            keys["copying"] = {"mimic": rng.choice(models)}
    stock = draw(st.sampled_from([len(rest), 2]))
    position |= {
        "market": rest[:3],
        "deck": rest[3:][:stock],
        "deck_shuffled": True,
        "discards": rest[3:][stock:],
    }


def is_in_a_blow(game):
    """A copy outlasts its original until the last reaction to the blow is over (R-10)."""
    half_heard = [getattr(step, "trigger", None) for step in game.agenda]
    return unfinished_losses(game) or any(isinstance(each, AfterLosses) for each in half_heard)


def check_cards(game, seats):
    table, deck = game.position(), whole_deck(game.rules.setup.game)
    held = [card for keys in seats for card in keys["cards"]]
    piled = [card for pile in CARD_PILES for card in table[pile]]
    assert Counter(held + piled) == Counter(card.id for card in deck)
    assert {*held} <= {card.id for card in deck if card.kind == "keep"}
    assert len(table["market"]) <= 3
    if not game.chance and not game.over and game.view(game.decider).moment == "roll":
        assert len(table["market"]) == 3 or not table["deck"]
    evolutions = [card for keys in seats for card in keys.get("evolutions", ())]
    for keys in seats:
        originals = {label.partition("#")[0] for label in keys["copying"].values()}
        assert originals <= {*held, *evolutions} or is_in_a_blow(game)
        assert keys["peeked"] <= len(table["deck"])
        assert not (keys["eliminated"] and (keys["cards"] or keys["tokens"]))


# The bundled expansions.


def choose_expansions(draw, setup):
    mixes = [(), (), (), EXPANSIONS, EXPANSIONS, *([name] for name in EXPANSIONS)]
    if chosen := draw(st.sampled_from(mixes)):
        setup["expansions"] = [*chosen]


def arrange_curses(draw, setup, position):
    """The deck may be nearly out, so that it is shuffled anew."""
    curses = random.Random(draw(seeds)).sample(CURSES, len(CURSES))
    stock = draw(st.sampled_from([len(curses), 2]))
    position |= {"curse": curses[0], "curse_deck": curses[1:stock], "curse_deck_shuffled": True}
    position["curse_discards"] = curses[stock:]
    for keys in position["seats"]:
        if curses[0] == "bow-before-ra" and keys.get("health", 0) > 8:
            keys["health"] = 8


def check_curses(game, seats):
    table = game.position()
    face_up = [table["curse"]] if game.turn or table["curse"] else []
    assert sorted(face_up + table["curse_deck"] + table["curse_discards"]) == CURSES
    assert sum(face.startswith("fate-") for face in game.view(0).dice) <= 1


def arrange_scarab(draw, setup, position):
    alive = living(position["seats"])
    if holder := draw(st.sampled_from([*alive, *alive, None])):
        holder["scarab"] = True


def check_scarab(game, seats):
    holder = game.view(0).plugins["scarab"].holder
    assert [n for n, keys in enumerate(seats) if keys["scarab"]] == [holder] * (holder is not None)
    assert holder is None or not seats[holder]["eliminated"]


def arrange_berserk(draw, setup, position):
    for keys in living(position["seats"]):
        keys["berserk"] = draw(st.booleans())


def check_berserk(game, seats):
    assert not any(keys["berserk"] and keys["eliminated"] for keys in seats) or is_interrupted(game)
    assert sum(face.startswith("berserk-") for face in game.view(0).dice) <= 1


def arrange_forms(draw, setup, position):
    for keys in living(position["seats"]):
        keys["form"] = draw(st.sampled_from(["biped", "beast"]))


def check_forms(game, seats):
    if not game.over and not game.chance and seats[game.decider]["form"] == "beast":
        assert not any(action.verb in ("buy", "sweep") for action in game.legal_actions())


# The race.


def trial_race(board, players, seed=0):
    """A view at each pause of a race of up to 200 decisions, and the last."""
    game = kotx.new_game("race", players, board=board, seed=seed)
    seen = [game.view(0)]
    for action in random_actions(game, seed, most=200):
        game.apply(action)
        seen.append(game.view(0))
    return seen


def is_brisk(board):
    """A sound board has no longest game, and these tests must reach the end of each."""
    return all(trial_race(board, RACERS[:2], seed)[-1].outcome for seed in range(3))


def choose_race(draw, setup):
    setup["players"] = RACERS[: draw(st.integers(2, 4))]
    setup["first"] = draw(st.none() | st.integers(0, len(setup["players"]) - 1))
    setup["board"] = draw(st.none() | sound_boards().filter(is_brisk))


def arrange_race(draw, setup, position):
    """Pieces stand where play can bring them: loading vouches for no other space."""
    seen = trial_race(setup["board"], setup["players"], draw(seeds))
    spaces = sorted({space for view in seen for space in view.markers} - {"building"})
    position["active"], setup["first"] = draw(st.integers(0, len(setup["players"]) - 1)), None
    position["kong"] = draw(st.sampled_from(sorted({view.kong for view in seen})))
    for keys in position["seats"]:
        keys["space"] = draw(st.sampled_from(spaces))
        keys["skips"] = draw(st.sampled_from([0, 0, 1, 2]))


def check_race(game, seats):
    view = game.view(0)
    arrived = [number for number, keys in enumerate(seats) if keys["space"] == "building"]
    if game.over and game.outcome.reason == "resignation":
        return
    assert arrived == game.winners
    assert not game.over or (len(arrived), view.kong, game.outcome.reason) == (
        1,
        "building",
        "capture",
    )
    assert view.kong in (*view.board.trail, "building")
    for keys in seats:
        assert keys["space"] == "building" or view.board.kinds[keys["space"]] != "footprint"
        assert keys["skips"] >= 0


def arrange_danger(draw, setup, position):
    deck = [*kotx.new_game(**setup).view(0).board.deck]
    random.Random(draw(seeds)).shuffle(deck)
    top, bottom = sorted(draw(st.integers(0, len(deck))) for _ in range(2))
    position |= {"danger": deck[:top], "returned": deck[bottom:]}


def check_danger(game, seats):
    view = game.view(0)
    printed = Counter({card.id: card.copies for card in view.board.plan.cards})
    assert Counter(game.table.deck.cards) == printed
    assert view.unseen_cards + len(view.returned_cards) == printed.total()


# The table.


class Part(NamedTuple):
    games: tuple[str, ...]
    plugin: str | None
    """If it names a plugin, `arrange` and `check` apply only while that is switched on."""
    choose: Callable | None
    """Adds its arguments to those of `new_game`."""
    arrange: Callable | None
    """Adds its keys to a valid position."""
    check: Callable
    """Asserts what holds at every pause, given the game and the seats of its position."""

    def is_in(self, game):
        return game.rules.setup.game in self.games and self.plugin in (None, *game.rules.plugins)


MONSTER_GAMES = ("tokyo", "new-york")
GAMES = (*MONSTER_GAMES, "race")
PARTS = (
    Part(GAMES, None, choose_pace, None, check_pause),
    Part(MONSTER_GAMES, None, choose_monsters, arrange_monsters, check_monsters),
    Part(("tokyo",), None, choose_variant, arrange_tokyo, check_tokyo),
    Part(("new-york",), None, None, arrange_boroughs, check_boroughs),
    Part(("new-york",), None, None, arrange_tiles, check_tiles),
    Part(MONSTER_GAMES, "tower", choose_tower, arrange_tower, check_tower),
    Part(MONSTER_GAMES, "evolutions", choose_evolutions, arrange_evolutions, check_evolutions),
    Part(MONSTER_GAMES, "beauty", choose_beauty, arrange_beauty, check_beauty),
    Part(MONSTER_GAMES, "cards", choose_cards, arrange_cards, check_cards),
    Part(("tokyo",), "curses", choose_expansions, arrange_curses, check_curses),
    Part(("tokyo",), "scarab", None, arrange_scarab, check_scarab),
    Part(("tokyo",), "berserk", None, arrange_berserk, check_berserk),
    Part(("tokyo",), "transformation", None, arrange_forms, check_forms),
    Part(("race",), None, choose_race, arrange_race, check_race),
    Part(("race",), None, None, arrange_danger, check_danger),
)


@st.composite
def openings(draw, **fixed):
    """Arguments for `new_game`, with any mix of options."""
    games = st.sampled_from(GAMES + MONSTER_GAMES)  # which have more options to mix
    setup = {"game": fixed.get("game") or draw(games)}
    for part in PARTS:
        if part.choose and setup["game"] in part.games:
            part.choose(draw, setup)
    setup |= fixed
    return setup | {"draft": False} if setup.get("evolutions") is False else setup


@st.composite
def positions(draw, **fixed):
    """Arguments for `new_game`, with a valid position."""
    setup = draw(openings(**fixed))
    game, position = kotx.new_game(**setup), {"seats": [{} for _ in setup["players"]]}
    for part in PARTS:
        if part.arrange and part.is_in(game):
            part.arrange(draw, setup, position)
    return setup | {"position": position}


def setups(**fixed):
    return openings(**fixed) | positions(**fixed)


def check(game):
    seats = list(game.position()["seats"].values())
    for part in PARTS:
        if part.is_in(game):
            part.check(game, seats)
