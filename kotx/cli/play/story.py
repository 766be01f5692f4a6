"""Events as a short story: a paragraph for each turn, without what the table shows anyway."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from rich.console import RenderableType
from rich.text import Text

from kotx.cards.events import CardBought, CardRevealed
from kotx.cli.screen import labelled
from kotx.core.events import Event, GameEnded, GoesFirst, TurnStarted
from kotx.core.words import join_words
from kotx.kaiju.events import Damaged, Eliminated, Paid, Rerolled, Rolled
from kotx.new_york.events import BuildingUncovered
from kotx.race.events import KongAttacked, Spun

_HARM = Damaged | Eliminated | KongAttacked


def story(events: Sequence[Event], reader: int | None, dice_shown: bool) -> list[RenderableType]:
    """Harm to the reader stands out. The last roll is left out if the dice are shown below."""
    turns: list[tuple[str, list[Event]]] = [(" " * len("Turn 10"), [])]
    for event in _worth_telling(events, dice_shown):
        if isinstance(event, TurnStarted):
            turns.append((f"Turn {event.turn:<2}", []))
        else:
            turns[-1][1].append(event)
    rows = [(turn, Text(" ").join(_sentences(told, reader))) for turn, told in turns if told]
    return [labelled(rows, style="dim")] if rows else []


def _worth_telling(events: Sequence[Event], dice_shown: bool) -> Iterator[Event]:
    start = next((n for n, event in enumerate(events) if isinstance(event, GoesFirst)), 0)
    for number, (event, following) in enumerate(zip_longest(events, events[1:])):
        if isinstance(event, Rolled | Spun) and number < start:
            continue
        if isinstance(event, Paid) and number and isinstance(events[number - 1], CardBought):
            continue
        if isinstance(event, Rerolled) or (isinstance(event, Rolled) and not event.why):
            if not (isinstance(following, Rerolled) or (following is None and dice_shown)):
                roll = Rolled(event.seat, event.dice)
                roll.players = event.players
                yield roll
        elif not isinstance(event, CardRevealed | BuildingUncovered | GameEnded):
            yield event


def _sentences(events: Sequence[Event], reader: int | None) -> Iterator[Text]:
    """What one player does in a row makes one sentence."""
    for subject, run in groupby(events, key=_subject):
        told = [*run]
        hurt = any(isinstance(event, _HARM) and event.seat == reader for event in told)
        style = "red" if hurt else ""
        if not subject:
            yield from (Text(str(event), style) for event in told)
            continue
        yield Text.assemble((subject, "bold"), f" {_deeds(told, subject)}.", style=style)


def _deeds(events: Sequence[Event], subject: str) -> str:
    """The events' sentences as one list, less their subject and any cause that goes unsaid."""
    deeds: list[str] = []
    for event in events:
        deed = str(event).removeprefix(f"{subject} ").removesuffix(".")
        why = getattr(event, "why", "")
        if why == "the dice" or (deeds and why.removeprefix("the ") in deeds[-1]):
            deed = deed.removesuffix(f" from {why}")
        deeds.append(deed)
    return "; ".join(deeds) if any(" and " in deed for deed in deeds) else join_words(deeds)


def _subject(event: Event) -> str:
    """The name that the event's sentence begins with, if it is that of the event's seat."""
    seat = getattr(event, "seat", None)
    name = "" if seat is None else event.who(seat)
    return name if str(event).startswith(f"{name} ") else ""
