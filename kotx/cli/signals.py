"""Stopping a long command on Ctrl-C, SIGTERM or SIGHUP, with time to report its results."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from typer import Exit

from kotx.simulation.workers import STOP_SIGNALS

_SECONDS_TO_REPORT = 2


@contextmanager
def stop_on_signals() -> Iterator[None]:
    """Raise KeyboardInterrupt for each stop signal, and then exit with the shell's status for it.

    Signals that follow closely are dropped, so that they do not cut the report short.
    """
    terminals = [fd for fd in (1, 2) if os.isatty(fd)]
    received, quiet_until = signal.SIGINT.value, 0.0

    def interrupt(number: int, _: object) -> None:
        nonlocal received, quiet_until
        if time.monotonic() < quiet_until:
            return
        received, quiet_until = number, time.monotonic() + _SECONDS_TO_REPORT
        for fd in terminals:
            if not os.isatty(fd):  # it was closed, and a write would fail before files are saved
                os.dup2(os.open(os.devnull, os.O_WRONLY), fd)
        raise KeyboardInterrupt

    with ExitStack() as restore:
        for number in STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                restore.callback(signal.signal, number, signal.signal(number, interrupt))
        try:
            yield
        except KeyboardInterrupt:
            raise Exit(128 + received) from None
