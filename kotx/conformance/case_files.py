"""Reading and selecting cases. An error in a case file is bad input, never a failed case."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import attrs

from kotx.assembly.discovery import Outside, PluginLike
from kotx.assembly.new import make_setup
from kotx.assembly.setups import GAMES, RACE, Setup, rules_for
from kotx.cards import Cards
from kotx.conformance.case import TABLE, Case, Choice, State, Turn
from kotx.conformance.parts import all_parts, expansions_in, switches_for, table_decks
from kotx.core.actions import Action, action
from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.rules import Rules
from kotx.core.words import slug
from kotx.formats.files import FilePath, check_version, parse_toml, read_text
from kotx.formats.positions import PositionReader
from kotx.formats.reading import Basis, Id, Name, Reader, between, known, label
from kotx.kaiju import Face
from kotx.kaiju.runtime.positions import CARD_DETAILS
from kotx.new_york.rules import NewYork
from kotx.race import Race

VERSION = 1
_CHANCE_VERBS = ("roll", "draw")
_REQUIRED = ("id", "says", "game", "seats")
_HEAD = {
    "id": Name,
    "says": str,
    "rules": tuple[str, ...],
    "basis": Basis,
    "agreed": bool,
    "price_of": Id,
    "effect_of": Id,
    "sentence": Annotated[int, between(1, 99)],
    "any_card": tuple[Id, ...],
    "game": Annotated[str, known("game")],
    "uses": tuple[Annotated[str, known("part")], ...],
    "seats": tuple[Id, ...],
    "monsters": dict[Id, str],
    "options": Any,
    "board": Any,
    "given": Any,
    "setup": Any,
    "turn": tuple[Any, ...],
}
_ABOUT_CARDS = ("agreed", "price_of", "effect_of", "sentence", "any_card")
_OPTIONS = {
    "tower_face": Any,
    "two_player_variant": bool,
    "draft": bool,
    "pack": str,
    "expansions": tuple[str, ...],
}
_ARGUMENT_KINDS = {
    "reroll": "face",
    "resolve": "face",
    "destroy": "tile",
    "flee": "borough",
    "attack": "seat",
    "buy": "card",
    "play": "evolution",
    "keep": "evolution",
}
_EMPTY_UNLESS_GIVEN: dict[str, Any] = {"evolution_deck": (), "stacks": {}, "market": (), "deck": ()}


@cache
def bundled_cases() -> tuple[Case, ...]:
    """Return the cases that come with kotx."""
    folder = files("kotx.conformance") / "cases"
    paths = sorted((p for p in folder.iterdir() if p.name.endswith(".toml")), key=str)
    return _check_unique_ids(
        case for p in paths for case in read_cases(p.read_text("utf-8"), p.name)
    )


def load_cases(*paths: FilePath, plugins: Sequence[PluginLike] = ()) -> tuple[Case, ...]:
    """Return the cases in the given TOML files. Raise BadInput if a file is invalid."""
    return _check_unique_ids(
        case for path in paths for case in read_cases(read_text(path), str(path), plugins)
    )


def read_cases(
    text: str, source: str = "cases", plugins: Sequence[PluginLike] = ()
) -> tuple[Case, ...]:
    """Parse the cases in TOML text. Raise BadInput with every error found."""
    reader = Reader()
    document = reader.keys(parse_toml(text, source), {"version": Any, "case": tuple[Any, ...]}, "")
    check_version(document.get("version", VERSION), VERSION, source)
    cases = []
    for index, raw in enumerate(document.get("case", ())):
        if reader.full:
            break
        try:
            cases.append(read_case(raw, source, plugins))
        except BadInput as error:
            for fault in str(error).splitlines():
                reader.fault("case" + label(index, raw), fault)
    if not cases and not reader.faults:
        reader.fault("", "there is no [[case]] in the file")
    raise_if_errors(reader.faults, source)
    return _check_unique_ids(cases)


def _check_unique_ids(cases: Iterable[Case]) -> tuple[Case, ...]:
    found: dict[str, Case] = {}
    for case in cases:
        if (first := found.setdefault(case.id, case)) is not case:
            cause = f"the id {case.id!r} is already used in {first.source}"
            raise BadInput(cause, source=case.source)
    return tuple(found.values())


def read_case(raw: object, source: str, plugins: Sequence[PluginLike] = ()) -> Case:
    """Read one `[[case]]` table, or raise BadInput."""
    first = Reader(game=GAMES, part=[*all_parts()])
    # Any other key is the table's. Which those may be is known only once the plugins are.
    others = (slug(str(key)).replace("-", "_") for key in (raw if isinstance(raw, Mapping) else ()))
    head = first.keys(raw, dict.fromkeys(others, Any) | _HEAD, "")
    table = {key: value for key, value in head.items() if key not in _HEAD}
    options = first.keys(head.get("options", {}), _OPTIONS, "options")
    raise_if_errors(first.faults)
    if missing := [f"the key {key!r} is missing" for key in _REQUIRED if key not in head]:
        raise_if_errors([*_unknown_keys(table, ()), *missing])
    if bundled := expansions_in(options.get("expansions", ())):  # an engine must declare those
        head["uses"] = tuple(dict.fromkeys((*head.get("uses", ()), *bundled)))
        options["expansions"] = tuple(e for e in options["expansions"] if e not in bundled)
    setup, outside = _read_setup(head, options, source, plugins)
    rules = rules_for(setup, outside)
    reader = _CaseReader(rules, head.get("uses", ()))
    raise_if_errors(_unknown_keys(table, reader.table_keys))
    turns = [reader.turn(turn, f"turn[#{n}]") for n, turn in enumerate(head.get("turn", ()), 1)]
    if "setup" in head:
        turns.insert(0, reader.turn(head["setup"], "setup"))
        if table or "given" in head:
            reader.fault("setup", "a case starts from the set-up or from a position, not both")
        position = None
    else:
        position = reader.start(head.get("given", {}), table, turns)
    for key in ("price_of", "effect_of", "any_card"):
        for card in head.get(key, ()) if key == "any_card" else filter(None, [head.get(key)]):
            reader.read(card, Annotated[str, known("card or evolution")], key)
    raise_if_errors(reader.faults)
    if position is not None:
        rules.check_start(
            rules.table_at(PositionReader(rules).position(position.to_position(turns[0].by)))
        )
    return Case(
        id=head["id"],
        says=head["says"].strip(),
        rules=tuple(rule.strip() for rule in head.get("rules", ())),
        basis=head.get("basis", "ruling"),
        **{key: head[key] for key in _ABOUT_CARDS if key in head},
        game=head["game"],
        uses=head.get("uses", ()),
        seats=head["seats"],
        options=options,
        position=position,
        turns=tuple(turns),
        setup=setup,
        outside=outside,
        source=source,
    )


def _unknown_keys(given: Iterable[str], table_keys: Iterable[str]) -> Iterator[str]:
    parts: tuple[Any, ...] = (NewYork, Race, *all_parts().values())
    keys = dict.fromkeys((*_HEAD, *(key for p in parts for key in p.table_keys), *table_keys))
    unknown = (key for key in given if key not in keys and slug(key) not in keys)
    return (describe_unknown("key", key, keys) for key in unknown)


def _read_setup(
    head: dict[str, Any], options: dict[str, Any], source: str, plugins: Sequence[PluginLike]
) -> tuple[Setup, tuple[Outside, ...]]:
    seats, uses = head["seats"], head.get("uses", ())
    if TABLE in seats or max(Counter(seats).values(), default=0) > 1:
        raise BadInput(f"seats: names must be unique, and none may be {TABLE!r}")
    folder, board = Path(source).parent, head.get("board")
    if head["game"] == RACE:
        if uses or options:
            raise BadInput("a race takes no `uses` or `options`")
        board = folder / board if isinstance(board, str) else board
        return make_setup(RACE, seats, board=board, plugins=plugins)
    if board is not None:
        raise BadInput("board: only a race takes a board")
    named = head.get("monsters", {})
    raise_if_errors(
        f"monsters: {describe_unknown('seat', s, seats)}" for s in named if s not in seats
    )
    monsters = {seat: named.get(seat, "king-kong" if seat == "kong" else None) for seat in seats}
    beside = {name: folder / name for name in options.get("expansions", ())}
    switches = options | switches_for(uses, (p if p.is_file() else n for n, p in beside.items()))
    if "tower_face" in options:
        switches["tower_face"] = str(options["tower_face"])
    if "pack" in options:
        switches["pack"] = folder / options["pack"]
    return make_setup(head["game"], monsters, plugins=plugins, **switches)


class _CaseReader(PositionReader):
    """Reads the parts of a case that depend on its game, seats and switches."""

    def __init__(self, rules: Rules[Any], uses: Sequence[str]) -> None:
        super().__init__(rules)
        self.uses = uses
        self.moments = rules.moments
        self.move_to = "space" if isinstance(rules, Race) else "borough"
        self.verbs = (*rules.verbs, *NewYork.new_verbs, *Race.new_verbs)
        added = (verb for plugin in rules.plugins.values() for verb in plugin.new_verbs)
        self.verbs_of_any_words = ("use", "choose", *added)
        self.no_cards: dict[str, Any] = {deck.pile_keys()[1]: () for deck in table_decks(rules)}

    def unknown_key(self, key: str, keys: Iterable[str]) -> str:
        for name, part in all_parts().items():
            details = CARD_DETAILS if name == Cards.name else ()
            if name not in self.uses and key in (name, *details, *part.keys):
                return f"the key {key!r} needs {name!r} in `uses`"
        return super().unknown_key(key, keys)

    def start(self, given: object, table: dict[str, Any], turns: list[Turn]) -> State:
        if not turns or (turns[0].by is None and not self.faults):
            self.fault("turn", "a case needs a first turn, whose `by` says who starts")
        seats = self.seats(given, "given")
        empty, bare = (
            {key: none for key, none in _EMPTY_UNLESS_GIVEN.items() if key in keys}
            for keys in (self.seat_keys, self.table_keys)
        )
        return State(
            {name: {**empty, **seats.get(seat, {})} for seat, name in enumerate(self.ids)},
            self._table(bare | self.no_cards | table, ""),
        )

    def _table(self, raw: object, place: str) -> dict[str, Any]:
        """Read the table's keys, as the plain data that an engine is sent and reports."""
        keys: dict[str, Any] = attrs.asdict(State({}, self.keys(raw, self.table_keys, place)))[
            TABLE
        ]
        if owed := keys.get("extra_turns"):
            keys["extra_turns"] = [*filter(None, owed)]
        return keys

    def turn(self, raw: object, place: str) -> Turn:
        keys = self.keys(raw, _TURN, place)
        expect = {slug(name): keys for name, keys in keys.pop("expect", {}).items()}
        table = self._table(expect.pop(TABLE, {}), f"{place}.expect.{TABLE}")
        seats = {self.ids[n]: {**keys} for n, keys in self.seats(expect, f"{place}.expect").items()}
        for key in ("choices", "never", "refused"):
            keys[key] = tuple(self._choices(keys.get(key, ()), f"{place}.{key}"))
        for choice in keys["refused"]:
            if choice.moment is None:
                self.fault(f"{place}.refused", f"'{choice}' needs its moment, such as @roll")
        if "dice" in keys:
            keys["dice"] = self._dice(keys["dice"], f"{place}.dice")
        keys["throws"] = tuple(self._dice(t, f"{place}.throws") for t in keys.get("throws", ()))
        spins = (*([keys.pop("spin")] if "spin" in keys else []), *keys.get("spins", ()))
        keys["spins"] = tuple(self.read(spin, _Sector, f"{place}.spin") for spin in spins)
        return Turn(**keys, expect=State(seats, table))

    def _dice(self, text: str, place: str) -> tuple[str, ...]:
        faces = [self.read(face, Face, place) for face in text.replace(",", " ").split()]
        return tuple(face for face in faces if face)

    def _choices(self, texts: Iterable[str], place: str) -> Iterator[Choice]:
        for text in texts:
            if self.full:
                return
            try:
                yield self._choice(text)
            except ValueError as error:
                self.fault(place, f"{quote(text)}: {error}")

    def _choice(self, text: str) -> Choice:
        """Parse a choice and check every word, since a misspelt `never` would always pass."""
        words, _, pin = text.partition("@")
        seat, *rest = words.split() or [""]
        if slug(seat) not in self.ids:
            raise ValueError(describe_unknown("seat", seat, self.ids))
        if pin and slug(pin) not in self.moments:
            raise ValueError(describe_unknown("moment", pin, self.moments))
        choice = Choice(slug(seat), action(" ".join(rest)), slug(pin) or None)
        if (verb := str(choice.action.verb)) not in self.verbs:
            raise ValueError(describe_unknown("verb", verb, self.verbs))
        if verb in _CHANCE_VERBS:
            raise ValueError("rolls and draws go in `dice`, `throws` or `draws`")
        self._check_arguments(choice.action)
        return choice

    def _check_arguments(self, chosen: Action) -> None:
        kind = _ARGUMENT_KINDS.get(chosen.verb)
        if chosen.verb == "move":
            kind = self.move_to
        if chosen.verb in self.verbs_of_any_words or (
            chosen.verb in ("buy", "destroy") and chosen.args[1:]
        ):
            anything = [word for words in self.words.values() for word in words]
            for word in chosen.args:
                if word not in anything and not word.isdigit():
                    raise ValueError(describe_unknown("word", word, anything))
        elif kind is None and chosen.args:
            raise ValueError(f"{chosen.verb} takes no more words")
        elif kind is not None:
            words = chosen.args
            if len(words) > 1 and chosen.verb != "reroll":
                raise ValueError(f"{chosen.verb} takes one {kind}, written with hyphens")
            for word in words:
                if word not in self.words.get(kind, ()):
                    raise ValueError(describe_unknown(kind, word, self.words.get(kind, ())))


