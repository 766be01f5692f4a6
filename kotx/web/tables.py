"""The matches that someone is looking at, and the pace of their bots and forced passes."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import attrs

from kotx.core.errors import BadInput
from kotx.match import Match

MAX_TABLES = 400
MAX_PER_SEAT = 8
MAX_SPECTATORS = 50
BOT_SECONDS = 1.1
PASS_SECONDS = (0.9, 2.4)
"""A forced pass waits for a random time in this range, as a person who has a choice might."""
_RETRY_SECONDS = 5
T = TypeVar("T")
log = logging.getLogger("kotx.web")


@attrs.define(eq=False)
class Viewer:
    """One connection to a table. It is only told that there is news, so none piles up for it."""

    seat: int | None
    news: asyncio.Event = attrs.field(factory=asyncio.Event)


class Table:
    """One open match. Its work runs in a thread, a call at a time, so no other table waits."""

    def __init__(self, threads: ThreadPoolExecutor, load: Callable[[], Match]) -> None:
        self.viewers: list[Viewer] = []
        self.lock = asyncio.Lock()
        self.stuck = False
        """True while a bot's move or a forced pass cannot be made or stored."""
        self._threads, self._load = threads, load
        self._match: Match | None = None
        self._wake = asyncio.Event()
        self._hurried = False
        self._autoplay: asyncio.Task[None] | None = None

    @property
    def match(self) -> Match:
        """The match. Hold `lock` to read it."""
        assert self._match
        return self._match

    async def open(self) -> None:
        """Load the match if that has not been done, and begin to play its automatic moves."""
        async with self.lock:
            if self._match is None:
                self._match = await self._in_thread(self._load)
                self._autoplay = asyncio.create_task(self._play_on())

    def close(self) -> None:
        """Stop playing. Hold `lock`, so that no move is under way."""
        if self._autoplay:
            self._autoplay.cancel()

    async def call(self, function: Callable[[Match], T]) -> T:
        """Return what a function makes of the match."""
        async with self.lock:
            return await self._in_thread(partial(function, self.match))

    async def change(self, function: Callable[[Match], Any]) -> None:
        """Change the match, and once that is stored tell every viewer."""
        await self.call(function)
        self._announce()

    def hurry(self, seat: int | None) -> None:
        """Play the bots without a pause, up to a person's choice. Only players may ask, if any."""
        if seat is not None or not self.match.people:
            self._hurried = True
            self._wake.set()

    def _announce(self) -> None:
        self._wake.set()
        for viewer in self.viewers:
            viewer.news.set()

    async def _in_thread(self, function: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function)

    async def _play_on(self) -> None:
        while True:
            async with self.lock:
                self._wake.clear()
                due, revision = self.match.due, self.match.revision
            if due is None:
                self._hurried = False
                await self._wake.wait()
                continue
            await self._pause(due, revision)
            try:
                # If a person moved first, a second update would show that their pass was forced.
                if await self.call(partial(_step_from, revision)) or self.stuck:
                    self.stuck = False
                    self._announce()
            except Exception:  # its text could name a bot's card, so only the log has it
                log.exception("An automatic move failed, and will be tried again.")
                self.stuck = True
                self._announce()
                await asyncio.sleep(_RETRY_SECONDS)

    async def _pause(self, due: str, revision: int) -> None:
        """Nobody else can shorten the wait for a pass, as that would show that it was forced."""
        if due == "pass":
            self._hurried = False
        end = time.monotonic() + (BOT_SECONDS if due == "bot" else random.uniform(*PASS_SECONDS))
        with suppress(TimeoutError):
            while self.match.revision == revision and not (due == "bot" and self._hurried):
                await asyncio.wait_for(self._wake.wait(), end - time.monotonic())
                self._wake.clear()
                self._hurried &= due == "bot"


def _step_from(revision: int, match: Match) -> bool:
    """Take a step and return True, unless the match has moved on."""
    if match.revision != revision:
        return False
    match.step()
    return True


class Tables:
    """Opens a match for its first viewer, and lets it go with its last."""

    def __init__(self, load: Callable[[str], Match]) -> None:
        self._load = load
        self._open: dict[str, Table] = {}
        self._threads = ThreadPoolExecutor(MAX_TABLES)

    @asynccontextmanager
    async def viewing(self, name: str, viewer: Viewer) -> AsyncIterator[Table]:
        """Seat a viewer at a stored match. Raise BadInput if it cannot be opened, or is full."""
        if name not in self._open and len(self._open) >= MAX_TABLES:
            raise BadInput(f"the server has {MAX_TABLES} games open, which is its limit")
        table = self._open.setdefault(name, Table(self._threads, partial(self._load, name)))
        most = MAX_SPECTATORS if viewer.seat is None else MAX_PER_SEAT
        if sum(other.seat == viewer.seat for other in table.viewers) >= most:
            raise BadInput(f"this link is open in {most} places, which is its limit")
        table.viewers.append(viewer)
        try:
            await table.open()
            yield table
        finally:
            async with table.lock:
                table.viewers.remove(viewer)
                if not table.viewers:
                    table.close()
                    del self._open[name]
