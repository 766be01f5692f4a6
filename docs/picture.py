"""Draws play.svg, the last screen of a seeded game so far: `./dev python docs/picture.py`."""

import io
import sys
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from kotx.bots import make_bot
from kotx.cli import main
from kotx.cli.play.human import HumanPlayer
from kotx.cli.screen import console

PICTURE = Path(__file__).with_name("play.svg")
COMMAND = "play tokyo --monsters king-kong,gigazaur,the-king --beauty 0 --seed 11"
RECORD = "--record game.json"  # or else the game would be kept in the user's data folder
TURN, COLUMNS, ROWS = 10, 80, 24
COLOURS = [
    *((30, 32, 40), (255, 110, 110), (130, 215, 120), (240, 205, 100)),
    *((110, 170, 255), (215, 145, 245), (100, 210, 220), (225, 225, 230)),
]
# Rich's own template fetches a font.
SVG = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font-family: Menlo, Consolas, "DejaVu Sans Mono", monospace;
  font-size: {char_height}px }}
.{unique_id}-title {{ font: bold 18px "DejaVu Sans", sans-serif }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def transcript() -> str:
    """A bot types for the person, who asks for a hint at their first roll from TURN on."""
    bot, catch_up = make_bot("strong"), HumanPlayer.catch_up

    def typing(person):
        update, recent = catch_up(person)
        last = update.view.turn >= TURN and update.view.moment == "roll"
        sys.stdin = io.StringIO("hint\n" if last else f"{bot.choose(update.view)}\n")
        return update, recent

    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        patch.object(HumanPlayer, "catch_up", typing),
        patch.object(sys, "stdin"),
        patch.multiple(console, record=True, _width=COLUMNS, _height=ROWS),
        redirect_stdout(io.StringIO()),
    ):
        with suppress(SystemExit):
            main(f"{COMMAND} {RECORD}".split())
        return console.export_text(styles=True)


def picture() -> str:
    lines = Text.from_ansi(transcript()).split()[-ROWS:]
    first = next(n for n, line in enumerate(lines) if "> " in line.plain)  # a whole answer
    screen = Console(record=True, width=COLUMNS, file=io.StringIO())
    screen.print(Text("\n").join(lines[first:]))
    theme = TerminalTheme(COLOURS[0], COLOURS[-1], COLOURS)
    return screen.export_svg(title="kotx play", theme=theme, code_format=SVG, unique_id="kotx")


if __name__ == "__main__":
    PICTURE.write_text(picture(), "utf-8")
