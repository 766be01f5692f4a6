"""The base of the records that front ends and other languages are sent."""

from typing import Any, ClassVar

from kotx.core.converting import to_plain

IN_CATALOGUE = {"kotx": "in the catalogue"}
"""Metadata for a field of a view that never changes in a game, and so is left out of its dict."""


class Plain:
    """A record with a stable `type`, that can be sent as JSON."""

    __slots__ = ()
    tag: ClassVar[str]
    also_in_dict: ClassVar[dict[str, str]] = {"type": "tag"}

    def to_dict(self) -> dict[str, Any]:
        """Return it as plain JSON data. `kotx.json_schema()` describes every `type`."""
        data: dict[str, Any] = to_plain(self)
        return data
