"""Drawing one seat's view of a monster game. Only the table-wide cards appear with their text."""

from collections.abc import Iterator, Sequence

from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from kotx.cards import Cards
from kotx.cli.play.boroughs import draw_boroughs, place_name
from kotx.cli.screen import console, label_grid, wrap_items
from kotx.core.words import capitalise, mark_adapted, pluralize, slug
from kotx.evolutions import Beauty, BeautyView, Evolutions
from kotx.kaiju import IN_PLAY, Card, TableDeckView, deck_of
from kotx.kaiju.view import CityView, MonsterView
from kotx.match import CardInSight
from kotx.new_york.view import NewYorkView
from kotx.towers import Towers, TowerView

_SIDES = {"king-kong": "King Kong", "other-monsters": "Other Monsters"}
_ROWS = {"market": "Market", "peeked": "Peek", "hand": "Hand", "picked": "Picked"}
_MAX_WIDTH = 100
_MARGIN = len("Market ")
_LOW_HEALTH = 3


def draw_city(view: CityView, cards: Sequence[CardInSight]) -> Group:
    """Draw the table. A seat's hidden cards are shown only while it is deciding."""
    city = [draw_boroughs(view)] if isinstance(view, NewYorkView) else []
    rows = [*_rows(view, cards)]
    in_force = (_table_wide(view, card) for card in cards if card.place == "table")
    return Group(_monsters(view, cards), *city, *([label_grid(rows)] if rows else []), *in_force)


def _data(view: CityView, card: CardInSight) -> Card:
    data: Card = view.plugins[IN_PLAY].catalogue[card.key]
    return data


def _table_wide(view: CityView, card: CardInSight) -> Text:
    data, deck = _data(view, card), view.plugins.get(deck_of(card.key))
    word = deck.word if isinstance(deck, TableDeckView) else ""
    kind = "" if slug(word) in ("", data.id) else f"{capitalise(word)}: "
    return Text.assemble((kind, "bold"), (f"{data.title}.", "bold magenta"), f" {data.text}")


def _monsters(view: CityView, cards: Sequence[CardInSight]) -> Table:
    table = Table(
        Column(f"Turn {view.turn}" if view.turn else "Set-up", overflow="fold", max_width=22),
        *(Column(heading, justify="right") for heading in ("Health", "Stars", "Energy")),
        Column("Place", overflow="fold", max_width=16),
        Column("Has", overflow="fold", ratio=1),
        box=None,
        padding=(0, 1, 0, 0),
        width=min(console.width, _MAX_WIDTH),
        header_style="reverse",
    )
    for m in view.monsters:
        if not m.alive:
            fate = "resigned" if m.seat in view.resigned else "eliminated"
            table.add_row(m.name, "-", "-", "-", fate, style="dim")
            continue
        table.add_row(
            Text(f"{m.name} (you)", "bold cyan")
            if m.seat == view.seat and view.actions
            else m.name,
            Text(f"{m.health}/{m.max_health}", "bold red" if m.health <= _LOW_HEALTH else "red"),
            Text(str(m.stars), "yellow"),
            Text(str(m.energy), "green"),
            Text(_place(view, m), "bold magenta" if m.inside else ""),
            ", ".join(_holdings(view, m, [card for card in cards if card.seat == m.seat])),
        )
    return table


def _place(view: CityView, monster: MonsterView) -> str:
    if isinstance(view, NewYorkView):
        track = " (second track)" if monster.seat == view.second_track else ""
        return place_name(monster.place) + track
    return f"{view.city.centre} {monster.place.title()}" if monster.inside else monster.place


def _holdings(view: CityView, monster: MonsterView, own: Sequence[CardInSight]) -> Iterator[str]:
    seat = monster.seat
    yield from monster.status
    if monster.skips:
        yield f"{pluralize(monster.skips, 'turn')} to miss"
    if isinstance(view, NewYorkView):
        titles = {"Superstar": view.superstar, "Statue of Liberty": view.statue}
        yield from (title for title, holder in titles.items() if holder == seat)
    yield from (_held(view, card) for card in own if card.place in ("play", "effect"))
    tokens = sorted((_data(view, card).name, card.count) for card in own if card.place == "token")
    yield from (pluralize(count, f"{name.lower()} token") for name, count in tokens)
    seen = view.plugins.get(Evolutions.name)
    if seen and (size := seen.seats[seat].hand_size) and not (seat == view.seat and view.actions):
        known = (f" ({_data(view, card).title})" for card in own if card.place == "shown")
        yield f"{size} in hand{''.join(known)}"


def _held(view: CityView, card: CardInSight) -> str:
    data = _data(view, card)
    notes = ["our adaptation"] * (data.basis == "adapted") + [*card.notes]
    return data.name + (f" ({', '.join(notes)})" if notes else "")


def _rows(view: CityView, cards: Sequence[CardInSight]) -> Iterator[tuple[str, Text]]:
    if seen := view.plugins.get(Towers.name):
        yield "Tower", wrap_items(_tower(view, seen), _MARGIN)
    if seen := view.plugins.get(Beauty.name):
        yield "Beauty", _beauty(view, seen)
    for place, label in _ROWS.items():
        tags = [_tag(view, card) for card in cards if card.place == place]
        if place == "market" and Cards.name in view.plugins:
            yield label, wrap_items(tags, _MARGIN) or Text("empty", "dim")
        elif tags and view.actions:
            yield label, wrap_items(tags, _MARGIN)


def _tower(view: CityView, seen: TowerView) -> Iterator[Text]:
    for level, seat in seen.holders.items():
        owner = ("free", "dim") if seat is None else (view.monsters[seat].name, "bold yellow")
        yield Text.assemble(f"{level}: ", owner)
    tower = seen.tower
    claim = f"claimed with {tower.count} x [{tower.face}]"
    yield Text(mark_adapted(claim, tower.basis), "dim")


def _beauty(view: CityView, seen: BeautyView) -> Text:
    if seen.holder is None or seen.side is None:
        where, style = "out of the game" if seen.removed else "set aside", "dim"
    else:
        where = f"with {view.monsters[seen.holder].name}, {_SIDES[seen.side]} side up"
        style = "magenta"
    return Text(mark_adapted(where, seen.card.basis), style)


def _tag(view: CityView, card: CardInSight) -> Text:
    if card.price is None:
        return Text(_data(view, card).title, "cyan")
    style = "bold" if card.price <= view.me.energy else ""
    return Text.assemble((_data(view, card).name, style), (f" ({card.price})", "green"))
