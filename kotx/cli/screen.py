"""Printing with Rich. Nothing that is printed is ever read as markup or as a control code."""

import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.table import Column, Table
from rich.text import Text

from kotx.cli.escaping import escape_controls
from kotx.core.events import Event, GameEnded, TurnStarted


class _EscapingConsole(Console):
    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        """Spell out control characters before lines are broken. Every table cell comes here."""
        if isinstance(renderable, str):
            renderable = escape_controls(renderable)
        elif isinstance(renderable, Text) and escape_controls(renderable.plain) != renderable.plain:
            parts = [(escape_controls(part.text), part.style) for part in renderable.render(self)]
            renderable = renderable.blank_copy().append_tokens(parts)
        return super().render(renderable, options)


console = _EscapingConsole(markup=False, emoji=False, highlight=False)
_ERASE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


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


def labelled(rows: Iterable[tuple[str | Text, RenderableType]], style: str = "bold") -> Table:
    """Labels in a margin, beside text that wraps."""
    columns = Column(style=style, overflow="fold"), Column(overflow="fold")
    grid = Table.grid(*columns, padding=(0, 1))
    for row in rows:
        grid.add_row(*row)
    return grid


def flowed(items: Iterable[Text], margin: int = 0) -> Text:
    """Items side by side, in as few lines as will hold each one whole."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + 3 + item.cell_len <= console.width - margin:
            lines[-1] = Text.assemble(lines[-1], "   ", item)
        else:
            lines.append(item)
    return Text("\n").join(lines)


def height(*parts: RenderableType) -> int:
    return sum(len(console.render_lines(part)) for part in parts)


def is_watched() -> bool:
    """Whether someone both reads and types at a terminal."""
    return console.is_terminal and sys.stdin is not None and sys.stdin.isatty()


def erase() -> None:
    if console.is_terminal and not console.is_dumb_terminal:
        console.file.write(_ERASE_SCREEN_AND_SCROLLBACK)


def read(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    console.print(prompt, style="bold", end="", soft_wrap=True)
    typed = input()
    if not is_watched():
        say(typed)  # as a terminal would have echoed it
    return typed.strip()
