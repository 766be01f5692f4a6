"""The behaviours of the bundled evolutions: what their data cannot say."""

from kotx.evolutions.behaviours import king_kong

MODULES = (king_kong,)
