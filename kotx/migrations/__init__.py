"""Opening files of older formats. Nothing else in kotx knows of old formats or old rulings."""

from typing import Any

from kotx.formats import saves
from kotx.migrations import steps  # noqa: F401 - a later save may hold these steps


def upgrade(fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of a save, record or embedded state in today's layout.

    A file whose checksum was wrong still has a wrong one.
    """
    if fields["version"] == saves.VERSION:
        return fields
    from kotx.migrations.version_1 import upgrade_fields

    if "state" in fields and fields.get("checksum") != saves.checksum(fields):
        return fields
    fields = upgrade_fields(fields)
    return {**fields, "checksum": saves.checksum(fields)}
