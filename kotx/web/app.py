"""The routes, and the server that runs them."""

import mimetypes
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from kotx.assembly.discovery import PluginLike
from kotx.core.errors import BadInput, KotxError
from kotx.core.words import capitalise
from kotx.formats.saves import encode
from kotx.match import Folder
from kotx.web.access import EVERY_ADDRESS, Keys, SameSiteOnly
from kotx.web.connection import MAX_MESSAGE, Connection
from kotx.web.lobby import Lobby
from kotx.web.tables import Tables

MAX_CONNECTIONS = 800
"""WebSockets. With the pages being fetched, that stays under the usual limit of 1,024 files."""
MAX_SET_UP = 200_000
"""In bytes, with any board file."""
_OWNER = "owner"


class Site:
    """The pages and the two routes behind them: `/games` for the first page, and `/socket`."""

    def __init__(
        self,
        folder: Folder,
        host: str | None,
        expansions: Sequence[str] = (),
        plugins: Sequence[PluginLike] = (),
    ) -> None:
        """With a `host`, listing and creating games need the owner's key."""
        self._keys, self._host = Keys(folder.path / "secret"), host
        self._lobby = Lobby(folder, self._keys, expansions, plugins)
        self._tables = Tables(partial(folder.open, paced=True, plugins=self._lobby.plugins))
        self._connections = 0
        mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text
        routes = [
            Route("/games", self._games, methods=["GET", "POST"]),
            WebSocketRoute("/socket", self._socket),
            Mount("/", StaticFiles(packages=[("kotx.web", "static")], html=True)),
        ]
        self.app = Starlette(routes=routes, middleware=[Middleware(SameSiteOnly, host=host)])

    def address(self, port: int) -> str:
        """Return the address of the first page, with the owner's key if that is needed."""
        if self._host is None:
            return f"http://127.0.0.1:{port}/"
        name = socket.gethostname() if self._host in EVERY_ADDRESS else self._host
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/#{self._keys.key(_OWNER)}"

    async def _games(self, request: Request) -> Response:
        key = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._host is not None and not self._keys.fits(_OWNER, key):
            cause = "Only the person who started kotx can list or set up games, from the address"
            return _reply(
                {"error": f"{cause} that it printed. Ask them for a link to a seat."}, 403
            )
        if request.method != "POST":
            return _reply(await run_in_threadpool(self._lobby.listing))
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_SET_UP:
                return _reply({"error": f"A set-up has at most {MAX_SET_UP:,} bytes."}, 413)
        try:
            return _reply(
                await run_in_threadpool(self._lobby.create, body.decode(errors="replace"))
            )
        except KotxError as error:
            return _reply({"error": capitalise(str(error))}, 400)

    async def _socket(self, connection: WebSocket) -> None:
        if self._connections >= MAX_CONNECTIONS:
            return await connection.close()
        self._connections += 1
        try:
            with suppress(WebSocketDisconnect, TimeoutError):
                await connection.accept()
                await Connection(connection).serve(self._keys, self._tables)
        finally:
            self._connections -= 1


def _reply(data: object, status: int = 200) -> Response:
    return Response(encode(data), status, {"Cache-Control": "no-store"}, "application/json")


def run(
    path: Path,
    host: str | None,
    port: int,
    expansions: Sequence[str],
    plugins: Sequence[PluginLike],
    on_ready: Callable[[str], None],
) -> None:
    """Serve the games in a folder until a signal comes. `on_ready` is given the first page."""
    with _own(folder := Folder(path)):
        site = Site(folder, host, expansions, plugins)
        listener = _listen(host or "127.0.0.1", port)
        config = uvicorn.Config(
            site.app,
            log_level="warning",
            use_colors=False,
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE,
            ws_per_message_deflate=False,
            limit_concurrency=MAX_CONNECTIONS + 150,
            timeout_graceful_shutdown=2,
        )
        on_ready(site.address(listener.getsockname()[1]))
        uvicorn.Server(config).run([listener])


@contextmanager
def _own(folder: Folder) -> Iterator[None]:
    """Two servers on one folder would write over each other's moves."""
    try:
        held = FileLock(folder.path / "lock").acquire(blocking=False)
    except Timeout:
        cause = "another `kotx web` is using this folder; stop it, or give another --dir"
        raise BadInput(cause, source=str(folder.path)) from None
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror}", source=str(folder.path)) from None
    with held:
        yield


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"cannot listen on {host}, port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio skips such a socket
    return listener
