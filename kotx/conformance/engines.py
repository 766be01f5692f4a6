"""The two ways to reach an engine: a program that speaks JSON lines, and a Python callable."""

import json
import os
import selectors
import shlex
import signal
import subprocess
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, cast

from kotx.conformance.protocol import HELLO, Crash, Message, Timeout
from kotx.core.errors import BadInput, quote
from kotx.formats.files import parse_json

TIMEOUT = 5.0
MAX_TIMEOUT = 3600
MAX_LINE_BYTES = 4_000_000
MAX_STDERR = 2_000
_TIMEOUTS_TO_START = 5
_SECONDS_TO_EXIT = 1
_CHUNK = 65_536
# Its input ends only when kotx dies, even by SIGKILL. It then kills the process group given.
_WATCHDOG = ("/bin/sh", "-c", 'read _; kill -s KILL -- "-$0" 2>/dev/null')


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
            line = json.dumps(self.function(json.loads(json.dumps(message))))
        except (Exception, SystemExit):
            raise Crash(traceback.format_exc()[-MAX_STDERR:]) from None
        return _parse(line)


class ProcessEngine(Engine):
    """A command, run without a shell and in a process group that does not outlive kotx."""

    def __init__(self, command: str, timeout: float = TIMEOUT) -> None:
        try:
            self.words = shlex.split(command)
        except ValueError as error:
            raise BadInput(f"engine: {quote(command)}: {error}") from None
        if not self.words:
            raise BadInput("engine: the command is empty")
        if not 0 < timeout <= MAX_TIMEOUT:
            raise BadInput(f"timeout: expected above 0 and up to {MAX_TIMEOUT}, not {timeout}")
        self.timeout = timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._unread = bytearray()

    def ask(self, message: Message) -> Message:
        process = self._process = self._process or self._start()
        seconds = self.timeout * (_TIMEOUTS_TO_START if message == HELLO else 1)
        self.stderr = ""
        line = self._exchange(process, json.dumps(message).encode() + b"\n", seconds)
        return _parse(line.decode(errors="replace"))

    def stop(self, graceful: bool = False) -> None:
        """Kill the process group. If `graceful`, first close stdin and wait for an exit."""
        process, self._process = self._process, None
        if process is None:
            return
        with process, self._watchdog:
            try:
                if graceful:
                    _pipes(process)[0].close()
                    _exit_status(process)
            finally:
                with suppress(ProcessLookupError, PermissionError):  # the group is gone
                    os.killpg(process.pid, signal.SIGKILL)
                self._watchdog.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                self.words, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise Crash(f"{quote(self.words[0])} cannot be run: {cause}") from None
        self._watchdog = subprocess.Popen(
            [*_WATCHDOG, str(process.pid)], stdin=pipe, start_new_session=True
        )
        for stream in _pipes(process):
            os.set_blocking(stream.fileno(), False)
        self._unread.clear()
        return process

    def _exchange(self, process: subprocess.Popen[bytes], unsent: bytes, seconds: float) -> bytes:
        """Write a line and read one, polling all pipes so that a full one cannot block."""
        stdin, stdout, stderr = _pipes(process)
        deadline = time.monotonic() + seconds
        with selectors.DefaultSelector() as selector:
            selector.register(stdin, selectors.EVENT_WRITE)
            selector.register(stdout, selectors.EVENT_READ)
            selector.register(stderr, selectors.EVENT_READ)
            while b"\n" not in self._unread:
                if (left := deadline - time.monotonic()) <= 0:
                    hint = "flush each reply and end it with a newline, or raise --timeout"
                    raise Timeout(f"no reply in {seconds:g} seconds; {hint}")
                ready = [key.fileobj for key, _ in selector.select(left)]
                if stdin in ready and not (unsent := _write(stdin, unsent)):
                    selector.unregister(stdin)
                if stderr in ready and not self._read_stderr(stderr):
                    selector.unregister(stderr)
                if stdout in ready and not self._read_stdout(stdout):
                    status = _exit_status(process)
                    self._read_stderr(stderr)
                    how = "closed stdout" if status is None else f"exited with status {status}"
                    raise Crash(f"the engine {how} before it replied")
        line, _, self._unread = self._unread.partition(b"\n")
        return bytes(line)

    def _read_stdout(self, stdout: IO[bytes]) -> bool:
        self._unread += (chunk := stdout.read(_CHUNK) or b"")
        if len(self._unread) > MAX_LINE_BYTES:
            raise Crash(f"the engine's reply is longer than the limit of {MAX_LINE_BYTES:,} bytes")
        return bool(chunk)

    def _read_stderr(self, stderr: IO[bytes]) -> bool:
        chunk = stderr.read(_CHUNK) or b""
        self.stderr = (self.stderr + chunk.decode(errors="replace"))[-MAX_STDERR:]
        return bool(chunk)


def _pipes(process: subprocess.Popen[bytes]) -> tuple[IO[bytes], ...]:
    return cast(tuple[IO[bytes], ...], (process.stdin, process.stdout, process.stderr))


def _write(stdin: IO[bytes], unsent: bytes) -> bytes:
    """Write what fits in the pipe, and return the rest."""
    try:
        return unsent[stdin.write(unsent) or 0 :]
    except BrokenPipeError:  # the exit status or the timeout gives a better error
        return b""


def _exit_status(process: subprocess.Popen[bytes]) -> int | None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_EXIT)
    return process.returncode


def _parse(line: str) -> Message:
    try:
        return parse_json(line, quote(line))
    except BadInput as error:
        raise Crash(
            f"the engine replied {error}\nOnly replies go to stdout; log to stderr."
        ) from None
