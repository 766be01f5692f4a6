"""The behaviours of the bundled evolutions: what their data cannot say."""

from kotx.evolutions.behaviours import (
    alienoid,
    cyber_kitty,
    gigazaur,
    king_kong,
    meka_dragon,
    pandakai,
    space_penguin,
    the_king,
)

MODULES = (
    king_kong,
    alienoid,
    cyber_kitty,
    gigazaur,
    meka_dragon,
    pandakai,
    space_penguin,
    the_king,
)
