"""A board's geometry: where a spin leads a marker or Kong, and how far the Building is."""

from collections.abc import Mapping
from functools import cache, cached_property
from graphlib import TopologicalSorter
from itertools import pairwise
from types import MappingProxyType

from kotx.race.plan import (
    BUILDING,
    HOSPITAL,
    RED_CROSS,
    START,
    TUNNEL,
    Card,
    Kind,
    Plan,
)


class Board:
    """A read-only board, built by `read_board` from a validated plan."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.cards: Mapping[str, Card] = {card.id: card for card in plan.cards}
        self.deck = tuple(card.id for card in plan.cards for _ in range(card.copies))
        self.sectors: Mapping[str, tuple[int, int]] = {
            f"{s.outer} {s.inner}": (s.outer, s.inner) for s in plan.spinner
        }
        self.dial = tuple(f"{s.outer} {s.inner}" for s in plan.spinner for _ in range(s.size))
        self.outers = tuple(sorted({sector.outer for sector in plan.spinner}))
        self.reach = self.outers[-1]

        kinds: dict[str, Kind] = dict.fromkeys((START, HOSPITAL, RED_CROSS), "plain")
        names = {START: "Start", HOSPITAL: "the Hospital", RED_CROSS: "the Red Cross"}
        names[BUILDING] = "the Empire State Building"
        self.ahead: dict[str, str] = {}
        """The next space on a space's own path."""
        self.behind = {START: START}
        for path in plan.paths:
            ids = path.ids
            kinds.update(zip(ids, path.spaces, strict=True))
            names.update((space, f"{path.name} {n}") for n, space in enumerate(ids, start=1))
            self.ahead.update(pairwise([*ids, path.joins]))
            self.behind.update(zip(ids, [path.leaves, *ids], strict=False))
        self.kinds: Mapping[str, Kind] = kinds
        self.names: Mapping[str, str] = names
        self.exits: dict[str, tuple[str, ...]] = {s: (ahead,) for s, ahead in self.ahead.items()}
        self.exits |= {START: (), HOSPITAL: (), BUILDING: (), RED_CROSS: plan.red_cross}
        for path in plan.paths:
            self.exits[path.leaves] += (path.ids[0],)

        trail = [TUNNEL, *plan.kong.ids, BUILDING]
        onward = dict(pairwise(trail))
        for detour in plan.kong.detours:
            onward.update(pairwise([*detour.ids, detour.joins]))

        self.trail: Mapping[str, str] = onward
        """The next footprint, if no arrow is followed."""
        self.destinations = cache(self._destinations)
        self.kong_after = cache(self._kong_after)
        vars(self).update(
            {k: MappingProxyType(v) for k, v in vars(self).items() if type(v) is dict}
        )
        self.finished = True

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, "finished"):  # views show the board that every race shares
            raise AttributeError("a board is part of the rules and cannot be edited")
        super().__setattr__(name, value)

    def _destinations(self, space: str, count: int, kong_is_home: bool) -> tuple[str, ...]:
        """Return the end of each route that uses the whole count (RACE-30, RACE-33)."""
        ends = [space] if count else []
        for _ in range(count):
            ends = [*dict.fromkeys(exit for end in ends for exit in self.exits[end])]
        return tuple(end for end in ends if end != BUILDING or kong_is_home)

    def _kong_after(self, footprint: str, count: int) -> str:
        """Return Kong's footprint after a move, taking any arrow first (RACE-19, RACE-22)."""
        if count and footprint in self.plan.kong.arrows:
            footprint, count = self.plan.kong.arrows[footprint], count - 1
        for _ in range(count):
            footprint = self.trail.get(footprint, BUILDING)
        return footprint

    def after_card(self, space: str, card: Card) -> str:
        """Return where a card sends a marker: never past Start or into the Building (RACE-26)."""
        if card.go_to:
            return card.go_to
        end = space
        for _ in range(abs(card.move)):
            end = self.ahead[end] if card.move > 0 else self.behind[end]
            if end == BUILDING:
                return space
        return end

    def is_exactly_away(self, space: str, count: int) -> bool:
        """Return True if some route from a space to the Building is exactly `count` long."""
        return BUILDING in self.destinations(space, count, True)

    @cached_property
    def distance(self) -> Mapping[str, int]:
        """Map each space to its fewest steps to the Building, via the Red Cross if needed."""
        distance = {BUILDING: 0}
        for space in self.spaces_nearest_first():
            if exits := self.exits[space]:
                distance[space] = 1 + min(distance[exit] for exit in exits)
        return MappingProxyType(distance | {HOSPITAL: distance[RED_CROSS] + 1})

    def spaces_nearest_first(self) -> list[str]:
        """List each space after those that it leads to. Raise CycleError if the paths loop."""
        return [*TopologicalSorter(self.exits).static_order()]

    def __reduce__(self) -> tuple[type["Board"], tuple[Plan]]:
        return Board, (self.plan,)

    def __repr__(self) -> str:
        return f"<Board {self.plan.name!r}>"
