"""A recap of events: a paragraph for each turn, without what the table shows anyway."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from rich.console import RenderableType
from rich.text import Text

from kotx.cards import CardBought, CardGained, CardRevealed
from kotx.cli.screen import label_grid
from kotx.core.events import Event, GameEnded, GoesFirst, TurnStarted
from kotx.core.words import join_words
from kotx.evolutions import EvolutionPlayed
from kotx.kaiju import Card
from kotx.kaiju.base.events import Damaged, Eliminated, Paid, Rerolled, Rolled
from kotx.kaiju.runtime.events import CardUsed
from kotx.new_york.events import BuildingUncovered
from kotx.race.events import KongAttacked, Spun

_HARM = Damaged | Eliminated | KongAttacked


def recap(events: Sequence[Event], reader: int | None, dice_shown: bool) -> list[RenderableType]:
    """Summarise events, highlighting harm to `reader`. `dice_shown` omits the last roll."""
    turns: list[tuple[str, list[Event]]] = [(" " * len("Turn 10"), [])]
    for event in _notable_events(events, dice_shown):
        if isinstance(event, TurnStarted):
            turns.append((f"Turn {event.turn:<2}", []))
        else:
            turns[-1][1].append(event)
    rows = [(turn, Text(" ").join(_sentences(told, reader))) for turn, told in turns if told]
    return [label_grid(rows, style="dim")] if rows else []


def rivals_cards(
    events: Sequence[Event], reader: int, cards: Mapping[str, Card], read: str
) -> list[RenderableType]:
    """Give the text of the evolutions that rivals played, and of their cards not yet `read`."""
    texts = {
        card.title: Text(card.text, "dim")
        for event in events
        if isinstance(event, EvolutionPlayed | CardBought | CardGained | CardUsed)
        if event.seat != reader and (card := cards.get(event.key)) and card.text
        if isinstance(event, EvolutionPlayed) or " ".join(card.text.split()) not in read
    }
    return [label_grid(texts.items(), "cyan")] if texts else []


def last_turns(events: Sequence[Event], count: int) -> Sequence[Event]:
    """Return the events of the last few turns, or all if there were no more turns than that."""
    starts = [number for number, event in enumerate(events) if isinstance(event, TurnStarted)]
    return events[starts[-count] :] if len(starts) > count else events


def _notable_events(events: Sequence[Event], dice_shown: bool) -> Iterator[Event]:
    events = [event for event in events if not event.minor]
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
    """Yield one sentence for each run of events by the same player."""
    for subject, run in groupby(events, key=_subject):
        told = [*run]
        hurt = any(isinstance(event, _HARM) and event.seat == reader for event in told)
        style = "red" if hurt else ""
        if not subject:
            yield from (Text(str(event), style) for event in told)
            continue
        yield Text.assemble((subject, "bold"), f" {_join_predicates(told, subject)}.", style=style)


def _join_predicates(events: Sequence[Event], subject: str) -> str:
    """Join the events' sentences into one list, without their subject or obvious causes."""
    predicates: list[str] = []
    for event in events:
        predicate = str(event).removeprefix(f"{subject} ").removesuffix(".")
        why = getattr(event, "why", "")
        if why == "the dice" or (predicates and why.removeprefix("the ") in predicates[-1]):
            predicate = predicate.removesuffix(f" from {why}")
        predicates.append(predicate)
    return (
        "; ".join(predicates)
        if any(" and " in predicate for predicate in predicates)
        else join_words(predicates)
    )


def _subject(event: Event) -> str:
    """Return the name of the event's player if its sentence starts with it, or else ""."""
    seat = getattr(event, "seat", None)
    name = "" if seat is None else event.who(seat)
    return name if str(event).startswith(f"{name} ") else ""
