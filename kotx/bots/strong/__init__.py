"""The strong bot, its hints and its reasons. docs/reference/bots.md says how it thinks."""

from kotx.bots.strong.bot import Strong
from kotx.bots.strong.hints import Hint, hint
from kotx.bots.strong.reasons import Advice, chances, explain

__all__ = ["Advice", "Hint", "Strong", "chances", "explain", "hint"]
