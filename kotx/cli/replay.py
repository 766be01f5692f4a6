"""`kotx replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import kotx
from kotx.assembly.adaptations import adaptation_warnings
from kotx.cli.user_code import PluginOption, load_with_plugins


def replay(
    file: Annotated[Path, Argument(help="A record, such as any game of `kotx play`.")],
    plugin: PluginOption = None,
) -> None:
    """Narrate a recorded game."""
    from kotx.cli.screen import print_events, print_line

    game = load_with_plugins(file, plugin)
    if game.record is None:
        cause = "this is a save, which holds no history; a game begun in `kotx play` has one"
        raise kotx.BadInput(cause, source=str(file))
    for sentence in adaptation_warnings(game):
        print_line(sentence)
    print_events(game.record.story)
    if not game.over:
        print_line("\nThe record ends here, with the game unfinished.")
    if departure := game.record.departure:
        print_line(f"\nThat is the game as it was recorded. Today's rules differ at {departure}")
