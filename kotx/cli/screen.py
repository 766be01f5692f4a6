"""Printing with Rich. Nothing that is printed is ever read as markup."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table

from kotx.core.events import Event, GameEnded, TurnStarted

console = Console(markup=False, emoji=False, highlight=False)


def say(line: str = "", style: str | None = None) -> None:
    """Print a line, which is broken between words only if a person is watching."""
    console.print(line, style=style, soft_wrap=not console.is_terminal)


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def narrate(events: Iterable[Event]) -> None:
    for event in events:
        if isinstance(event, TurnStarted | GameEnded):
            say(f"\n{event}", "bold")
        else:
            say(str(event))


def table(*headings: str, numbers: Iterable[str] = ()) -> Table:
    """An empty table, with the columns of numbers set to the right."""
    columns = (Column(h, justify="right" if h in numbers else "left") for h in headings)
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
