"""What a seat sees of Tokyo."""

from typing import ClassVar

import attrs

from kotx.kaiju.view import CityView


@attrs.define(weakref_slot=False)
class TokyoView(CityView):
    """A seat's view of King of Tokyo."""

    tag: ClassVar[str] = "view.tokyo"
