"""Which clauses were at work in a turn, and on what. A wrong result makes them suspects."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kotx.conformance.case import TABLE, Case
from kotx.conformance.referee import TracedTurn
from kotx.conformance.results import ORDER, SCRIPT, WINNERS
from kotx.core.words import slug
from kotx.games.packs import CITIES
from kotx.games.setups import RACE
from kotx.kaiju.table import HEALTH, MONSTERS_FOR_TWO_INSIDE, STARS_TO_WIN
from kotx.race.plan import HOSPITAL, RED_CROSS, START

_DIALS = ("health", "stars", "energy")
_EVERYTHING = (*_DIALS, "place", "eliminated", SCRIPT, WINNERS, ORDER)


class Situation(NamedTuple):
    """A clause at work, on these keys of these seats. `words` say when."""

    clause: str
    words: str
    seats: Sequence[str]
    keys: Sequence[str]
    card: str | None = None


def situations(case: Case, turn: TracedTurn) -> Iterator[Situation]:
    """Yield what was at work in a turn, as kotx played it."""
    if turn.state is None or turn.by is None:
        return
    if case.game == RACE:
        yield from _race(case, turn)
        return
    column = [*CITIES].index(case.game)
    for found in _MonsterTurn(case, turn).situations():
        clauses = found.clause.split()  # Tokyo's, and New York's if that is another
        yield found._replace(clause=clauses[column] if clauses[1:] else clauses[0])


class _MonsterTurn:
    def __init__(self, case: Case, turn: TracedTurn) -> None:
        assert turn.state
        self.case, self.turn, self.city = case, turn, CITIES[case.game]
        self.before: dict[str, Any] = turn.before.seats
        self.after: dict[str, Any] = turn.state.seats
        self.roller = str(turn.by)
        self.me = [self.roller]
        self.others = [s for s in case.seats if s != turn.by and not self.before[s]["eliminated"]]
        self.all = [*case.seats, TABLE]
        self.began_inside = self.inside(self.roller)
        self.crowded = len(self.others) + 1 >= MONSTERS_FOR_TWO_INSIDE

    def inside(self, seat: str) -> bool:
        return self.before[seat]["place"] in self.city.inside

    def enters(self, move: Any) -> bool:
        return move.origin not in self.city.inside and move.place in self.city.inside

    def events(self, name: str) -> list[tuple[str, Any]]:
        """Return the events of one kind, each with its seat."""
        found = [event for event in self.turn.events if event.tag == f"event.{name}"]
        return [(self.case.seats[getattr(event, "seat", 0) or 0], event) for event in found]

    def chose(self, *verbs: str) -> list[str]:
        return [a.choice.seat for a in self.turn.asked if a.choice.action.verb in verbs]

    def situations(self) -> Iterator[Situation]:
        if not self.events("turn-started"):
            yield Situation("KOT-1 NY-4", "the game is set up", self.all, _EVERYTHING)
            return
        for part in (self.start, self.dice, self.attack, self.moves, self.end, self.pack):
            yield from part()
        yield from self.cards()
        yield from self.numbers() if self.case.game == "tokyo" else self.new_york()

    def start(self) -> Iterator[Situation]:
        income = "KOT-32" if self.case.options.get("two_player_variant") else "KOT-6 NY-35"
        where = self.before[self.roller]["place"] if self.began_inside else "outside"
        if self.began_inside:
            yield Situation(income, "a turn starts in the centre", self.me, ("stars", "energy"))
        yield Situation(income, f"a turn starts: {where}", self.me, ("stars",))
        yield Situation("KOT-5 NY-13", "the turn passes on", [TABLE], (ORDER,))
        if len(self.others) + 1 < len(self.case.seats):
            yield Situation("KOT-26 NY-20", "a monster is already out", self.all, _EVERYTHING)
        for tried in (never.action for never in self.turn.never if never.action.verb in _REFUSED):
            words = f"`{tried.verb}` must be refused"
            words += " after the last roll" if self.chose("reroll")[1:] else ""
            card = tried.args[0] if tried.verb == "buy" and tried.args else None
            for each in {None, card}:
                yield Situation(_REFUSED[tried.verb], words, [TABLE], (SCRIPT,), each)

    def dice(self) -> Iterator[Situation]:
        rerolls, dice = len(self.chose("reroll")), self.turn.dice
        rolled = ("a first roll", "a reroll", "a second reroll")[min(rerolls, 2)]
        yield Situation("KOT-7 NY-14", rolled, self.all, _EVERYTHING if rerolls else (SCRIPT,))
        if "energy" in dice:
            yield Situation("KOT-10 NY-17", "energy is rolled", self.me, ("energy",))
            yield Situation("KOT-10 NY-17", f"energy is rolled {self.side}", self.me, ("energy",))
            if self.entered:
                yield Situation("KOT-10 NY-17", "it gains energy, and enters", self.me, ("energy",))
        if keeping := [seat for seat in self.all[:-1] if self.before[seat]["energy"]]:
            yield Situation("KOT-10 NY-17", "energy is kept", keeping, ("energy",))
        hearts, health = dice.count(self.city.heal), self.before[self.roller]["health"]
        if hearts and health < HEALTH:
            yield Situation(
                "KOT-11 NY-18", f"a hurt monster heals {self.side}", self.me, ("health",)
            )
            if hearts > 1:
                yield Situation(
                    "KOT-11 NY-18", f"several hearts are rolled {self.side}", self.me, ("health",)
                )
            if self.entered:
                words = "it heals, and enters" + " after a yield" * bool(self.chose("yield"))
                yield Situation("KOT-5 NY-13", words, self.me, ("health",))
        if hearts and not self.began_inside and health + hearts > HEALTH:
            yield Situation("KOT-12 NY-4", "healing passes the maximum", self.me, ("health",))

    @property
    def side(self) -> str:
        return "in the centre" if self.began_inside else "outside"

    @property
    def entered(self) -> bool:
        return not self.began_inside and self.after[self.roller]["place"] in self.city.inside

    def numbers(self) -> Iterator[Situation]:
        for number in "123":
            count = self.turn.dice.count(number)
            size = ("", "", "a pair", "a triple")[count] if count < 4 else "more than a triple"
            for words in (size, f"{size} of {number}s") if size else ():
                yield Situation("KOT-9", f"{words} is rolled", self.me, ("stars",))
        if sum(self.turn.dice.count(number) >= 3 for number in "123") > 1:
            yield Situation("KOT-9", "two triples are rolled", self.me, ("stars",))

    def attack(self) -> Iterator[Situation]:
        if self.city.attack not in self.turn.dice:
            return
        targets = [seat for seat in self.others if self.inside(seat) != self.began_inside]
        spared = [seat for seat in self.others if seat not in targets]
        attack, health = "KOT-13 NY-19", ("health",)
        yield Situation(attack, "an attack hits its targets", targets, health)
        yield Situation(attack, f"an attack is made {self.side}", targets, health)
        yield Situation(
            attack, "an attack has several targets", targets if targets[1:] else (), health
        )
        if self.city.heal not in self.turn.dice:
            yield Situation(attack, f"an attack {self.side} spares the attacker", self.me, health)
        yield Situation(attack, "an attack spares its own side", spared, health)
        if self.began_inside:
            yield Situation("KOT-18 NY-42", "one occupant attacks beside another", spared, health)
        elif targets:
            yield Situation(attack, "an attack from outside spares those outside", spared, health)
        else:
            yield Situation("KOT-14 NY-19", "the centre is attacked while empty", spared, health)

    def moves(self) -> Iterator[Situation]:
        leavers, stayers = self.chose("yield", "flee"), self.chose("stay")
        leaving, place = "KOT-15 NY-37", ("place", SCRIPT)
        if leavers:
            yield Situation(
                leaving, "a wounded monster yields", [*leavers, TABLE], (*place, *_DIALS)
            )
        living = sum(not keys["eliminated"] for keys in self.after.values())
        if stayers and not (self.crowded and living < MONSTERS_FOR_TWO_INSIDE):
            yield Situation(leaving, "a wounded monster stays", [*stayers, TABLE], place)
        unhurt = [s for s in self.all[:-1] if self.inside(s) and s not in leavers + stayers]
        if unhurt and not self.events("eliminated"):
            yield Situation(leaving, "an occupant is not wounded", [*unhurt, TABLE], place)
        if leapers := [s for s, e in self.events("moved") if s != self.roller and self.enters(e)]:
            yield Situation("KOT-16 NY-34", "a monster enters the centre", leapers, _DIALS[1:])
        if not self.entered:
            yield Situation("KOT-16 NY-33", "the centre is taken", self.me, ("place",))
            return
        taken = any(self.after[seat]["place"] in self.city.main for seat in self.others)
        for words in (
            "a monster enters the centre",
            "it enters after a yield" if leavers else "it enters with no yield",
            f"it enters with {'an' if self.city.attack in self.turn.dice else 'no'} attack",
            *(["it enters after an elimination"] if self.events("eliminated") else []),
        ):
            yield Situation("KOT-16 NY-33", words, self.me, ("place",))
            variant = self.case.options.get("two_player_variant")
            yield Situation("KOT-32" if variant else "KOT-16 NY-34", words, self.me, _DIALS[1:])
        if taken:
            second = "a monster takes the centre's second place"
            yield Situation("KOT-19 NY-41", second, self.me, ("place", "stars"))

    def end(self) -> Iterator[Situation]:
        fallen = [seat for seat, _ in self.events("eliminated")]
        if fallen:
            for words in (
                "a monster is eliminated",
                *{
                    f"a monster falls {'in the centre' if self.inside(s) else 'outside'}"
                    for s in fallen
                },
            ):
                yield Situation("KOT-26 NY-20", words, [*fallen, TABLE], _EVERYTHING)
        living = [seat for seat in self.case.seats if not self.after[seat]["eliminated"]]
        if self.crowded and len(living) < MONSTERS_FOR_TWO_INSIDE:
            closing = "the centre's second place closes"
            yield Situation("KOT-21 NY-44", closing, living, ("place", "stars"))
        elif not self.began_inside and not self.entered:
            full = f"the centre is full with {len(living)} alive"
            yield Situation("KOT-18 NY-10", full, self.me, ("place",))
        stars, ending = {s: self.after[s]["stars"] for s in self.case.seats}, ([TABLE], (WINNERS,))
        famous = [seat for seat in stars if stars[seat] >= STARS_TO_WIN]
        if len(living) < 2:
            yield Situation("KOT-27 NY-49", "at most one monster is left", *ending)
        elif not famous:
            yield Situation("KOT-27 NY-49", f"the leader has {max(stars.values())} stars", *ending)
        if {*famous} - {*living}:
            yield Situation("KOT-28 NY-49", "an eliminated monster has 20 stars", *ending)
        if len({*famous} & {*living}) > 1:
            yield Situation("R-7", "several monsters have 20 stars", *ending)
        if famous:
            exactly = "exactly" if STARS_TO_WIN in stars.values() else "more than"
            yield Situation("KOT-27 NY-49", "a monster has 20 stars", *ending)
            yield Situation("KOT-27 NY-49", f"a monster has {exactly} 20 stars", *ending)
        if self.plays_on_at_twenty():
            words = "a monster reaches 20 stars before its turn is over"
            yield Situation("KOT-27 NY-49", words, self.all, _EVERYTHING)

    def plays_on_at_twenty(self) -> bool:
        stars = self.before[self.roller]["stars"]
        for event in self.turn.events:
            if stars >= STARS_TO_WIN and event.tag not in ("event.game-ended", "event.rolled"):
                return True
            seat, amount = getattr(event, "seat", None), getattr(event, "amount", 0)
            if event.tag == "event.stars-changed" and seat == self.case.seats.index(self.roller):
                stars += amount
        return False

    def new_york(self) -> Iterator[Situation]:
        if "destruction" in self.turn.dice:
            tiles = ("stacks", "units", "destroyed", SCRIPT)
            yield Situation("NY-21", "Destruction is rolled", [TABLE], tiles)
        for _, event in self.events("tile-destroyed"):
            yield Situation("NY-26", f"the tile {event.tile} is destroyed", self.me, _DIALS)
        if "celebrity" in self.turn.dice:
            clause = "NY-28" if self.before[self.roller]["superstar"] else "NY-27"
            words = (
                "three Celebrity faces" if self.turn.dice.count("celebrity") > 2 else "Celebrity"
            )
            yield Situation(clause, f"{words} comes up", self.all, ("stars", "superstar"))
        if ouches := min(3, self.turn.dice.count("ouch")):
            yield Situation("NY-30", f"Ouch! comes up {ouches} times", self.all, ("health",))
        if ouches == 3:
            yield Situation("NY-31", "the Statue is taken", self.all, ("stars", "statue"))
        if self.began_inside:
            yield Situation("NY-33", "a monster advances in Manhattan", self.me, ("place",))

    def pack(self) -> Iterator[Situation]:
        for level in self.before[self.roller].get("levels", ()):
            yield Situation("TOW-6 NY-64", f"the {level} level pays", self.me, _DIALS)
        for _, event in self.events("level-claimed"):
            yield Situation("TOW-2 NY-62", "a level is claimed", self.me, ("levels",))
            if event.seized_from is not None:
                yield Situation("TOW-3 NY-62", "a level is seized", self.all, ("levels",))
            if self.turn.winners:
                yield Situation("TOW-8 NY-62", "the top is claimed", self.all, _EVERYTHING)
        if "tower" in self.case.uses and not self.events("level-claimed"):
            yield Situation("TOW-2 NY-62", f"nothing is claimed {self.side}", self.me, ("levels",))
        fallen = [seat for seat, _ in self.events("eliminated")]
        yield Situation("R-3", "a holder of levels is eliminated", fallen, ("levels",))
        if self.before[self.roller].get("beauty"):
            yield Situation("BEA-2", "Beauty's holder rolls", [TABLE], (SCRIPT,))
        if any(keys.get("beauty") for keys in self.before.values()):
            moved = "changes hands" if self.events("beauty-moved") else "stays"
            clause = "BEA-6" if fallen and moved != "stays" else "BEA-3"
            yield Situation(clause, f"Beauty {moved}", self.all, ("beauty",))
        if "evolutions" in self.case.uses and self.city.heal in self.turn.dice:
            words = "an evolution is drawn" if self.events("evolution-drawn") else "none is drawn"
            yield Situation("PU-3 NY-53", words, [*self.me, TABLE], ("hand", SCRIPT))

    def cards(self) -> Iterator[Situation]:
        paying, buying = ("energy", SCRIPT), "KOT-22 NY-46"
        bought = self.events("card-bought")
        for seat, event in bought:
            yield Situation(buying, "a card is bought", [seat, TABLE], paying)
            yield Situation(buying, "its price is paid", [seat, TABLE], paying, event.card)
            yield Situation(
                "KOT-23 NY-46", "a bought card is replaced", [TABLE], ("market", "deck")
            )
            yield Situation("KOT-24 NY-47", "a card is kept or discarded", self.all, _PILES)
        if bought[1:]:
            yield Situation(buying, "a second card is bought", [*self.me, TABLE], paying)
        for seat, _ in self.events("market-swept"):
            yield Situation(buying, "the market is swept", [seat, TABLE], (*paying, "market"))
            yield Situation(buying, "swept cards are discarded", [TABLE], ("discards",))
        deck: Any = self.turn.before.table.get("deck", ())
        if len(self.events("card-revealed")) > len(deck):
            piles = ("market", "deck", "discards", SCRIPT)
            yield Situation("KOT-25 NY-80", "the deck runs out", [TABLE], piles)
        if fallen := [
            seat for seat, _ in self.events("eliminated") if self.before[seat].get("cards")
        ]:
            yield Situation("CARD-6 NY-20", "a holder of cards falls", [*fallen, TABLE], _PILES)
        acted = {slug(getattr(event, "why", "")) for event in self.turn.events}
        acted |= {getattr(event, "card", "") for _, event in (*bought, *self.events("card-used"))}
        acted |= {event.card for _, event in self.events("evolution-played")}
        for pile, clause, new in (
            ("cards", "CARD-0 NY-50", bought),
            ("evolutions", "PU-12", self.events("evolution-played")),
        ):
            held = [
                (seat, card) for seat in self.before for card in self.before[seat].get(pile, ())
            ]
            for seat, card in (*held, *((seat, event.card) for seat, event in new)):
                whose = "its holder's" if seat == self.roller else "another's"
                words = "it acts" if card in acted else f"it is in play in {whose} turn"
                yield Situation(clause, words, self.all, (*_EVERYTHING, *_CARD_KEYS), card)


_REFUSED = {
    "reroll": "KOT-7 NY-14",
    **dict.fromkeys(("yield", "flee"), "KOT-15 NY-37"),
    **dict.fromkeys(("buy", "sweep"), "KOT-22 NY-46"),
}
_PILES = ("cards", "discards")
_CARD_KEYS = ("tokens", "counters", "hand", "evolutions", "skips", "deck")
_RACE = {
    "marker-moved": ("IDEAL-3", "a marker moves", ("space", SCRIPT)),
    "danger-drawn": ("IDEAL-4", "a Danger card is drawn", ("space", "skips", "returned")),
    "kong-moved": ("RACE-12", "Kong moves", ("kong",)),
    "kong-attacked": ("IDEAL-8", "Kong attacks", ("space", SCRIPT)),
    "game-ended": ("IDEAL-7", "Kong is captured", ("space", WINNERS)),
    HOSPITAL: ("IDEAL-5", "a marker goes to the Hospital", ("space",)),
    RED_CROSS: ("RACE-16", "a marker leaves the Hospital", ("space", "kong")),
    START: ("IDEAL-9", "a marker goes back to Start", ("space",)),
}
"""By the kind of an event, or by the space that it moves a marker to."""


def _race(case: Case, turn: TracedTurn) -> Iterator[Situation]:
    seats = [*case.seats, TABLE]
    for event in turn.events:
        for key in (event.tag.removeprefix("event."), getattr(event, "space", "")):
            if key in _RACE:
                clause, words, keys = _RACE[key]
                yield Situation(clause, words, seats, keys)
