"""Drawing a seat's prompt: the dice, the question and the menu."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from kotx.cli.play import dice
from kotx.cli.screen import label_grid, wrap_items
from kotx.core.view import Option, View
from kotx.kaiju import WINDOWS, BeforeLoss, Card, InPlayView
from kotx.kaiju.view import CityView
from kotx.match import Update
from kotx.new_york.view import NewYorkView

_MAX_ROWS = 8  # a longer menu is set side by side, above its cards' texts
_WITH_DICE = ("roll", "after-roll", "resolving", "resolve", "destroy", "choice")


def menu(update: Update) -> dict[str, Option]:
    """Return the options by their keys. Rerolls are too many to list.

    At a roll no key is a number, which could be taken for a die or a face.
    """
    options = [*filter(None, [update.shortcut]), *update.view.make_prompt().options]
    if update.view.moment != "roll":
        return {str(number): option for number, option in enumerate(options, start=1)}
    cards = (option for option in options if option.verb not in ("stop", "reroll"))
    stop = {option.verb: option for option in options if option.verb == "stop"}
    return stop | {f"c{number}": option for number, option in enumerate(cards, start=1)}


def default_option(update: Update) -> Option | None:
    """Return what Enter takes: a shortcut, a spin, or a pass that gives nothing up."""
    view = update.view
    first, *others = menu(update).values()
    if update.shortcut or view.moment == "spin":
        return first
    if not isinstance(view, CityView) or first.verb != "pass":
        return None
    fatal = isinstance(view.about, BeforeLoss) and view.about.amount >= view.me.health
    comes_again = str(view.moment).replace("-", "_") in WINDOWS["any-time"].hooks
    can_wait = (o.verb == "play" and _cards(view)[o.card or ""].play == "any-time" for o in others)
    return first if comes_again and all(can_wait) and not fatal else None


def shows_dice(view: View) -> bool:
    """Return True if the current question is shown with the dice."""
    return isinstance(view, CityView) and bool(view.dice) and view.moment in _WITH_DICE


def question(update: Update) -> Iterator[RenderableType]:
    """Yield the dice, the question and the menu for the current decision."""
    view, listed, default = update.view, menu(update), default_option(update)
    asked = Text(view.make_prompt().text, "bold")
    if isinstance(view, CityView) and shows_dice(view):
        yield dice.draw_dice(view)
    if isinstance(view, NewYorkView) and view.moment == "resolving":
        yield Text(f"Yet to resolve: {' '.join(view.unresolved)}")
    if isinstance(view, CityView) and view.moment == "roll":
        stop = [Text("stop")] if listed.pop("stop", None) else []
        yield wrap_items([asked, *stop, *dice.reroll_help(view)])
        yield from _side_by_side(listed, default)
        yield from _texts(view, [option for option in listed.values() if option.verb == "play"])
    elif view.moment == "spin":
        yield Text.assemble(asked, " Press Enter.")
    elif len(listed) > _MAX_ROWS and view.moment != "draft":
        yield from (asked, *_side_by_side(listed, default), *_texts(view, [*listed.values()]))
    elif any(option.detail for option in listed.values()):
        rows = (
            (_entry(k, o.label, o == default), Text(o.detail, "dim")) for k, o in listed.items()
        )
        yield from (asked, label_grid(rows, ""))
    else:
        yield from (asked, wrap_items(_entry(k, o.label, o == default) for k, o in listed.items()))


def _entry(key: str, label: str, is_default: bool) -> Text:
    return Text.assemble((key, "bold cyan"), f" {label}", " (Enter)" if is_default else "")


def _side_by_side(listed: Mapping[str, Option], default: Option | None) -> Iterator[Text]:
    """Yield the entries. The words that start all the labels of one card are given once."""

    def heading(key: str) -> str:
        start, colon, _ = listed[key].label.partition(": ")
        shared = sum(option.label.startswith(start + colon) for option in listed.values()) > 1
        return start + colon if colon and shared else ""

    for start, keys in groupby(listed, heading):
        entries = [
            _entry(k, listed[k].label.removeprefix(start), listed[k] == default) for k in keys
        ]
        yield wrap_items([Text(start.strip()), *entries] if start else entries)


def _texts(view: View, options: Sequence[Option]) -> Iterator[RenderableType]:
    """Yield the text of the options' cards, or if they are many, of the evolutions among them."""
    keys = dict.fromkeys(key for option in options for key in (option.card, option.target))
    cards = [_cards(view)[key] for key in keys if key and key != view.make_prompt().card]
    if len(cards) > _MAX_ROWS // 2:
        cards = [card for card in cards if card.kind in ("temporary", "permanent")]
    if cards:
        yield label_grid(((card.title, Text(card.text, "dim")) for card in cards), "")


def _cards(view: View) -> Mapping[str, Card]:
    return seen.catalogue if (seen := view.plugins.of(InPlayView)) else {}
