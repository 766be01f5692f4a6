"""Opening files of older formats. Nothing else in kotx knows of old formats or old rulings."""

from typing import Any

from kotx.core.errors import BadInput
from kotx.formats import saves
from kotx.migrations import steps  # noqa: F401 - a later save may hold these steps


def upgrade(fields: dict[str, Any], source: str) -> dict[str, Any]:
    """Return the fields of a save, record or embedded state in today's layout."""
    if fields["version"] == saves.VERSION:
        return fields
    from kotx.migrations import version_1, version_3

    is_whole = saves.is_whole(fields)
    if fields["version"] == 1:
        if "state" in fields and not is_whole:
            raise BadInput(saves.DAMAGED, source=source)
        fields, is_whole = version_1.upgrade_fields(fields), True
    fields = version_3.upgrade_fields(fields, is_whole)  # format 3 only added to format 2
    return {**fields, "checksum": saves.checksum(fields) if is_whole else None}
