"""The behaviours of the new_york deck."""

from kotx.cards.rule import by_name

BEHAVIOURS = by_name()
