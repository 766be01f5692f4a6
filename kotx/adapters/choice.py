"""A seat's decision, as its information state in OpenSpiel recalls it."""

from collections.abc import Iterator
from typing import Any

import attrs

from kotx.core.converting import to_plain
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.rules import Rules
from kotx.core.table import BaseTable


class Choice:
    """A seat's action, and what it knew as it chose. `str` puts that into words, once.

    A search reads almost none of its log, so a copy of the table is kept until then.
    """

    __slots__ = ("_known",)

    def __init__(self, game: Game[Any], seat: int, action: str) -> None:
        moment = getattr(game.pending, "moment", "")
        self._known: Any = (game.rules, game.table.copy(), seat, moment, action)

    def __str__(self) -> str:
        if not isinstance(known := self._known, str):
            known = self._known = _in_words(*known)  # which lets go of the others' secrets
        return known


def _in_words(rules: Rules[Any], table: BaseTable, seat: int, moment: str, action: str) -> str:
    return f"> {' '.join((moment, *_secrets(rules, table, seat)))}: {action}"


def _secrets(rules: Rules[Any], table: BaseTable, seat: int) -> Iterator[str]:
    """Yield what a seat knew as it decided but no event reports: all that a spectator lacks."""
    for name, plugin in rules.plugins.items():
        if type(plugin).view is not Plugin.view:
            own, public = plugin.view(table, seat), plugin.public_view(table)
            if type(own) is type(public) and attrs.has(kind := type(own)):
                values = ((field.name, getattr(own, field.name)) for field in attrs.fields(kind))
                own = {key: value for key, value in values if value != getattr(public, key)}
            yield f"{name} {to_plain(own)}"
