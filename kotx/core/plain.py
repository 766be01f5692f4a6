"""The base of the records that front ends and other languages are sent."""

from typing import Any, ClassVar

from kotx.core.converting import to_plain

IN_CATALOGUE = {"kotx": "in the catalogue"}
"""Field metadata that leaves a view's field out of `to_dict`, for data that never changes."""


class Plain:
    """A record with a stable `type`, that can be sent as JSON."""

    __slots__ = ()
    tag: ClassVar[str]
    also_in_dict: ClassVar[dict[str, str]] = {"type": "tag"}

    def to_dict(self) -> dict[str, Any]:
        """Return this object as plain JSON data, as described by `kotx.json_schema()`."""
        data: dict[str, Any] = to_plain(self)
        return data
