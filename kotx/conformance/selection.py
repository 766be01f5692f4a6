"""Picking cases by game, part, id and clause."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import Annotated

import attrs

from kotx.conformance.case import Case
from kotx.conformance.case_files import PARTS
from kotx.core.errors import BadInput, describe_unknown, raise_if_errors
from kotx.formats.reading import Reader, known
from kotx.games.setups import GAMES


@attrs.frozen
class Selection:
    """Filters for cases. A case must match one game, all parts, one id and one clause."""

    games: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()

    def apply(self, cases: Sequence[Case]) -> list[Case]:
        """Return the matching cases. Raise BadInput if there are none, or an id matches none."""
        ids = [case.id for case in cases]
        unmatched = (pattern for pattern in self.ids if not any(_matches(i, pattern) for i in ids))
        raise_if_errors(f"id: {describe_unknown('case', pattern, ids)}" for pattern in unmatched)
        if picked := [case for case in cases if self._includes(case)]:
            return picked
        raise BadInput("no case matches all of the filters")

    def _includes(self, case: Case) -> bool:
        named = not self.ids or any(_matches(case.id, pattern) for pattern in self.ids)
        cites = not self.clauses or any(_matches(r, c) for r in case.rules for c in self.clauses)
        return (
            named and cites and case.game in (self.games or GAMES) and {*self.parts} <= {*case.uses}
        )


def select(
    games: Iterable[str] = (),
    parts: Iterable[str] = (),
    ids: Iterable[str] = (),
    clauses: Iterable[str] = (),
) -> Selection:
    """Build a Selection. Raise BadInput for an unknown game or part."""
    reader = Reader(game=GAMES, part=[*PARTS])
    selection = Selection(
        tuple(reader.read(game, Annotated[str, known("game")], "game") for game in games),
        tuple(reader.read(part, Annotated[str, known("part")], "part") for part in parts),
        tuple(ids),
        tuple(clauses),
    )
    raise_if_errors(reader.faults)
    return selection


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name.casefold(), pattern.strip().casefold())
