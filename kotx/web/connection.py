"""One WebSocket: a link to join by, then a seat's requests one way and its updates the other."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import attrs
from starlette.websockets import WebSocket, WebSocketDisconnect

from kotx.core.errors import BadInput, IllegalAction, KotxError, raise_if_errors
from kotx.core.words import capitalise
from kotx.formats.files import parse_json
from kotx.formats.reading import Reader
from kotx.formats.saves import encode
from kotx.match import Match, StaleMove
from kotx.web.access import Keys
from kotx.web.tables import Table, Tables, Viewer, log

MAX_MESSAGE = 2_048
"""In bytes, from a page."""
REQUESTS_A_SECOND = 50
JOIN_SECONDS = 10
REFUSED = 4000
"""The code of a close after which a page should not try again."""


@attrs.frozen
class _Request:
    type: Literal["join", "move", "undo", "answer-undo", "resign", "hint", "skip", "review"]
    link: str = ""
    revision: int = -1
    action: str = ""
    agree: bool = False
    step: int = 0


class Connection:
    """Serves one page. Its seat comes from its link, and never from a later message."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def serve(self, keys: Keys, tables: Tables) -> None:
        """Answer the page until it goes."""
        try:
            async with asyncio.timeout(JOIN_SECONDS):
                name, seat = keys.seat_of((await self._receive()).link)
            viewer = Viewer(seat)
            async with tables.viewing(name, viewer) as table:
                await self._send(await table.call(lambda match: _welcome(match, seat)))
                updates = asyncio.create_task(self._send_updates(table, viewer))
                try:
                    await self._answer_requests(table, seat)
                finally:
                    updates.cancel()
        except KotxError as error:
            await self._refuse(error)
            await self._socket.close(REFUSED)

    async def _send_updates(self, table: Table, viewer: Viewer) -> None:
        since = None
        with suppress(WebSocketDisconnect):
            while True:
                async with table.lock:
                    viewer.news.clear()
                    update = table.match.update(viewer.seat, since)
                since, stuck = update.revision, table.stuck
                await self._send({"type": "update", "update": update.to_dict(), "stuck": stuck})
                await viewer.news.wait()

    async def _answer_requests(self, table: Table, seat: int | None) -> None:
        while True:
            try:
                await self._answer(await self._receive(), table, seat)
            except KotxError as error:
                await self._refuse(error)
            await asyncio.sleep(1 / REQUESTS_A_SECOND)

    async def _answer(self, asked: _Request, table: Table, seat: int | None) -> None:
        if asked.type == "skip":
            table.hurry(seat)
        elif asked.type == "review":
            await self._send(await table.call(lambda match: _review(match, seat, asked.step)))
        elif seat is None:
            raise IllegalAction("a spectator can only watch")
        elif asked.type == "hint":
            await self._send(await table.call(lambda match: _hint(match, seat)))
        else:
            await table.change(_change(asked, seat))

    async def _receive(self) -> _Request:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect(message["code"])
        reader = Reader()
        asked: _Request = reader.read(parse_json(message.get("text") or "", ""), _Request, "")
        raise_if_errors(reader.faults)
        return asked

    async def _refuse(self, error: KotxError) -> None:
        """Send the cause, unless it comes from a file or a plugin, as it could hold a secret."""
        text = str(error)
        if error.source if isinstance(error, BadInput) else not isinstance(error, IllegalAction):
            log.error("A request failed: %s", error)
            text = "the game could not be opened, played or stored; the server's log says why"
        stale = isinstance(error, StaleMove)
        await self._send({"type": "refused", "text": capitalise(text), "stale": stale})

    async def _send(self, message: dict[str, Any]) -> None:
        await self._socket.send_text(encode(message))


def _change(asked: _Request, seat: int) -> Callable[[Match], object]:
    changes: dict[str, Callable[[Match], object]] = {
        "move": lambda match: match.move(seat, asked.revision, asked.action),
        "undo": lambda match: match.undo(seat, asked.revision),
        "answer-undo": lambda match: match.answer_undo(seat, asked.revision, asked.agree),
        "resign": lambda match: match.resign(seat),
    }
    if asked.type not in changes:
        raise BadInput("this page has joined already")
    return changes[asked.type]


def _welcome(match: Match, seat: int | None) -> dict[str, Any]:
    return {
        "type": "welcome",
        "seat": seat,
        "catalogue": match.catalogue().to_dict(),
        "played_by": match.played_by,
        "notices": match.notices,
    }


def _hint(match: Match, seat: int) -> dict[str, Any]:
    return {"type": "hint", "revision": match.revision, "hint": match.hint(seat).to_dict()}


def _review(match: Match, seat: int | None, step: int) -> dict[str, Any]:
    update = match.review(seat, step).to_dict()
    return {"type": "review", "step": step, "steps": match.steps, "update": update}
