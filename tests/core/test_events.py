"""The events account for every change: a front end can keep the table from them alone."""

from collections import Counter

from hypothesis import given, settings
from playing import BACKS, NOTHING, duel, positions, random_actions, seeds, setups

import kotx
from kotx.kaiju import DiscardCard, Plugin, hook

NUMBERS = ("health", "stars", "energy", "skips")
TITLES = {"Superstar": "superstar", "the Statue of Liberty": "statue"}


def tally(game):
    """The public table, as a count for each (seat, thing), and each seat's place."""
    position, counts, places = game.position(), Counter(), {}
    for seat, keys in enumerate(position["seats"].values()):
        places[seat] = keys.get("place") or keys["space"]
        counts.update({(seat, key): keys.get(key, 0) for key in NUMBERS})
        counts.update({(seat, key): keys.get(key, 0) for key in (*TITLES.values(), "beauty")})
        counts.update({(seat, key): len(keys.get(key, ())) for key in ("hand", "evolution_deck")})
        counts.update({(seat, key): keys.get(key, 0) for key in ("scarab", "berserk")})
        counts[seat, "beast"] = keys.get("form") == "beast"
        counts.update((seat, level) for level in keys.get("levels", ()))
        counts.update((seat, "effect", card) for card in keys.get("lingering", ()))
        counts.update({(seat, "token", kind): n for kind, n in keys.get("tokens", {}).items()})
        counts.update((seat, "card", card) for card in keys.get("cards", ()))
        counts.update((seat, "evolution", card) for card in keys.get("evolutions", ()))
    counts.update(("market", card) for card in position.get("market", ()))
    for borough, units in position.get("units", {}).items():
        counts["units", borough] = len(units)
    for borough, stacks in position.get("stacks", {}).items():
        counts["buildings", borough] = sum(map(len, stacks))
    return counts, places | {key: position.get(key) for key in ("kong", "curse")}


class Ledger:
    """Keeps a tally by reading events. Each method is named for an event."""

    def __init__(self, game):
        self.counts, self.places = tally(game)
        shown = game.view(None)
        cards = shown.plugins.get("cards-in-play")
        catalogue = cards.catalogue if cards else {}
        self.stays = {(key.split(":")[0], card.id) for key, card in catalogue.items() if card.stays}
        self.board = getattr(shown, "board", None)

    def read(self, event):
        getattr(self, event.tag.removeprefix("event.").replace("-", "_"), id)(event)

    def add(self, *thing, by=1):
        self.counts[thing] += by

    def hand_over(self, thing, seat):
        for other in range(6):
            self.counts[other, thing] = other == seat

    def stars_changed(self, e):
        self.add(e.seat, "stars", by=e.amount)

    def energy_changed(self, e):
        self.add(e.seat, "energy", by=e.amount)

    def healed(self, e):
        self.add(e.seat, "health", by=e.amount)

    def damaged(self, e):
        self.counts[e.seat, "health"] = e.health

    revived = health_trimmed = damaged

    def paid(self, e):
        self.add(e.seat, "energy", by=-e.energy)
        self.add(e.seat, "health", by=-e.health)

    def moved(self, e):
        self.places[e.seat] = e.place

    def eliminated(self, e):
        self.places[e.seat] = "outside"
        kept = ("stars", "hand", "evolution_deck", "effect")  # these have events of their own
        for thing in self.counts:
            self.counts[thing] *= thing[0] != e.seat or thing[1] in kept

    def turn_lost(self, e):
        self.add(e.seat, "skips")

    def turn_skipped(self, e):
        self.add(e.seat, "skips", by=0 if e.begun else -1)

    def level_claimed(self, e):
        self.hand_over(e.level, e.seat)

    def beauty_moved(self, e):
        self.hand_over("beauty", e.seat)

    def title_taken(self, e):
        self.hand_over(TITLES[e.title], e.seat)

    def tokens_changed(self, e):
        self.add(e.seat, "token", e.token, by=e.amount)

    def effect_changed(self, e):
        self.add(e.seat, "effect", e.card, by=1 if e.lasts else -1)

    def card_revealed(self, e):
        self.add("market", e.card)

    def market_swept(self, e):
        self.counts = Counter({k: n for k, n in self.counts.items() if k[0] != "market"})

    def card_bought(self, e):
        self.add(e.seat, "card", e.card, by=("cards", e.card) in self.stays)
        if e.seller is not None:
            self.add(e.seller, "card", e.card, by=-1)
        elif e.source == "market":
            self.add("market", e.card, by=-1)

    card_gained = card_bought

    def card_discarded(self, e):
        self.add(e.owner, "card" if e.deck == "cards" else "evolution", e.card, by=-1)

    def evolution_drawn(self, e):
        self.add(e.seat, "hand")
        self.add(e.seat, "evolution_deck", by=-e.drawn)

    def evolution_played(self, e):
        self.add(e.seat, "hand", by=-1)
        self.add(e.seat, "evolution", e.card, by=("evolutions", e.card) in self.stays)

    def evolution_returned(self, e):
        self.add(e.seat, "hand")
        self.add(e.seat, "evolution_deck", by=-(e.source == "deck"))

    def evolution_discarded(self, e):
        self.add(e.seat, "hand", by=-1)

    def scarab_taken(self, e):
        self.hand_over("scarab", e.seat)

    def berserk_changed(self, e):
        self.counts[e.seat, "berserk"] = e.berserk

    def transformed(self, e):
        self.counts[e.seat, "beast"] = e.form == "beast"

    def table_card_turned_up(self, e):
        self.places["curse"] = e.card

    def hand_discarded(self, e):
        self.add(e.seat, "hand", by=-e.count)

    def evolutions_shuffled(self, e):
        self.add(e.seat, "evolution_deck", by=e.count)

    def tile_destroyed(self, e):
        self.add("buildings", e.borough, by=-(e.tile in BACKS))
        self.add("units", e.borough, by=1 if e.tile in BACKS else -1)

    def unit_moved(self, e):
        self.add("units", e.origin, by=-1)
        self.add("units", e.borough)

    def marker_moved(self, e):
        self.places[e.seat] = e.space
        self.add(e.seat, "skips", by=-e.how.startswith("loses this turn"))

    def danger_drawn(self, e):
        self.add(e.seat, "skips", by=self.board.cards[e.card].lose_turn)

    def kong_moved(self, e):
        self.places["kong"] = e.footprint

    def kong_attacked(self, e):
        self.places[e.seat] = "hospital"


