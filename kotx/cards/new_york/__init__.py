"""The behaviours of King of New York's power cards: what their data cannot say."""

from kotx.cards.new_york import army, dice, fame, fighting, trade, travel

MODULES = (army, dice, fame, fighting, trade, travel)
