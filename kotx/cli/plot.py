"""Plotting a simulation's results. Matplotlib's bare Figure needs no display."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kotx.core.errors import BadInput, KotxError
from kotx.formats.files import replacing
from kotx.simulation import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SUFFIXES = (".png", ".svg", ".pdf")
_STYLE: dict[Any, bool | str] = {
    "text.parse_math": False,  # a name may have dollar signs
    "text.usetex": False,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def check_plot(path: Path) -> None:
    """Raise the error that `save_plot` would, before any game is played."""
    if find_spec("matplotlib") is None:
        raise KotxError("--plot needs matplotlib: install it, or kotx with its extra 'plot'")
    if path.suffix.lower() not in _SUFFIXES:
        raise BadInput(f"a plot's name ends with one of {', '.join(_SUFFIXES)}", source=str(path))
    with replacing(path, rehearsal=True):
        pass


def save_plot(
    path: Path, summary: Summary, title: str, seats: Sequence[str], notes: Sequence[str]
) -> None:
    """Write a chart of the win rates and of how the games ended."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    unwon = {"won by nobody": summary.nobody_won, "truncated": summary.truncated}
    endings = [*summary.reasons.items(), *((how, n) for how, n in unwon.items() if n)]
    with rc_context(_STYLE), replacing(path) as file:
        height = 2.2 + 0.4 * (len(seats) + len(endings))
        figure = Figure(figsize=(8, height), dpi=120, layout="constrained")
        figure.suptitle(title, fontweight="bold")
        figure.supxlabel("\n".join(notes), fontsize="small")
        won, ended = figure.subplots(2, height_ratios=[len(seats), len(endings)], sharex=True)

        lows, highs = zip(*summary.intervals, strict=True)
        _bars(won, "Win rate, with its 95% interval", seats, summary.win_rates, highs, "tab:blue")
        won.hlines(range(len(seats)), lows, highs, color="black")
        shares = [games / summary.games for _, games in endings]
        _bars(ended, "How games ended", [how for how, _ in endings], shares, shares, "tab:orange")

        figure.savefig(file, format=path.suffix[1:].lower())


def _bars(
    axes: "Axes",
    title: str,
    names: Sequence[str],
    shares: Sequence[float],
    ends: Sequence[float],
    colour: str,
) -> None:
    """Draw a bar for each name, labelled with its percentage."""
    axes.barh(range(len(names)), shares, height=0.6, tick_label=names, color=colour)
    for row, (share, end) in enumerate(zip(shares, ends, strict=True)):
        axes.text(end + 0.01, row, f"{share:.1%}", va="center")
    axes.set_title(title, loc="left")
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.set_major_formatter("{x:.0%}")
