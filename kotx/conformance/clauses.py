"""Which clauses were at work on a key in a turn. In a shrunk case, the first is to blame."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from kotx.assembly.packs import CITIES
from kotx.assembly.setups import RACE
from kotx.conformance.case import ADAPTER, Case, Turn
from kotx.conformance.parts import all_parts, expansions_in
from kotx.conformance.referee import TracedTurn
from kotx.conformance.results import ORDER, SCRIPT, WINNERS, Check
from kotx.kaiju.base.table import HEALTH, MONSTERS_FOR_TWO_INSIDE, STARS_TO_WIN
from kotx.race.plan import HOSPITAL, RED_CROSS, START


class AtWork(NamedTuple):
    """A clause, and words that say when it applies."""

    clause: str
    words: str
    particular: bool = False
    """False if it applies in any turn."""


def clauses_at_work(case: Case, turn: Turn, trace: TracedTurn, check: Check) -> list[AtWork]:
    """Return the clauses that bear on a seat's key, the most particular first."""
    if case.game == RACE:
        return [*_race(trace, check[1])]
    column, found = [*CITIES].index(case.game), [*_expansions(case, trace)]
    for clauses, keys, applies, words in _MonsterTurn(case, turn, trace, check[0]).rows():
        if applies and (not keys or check[1] in keys.split()):
            found.append(AtWork((clauses.split() * 2)[column], words, applies is not _ALWAYS))
    return found


def _expansions(case: Case, trace: TracedTurn) -> Iterator[AtWork]:
    """An expansion stands for its clauses. Its cases name the one, if any of them fails."""
    for name in expansions_in(case.uses):
        shown = " ".join(face for face in all_parts()[name].faces if face in trace.dice)
        yield AtWork(name, f"the dice show {shown}" if shown else f"{name} is in the game", True)


_Row = tuple[str, str, object, str]
"""Tokyo's clause, and New York's if it differs; its keys, or "" for any; if it applies; when."""
_ALWAYS = object()
_PILES = f"market deck discards {SCRIPT}"


