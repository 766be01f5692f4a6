"""`kotx serve`."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from typing import TextIO

from kotx.formats.files import MAX_FILE_SIZE


def serve() -> None:
    """Answer JSON-RPC 2.0 on stdin and stdout, one message a line."""
    from kotx.server import handle

    with (
        suppress(BrokenPipeError),  # the client has gone
        open(
            0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False
        ) as requests,
        open(1, "w", encoding="ascii", newline="\n", closefd=False) as replies,
        redirect_stdout(sys.stderr),  # a plugin may print
    ):
        for line in _lines(requests):
            if not line.isspace() and (reply := handle(line)):
                replies.write(reply + "\n")
                replies.flush()


def _lines(stream: TextIO) -> Iterator[str]:
    """Yield each line. Of one past the limit, yield enough to be refused and drop the rest."""
    while line := stream.readline(MAX_FILE_SIZE + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(MAX_FILE_SIZE)
