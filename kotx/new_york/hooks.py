"""The hooks that only New York has."""

from kotx.core.hooks import Trigger
from kotx.core.steps import step


@step("new-york.on-destroy")
class OnDestroy(Trigger):
    """A monster destroyed a building or a unit, and has had its reward."""

    hook = "on_destroy"
    seat: int
    tile: str
    borough: str


@step("new-york.on-superstar")
class OnSuperstar(Trigger):
    """A monster took Superstar, from the table or from another."""

    hook = "on_superstar"
    seat: int
    taken_from: int | None


HOOKS = (
    *(OnDestroy, OnSuperstar),
    "wreck_targets",  # seat, its Targets, whatever they cost
    "weak_tiles",  # seat, the tiles that cost it one face less
    "superstar_faces",  # seat, the Celebrity faces that it needs to take Superstar
    "toll",  # seat, what a move of its own choosing costs
)
