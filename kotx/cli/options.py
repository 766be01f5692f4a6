"""The options that set a game up, which `play` and `simulate` share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from kotx.assembly.discovery import bundled_expansions
from kotx.assembly.new import Players
from kotx.assembly.roster import player_ids, roster, usual_monsters
from kotx.assembly.setups import GAMES, RACE, SEATS, seats_in
from kotx.cli.user_code import PluginOption, import_plugins, is_import_path
from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.words import slug

_SEAT_NUMBERS = {str(seat): seat for seat in range(SEATS.stop)}
_RACERS = ["Ann", "Bob", "Cy", "Dee"]
ExpansionOption = Annotated[
    list[str] | None,
    Option(
        metavar="NAME|FILE",
        help=f"Add one of {', '.join(bundled_expansions())}, an installed package or a pack file. "
        "May be repeated.",
    ),
]


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    """The command-line options that become arguments of `new_game`."""

    game: Annotated[str, Argument(help=f"One of: {', '.join(GAMES)}.")] = GAMES[0]
    monsters: Annotated[
        str | None,
        Option(
            "--monsters",
            "--players",
            metavar="A,B",
            help="The monsters, clockwise, each as MONSTER or NAME=MONSTER, "
            "or the players' names in the race. By default King Kong and others.",
        ),
    ] = None
    tower: Annotated[bool, Option(help="Play with the tower.")] = True
    evolutions: Annotated[bool, Option(help="Play with evolutions.")] = True
    evolutions_for: Annotated[
        str | None, Option(metavar="A,B", help="Give evolutions to these monsters alone.")
    ] = None
    draft: Annotated[
        bool, Option("--draft", help="Start by drafting the evolutions, in secret.")
    ] = False
    cards: Annotated[bool, Option(help="Play with the market of power cards.")] = True
    beauty: Annotated[
        str | None,
        Option(metavar="SEAT", help="Who starts with Beauty: a name, or a seat from 0."),
    ] = None
    tower_face: Annotated[
        str | None, Option(metavar="FACE", help="Claim the tower with this face.")
    ] = None
    two_player_variant: Annotated[
        bool, Option("--two-player-variant", help="Tokyo pays energy in place of stars.")
    ] = False
    skip_passes: Annotated[
        bool,
        Option("--skip-passes", help="Ask nobody who can only pass. Being asked hints at a hand."),
    ] = False
    pack: Annotated[Path | None, Option(metavar="FILE", help="A pack file of your own.")] = None
    board: Annotated[
        Path | None, Option(metavar="FILE", help="A board file of your own, for the race.")
    ] = None
    expansion: ExpansionOption = None
    plugin: PluginOption = None

    def input_files(self) -> list[Path | None]:
        """Return the paths that the options may read, which no output may replace."""
        return [self.pack, self.board, *map(Path, self.expansion or ())]

    def players(self, bots: int) -> Players:
        """Return the named players, or else enough default ones for this many bots."""
        if self.monsters is not None:
            return _parse_players(self.monsters)
        if (game := slug(self.game)) not in GAMES:
            raise BadInput(describe_unknown("game", self.game, GAMES))
        seats = seats_in(game)
        if bots > seats[-1]:
            raise BadInput(f"bots: there are at most {seats[-1]} seats, not {bots}")
        size = max(bots, seats.start)
        return _RACERS[:size] if game == RACE else usual_monsters(game, size)

    def game_arguments(self) -> dict[str, Any]:
        """Return the keyword arguments for `new_game`."""
        chosen = self.evolutions_for
        if chosen is not None and not self.evolutions:
            raise BadInput("--evolutions-for: the evolutions are switched off")
        return {
            "tower": self.tower,
            "evolutions": self.evolutions if chosen is None else split_commas(chosen),
            "draft": self.draft,
            "cards": self.cards,
            "beauty": False if self.beauty is None else _SEAT_NUMBERS.get(self.beauty, self.beauty),
            "tower_face": self.tower_face,
            "two_player_variant": self.two_player_variant,
            "skip_passes": self.skip_passes,
            "pack": self.pack,
            "board": self.board,
            "plugins": import_plugins(self.plugin),
            **({"expansions": self.expansion} if self.expansion else {}),
        }


def _parse_players(text: str) -> Players:
    """Read `Ann=king-kong,rob`. A seat without a name is called after its monster."""
    if "=" not in text:
        return split_commas(text)
    seats = []
    for item in split_commas(text):
        name, equals, monster = map(str.strip, item.rpartition("="))
        if equals and not (name and monster):
            raise BadInput(f"--monsters: expected NAME=MONSTER, not {quote(item)}")
        seats.append((name or roster().get(slug(monster), monster), monster))
    player_ids([name for name, _ in seats])  # refuses equal names, which a dict would merge
    return dict(seats)


def normalise_bot_name(name: str) -> str:
    """Return a bundled bot's name as an id, and a `module:Class` unchanged."""
    return name if is_import_path(name) else slug(name)


def split_commas(text: str) -> list[str]:
    """Split text at commas, dropping spaces and empty items."""
    return [word.strip() for word in text.split(",") if word.strip()]


def was_typed(context: Context, name: str) -> bool:
    """Return True if a parameter is on the command line, even with its default value."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def refuse_options(context: Context, names: Iterable[str], cause: str) -> None:
    """Raise BadInput if any of these parameters was typed, since it would have no effect."""
    flags = {parameter.name: parameter.opts[0] for parameter in context.command.params}
    raise_if_errors(f"{flags[name]}: {cause}" for name in names if was_typed(context, name))


def with_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Expose the fields of GameOptions to Typer in place of a command's first parameter.

    The command's second is Typer's `context`.
    """
    shared = signature(GameOptions).parameters
    _, *own = signature(command).parameters.values()

    @wraps(command)
    def run(**given: Any) -> None:
        options = GameOptions(**{name: given.pop(name) for name in shared})
        if slug(options.game) == RACE:
            parts = (part for part in ("tower", "evolutions", "cards") if getattr(options, part))
            refuse_options(given["context"], parts, "the race has no such option")
        command(options, **given)

    parameters = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in (*own, *shared.values())]
    run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    return run
