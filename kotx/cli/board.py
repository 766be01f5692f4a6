"""Showing one seat's view of a monster game."""

from collections.abc import Callable, Iterator
from textwrap import fill
from typing import Any

from kotx.cards import Cards
from kotx.cli.boroughs import place_name, show_boroughs
from kotx.cli.market import power_cards
from kotx.cli.screen import capitalised, console, say, table
from kotx.core.words import counted
from kotx.evolutions import Beauty, BeautyView, Evolution, Evolutions, EvolutionsView
from kotx.kaiju.view import MonsterView, View
from kotx.new_york.view import View as NewYorkView
from kotx.towers import Tower, Towers, TowerView

_SIDES = {"king-kong": "King Kong", "other-monsters": "Other Monsters"}


def show_board(view: View) -> None:
    numbers = ("Health", "Stars", "Energy")
    monsters = table("Monster", *numbers, "Place", numbers=numbers)
    for m in view.monsters:
        name = f"{m.name} (you)" if m.seat == view.seat else m.name
        figures = (f"{m.health}/{m.max_health}", str(m.stars), str(m.energy))
        style = "dim" if not m.alive else "yellow" if m.inside else None
        monsters.add_row(name, *figures, _place(view, m), style=style)
    say()
    console.print(monsters)
    if isinstance(view, NewYorkView):
        show_boroughs(view)
    for plugin, describe in _PLUGINS.items():
        if plugin in view.plugins:
            for line in describe(view, view.plugins[plugin]):
                show_line(line)


def show_line(line: str) -> None:
    """Print a line, and keep its indent where it has to be broken."""
    indent = line.removesuffix(line.lstrip(" "))
    say(fill(line, max(console.width, 40), subsequent_indent=indent))


def card_text(card: Evolution) -> str:
    return f"{_name(card)}, {card.kind}. {card.text}".rstrip()


def _name(thing: Evolution | Tower) -> str:
    return _marked(thing.name, thing.basis)


def _marked(name: str, basis: str) -> str:
    return name + (" (our adaptation)" if basis == "adapted" else "")


def _place(view: View, monster: MonsterView) -> str:
    if not monster.alive:
        return "eliminated"
    if isinstance(view, NewYorkView):
        track = " (second track)" if monster.seat == view.second_track else ""
        place = place_name(monster.place) + track
    else:
        place = f"{view.city.centre} ({monster.place})" if monster.inside else monster.place
    return place + (f", misses {counted(monster.skips, 'turn')}" if monster.skips else "")


def _tower(view: View, seen: TowerView) -> Iterator[str]:
    tower = seen.tower
    claim = f"{counted(tower.count, 'die', 'dice')} showing {tower.face} in {view.city.centre}"
    yield f"{capitalised(_name(tower))}, claimed with {claim}:"
    yield "  " + ", ".join(
        f"{level}: {'free' if seat is None else view.monsters[seat].name}"
        for level, seat in seen.holders.items()
    )


def _beauty(view: View, seen: BeautyView) -> Iterator[str]:
    name = _marked("Beauty", seen.card.basis)
    if seen.holder is not None and seen.side:
        yield f"{name}: with {view.monsters[seen.holder].name}, {_SIDES[seen.side]} side up"
    else:
        yield f"{name}: {'out of the game' if seen.removed else 'set aside'}"


def _evolutions(view: View, seen: EvolutionsView) -> Iterator[str]:
    for monster, piles, cards in zip(view.monsters, seen.seats, seen.cards, strict=True):
        if piles.in_play:
            yield f"In play for {monster.name}:"
            yield from (f"  {card_text(cards[card])}" for card in piles.in_play)
        if piles.hand_size and monster.seat != view.seat:
            known = "".join(f", one of them {_name(cards[card])}" for card in piles.shown)
            yield f"In {monster.name}'s hand: {counted(piles.hand_size, 'evolution')}{known}"
    if seen.hand:
        yield "In your hand:"
        yield from (f"  {card_text(seen.cards[view.seat][card])}" for card in seen.hand)


_PLUGINS: dict[str, Callable[[View, Any], Iterator[str]]] = {
    Towers.name: _tower,
    Beauty.name: _beauty,
    Cards.name: power_cards,
    Evolutions.name: _evolutions,
}
