"""The progress bar of a long command."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_DRAWS = 0.1


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """Yield a function of how much is done and of the total, or None if stderr is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    # No thread refreshes it, since workers may be forked while it shows.
    with progress.Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task, drawn = bar.add_task("", total=None), 0.0

        def show(done: int, total: int) -> None:
            nonlocal drawn
            if done == total or time.monotonic() > drawn + _SECONDS_BETWEEN_DRAWS:
                bar.update(task, completed=done, total=total, refresh=True)
                drawn = time.monotonic()

        yield show
