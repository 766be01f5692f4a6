"""Names for the orders in which listeners to one hook run."""

from typing import Final


class Stage:
    """Values for `@hook(order=...)`. Listeners at a lower stage run first, and the default is 0.

    `FIRST` to `LAST` suit any hook. `PLACE_DICE` to `BLANK_ADDED_FACES` are for `before_resolve`,
    and the last three are for `on_attack`.
    """

    FIRST: Final = -20
    EARLY: Final = -10
    LATE: Final = 10
    LAST: Final = 20

    # In `before_resolve`, before any rule counts the faces (DMG-3).
    PLACE_DICE: Final = -50
    CHANGE_DICE: Final = -45
    BLANK_FACES: Final = -40
    ADD_FACES: Final = -30
    ADD_FOR_OTHER_FACES: Final = -20
    ADD_TO_AN_ATTACK: Final = -10
    BLANK_ADDED_FACES: Final = -5

    # In `on_attack` (NY-85).
    ADD_DAMAGE: Final = 10
    MULTIPLY_DAMAGE: Final = 20
    ROLL_FOR_DAMAGE: Final = 30
