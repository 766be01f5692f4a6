"""The behaviours of King of Tokyo's power cards: what their data cannot say."""

from kotx.cards.tokyo import buying, dice, fighting, income

MODULES = (buying, dice, fighting, income)
