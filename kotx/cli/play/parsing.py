"""Working out which action or command a player's words mean."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from kotx.cli.play import dice
from kotx.cli.play.questions import default_option, menu
from kotx.core.errors import IllegalAction, quote
from kotx.core.words import slug
from kotx.kaiju.runtime.held import id_of
from kotx.kaiju.view import CityView
from kotx.match import Update

_COMMANDS = ("hint", "cards", "table", "help", "quit")
_IN_FULL = ("undo", "resign")  # so that no stray key means one
_ALIASES = {"?": "table", "board": "table", "exit": "quit"}
_MAX_LENGTH = 200
_LETTERS_WITHOUT_VERB = 3  # so that a stray key buys nothing


def interpret(typed: str, update: Update) -> str:
    """Return a command, or an action for the match to judge, or else the words as they are."""
    if len(typed) > _MAX_LENGTH:
        raise IllegalAction(f"A choice has at most {_MAX_LENGTH} characters.")
    view, listed = update.view, menu(update)
    typed = _ALIASES.get(typed.lower(), " ".join(typed.lower().split()))
    if option := listed.get(typed) if typed else default_option(update):
        return option.action
    if not typed:
        raise IllegalAction("Enter alone does nothing here. Type a choice, or help.")
    if typed in _IN_FULL:
        return typed
    verb, _, rest = typed.partition(" ")
    if isinstance(view, CityView) and view.moment == "roll":
        if "keep".startswith(verb) or "reroll".startswith(verb) or verb == "roll":
            return dice.parse_reroll(view, rest, keeping=verb[0] == "k")
        if verb[0] == "#" or dice.is_named(view, verb) or slug(typed).replace("-", "").isdigit():
            raise IllegalAction(dice.says_too_little(view, typed))

    labels = _labels(update)
    words, spellings = slug(typed.replace(",", " ")), _spellings(labels)
    refused = {slug(choice): choice for choice in _refused(update)}
    # A card that is named in full is never taken for the start of another's name.
    found = _exact(words, spellings) or _exact(words, refused) or _shortened(words, spellings)
    if len(found) > 1:
        some = " or ".join(quote(labels[choice]) for choice in found[:4])
        raise IllegalAction(f"{quote(typed)} could be {some}{' or others' * (len(found) > 4)}.")
    found = found or _shortened(words, refused)
    return found[0] if len(found) == 1 else typed


def advice(choice: str, update: Update) -> str:
    """Return what to say of a choice that the match has refused without a reason."""
    verb, _, rest = choice.partition(" ")
    labels = _labels(update) | {command: command for command in _IN_FULL}
    guesses = {spelling: labels[meant] for spelling, meant in _spellings(labels).items()}
    if isinstance(update.view, CityView) and (free := dice.rerollable(update.view)):
        if verb == "reroll":
            return f"You may throw only these again: {' '.join(free)}."
        for meant in get_close_matches(verb, ("keep", "reroll")):
            guesses[slug(f"{meant} {rest}")] = f"{meant} {rest}".strip()
    close = get_close_matches(slug(choice), guesses, n=1)
    advice = f"Did you mean {quote(guesses[close[0]])}?" if close else "Type one that is, or help."
    return f"{quote(choice)} is not a choice now. {advice}"


def _labels(update: Update) -> dict[str, str]:
    actions: dict[str, str] = {option.action: option.label for option in menu(update).values()}
    return actions | {command: command for command in _COMMANDS}


def _spellings(labels: Mapping[str, str]) -> dict[str, str]:
    """Return each choice by its own words, and by those of its label."""
    return {slug(c): c for c in labels} | {slug(label): c for c, label in labels.items()}


def _refused(update: Update) -> list[str]:
    """Return the actions that would buy or play the cards in sight that are out of reach."""
    cards = (card for card in update.cards if card.refusal)
    return [f"{'play' if card.place == 'hand' else 'buy'} {id_of(card.key)}" for card in cards]


def _exact(typed: str, spellings: Mapping[str, str]) -> list[str]:
    """Return the choices that are typed in full, with their verb or else without it."""
    if typed in spellings:
        return [spellings[typed]]
    whole = (c for spelling, c in spellings.items() if typed == spelling.partition("-")[2])
    return [*dict.fromkeys(whole)] if typed and not typed.isdigit() else []


def _shortened(typed: str, spellings: Mapping[str, str]) -> list[str]:
    """Return the choices that the typed words abbreviate, from the verb on if any do."""
    if not typed or typed.isdigit():
        return []
    words = typed.split("-")
    fitting = [spelling for spelling in spellings if _abbreviates(words, spelling.split("-"))]
    with_verb = [spelling for spelling in fitting if spelling.startswith(words[0])]
    fitting = with_verb or (fitting if len(typed) >= _LETTERS_WITHOUT_VERB else [])
    return [*dict.fromkeys(spellings[spelling] for spelling in fitting)]


def _abbreviates(short: Sequence[str], words: Sequence[str]) -> bool:
    """Return True if each of `short` starts one of the words, in order. Numbers match whole."""
    rest = iter(words)
    return all(any(w == s if s.isdigit() else w.startswith(s) for w in rest) for s in short)
