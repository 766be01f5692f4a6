"""The strong bot, and its hints. docs/bots.md says how it thinks."""

from kotx.bots.strong.bot import Strong
from kotx.bots.strong.hints import Hint, hint

__all__ = ["Hint", "Strong", "hint"]
