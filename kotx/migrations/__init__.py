"""Opening files of older formats. Nothing else in kotx knows of old formats or old rulings."""

from typing import Any

from kotx.core.errors import BadInput
from kotx.formats import saves
from kotx.migrations import steps  # noqa: F401 - a later save may hold these steps


def upgrade(fields: dict[str, Any], source: str) -> dict[str, Any]:
    """Return the fields of a save, record or embedded state in today's layout."""
    if fields["version"] > 1:  # format 3 only added steps and fields to format 2
        return fields
    from kotx.migrations.version_1 import upgrade_fields

    if "state" in fields and fields.get("checksum") != saves.checksum(fields):
        raise BadInput(saves.DAMAGED, source=source)
    fields = upgrade_fields(fields)
    return {**fields, "checksum": saves.checksum(fields)}
