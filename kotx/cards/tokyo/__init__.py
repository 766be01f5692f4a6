"""The behaviours of the tokyo deck."""

from kotx.cards.rule import by_name

BEHAVIOURS = by_name()
