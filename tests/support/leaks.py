"""Looking for secrets in what a seat was sent, with the referee's positions to compare."""

import re
from collections import Counter
from copy import deepcopy

# Unless a position gives their order, kotx's decks and stacks have none that could leak.
POSITIONS = {
    "tokyo": {
        "seats": {
            "ann": {"cards": ["made-in-a-lab"], "hand": ["son-of-kong-kiko"], "energy": 3},
            "bob": {"hand": ["deep-dive"]},
            "cat": {"hand": ["tail-sweep"], "evolution_discards": ["gamma-breath"]},
        },
        "market": ["even-bigger", "nova-breath", "extra-head"],
        "deck": ["urbavore", "spiked-tail", "gourmet", "herbivore", "stretchy", "acid-attack"],
    },
    "new-york": {
        "seats": {"ann": {"place": "queens"}, "bob": {"place": "bronx"}, "cat": {"place": "lower"}},
        "stacks": {
            "queens": [["high-rise-1", "power-plant-3", "hospital-3"]],
            "bronx": [["high-rise-1", "hidden", "hidden"]],
        },
    },
    "race": {"danger": ["blackout", "stampede", "banana-cart", "fire-engine"]},
}


def strings(data):
    """Yield every key and string in JSON data, except the tags that `type` holds."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, list):
        for item in data:
            yield from strings(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key != "type":
                yield from strings([key, value])


class Mentions:
    """Finds the cards and tiles that a message mentions, by id or by name, in any field."""

    def __init__(self, catalogue):
        cards = [*catalogue["cards"].values()]
        # Things with one name are one secret, since a sentence cannot tell them apart.
        self.names = {word: c["name"] for c in cards for word in (c["id"], c["name"])}
        if board := catalogue["board"]:
            for card in board["plan"]["cards"]:
                self.names |= {card[key]: card["name"] for key in ("id", "name", "text")}
        if boroughs := catalogue["boroughs"]:
            self.names |= {tile: tile for tile in boroughs["tiles"]}
        self.rules = [card["text"] for card in cards if card.get("text")]
        words = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        self.pattern = re.compile(rf"(?<![\w-])(?:{words})(?![\w-])")
        self.found = {}

    def __call__(self, data):
        return Counter(name for text in strings(data) for name in self.in_text(text))

    def in_text(self, text):
        if text not in self.found:
            rest = text
            for rule in self.rules:  # a card's rule may name another card
                rest = rest.replace(rule, "")
            self.found[text] = [self.names[word] for word in self.pattern.findall(rest)]
        return self.found[text]


EVOLUTION_PILES = ("hand", "evolution_deck", "evolution_discards")
# A card can be shown and put away again between two positions.
SHOWING_EVENTS = {
    "event.evolution-played",
    "event.card-revealed",
    "event.card-turned-over",
    "event.card-bought",
    "event.card-gained",
    "event.building-uncovered",
    "event.danger-drawn",
}


def split(position, seat):
    """Return the parts of a position that a seat may see, and the parts that it may not."""
    visible = deepcopy(position)
    hidden = [visible.pop(key, []) for key in ("deck", "buried", "danger")]
    for index, monster in enumerate(visible["seats"].values()):
        if index == seat:
            visible["peeked"] = position.get("deck", [])[: monster.get("peeked", 0)]
        else:
            hidden += [monster.pop(key, []) for key in EVOLUTION_PILES]
    for stacks in visible.get("stacks", {}).values():
        hidden += [stack[1:] for stack in stacks]
        stacks[:] = [stack[:1] for stack in stacks]
    return visible, hidden


def wrong_fields(view, position, seat, mentions):
    """Yield the fields that say more than they should of things that the seat knows by name."""
    own = {} if seat is None else [*position["seats"].values()][seat]
    if piles := view["plugins"].get("evolutions"):
        if sorted(piles["hand"]) != sorted(own.get("hand", [])):
            yield "hand"
        if sorted(piles["discards"]) != sorted(own.get("evolution_discards", [])):
            yield "discards"
        # A position has the drawn cards on top of the deck.
        drawn, deck = len(piles["drawn"]), own.get("evolution_deck", [])
        if sorted(piles["drawn"]) != sorted(deck[:drawn]):
            yield "drawn"
        if piles["deck"] != sorted(deck[drawn:]):
            yield "deck order"
    cards = view["plugins"].get("cards")
    if cards and cards["peeked"] != position["deck"][: own.get("peeked", 0)]:
        yield "peeked"
    tops = [stack[:1] for stacks in position.get("stacks", {}).values() for stack in stacks]
    if mentions(view.get("stacks")) != mentions(tops):
        yield "stacks"


def leaks(seat, catalogue, updates, positions):
    """Return each secret in a seat's updates, given the position at each. A spectator is None."""
    found, known, mentions = set(), set(), Mentions(catalogue)
    for update, position in zip(updates, positions, strict=True):
        visible, hidden = split(position, seat)
        shown = [event for event in update["events"] if event["type"] in SHOWING_EVENTS]
        known |= {*mentions([visible, [e.get("card", e.get("tile")) for e in shown]])}
        found |= (mentions(hidden).keys() - known) & mentions(update).keys()
        found |= {*wrong_fields(update["view"], position, seat, mentions)}
    return found
