"""What a monster game is played with, gathered from files in the pack format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

import attrs

from kotx.assembly.dead_cards import dead_listeners, dead_parts
from kotx.assembly.discovery import Behaviours, Outside, is_bundled, only_plugins
from kotx.assembly.roster import roster
from kotx.core.errors import BadInput, describe_unknown, raise_if_errors
from kotx.core.words import slug
from kotx.evolutions import STAND_IN, BeautyCard, PowerUp
from kotx.formats.files import bundled_toml, check_version, parse_toml
from kotx.formats.reading import Name, Reader, between, known, label
from kotx.kaiju import Card, CardRule, CardSource, City, Count, Occasion, Plugin
from kotx.kaiju.runtime.occasions import OCCASIONS
from kotx.tokyo import TOKYO
from kotx.towers import Tower

VERSION = 1
BUNDLED, POWER_UP = "kingkong_pack.toml", "evolutions.toml"
MAX_CARDS = MAX_MONSTERS = 200
File = tuple[str, str]
"""A file's name, for messages, and its text."""

_GAME_KEYS = {
    "tower": Tower,
    "evolutions": dict[str, Any],
    **dict.fromkeys(("cards", "tokens"), Any),
    "market": Annotated[int, between(1, 9)],
    "sweep_cost": Count,
}
_KINDS = {
    "evolution": {"keep": "permanent", "discard": "temporary"},
    "card": {"permanent": "keep", "temporary": "discard"},
}


class _Cities(Mapping[str, City]):
    """Each monster game's `City`, by the game's id. New York is imported on first use."""

    def __getitem__(self, game: str) -> City:
        if game != "new-york":
            return {TOKYO.game: TOKYO}[game]
        from kotx.new_york import NEW_YORK

        return NEW_YORK

    def __iter__(self) -> Iterator[str]:
        return iter((TOKYO.game, "new-york"))

    def __len__(self) -> int:
        return 2


CITIES = _Cities()


@attrs.define
class Content:
    """All that one game's files have brought. It is edited only while they are read."""

    city: City
    monsters: dict[str, str] = attrs.field(factory=roster)
    beauty: BeautyCard | None = None
    power_up: PowerUp | None = None
    tower: Tower | None = None
    evolutions: dict[str, tuple[Card, ...]] = attrs.field(factory=dict)
    decks_in_packs: tuple[str, ...] = ()
    """The monsters whose decks come from the pack or an expansion, and not from Power Up!."""
    cards: tuple[Card, ...] = ()
    tokens: tuple[Card, ...] = ()
    decks: dict[str, tuple[Card, ...]] = attrs.field(factory=dict)
    """The cards of each further `CardSource`, by its name."""
    market: int = 0
    sweep_cost: int = 0
    brought_by: dict[str, list[str]] = attrs.field(factory=dict)
    """For each file, what each thing in it is: tower, evolution, card, token or a source's word."""


@attrs.frozen
class _Section:
    """The part of a file that lists the cards of a `CardSource`."""

    name: str
    word: str
    table_wide: bool
    occasions: Mapping[str, Occasion] = attrs.field(eq=repr)  # unchecked, so perhaps unhashable


@attrs.frozen
class _Declared:
    """All that reading knows of a plugin, so that plugins that declare the same share content."""

    games: tuple[str, ...]
    faces: tuple[str, ...]
    section: _Section | None


def _declared(plugin: Plugin[Any]) -> _Declared:
    games = tuple(game for game in CITIES if game in (plugin.games or CITIES))
    # The dice are checked later, as the rules are built.
    faces = tuple(face for die in plugin.new_dice for face in getattr(die, "faces", ()))
    if not isinstance(plugin, CardSource) or plugin.name in _GAME_KEYS:
        return _Declared(games, faces, None)
    section = _Section(plugin.name, plugin.word, plugin.table_wide, {**plugin.occasions})
    return _Declared(games, faces, section)


def load_content(
    game: str,
    pack: File | None = None,
    expansions: tuple[File, ...] = (),
    outside: tuple[Outside, ...] = (),
    cards: bool = True,
    evolutions: bool = True,
    *,
    strict: bool = False,
) -> Content:
    """Return a game's power deck, Power Up!, the pack and each expansion, or raise BadInput.

    A user's file is checked for both games. Without any, what is switched off is not read.
    `strict` also refuses card data that can never act. It is for a new game's files, since a
    stored game must open with the text that it carries.
    """
    plugins = tuple(map(_declared, only_plugins(outside)))
    behaviours = tuple(cls for cls in outside if isinstance(cls, type))
    if pack is not None or expansions:
        return read_files(tuple(CITIES), pack, expansions, plugins, behaviours, strict)[game]
    return read_files((game,), None, (), plugins, behaviours, False, cards, evolutions)[game]


