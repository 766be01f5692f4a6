"""The two ways to reach an engine: a program that speaks JSON lines, and a Python callable."""

import json
import shlex
import sys
import traceback
from collections.abc import Callable
from typing import Any

from kotx.conformance.programs import Program
from kotx.conformance.protocol import HELLO, Crash, Message, Timeout
from kotx.core.errors import BadInput, quote
from kotx.formats.files import parse_json, with_ints

TIMEOUT = 5.0
MAX_TIMEOUT = 3600
MAX_LINE_BYTES = 4_000_000
MAX_STDERR = 2_000
_TIMEOUTS_TO_START = 5


class Engine:
    """A connection to an engine. After `stop`, a new `hello` starts it again."""

    stderr = ""
    """The end of what the engine wrote to stderr during the last message."""

    def ask(self, message: Message) -> Message:
        """Send a message and return the reply. Raise Crash if there is no valid one."""
        raise NotImplementedError

    def stop(self, graceful: bool = False) -> None:
        """Shut the engine down."""


class CallableEngine(Engine):
    """A Python callable. Messages pass through JSON, so it sees what a program would."""

    def __init__(self, function: Callable[[Message], Any]) -> None:
        self.function = function

    def ask(self, message: Message) -> Message:
        try:
            line = json.dumps(with_ints(self.function(json.loads(json.dumps(message)))))
        except (Exception, SystemExit):
            raise Crash(traceback.format_exc()[-MAX_STDERR:]) from None
        return _parse(line)


class ProcessEngine(Engine):
    """A command, run without a shell. What it starts is stopped with it."""

    def __init__(self, command: str, timeout: float = TIMEOUT) -> None:
        try:
            self.words = shlex.split(command, posix=sys.platform != "win32")
        except ValueError as error:
            raise BadInput(f"engine: {quote(command)}: {error}") from None
        if not self.words:
            raise BadInput("engine: the command is empty")
        if not 0 < timeout <= MAX_TIMEOUT:
            raise BadInput(f"timeout: expected above 0 and up to {MAX_TIMEOUT}, not {timeout}")
        self.timeout = timeout
        self._program: Program | None = None

    def ask(self, message: Message) -> Message:
        program = self._program = self._program or self._start()
        seconds = self.timeout * (_TIMEOUTS_TO_START if message == HELLO else 1)
        program.errors = b""
        program.send(json.dumps(message).encode() + b"\n")
        try:
            return _parse(_read_reply(program, seconds))
        finally:
            self.stderr = program.errors.decode(errors="replace")

    def stop(self, graceful: bool = False) -> None:
        """Kill the program. If `graceful`, first close its input and wait for an exit."""
        program, self._program = self._program, None
        if program:
            program.stop(graceful)

    def _start(self) -> Program:
        try:
            return Program(self.words, MAX_LINE_BYTES, MAX_STDERR)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise Crash(f"{quote(self.words[0])} cannot be run: {cause}") from None


def _read_reply(program: Program, seconds: float) -> str:
    if (line := program.read_line(seconds)) is None:
        hint = "flush each reply and end it with a newline, or raise --timeout"
        raise Timeout(f"no reply in {seconds:g} seconds; {hint}")
    if len(line) > MAX_LINE_BYTES:
        raise Crash(f"the engine's reply is longer than the limit of {MAX_LINE_BYTES:,} bytes")
    if not line.endswith(b"\n"):
        status = program.exit_status()
        how = "closed stdout" if status is None else f"exited with status {status}"
        raise Crash(f"the engine {how} before it replied")
    return line.decode(errors="replace").rstrip("\r\n")


def _parse(line: str) -> Message:
    try:
        return parse_json(line, quote(line))
    except BadInput as error:
        raise Crash(
            f"the engine replied {error}\nOnly replies go to stdout; log to stderr."
        ) from None
