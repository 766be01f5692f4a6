"""Drawing one seat's view of a monster game. Only the table-wide cards appear with their text."""

from collections.abc import Iterator

from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from kotx.cards import Cards, CardsView
from kotx.cli.play import cards
from kotx.cli.play.boroughs import draw_boroughs, place_name
from kotx.cli.screen import console, label_grid, wrap_items
from kotx.core.words import capitalise, mark_adapted, pluralize, slug
from kotx.evolutions import Beauty, BeautyView, Evolutions
from kotx.kaiju import IN_PLAY, Card, Held
from kotx.kaiju.view import CityView, MonsterView
from kotx.new_york.view import NewYorkView
from kotx.towers import Towers, TowerView

_SIDES = {"king-kong": "King Kong", "other-monsters": "Other Monsters"}
_MAX_WIDTH = 100
_MARGIN = len("Market ")
_LOW_HEALTH = 3


def draw_city(view: CityView) -> Group:
    """Draw the table. A seat's hidden cards are shown only while it is deciding."""
    city = [draw_boroughs(view)] if isinstance(view, NewYorkView) else []
    rows = [*_rows(view)]
    return Group(_monsters(view), *city, *([label_grid(rows)] if rows else []), *_table_wide(view))


def _table_wide(view: CityView) -> Iterator[Text]:
    for word, card in cards.on_table(view):
        kind = "" if slug(word) in ("", card.id) else f"{capitalise(word)}: "
        yield Text.assemble((kind, "bold"), (f"{card.title}.", "bold magenta"), f" {card.text}")


def _monsters(view: CityView) -> Table:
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
            table.add_row(m.name, "-", "-", "-", "eliminated", style="dim")
            continue
        table.add_row(
            Text(f"{m.name} (you)", "bold cyan")
            if m.seat == view.seat and view.actions
            else m.name,
            Text(f"{m.health}/{m.max_health}", "bold red" if m.health <= _LOW_HEALTH else "red"),
            Text(str(m.stars), "yellow"),
            Text(str(m.energy), "green"),
            Text(_place(view, m), "bold magenta" if m.inside else ""),
            ", ".join(_holdings(view, m)),
        )
    return table


def _place(view: CityView, monster: MonsterView) -> str:
    if isinstance(view, NewYorkView):
        track = " (second track)" if monster.seat == view.second_track else ""
        return place_name(monster.place) + track
    return f"{view.city.centre} {monster.place.title()}" if monster.inside else monster.place


def _holdings(view: CityView, monster: MonsterView) -> Iterator[str]:
    seat = monster.seat
    yield from monster.status
    if monster.skips:
        yield f"{pluralize(monster.skips, 'turn')} to miss"
    if isinstance(view, NewYorkView):
        titles = {"Superstar": view.superstar, "Statue of Liberty": view.statue}
        yield from (title for title, holder in titles.items() if holder == seat)
    if seen := view.plugins.get(IN_PLAY):
        own = [held for held in seen.held if held.holder == seat]
        yield from (_held(view, held) for held in own if held.zone != "token")
        tokens = sorted((seen.catalogue[h.key].name, h.counters) for h in own if h.zone == "token")
        yield from (pluralize(count, f"{name.lower()} token") for name, count in tokens)
    if seen := view.plugins.get(Evolutions.name):
        piles, deck = seen.seats[seat], seen.cards[seat]
        if piles.hand_size and not (seat == view.seat and view.actions):
            known = "".join(f" ({deck[card].title})" for card in piles.shown)
            yield f"{piles.hand_size} in hand{known}"


def _held(view: CityView, held: Held) -> str:
    catalogue = view.plugins[IN_PLAY].catalogue
    card: Card = catalogue[held.key]
    details = ["our adaptation"] if card.basis == "adapted" else []
    details += ["in effect"] if held.zone == "effect" else []
    details += [f"from {view.monsters[held.owner].name}"] if held.owner != held.holder else []
    details += [f"as {catalogue[held.acts_as].name}"] if held.copying else []
    details += [pluralize(held.counters, "counter")] if held.counters else []
    details += (cards.name_of_word(view, mark) for mark in held.marks)
    return card.name + (f" ({', '.join(details)})" if details else "")


def _rows(view: CityView) -> Iterator[tuple[str, Text]]:
    if seen := view.plugins.get(Towers.name):
        yield "Tower", wrap_items(_tower(view, seen), _MARGIN)
    if seen := view.plugins.get(Beauty.name):
        yield "Beauty", _beauty(view, seen)
    if seen := view.plugins.get(Cards.name):
        yield "Market", _for_sale(view, seen, seen.market) or Text("empty", "dim")
        if seen.peeked and view.actions:
            yield "Peek", _for_sale(view, seen, seen.peeked)
    if (seen := view.plugins.get(Evolutions.name)) and view.actions:
        label, own = ("Picked", seen.deck) if view.moment == "draft" else ("Hand", seen.hand)
        if names := [Text(seen.cards[view.seat][card].title, "cyan") for card in own]:
            yield label, wrap_items(names, _MARGIN)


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


def _for_sale(view: CityView, seen: CardsView, ids: tuple[str, ...]) -> Text:
    tags = (
        Text.assemble(
            (card.name, "bold" if card.cost <= view.me.energy else ""), (f" ({card.cost})", "green")
        )
        for card in map(seen.cards.__getitem__, ids)
    )
    return wrap_items(tags, _MARGIN)
