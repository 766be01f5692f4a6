"""Showing the dice, and reading which of them a person keeps or throws again."""

import re
from collections import Counter
from collections.abc import Iterable

from rich.text import Text

from kotx.cli.screen import capitalised, flowed
from kotx.core.actions import Action, action
from kotx.core.chance import Dice
from kotx.core.errors import IllegalAction, describe_unknown, quote
from kotx.core.words import join_words, pluralize
from kotx.kaiju.view import CityView

_COLOURS = {
    **dict.fromkeys(("heart", "heal"), "red"),
    **dict.fromkeys(("smash", "attack"), "magenta"),
    "energy": "green",
    "destruction": "blue",
    "ouch": "cyan",
}


def shown(view: CityView) -> Text:
    """The dice in a row, numbered while some may be thrown again."""
    rolling = view.moment == "roll" and rerollable(view)
    return flowed(
        Text.assemble(
            (f"#{number}" if rolling else "", "dim"),
            (f"[{face}]", f"bold reverse {_COLOURS.get(face, 'yellow')}"),
        )
        for number, face in enumerate(view.dice, start=1)
    )


def rerollable(view: CityView) -> Dice:
    rerolls = (choice.args for choice in view.actions if choice.verb == "reroll")
    return max(rerolls, key=len, default=()) if view.moment == "roll" else ()


def examples(view: CityView) -> list[Text]:
    """How to ask for a reroll."""
    if not (free := rerollable(view)):
        return []
    notes = ["keep FACES", "reroll FACES", "reroll #1 #2", "hint"]
    locked = sorted({*view.dice} - {*free})
    stuck = [Text(f"{join_words(locked)} cannot be rerolled", "red")] if locked else []
    return [*map(Text, notes), *stuck]


def as_kept(view: CityView, kept: Dice) -> str:
    """What to type to keep these dice."""
    if len(kept) == len(view.dice):
        return "stop"
    return f"keep {' '.join(kept)}" if kept else "reroll all"


def less(dice: Iterable[str], others: Iterable[str]) -> Dice:
    return tuple((Counter(dice) - Counter(others)).elements())


def reroll(view: CityView, words: str, keeping: bool) -> Action:
    """The action that throws the named dice again, or all the others that may be thrown."""
    free, named = rerollable(view), _named(view, words)
    if keeping or words.strip() == "all":
        others = less(view.dice, named if keeping else ())
        named = tuple((Counter(others) & Counter(free)).elements())
    choice = action(f"reroll {' '.join(named)}" if named else "stop")
    if choice not in view.actions:
        raise IllegalAction(f"You may throw only these again: {' '.join(free)}")
    return choice


def _named(view: CityView, text: str) -> Dice:
    """Numbers are faces where the dice have such faces, unless a # makes them places in the row."""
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
    if extra := less(named, view.dice):
        have = pluralize(view.dice.count(extra[0]), "die", "dice")
        raise IllegalAction(f"You have {have} showing {extra[0]}.")
    return tuple(named)


def _face(view: CityView, word: str) -> str:
    faces = [face for face in view.city.faces if face.startswith(word)]
    if len(faces) == 1:
        return faces[0]
    if word.isdigit():
        raise IllegalAction(f"No face is {quote(word)}. For a die by its number, type #{word}.")
    raise IllegalAction(capitalised(describe_unknown("face", word, faces or view.city.faces)))