class _MonsterTurn:
    def __init__(self, case: Case, turn: Turn, trace: TracedTurn, seat: str) -> None:
        assert trace.state
        self.case, self.trace, self.city = case, trace, CITIES[case.game]
        self.before: dict[str, Any] = trace.before.seats
        self.after: dict[str, Any] = trace.state.seats
        self.roller = str(trace.by)
        self.me: dict[str, Any] = self.before[self.roller]
        self.own = seat not in self.before or seat == self.roller
        """True if the key is the roller's, or the table's."""
        self.verbs = {c.action.verb for c in (*turn.choices, *turn.never, *turn.refused)}
        self.inside = self.me["place"] in self.city.inside
        moves = [e for e in self.events("moved") if case.seats[e.seat] == self.roller]
        self.entered = any(
            e.origin not in self.city.inside and e.place in self.city.inside for e in moves
        )
        self.fallen = [case.seats[event.seat] for event in self.events("eliminated")]

    def events(self, name: str) -> list[Any]:
        return [event for event in self.trace.events if event.tag == f"event.{name}"]

    def rows(self) -> Iterator[_Row]:
        sections = self.trace.before.sections().values()
        shuffled = any(
            keys.get(key) for keys in sections for key in keys if key.endswith("_shuffled")
        )
        yield ADAPTER, "", shuffled and self.trace.draws, "a card is drawn from a shuffled deck"
        for part in (self.pack, self.ending, self.market, self.centre, self.new_york, self.dice):
            yield from part()

    def pack(self) -> Iterator[_Row]:
        claims = self.events("level-claimed")
        seized = any(event.seized_from is not None for event in claims)
        yield "TOW-8 NY-62", "", claims and claims[0].level == "top", "the top level is claimed"
        yield (
            "R-3",
            "levels",
            any(self.before[s].get("levels") for s in self.fallen),
            "a holder of levels is eliminated",
        )
        yield "TOW-3 NY-62", "levels", seized, "a level is seized"
        yield "TOW-7", "levels", not claims and self.verbs & {"yield", "flee"}, "a holder leaves"
        yield "TOW-2 NY-62", "levels", _ALWAYS, "a level may be claimed"
        yield "TOW-6 NY-64", "health energy", self.own and self.me.get("levels"), "a level pays"
        yield "BEA-6", "beauty", self.fallen, "a monster is eliminated while Beauty is in play"
        yield "BEA-3", "beauty", _ALWAYS, "Beauty may change hands"
        yield "BEA-2", SCRIPT, self.me.get("beauty"), "Beauty's holder rolls"
        piles, hearts = "hand evolution_deck evolution_discards", self.city.heal in self.trace.dice
        yield "PU-10", f"{piles} evolutions", self.fallen, "a monster with evolutions is eliminated"
        yield "PU-6", f"{piles} {SCRIPT}", self.events("evolutions-shuffled"), "a deck runs short"
        drawing = "evolutions" in self.case.uses and hearts
        yield "PU-3 NY-53", f"{piles} {SCRIPT}", drawing, "an evolution may be drawn"
        yield "PU-9", f"{piles} evolutions", _ALWAYS, "an evolution is played"

    def ending(self) -> Iterator[_Row]:
        living = [seat for seat in self.case.seats if not self.after[seat]["eliminated"]]
        famous = {seat for seat in self.case.seats if self.after[seat]["stars"] >= STARS_TO_WIN}
        yield "KOT-28 NY-49", WINNERS, famous - {*living}, "an eliminated monster has 20 stars"
        yield "R-7", WINNERS, len(famous) > 1, "several monsters have 20 stars"
        yield "KOT-30", WINNERS, famous - {self.roller}, "a monster has 20 stars in another's turn"
        yield "KOT-29 NY-49", WINNERS, not living, "every monster is eliminated"
        yield "KOT-27 NY-49", "", famous, "a monster has 20 stars"
        yield "KOT-27 NY-49", WINNERS, _ALWAYS, "the game may end"
        closes = len(living) < MONSTERS_FOR_TWO_INSIDE <= len(self.case.seats)
        yield (
            "KOT-21 NY-44",
            f"place stars second_track {SCRIPT}",
            closes,
            "the centre's second place closes",
        )
        yield (
            "CARD-6 NY-20",
            "cards discards tokens",
            self.fallen,
            "a holder of cards is eliminated",
        )
        yield "NY-79", "superstar statue", self.fallen, "the holder of a title is eliminated"
        yield "KOT-26 NY-20", "", len(living) < len(self.case.seats), "a monster is eliminated"

    def market(self) -> Iterator[_Row]:
        bought, swept = self.events("card-bought"), self.events("market-swept")
        runs_out = self.events("deck-shuffled") or len(self.events("card-revealed")) < len(bought)
        yield "KOT-25 NY-80", _PILES, runs_out, "the deck runs out"
        yield "KOT-23 NY-46", "market deck", bought and not swept, "a bought card is replaced"
        yield "KOT-24 NY-47", "cards discards", bought and not swept, "a card is kept or discarded"
        yield "KOT-22 NY-46", "", "sweep" in self.verbs, "the market is swept"
        yield "KOT-22 NY-46", "", "buy" in self.verbs, "a card is bought"
        yield "KOT-7 NY-14", "", "reroll" in self.verbs, "dice are thrown again"

    def centre(self) -> Iterator[_Row]:
        places = [keys["place"] for keys in self.after.values()]
        two = sum(keys["place"] in self.city.inside for keys in self.before.values()) > 1
        second = "bay" in places or two or any(k.get("second_track") for k in self.after.values())
        in_bay = any(keys["place"] == "bay" for keys in self.before.values())
        yield (
            "KOT-19 NY-41",
            "place second_track",
            second and self.entered and not in_bay and not two,
            "a monster enters beside another",
        )
        yield (
            "KOT-20 NY-43",
            "place second_track",
            in_bay or two,
            "the centre's second place is taken",
        )
        yield (
            "KOT-18 NY-42",
            "health stars energy",
            in_bay or two,
            "the centre's second place is taken",
        )
        variant = self.case.options.get("two_player_variant")
        yield "KOT-32", "stars energy", variant, "two play with the variant"
        yield "KOT-16 NY-34", "stars", self.own and self.entered, "a monster enters the centre"
        yield "KOT-15 NY-37", "", self.verbs & {"yield", "flee"}, "a monster may leave the centre"

    def new_york(self) -> Iterator[_Row]:
        if self.case.game != "new-york":
            return
        dice, fire = self.trace.dice, any(self.trace.before.table["units"].values())  # type: ignore[attr-defined]
        yield "NY-15", "", "resolve" in self.verbs, "the faces resolve in a chosen order"
        yield (
            "NY-26",
            "health stars energy",
            self.own and self.events("tile-destroyed"),
            "a tile pays",
        )
        yield (
            "NY-21",
            f"stacks units buried destroyed {SCRIPT}",
            self.trace.before.table["stacks"] or fire,
            "tiles may be destroyed",
        )
        yield "NY-31", "stars statue", dice.count("ouch") > 2, "the Statue is taken"
        yield "NY-30", "health", fire and "ouch" in dice, "the army fires"
        yield "NY-28", "stars superstar", self.me["superstar"], "Superstar's holder rolls"
        yield "NY-27", "stars superstar", dice.count("celebrity") > 2, "Superstar is taken"

    def dice(self) -> Iterator[_Row]:
        dice, occupied = (
            self.trace.dice,
            any(k["place"] in self.city.inside for k in self.before.values()),
        )
        hearts = dice.count(self.city.heal) * self.own
        to_the_top = not self.inside and self.me["health"] + hearts >= HEALTH
        yield "KOT-5 NY-13", "health", hearts and self.entered, "a monster heals, and enters"
        yield "KOT-12 NY-4", "health", hearts and to_the_top, "healing reaches the maximum"
        yield "KOT-11 NY-18", "health", hearts, "hearts are rolled"
        attack = self.city.attack in dice
        yield "KOT-14 NY-19", "health", attack and not occupied, "an empty centre is attacked"
        yield "KOT-13 NY-19", "health", attack, "a monster attacks"
        yield (
            "KOT-9",
            "stars",
            any(dice.count(n) > 2 for n in "123"),
            "three of a number are rolled",
        )
        yield "KOT-10 NY-17", "energy", self.own and "energy" in dice, "energy is rolled"
        yield "KOT-6 NY-35", "stars energy", self.own and self.inside, "a turn starts in the centre"
        yield "KOT-16 NY-33", "place", self.entered, "a monster must enter"
        yield "KOT-16 NY-33", "place", _ALWAYS, "a monster may enter, or move"
        yield "KOT-10 NY-17", "energy", _ALWAYS, "energy is kept"
        yield "KOT-9 NY-27", "stars", _ALWAYS, "no three faces are alike"
        yield "KOT-7 NY-14", SCRIPT, _ALWAYS, "the dice are rolled"
        yield "KOT-5 NY-13", "", _ALWAYS, "a turn is played"


_RACE = {
    "kong-attacked": ("IDEAL-8", "Kong attacks", ("space", SCRIPT)),
    "game-ended": ("IDEAL-7", "Kong is captured", ("space", WINNERS)),
    "danger-drawn": ("IDEAL-4", "a Danger card is drawn", ("space", "skips", "returned", SCRIPT)),
    HOSPITAL: ("IDEAL-5", "a marker goes to the Hospital", ("space",)),
    RED_CROSS: ("RACE-16", "a marker leaves the Hospital", ("space", "kong")),
    START: ("IDEAL-9", "a marker goes back to Start", ("space",)),
    "kong-moved": ("RACE-12", "Kong moves", ("kong",)),
    "turn-started": ("RACE-3", "the turn passes on", (ORDER,)),
}
"""By the kind of an event, or by the space that it moves a marker to."""


def _race(trace: TracedTurn, key: str) -> Iterator[AtWork]:
    happened = {
        w for e in trace.events for w in (e.tag.removeprefix("event."), getattr(e, "space", ""))
    }
    for word, (clause, words, keys) in _RACE.items():
        if word in happened and key in keys:
            yield AtWork(clause, words, True)
    yield AtWork("IDEAL-3", "a marker moves")
