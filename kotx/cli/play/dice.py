"""Showing the dice, and reading which of them a person keeps or throws again."""

import re
from collections import Counter

from rich.text import Text

from kotx.cli.screen import wrap_items
from kotx.core.actions import Action, action
from kotx.core.chance import Dice, less
from kotx.core.errors import IllegalAction, describe_unknown, quote
from kotx.core.words import capitalise, join_words, pluralize
from kotx.kaiju.view import CityView

_COLOURS = {
    **dict.fromkeys(("heart", "heal"), "red"),
    **dict.fromkeys(("smash", "attack"), "magenta"),
    "energy": "green",
    "destruction": "blue",
    "ouch": "cyan",
}


def draw_dice(view: CityView) -> Text:
    """Draw the dice in a row, numbered while some may be rerolled."""
    rolling = view.moment == "roll" and rerollable(view)
    return wrap_items(
        Text.assemble(
            (f"#{number}" if rolling else "", "dim"),
            (f"[{face}]", f"bold reverse {_COLOURS.get(face, 'yellow')}"),
        )
        for number, face in enumerate(view.dice, start=1)
    )


def rerollable(view: CityView) -> Dice:
    """Return the faces of the dice that may be rerolled now."""
    rerolls = (choice.args for choice in view.actions if choice.verb == "reroll")
    return max(rerolls, key=len, default=()) if view.moment == "roll" else ()


def reroll_help(view: CityView) -> list[Text]:
    """Return the syntax reminders for a reroll, and a note on any locked faces."""
    if not (free := rerollable(view)):
        return []
    notes = ["keep FACES", "reroll FACES", "reroll #1 #2", "hint"]
    locked = sorted({*view.dice} - {*free})
    stuck = [Text(f"{join_words(locked)} cannot be rerolled", "red")] if locked else []
    return [*map(Text, notes), *stuck]


def keep_command(view: CityView, kept: Dice) -> str:
    """Return the command that keeps these dice."""
    if len(kept) == len(view.dice):
        return "stop"
    return f"keep {' '.join(kept)}" if kept else "reroll all"


def parse_reroll(view: CityView, words: str, keeping: bool) -> Action:
    """Parse a reroll of the named dice, or with `keeping` of all the other unlocked dice."""
    free, named = rerollable(view), _named(view, words)
    if keeping or words.strip() == "all":
        others = less(view.dice, named if keeping else ())
        named = tuple((Counter(others) & Counter(free)).elements())
    choice = action(f"reroll {' '.join(named)}" if named else "stop")
    if choice not in view.actions:
        raise IllegalAction(f"You may throw only these again: {' '.join(free)}")
    return choice


def _named(view: CityView, text: str) -> Dice:
    """Parse dice. A number is a face if the dice have numbers, and a position after a #."""
    if text.strip() in ("all", "none"):
        return view.dice if text.strip() == "all" else ()
    by_place = "#" in text or not any(face.isdigit() for face in view.city.faces)
    number = r"\d{1,2}" if by_place and len(view.dice) > 9 else r"\d"
    words = re.findall(rf"({number}|[^\d\s,#*!]+)(\*?)", text)
    if not words:
        raise IllegalAction(f"Name the dice, as in: keep {view.dice[-1]}, or: reroll #1")
    places = {str(place): face for place, face in enumerate(view.dice, start=1)}
    named: list[str] = []
    for word, every in words:
        if by_place and word.isdigit():
            if word not in places:
                raise IllegalAction(f"Name each die once, from #1 to #{len(view.dice)}.")
            named.append(places.pop(word))
        else:
            face = _face(view, word)
            named += [face] * (view.dice.count(face) or 1 if every else 1)
    if extra := less(tuple(named), view.dice):
        have = pluralize(view.dice.count(extra[0]), "die", "dice")
        raise IllegalAction(f"You have {have} showing {extra[0]}.")
    return tuple(named)


def _face(view: CityView, word: str) -> str:
    faces = [face for face in view.city.faces if face.startswith(word)]
    if len(faces) == 1:
        return faces[0]
    if word.isdigit():
        raise IllegalAction(f"No face is {quote(word)}. For a die by its number, type #{word}.")
    raise IllegalAction(capitalise(describe_unknown("face", word, faces or view.city.faces)))
