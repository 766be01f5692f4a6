"""`kotx serve`."""

import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path
from threading import Lock, Thread
from typing import Annotated

from typer import Option

from kotx.formats.files import MAX_FILE_SIZE

MAX_WAITING = 1_000_000
"""The lines that are taken in while the client is not reading its replies."""


def serve(
    folder: Annotated[
        Path | None,
        Option("--dir", metavar="FOLDER", help="Store each match here, before every reply."),
    ] = None,
) -> None:
    """Answer JSON-RPC 2.0 on stdin and stdout, one message a line."""
    from kotx.server import Server

    handle = Server(folder).handle
    with (
        suppress(BrokenPipeError),  # the client has gone
        open(1, "w", encoding="ascii", newline="\n", closefd=False) as replies,
        redirect_stdout(sys.stderr),  # a plugin may print
    ):
        inbox = _Inbox()
        while line := inbox.take():
            if not line.isspace() and (reply := handle(line)):
                inbox.replying = True
                replies.write(reply + "\n")
                replies.flush()
                inbox.replying = False


class _Inbox:
    """The lines of stdin, and then "".

    A client that is still writing reads no replies, so a thread reads on while a reply is stuck.
    It reads at no other time, since passing every line between threads would slow each call.
    """

    def __init__(self) -> None:
        self.replying = False
        self._lines, self._reading = _lines(), Lock()
        self._waiting: deque[str] = deque()
        Thread(target=self._read_ahead, daemon=True).start()

    def take(self) -> str:
        if not self._waiting:
            with self._reading:
                if not self._waiting:
                    return next(self._lines, "")
        return self._waiting.popleft()

    def _read_ahead(self) -> None:
        while True:
            time.sleep(0.1)
            while self.replying and len(self._waiting) < MAX_WAITING:
                with self._reading:
                    if not (line := next(self._lines, "")):
                        return
                    self._waiting.append(line)


def _lines() -> Iterator[str]:
    """Yield each line. Of one past the limit, yield enough to be refused and drop the rest."""
    with open(0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False) as stream:
        while line := stream.readline(MAX_FILE_SIZE + 1):
            yield line
            while line and not line.endswith("\n"):
                line = stream.readline(MAX_FILE_SIZE)
