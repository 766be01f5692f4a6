"""Drawing a view's prompt: the dice, the question and the menu."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from kotx.cli.play import dice
from kotx.cli.screen import label_grid, wrap_items
from kotx.core.actions import PASS, Action
from kotx.core.view import Option
from kotx.evolutions import EvolutionsView
from kotx.kaiju import WINDOWS, BeforeLoss, InPlayView
from kotx.kaiju.view import CityView
from kotx.new_york.view import NewYorkView
from kotx.race.view import RaceView

_MAX_ROWS = 8  # a longer menu is set side by side, under its cards' texts
_WITH_DICE = ("roll", "after-roll", "resolving", "resolve", "destroy", "choice")


def menu(view: CityView | RaceView) -> dict[str, Option]:
    """Return the options by menu number, without rerolls, which are too many to list."""
    options = view.make_prompt().options
    listable = (o for o in options if o.action.verb != "reroll" or view.moment != "roll")
    return {str(number): option for number, option in enumerate(listable, start=1)}


def default_action(view: CityView | RaceView) -> Action | None:
    """Return the action for a bare Enter: a spin, or a pass that loses no card and is not fatal."""
    if isinstance(view, RaceView):
        return view.actions[0] if view.moment == "spin" else None
    if view.actions == (PASS,):
        return PASS
    if isinstance(view.about, BeforeLoss) and view.about.amount >= view.me.health:
        return None
    if str(view.moment).replace("-", "_") not in WINDOWS["any-time"].hooks:
        return None
    seen = view.plugins.of(EvolutionsView)
    hand = [seen.cards[view.my_seat][card] for card in seen.hand] if seen else []
    can_wait = {f"play {card.id}" for card in hand if card.play == "any-time"}
    return PASS if set(view.actions) - can_wait == {PASS} else None


def shows_dice(view: CityView | RaceView) -> bool:
    """Return True if the current question is shown with the dice."""
    return isinstance(view, CityView) and bool(view.dice) and view.moment in _WITH_DICE


def question(view: CityView | RaceView) -> Iterator[RenderableType]:
    """Yield the dice, the question and the menu for the current decision."""
    asked, listed = Text(view.make_prompt().text, "bold"), menu(view)
    options = [*listed.values()]
    if isinstance(view, CityView) and shows_dice(view):
        yield dice.draw_dice(view)
    if isinstance(view, NewYorkView) and view.moment == "resolving":
        yield Text(f"Yet to resolve: {' '.join(view.unresolved)}")
    if isinstance(view, CityView) and view.moment == "roll":
        yield wrap_items([asked, *_entries(view, listed), *dice.reroll_help(view)])
        if plays := [option for option in options if option.action.verb == "play"]:
            yield label_grid(((play.label, Text(play.detail, "dim")) for play in plays), "")
    elif view.moment == "spin":
        yield Text.assemble(asked, " Press Enter.")
    elif len(options) > _MAX_ROWS and view.moment != "draft":
        yield from (asked, wrap_items(_entries(view, listed)), *_key_to(view, options))
    elif any(option.detail for option in options):
        details = (Text(option.detail, "dim") for option in options)
        yield from (asked, label_grid(zip(_entries(view, listed), details, strict=True), ""))
    else:
        yield from (asked, wrap_items(_entries(view, listed)))


def _entries(view: CityView | RaceView, listed: dict[str, Option]) -> list[Text]:
    """Return each number with its label, or in a long menu with its action, which is shorter."""
    passive, long = default_action(view), len(listed) > _MAX_ROWS and view.moment != "draft"
    return [
        Text.assemble(
            (number, "bold cyan"),
            f" {option.action if long else option.label}",
            " (Enter)" if option.action == passive else "",
        )
        for number, option in listed.items()
    ]


def _key_to(view: CityView | RaceView, options: Sequence[Option]) -> Iterator[RenderableType]:
    """Yield what explains a long menu: an example, or the text of its cards if they are few."""
    if view.make_prompt().card:
        yield Text(f"For example, {options[-1].action} is: {options[-1].label}", "dim")
    elif seen := view.plugins.of(InPlayView):
        keys = dict.fromkeys(key for option in options for key in (option.card, option.target))
        cards = [seen.catalogue[key] for key in keys if key]
        if len(cards) > _MAX_ROWS // 2:
            cards = [card for card in cards if card.kind in ("temporary", "permanent")]
        if cards:
            yield label_grid(((card.title, Text(card.text, "dim")) for card in cards), "")
