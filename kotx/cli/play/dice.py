"""Showing the dice, and reading which of them a person keeps or throws again."""

import re
from collections import Counter

from rich.text import Text

from kotx.assembly.glossary import face_name, short_name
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
            (f"[{face_name(view.city, face)}]", f"bold reverse {_colour(view, face)}"),
        )
        for number, face in enumerate(_row(view), start=1)
    )


def _row(view: CityView) -> Dice:
    """Return the dice in the order in which they are shown and numbered: the extra ones last."""
    return tuple(sorted(view.dice, key=lambda face: face not in view.city.faces))


def _colour(view: CityView, face: str) -> str:
    counts_as = view.city.counts_as(face)
    return _COLOURS.get(counts_as[0], "yellow") if counts_as else "white"


def is_named(view: CityView, word: str) -> bool:
    """Return True if a word is the whole name of a face, or of an extra die in the roll."""
    return word in (*view.city.faces, *_extra_names(view))


def rerollable(view: CityView) -> Dice:
    """Return the faces of the dice that may be rerolled now."""
    options = view.make_prompt().options if view.moment == "roll" else ()
    return max((option.dice for option in options if option.verb == "reroll"), key=len, default=())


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
    named = _named(view, words)
    if keeping or words.strip() == "all":
        free = rerollable(view) or view.dice  # if none is, the match says why
        named = tuple(
            (Counter(less(view.dice, named if keeping else ())) & Counter(free)).elements()
        )
    return action(f"reroll {' '.join(named)}" if named else "stop")


def says_too_little(view: CityView, typed: str) -> str:
    """Return advice for a line that names dice, but not what to do with them."""
    if not rerollable(view):
        return "At a roll, type stop or a key such as c1. No die can be rerolled now."
    if typed.isdigit() and not {*typed} <= {*view.city.faces}:
        typed = f"#{typed}"
    return f"Say which: {quote(f'keep {typed}')} or {quote(f'reroll {typed}')}. Or type stop."


def _named(view: CityView, text: str) -> Dice:
    """Parse dice. A number is a face if the dice have numbers, and a position after a #."""
    if text.strip() in ("all", "none"):
        return view.dice if text.strip() == "all" else ()
    by_place = "#" in text or not any(face.isdigit() for face in view.city.faces)
    number = r"\d{1,2}" if by_place and len(view.dice) > 9 else r"\d"
    spelt = "".join(rf"{name.replace('-', '[-: ]+')}(?![\w-])|" for name in _extra_names(view))
    words = re.findall(rf"({spelt}{number}|[^\d\s,#*!:\[\]]+)(\*?)", text)
    if not words:
        raise IllegalAction(f"Name the dice, as in: keep {view.dice[-1]}, or: reroll #1")
    places = {str(place): face for place, face in enumerate(_row(view), start=1)}
    named: list[str] = []
    for word, every in words:
        if by_place and word.isdigit():
            if word not in places:
                raise IllegalAction(f"Name each die once, from #1 to #{len(view.dice)}.")
            named.append(places.pop(word))
        else:
            meant = _faces(view, re.sub("[-: ]+", "-", word))
            shown = [face for face in less(_row(view), named) if face in meant]
            named += (shown if every else shown[:1]) or meant[:1]
    if extra := less(tuple(named), view.dice):
        have = pluralize(view.dice.count(extra[0]), "die", "dice")
        raise IllegalAction(f"You have {have} showing {extra[0]}.")
    return tuple(named)


def _extra_names(view: CityView) -> list[str]:
    """Return the names of the extra dice in the roll, longest first. They may hold digits."""
    city = view.city
    extra = [face for face in view.dice if face not in city.faces]
    names = {name for f in extra for name in (f, city.die_of(f).id, short_name(city, f))}
    return sorted((name for name in names if not name.isdigit()), key=len, reverse=True)


def _faces(view: CityView, word: str) -> list[str]:
    """Return the faces that a word stands for. An ordinary face brings those that count as it."""
    city = view.city
    extra = [face for face in city.dice_by_face if face not in city.faces]
    if dice := [die for die in city.extra_dice if die.id == word]:
        return sorted(dice[0].faces, key=lambda face: face not in view.dice)
    starting = [face for face in extra if f"-{word}" in f"-{face}" and not word.isdigit()]
    faces = (
        [face for face in city.dice_by_face if face == word]
        or [face for face in city.faces if face.startswith(word)]
        or [face for face in starting if face in view.dice]
        or starting
    )
    if len(faces) == 1:
        return [*faces, *(face for face in extra if {*city.counts_as(face)} == {*faces})]
    if word.isdigit():
        raise IllegalAction(f"No face is {quote(word)}. For a die by its number, type #{word}.")
    if faces:
        raise IllegalAction(f"{quote(word)} could be {' or '.join(faces)}.")
    known = (*city.faces, *(short_name(city, face) for face in extra))
    raise IllegalAction(capitalise(describe_unknown("face", word, dict.fromkeys(known))))