_Seat = Annotated[str, known("seat")]
_Sector = Annotated[str, lambda raw: known("sector")(" ".join(raw.replace(",", " ").split()))]
_TURN = {
    "by": _Seat,
    "dice": str,
    "throws": tuple[str, ...],
    "spin": str,
    "spins": tuple[str, ...],
    "draws": tuple[Id, ...],
    "choices": tuple[str, ...],
    "never": tuple[str, ...],
    "refused": tuple[str, ...],
    "winners": tuple[_Seat, ...],
    "expect": dict[str, Any],
}


@attrs.frozen
class Selection:
    """Filters for cases. A case must match one game, all parts, one id and one clause."""

    games: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()

    def apply(self, cases: Sequence[Case]) -> list[Case]:
        """Return the matching cases. Raise BadInput if there are none, or an id matches none."""
        ids = [case.id for case in cases]
        unmatched = (pattern for pattern in self.ids if not any(_matches(i, pattern) for i in ids))
        raise_if_errors(f"id: {describe_unknown('case', pattern, ids)}" for pattern in unmatched)
        if picked := [case for case in cases if self._includes(case)]:
            return picked
        raise BadInput("no case matches all of the filters")

    def _includes(self, case: Case) -> bool:
        named = not self.ids or any(_matches(case.id, pattern) for pattern in self.ids)
        cites = not self.clauses or any(_matches(r, c) for r in case.rules for c in self.clauses)
        return (
            named and cites and case.game in (self.games or GAMES) and {*self.parts} <= {*case.uses}
        )


def select(
    games: Iterable[str] = (),
    parts: Iterable[str] = (),
    ids: Iterable[str] = (),
    clauses: Iterable[str] = (),
) -> Selection:
    """Build a Selection. Raise BadInput for an unknown game or part."""
    reader = Reader(game=GAMES, part=[*all_parts()])
    selection = Selection(
        tuple(reader.read(game, Annotated[str, known("game")], "game") for game in games),
        tuple(reader.read(part, Annotated[str, known("part")], "part") for part in parts),
        tuple(ids),
        tuple(clauses),
    )
    raise_if_errors(reader.faults)
    return selection


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name.casefold(), pattern.strip().casefold())
