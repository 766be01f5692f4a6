"""The behaviours of the bundled evolutions: what their data cannot say."""

from kotx.evolutions.behaviours import (
    alienoid,
    cyber_bunny,
    cyber_kitty,
    gigazaur,
    king_kong,
    kraken,
    meka_dragon,
    pandakai,
    space_penguin,
    the_king,
)

MODULES = (
    king_kong,
    alienoid,
    cyber_bunny,
    cyber_kitty,
    gigazaur,
    kraken,
    meka_dragon,
    pandakai,
    space_penguin,
    the_king,
)