@lru_cache(maxsize=32)
def read_files(
    games: tuple[str, ...],
    pack: File | None,
    expansions: tuple[File, ...],
    plugins: tuple[_Declared, ...],
    behaviours: tuple[type[CardRule], ...],
    strict: bool,
    cards: bool = True,
    evolutions: bool = True,
) -> dict[str, Content]:
    """Return the content of each game. This is the cache behind `load_content`."""
    reader = _ContentReader(games, plugins, Behaviours(behaviours), strict)
    if cards:
        reader.read_power_decks()
    if evolutions:
        reader.read_file(POWER_UP)
    reader.read_file(*(pack or (BUNDLED, None)))
    for source, text in expansions:
        reader.read_file(source, text, expansion=True)
    return reader.contents


class _ContentReader(Reader):
    def __init__(
        self,
        games: Sequence[str],
        plugins: Sequence[_Declared],
        behaviours: Behaviours,
        strict: bool,
    ) -> None:
        super().__init__()
        self.contents = {game: Content(CITIES[game]) for game in games}
        self.behaviours = behaviours
        self.plugins = plugins
        self.strict = strict
        self.words: dict[str, Sequence[str]] = {}
        self.source = ""
        self.bundled = self.is_ours = True
        self.expansion = False
        self.borrowing = False  # the stand-in deck repeats other decks' ids
        self.origins: dict[tuple[str, str], tuple[str, object]] = {}
        """For each thing read, by game and description: its file, and the thing."""

    def read_power_decks(self) -> None:
        for game, content in self.contents.items():
            self.source = f"{game.replace('-', '_')}_cards.toml"
            self._read_game(content, bundled_toml(self.source), "")
            raise_if_errors(self.faults, self.source)

    def read_file(self, source: str, text: str | None = None, *, expansion: bool = False) -> None:
        """Read a user's file, or with no `text` the bundled one of this name."""
        bundled = text is None
        self.source, self.bundled, self.expansion = source, bundled, expansion
        self.is_ours = text is None or is_bundled(source, text)
        kinds = dict.fromkeys(("version", "monsters", "beauty", "power_up", *CITIES), Any)
        raw = self.keys(
            bundled_toml(source) if text is None else parse_toml(text, source), kinds, ""
        )
        check_version(raw.get("version", VERSION), VERSION, source)
        names = self.read(raw.get("monsters", ()), tuple[Name, ...], "monsters") or ()
        if len(names) > MAX_MONSTERS:
            raise BadInput(f"monsters: a pack adds at most {MAX_MONSTERS}", source=source)
        for name in names:
            self._claim("", f"the monster {slug(name)!r}", None, "monsters")
        for content in self.contents.values():
            content.monsters |= {slug(name): name for name in names}
            self.words = {"monster": [*content.monsters]}
        for key, kind in (("beauty", BeautyCard), ("power_up", PowerUp)):
            if (table := self.read(raw.get(key), kind | None, key)) is not None:
                if not bundled:  # a user's takes the place of a bundled one
                    self._claim("", f"[{key}]", table, key)
                for content in self.contents.values():
                    setattr(content, key, table)
        for game, content in self.contents.items():
            self._read_game(content, raw.get(game, {}), game)
        if not bundled:
            self._check_whole(raw)
        raise_if_errors(self.faults, source)

    def _check_whole(self, raw: Mapping[str, Any]) -> None:
        contents = self.contents.values()
        cards = [card for c in contents for m in c.decks_in_packs for card in c.evolutions[m]]
        hunts = any(card.behaviour == "hunt-for-beauty" for card in cards)
        if hunts and "beauty" not in raw and not any(c.beauty for c in contents):
            self.fault("beauty", "this table is missing, and hunt-for-beauty needs it")
        if (
            not raw.keys() - {"version"}
            and not self.faults
            and not (self.expansion and self.plugins)
        ):
            self.fault("", "the pack is empty: it has no tower, card or monster")

    def _read_game(self, content: Content, raw: object, place: str) -> None:
        game, bundled = content.city.game, self.bundled
        plugins = [plugin for plugin in self.plugins if game in plugin.games]
        sources = [plugin.section for plugin in plugins if plugin.section]
        self.words = {"monster": [*content.monsters, STAND_IN], **content.city.words()}
        self.words["face"] = (*content.city.faces, *(face for p in plugins for face in p.faces))
        keys = self.keys(raw, {**_GAME_KEYS, **{source.name: Any for source in sources}}, place)
        content.market = keys.get("market", content.market)
        content.sweep_cost = keys.get("sweep_cost", content.sweep_cost)
        if tower := keys.get("tower"):
            self._note(f"{place}.tower", tower.faults())
            if not bundled:
                self._claim(game, "the tower", tower, f"{place}.tower")
            content.tower = tower
            content.brought_by.setdefault(self.source, []).append("tower")
        tokens = (
            self.read(keys.get("tokens", ()), tuple[dict[Any, Any], ...], f"{place}.tokens") or ()
        )
        new_tokens = [
            slug(str(v)) for token in tokens for k, v in token.items() if slug(k) == "name"
        ]
        self.words = {**self.words, "token": [*(t.id for t in content.tokens), *new_tokens]}
        content.tokens += self._read_cards(content, tokens, f"{place}.tokens", "token")
        content.cards += self._read_cards(content, keys.get("cards", ()), f"{place}.cards", "card")
        for source in sources:
            here, earlier = f"{place}.{source.name}", content.decks.get(source.name, ())
            self.words["when"] = [*source.occasions]
            cards = self._read_cards(content, keys.get(source.name, ()), here, source.word, source)
            content.decks[source.name] = earlier + cards
        self.words["when"] = ()
        given: set[str] = set()
        for name, cards in keys.get("evolutions", {}).items():
            here = f"{place}.evolutions"
            if (monster := self.read(name, Annotated[str, known("monster")], here)) in given:
                self.fault(here, f"{monster!r} is given in two spellings")
            elif monster and not bundled:  # a user's deck takes the place of a bundled one
                self._claim(game, f"a deck for {monster!r}", None, here)
                given.add(monster)
            if monster not in (None, STAND_IN) and not (bundled and self.source == POWER_UP):
                content.decks_in_packs += (monster,)
            self.borrowing = monster == STAND_IN
            for card in () if self.borrowing else content.evolutions.get(monster, ()):
                self.origins.pop((game, f"the evolution {card.id!r}"), None)
            content.evolutions[monster] = self._read_cards(
                content, cards, f"{here}.{name}", "evolution"
            )

    def _read_cards(
        self,
        content: Content,
        raw: object,
        place: str,
        sort: str,
        source: _Section | None = None,
    ) -> tuple[Card, ...]:
        entries = self.read(raw, tuple[Any, ...], place) or ()
        if len(entries) > MAX_CARDS:
            self.fault(place, f"a deck has at most {MAX_CARDS} cards, not {len(entries)}")
            return ()
        cards: dict[str, Card] = {}
        for index, entry in enumerate(entries):
            here = (place + label(index, entry)).lstrip(".")
            if card := self._read_card(content.city, entry, here, sort, source):
                if cards.setdefault(card.id, card) is not card:
                    self.fault(here, f"another card already has the id {card.id!r}")
                elif sort == "evolution" and (self.borrowing or self.source == POWER_UP):
                    continue  # a user's deck may be older than a card of ours with its name
                elif self.expansion or sort != "evolution":
                    self._claim(
                        content.city.game,
                        f"the {sort} {card.id!r}",
                        card if sort == "evolution" else None,
                        here,
                    )
                else:
                    self.origins[content.city.game, f"the {sort} {card.id!r}"] = (self.source, card)
        content.brought_by.setdefault(self.source, []).extend([sort] * len(cards))
        return tuple(cards.values())

    def _read_card(
        self, city: City, raw: Any, place: str, sort: str, source: _Section | None
    ) -> Card | None:
        only_kind = "table" if source and source.table_wide else "token" if sort == "token" else ""
        has_default = only_kind and isinstance(raw, dict) and "kind" not in map(slug, raw)
        card: Card | None = self.read(
            {"kind": only_kind, **raw} if has_default else raw, Card, place
        )
        if card is None:
            return None
        if card.kind != only_kind and (only_kind or card.kind in ("token", "table")):
            self.fault(f"{place}.kind", f"a {sort} cannot be of the kind {card.kind!r}")
        if sort == "card" and "cost" not in map(slug, raw):
            self.fault(place, "the key 'cost' is missing")
        if card.behaviour and not self.is_ours:
            card = attrs.evolve(card, behaviour=self.behaviours.meant_by_user(card.behaviour))
        behaviour = self.behaviours.get(card.behaviour) if card.behaviour else CardRule
        card = attrs.evolve(
            card,
            kind=_KINDS.get(sort, {}).get(card.kind, card.kind),  # type: ignore[arg-type]
            play=card.play or ("any-time" if sort == "evolution" else None),
            worth=behaviour.worth
            if card.worth is None and card.behaviour and behaviour
            else card.worth,
        )
        faults = [*card.faults({**OCCASIONS, **source.occasions} if source else OCCASIONS)]
        if self.strict and not self.bundled and not faults:
            faults += (*dead_parts(card, city), *dead_listeners(card, behaviour or CardRule))
        self._note(place, faults)
        if behaviour:
            self._note(place, behaviour.card_faults(card))
        else:
            cause = describe_unknown("behaviour", card.behaviour, self.behaviours)
            self.fault(
                f"{place}.behaviour", f"{cause} (to add one, install it or pass it in plugins)"
            )
        return card

    def unknown_key(self, key: str, keys: Iterable[str]) -> str:
        cause = super().unknown_key(key, keys := [*keys])
        return (
            f"{cause} (for a plugin's deck, also give that plugin)" if "market" in keys else cause
        )

    def _claim(self, game: str, what: str, thing: object, place: str) -> None:
        """Note a clash if an earlier file brought the same, unless it is an equal `thing`."""
        earlier = self.origins.get((game, what))
        repeats = earlier is not None and (thing is None or thing != earlier[1])
        if earlier and repeats and (self.expansion or earlier[0] != self.source):
            self.fault(place, f"{what} is in both {earlier[0]} and {self.source}")
        self.origins[game, what] = (self.source, thing)

    def _note(self, place: str, faults: Iterable[tuple[str, str]]) -> None:
        for within, cause in faults:
            self.fault(place + within, cause)
