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
        """Escape control characters before lines are wrapped, in table cells too."""
        if isinstance(renderable, str):
            renderable = escape_controls(renderable)
        elif isinstance(renderable, Text) and escape_controls(renderable.plain) != renderable.plain:
            parts = [(escape_controls(part.text), part.style) for part in renderable.render(self)]
            renderable = renderable.blank_copy().append_tokens(parts)
        return super().render(renderable, options)


console = _EscapingConsole(markup=False, emoji=False, highlight=False)
_ERASE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


def print_line(line: str = "", style: str | None = None) -> None:
    """Print a line, wrapping it only on a terminal."""
    console.print(line, style=style, soft_wrap=not console.is_terminal)


def print_events(events: Iterable[Event]) -> None:
    """Print each event on its own line."""
    for event in events:
        if isinstance(event, TurnStarted | GameEnded):
            print_line(f"\n{event}", "bold")
        else:
            print_line(str(event))


def table(*headings: str, numbers: Iterable[str] = ()) -> Table:
    """Return an empty table, with the columns named in `numbers` aligned right."""
    columns = (Column(h, justify="right" if h in numbers else "left") for h in headings)
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def label_grid(rows: Iterable[tuple[str | Text, RenderableType]], style: str = "bold") -> Table:
    """Return a grid with labels on the left and wrapping text on the right."""
    columns = Column(style=style, overflow="fold"), Column(overflow="fold")
    grid = Table.grid(*columns, padding=(0, 1))
    for row in rows:
        grid.add_row(*row)
    return grid


def wrap_items(items: Iterable[Text], margin: int = 0) -> Text:
    """Join items side by side, wrapping between items but never inside one."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + 3 + item.cell_len <= console.width - margin:
            lines[-1] = Text.assemble(lines[-1], "   ", item)
        else:
            lines.append(item)
    return Text("\n").join(lines)


def height(*parts: RenderableType) -> int:
    """Return how many lines the parts take when printed."""
    return sum(len(console.render_lines(part)) for part in parts)


def plain_text(*parts: RenderableType) -> str:
    """Return the words of the parts as they are printed, on one line."""
    lines = ("".join(s.text for s in line) for part in parts for line in console.render_lines(part))
    return " ".join(" ".join(lines).split())


def is_interactive() -> bool:
    """Return True if both input and output are a terminal."""
    return console.is_terminal and sys.stdin is not None and sys.stdin.isatty()


def clear_screen() -> None:
    """Clear the terminal's screen and scrollback."""
    if console.is_terminal and not console.is_dumb_terminal:
        console.file.write(_ERASE_SCREEN_AND_SCROLLBACK)


def read_line(prompt: str) -> str:
    """Prompt for a line and return it stripped. Raise EOFError at the end of input."""
    if sys.stdin is None:
        raise EOFError
    console.print(prompt, style="bold", end="", soft_wrap=True)
    typed = input()
    if not is_interactive():
        print_line(typed)  # as a terminal would have echoed it
    return typed.strip()
