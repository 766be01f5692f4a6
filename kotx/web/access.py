"""Who may reach the server, and who may sit in a seat."""

import hmac
import ipaddress
import secrets
import socket
from base64 import urlsafe_b64encode
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from kotx.core.errors import BadInput
from kotx.formats.files import read_text, write_text

EVERY_ADDRESS = ("0.0.0.0", "::")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_SECRET_BYTES = 32
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Keys:
    """Makes the key in each link from one secret, so that links outlast a restart."""

    def __init__(self, file: Path) -> None:
        """Read the secret, or write a new one that only its owner can read."""
        file.touch(0o600)
        if not file.stat().st_size:
            write_text(file, secrets.token_hex(_SECRET_BYTES))
        self._secret = read_text(file).strip().encode()
        if len(self._secret) < 2 * _SECRET_BYTES:
            raise BadInput("this secret is cut short; delete it, for new links", source=str(file))

    def key(self, purpose: str) -> str:
        """Return the 144-bit key for a purpose, such as one seat of one game."""
        digest = hmac.digest(self._secret, purpose.encode(errors="replace"), "sha256")
        return urlsafe_b64encode(digest[:18]).decode()

    def fits(self, purpose: str, key: str) -> bool:
        """Return True if this is the key for a purpose."""
        return hmac.compare_digest(self.key(purpose).encode(), key.encode(errors="replace"))

    def link(self, game: str, seat: int | None) -> str:
        """Return what follows the `#` in the link to a seat, or in the spectators' link."""
        place = f"{game}/{'watch' if seat is None else seat}"
        return f"{place}/{self.key(place)}"

    def seat_of(self, link: str) -> tuple[str, int | None]:
        """Return the game and the seat that a link opens, or raise BadInput."""
        place, _, key = link.rpartition("/")
        game, slash, seat = place.partition("/")
        if not slash or not self.fits(place, key):
            raise BadInput("this link opens no seat here; check that it was copied whole")
        return game, None if seat == "watch" else int(seat)


class SameSiteOnly:
    """Refuses a request for another host name or from another site's page."""

    def __init__(self, app: ASGIApp, host: str | None) -> None:
        self._app, self._any_address = app, host in EVERY_ADDRESS
        own = socket.gethostname().lower()
        self._names = {*_LOOPBACK, *([own, f"{own}.local"] if self._any_address else [])}
        if host:
            self._names.add(host.lower())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-cache")
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (refusal := self._refusal(Headers(scope=scope))):
            app = PlainTextResponse(refusal, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "kotx does not answer to this host name. Start it with --host NAME."
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
            return "kotx does not answer another site's pages."
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or (self._any_address and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False
