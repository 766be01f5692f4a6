"""A child process that is spoken to in lines, on any operating system.

Threads serve its pipes, since Windows cannot poll them, and a full one must never block kotx.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from threading import Thread
from typing import IO, Any

_SECONDS_TO_EXIT = 1
_SECONDS_TO_WAKE = 0.2  # on Windows, Ctrl-C does not end a wait


class Program:
    """A running command. `errors` has the last bytes that it wrote to stderr."""

    def __init__(self, words: Sequence[str], max_line: int, max_errors: int) -> None:
        self._process, self._kill = _start(words)
        self.errors = b""
        self._stopped = False
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._lines: Queue[bytes] = Queue(maxsize=1)
        _serve(self._process.stdin, self._write)
        _serve(self._process.stdout, self._read, max_line)
        self._error_reader = _serve(self._process.stderr, self._read_errors, max_errors)

    def send(self, data: bytes) -> None:
        """Write to its input, without waiting. Empty data closes that."""
        self._requests.put(data)

    def read_line(self, seconds: float) -> bytes | None:
        """Return a line, or None if none comes in time. It has no newline if it was cut off."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                return self._lines.get(timeout=min(left, _SECONDS_TO_WAKE))
        return None

    def exit_status(self) -> int | None:
        """Wait briefly for it to exit, and for its last words. Return None if it runs on."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
            self._error_reader.join(_SECONDS_TO_WAKE)
        return self._process.returncode

    def stop(self, graceful: bool) -> None:
        """Kill it and all that it started. If `graceful`, first let it see the end of its input."""
        self._stopped = True
        self.send(b"")
        try:
            if graceful:
                self.exit_status()
        finally:
            self._kill()
            self._process.wait()

    def _write(self, stdin: IO[bytes]) -> None:
        while data := self._requests.get():
            stdin.write(data)
            stdin.flush()

    def _read(self, stdout: IO[bytes], limit: int) -> None:
        line = b"\n"
        while line.endswith(b"\n") and not self._stopped:
            line = stdout.readline(limit + 1)
            while not self._stopped:
                with suppress(Full):
                    self._lines.put(line, timeout=_SECONDS_TO_WAKE)
                    break

    def _read_errors(self, stderr: IO[bytes], limit: int) -> None:
        while chunk := os.read(stderr.fileno(), 65_536):
            self.errors = (self.errors + chunk)[-limit:]


def _serve(pipe: Any, work: Callable[..., None], *arguments: object) -> Thread:
    def run() -> None:
        with suppress(OSError), pipe:  # the exit status or the timeout tells of a broken pipe
            work(pipe, *arguments)

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread


_PIPES: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
_Started = tuple["subprocess.Popen[bytes]", Callable[[], None]]

if sys.platform == "win32":

    def _start(words: Sequence[str]) -> _Started:
        """Start a process, and return it with the function that kills its tree."""
        group = subprocess.CREATE_NEW_PROCESS_GROUP  # so that Ctrl-C reaches only kotx
        process = subprocess.Popen(" ".join(words), creationflags=group, **_PIPES)

        def kill() -> None:
            if process.poll() is None:
                subprocess.run(f"taskkill /T /F /PID {process.pid}", capture_output=True)
                process.kill()

        return process, kill

else:
    # Its input ends only when kotx dies, even by SIGKILL. It then kills the process group given.
    _WATCHDOG = ("/bin/sh", "-c", 'read _; kill -s KILL -- "-$0" 2>/dev/null')

    def _start(words: Sequence[str]) -> _Started:
        """Start a process, and return it with the function that kills its group."""
        process = subprocess.Popen(words, start_new_session=True, **_PIPES)
        watchdog = subprocess.Popen(
            [*_WATCHDOG, str(process.pid)], stdin=subprocess.PIPE, start_new_session=True
        )

        def kill() -> None:
            with watchdog, suppress(ProcessLookupError, PermissionError):  # the group is gone
                watchdog.kill()
                os.killpg(process.pid, signal.SIGKILL)

        return process, kill
