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
    """A monster took Superstar. `taken_from` is the previous holder, if any."""

    hook = "on_superstar"
    seat: int
    taken_from: int | None


VALUE_HOOKS = {
    "wreck_targets": (
        "The roller's seat",
        "A list of `kotx.new_york.Target`, whatever they cost",
    ),
    "weak_tiles": ("The roller's seat", "A tuple of the tiles that cost it one face less"),
    "superstar_faces": ("The roller's seat", "The Celebrity faces that take Superstar"),
    "toll": ("A seat", "What a move of its own choosing costs"),
}
"""The subject and the value of each value hook."""
HOOKS = (OnDestroy, OnSuperstar, *VALUE_HOOKS)
