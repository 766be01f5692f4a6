"""Parsing what a player types into an action or a command."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from kotx.cli.play import dice
from kotx.core.errors import IllegalAction, quote
from kotx.core.view import Option
from kotx.core.words import slug
from kotx.kaiju.view import CityView
from kotx.race.view import RaceView

COMMANDS = ("hint", "cards", "table", "help", "quit")
_ALIASES = {"?": "table", "board": "table", "exit": "quit"}
_MAX_LENGTH = 200
_LETTERS_WITHOUT_VERB = 3  # so that a stray key buys nothing


def parse_action(typed: str, view: CityView | RaceView, menu: Mapping[str, Option]) -> str:
    """Return a legal action or one of COMMANDS, or raise IllegalAction with a suggestion."""
    if len(typed) > _MAX_LENGTH:
        raise IllegalAction(f"A choice has at most {_MAX_LENGTH} characters.")
    typed = _ALIASES.get(typed.lower(), typed.lower())
    if typed in menu:
        return menu[typed].action
    for option in menu.values():
        if slug(typed) == slug(option.label):
            return option.action
    rolling = isinstance(view, CityView) and bool(dice.rerollable(view))
    verb, _, rest = " ".join(typed.split()).partition(" ")
    if isinstance(view, CityView) and rolling:
        if "keep".startswith(verb) or "reroll".startswith(verb) or verb == "roll":
            return dice.parse_reroll(view, rest, keeping=verb[0] == "k")
        if verb.startswith("#") or dice.is_named(view, verb):
            raise IllegalAction(
                f"Say which: {quote(f'keep {typed}')} or {quote(f'reroll {typed}')}"
            )

    options = [*(option.action for option in menu.values()), *COMMANDS]
    match _matches(slug(typed.replace(",", " ")), options):
        case [only]:
            return only
        case [_, _, *more] as several:
            some = " or ".join(several[:4]) + (" or others" if len(more) > 2 else "")
            raise IllegalAction(f"{quote(typed)} could be {some}.")
    guesses = [*options, *(f"{v} {rest}".strip() for v in ("keep", "reroll") if rolling)]
    close = get_close_matches(typed, guesses, n=1)
    advice = f"Did you mean {quote(str(close[0]))}?" if close else "Type one, its number, or help."
    raise IllegalAction(f"{quote(typed)} is not a choice now. {advice}")


def _matches(typed: str, options: Sequence[str]) -> list[str]:
    """Return the options that match exactly, or else by verb prefix, or else by word prefix."""
    if not typed or typed.isdigit():
        return []
    words = typed.split("-")
    fitting = [option for option in options if _abbreviates(words, slug(option).split("-"))]
    return (
        [option for option in options if typed in (slug(option), slug(option).partition("-")[2])]
        or [option for option in fitting if option.startswith(words[0])]
        or (fitting if len(typed) >= _LETTERS_WITHOUT_VERB else [])
    )


def _abbreviates(short: Sequence[str], words: Sequence[str]) -> bool:
    """Return True if each of `short` starts one of the words, in order. Numbers match whole."""
    rest = iter(words)
    return all(any(w == s if s.isdigit() else w.startswith(s) for w in rest) for s in short)