def details(game):
    """The counters, marks and original of each card in play, by the event that tells of them."""
    in_play = game.view(None).plugins.get("cards-in-play")
    return {
        (tag, held.id, field, value)
        for held in (in_play.held if in_play else ())
        for tag, field, value in [
            ("event.counters-changed", "counters", held.counters * (held.zone != "token")),
            ("event.card-marked", "marks", held.marks),
            ("event.card-copied", "original", held.copying),
        ]
        if value
    }


def turns(game, seed):
    """Play on at random, and yield each turn's events as it ends."""
    events = []
    for action in random_actions(game, seed, most=400):
        if action == "begin":
            yield events
            events = []
        events += game.apply(action)


def check_events(setup, seed):
    game, ledger, before = kotx.new_game(**setup), None, None
    for events in turns(game, seed):
        if ledger:
            for event in events:
                ledger.read(event)
            counts, places = tally(game)
            assert (+ledger.counts, ledger.places) == (+counts, places)
            for tag, card, field, value in details(game) - before:
                assert value in [
                    getattr(e, field) for e in events if e.tag == tag and e.card == card
                ]
        ledger, before = Ledger(game), details(game)


@settings(max_examples=30)
@given(setups(stepwise=True) | positions(stepwise=True, game="tokyo"), seeds)
def test_a_tally_of_the_events_agrees_with_the_table_after_every_turn(setup, seed):
    check_events(setup, seed)


def told_on_discarding(card, **given):
    class Discards(Plugin):
        name = "discards"

        @hook
        def start_of_turn(self, table, event):
            yield DiscardCard(0, card)

    position = {"seats": [given, {}]}
    game = duel(position=position, plugins=[Discards], dice=[NOTHING], stepwise=True)
    return [str(event) for event in game.apply("begin")]


def test_health_that_goes_with_a_higher_maximum_is_reported():
    told = told_on_discarding("even-bigger", cards=["even-bigger"], health=12)
    assert "King Kong drops to its maximum of 10 health." in told


def test_a_plugins_lower_maximum_holds_from_the_first_turn_and_in_a_save():
    class Frail(Plugin):
        name = "frail"

        @hook
        def max_health(self, table, seat, health):
            return 8

    game = kotx.new_game("tokyo", [None, None], plugins=[Frail], stepwise=True, seed=1)
    game = kotx.loads(kotx.dumps(game), plugins=[Frail])
    game.apply("begin")
    assert [monster.health for monster in game.view(0).monsters] == [8, 8]


def test_discarded_tokens_are_reported():
    told = told_on_discarding("poison", tokens={"poison": 2})
    assert "King Kong gives up 2 Poison tokens." in told


def test_no_roll_is_left_once_the_roller_stops():
    game = duel({"energy": 2}, dice=[NOTHING])
    assert game.view(0).rolls_left == 2
    game.apply("stop")
    assert (game.view(0).moment, game.view(0).rolls_left) == ("buy", 0)
