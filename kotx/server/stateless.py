"""A pack's `state`: its save, compressed into a short line of text that the client keeps."""

import zlib
from base64 import b64decode, b64encode
from functools import cache
from importlib.resources import files

from kotx.core.errors import BadInput, KotxError, quote
from kotx.embed import Pack
from kotx.formats.files import MAX_FILE_SIZE

PREFIX = "kotx1:"
"""It names the compression. The save inside has a version of its own."""


@cache
def _dictionary() -> bytes:
    """Return two typical saves. What a state shares with them, most of it, need not travel.

    States that clients have stored need these very bytes, so other bytes need another PREFIX.
    """
    return files("kotx.server").joinpath("dictionary.json").read_bytes()


def write_state(pack: Pack) -> str:
    """Return a pack's state."""
    compressor = zlib.compressobj(zdict=_dictionary())
    packed = compressor.compress(pack.dumps().encode()) + compressor.flush()
    return PREFIX + b64encode(packed).decode()


def read_state(state: object) -> Pack:
    """Return the pack that has this state, or raise BadInput."""
    if not isinstance(state, str) or not state.startswith(PREFIX):
        wanted = f"the `state` of an earlier reply, which starts with {PREFIX!r}"
        raise BadInput(f"state: expected {wanted}, not {quote(state)}")
    try:
        return Pack.loads(_unpack(state.removeprefix(PREFIX)))
    except KotxError as error:  # such as a plugin that is not installed here
        causes = (line.removeprefix("pack state: ") for line in str(error).splitlines())
        raise BadInput(*causes, source="state") from None


def _unpack(text: str) -> str:
    """Of a save past the limit on size, return only enough to be refused."""
    reader = zlib.decompressobj(zdict=_dictionary())
    try:
        save = reader.decompress(b64decode(text, validate=True), MAX_FILE_SIZE + 1).decode("ascii")
    except (ValueError, zlib.error):
        save = ""
    if len(save) <= MAX_FILE_SIZE and not (save and reader.eof and not reader.unused_data):
        raise BadInput("it was cut short or altered; pass it exactly as it came")
    return save
