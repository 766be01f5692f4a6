"""A seat played by a person at the terminal."""

import sys
from collections.abc import Callable, Iterator, Mapping

from kotx.cards import Cards
from kotx.cli import market, race
from kotx.cli.board import card_text, show_board, show_line
from kotx.cli.boroughs import meaning
from kotx.cli.screen import say
from kotx.core.actions import Action
from kotx.core.errors import IllegalAction, brief, unknown
from kotx.core.words import counted, listed, slug
from kotx.evolutions import Evolutions
from kotx.kaiju import BeforeLoss
from kotx.kaiju.view import View
from kotx.new_york.destruction import Destroy
from kotx.new_york.view import View as NewYorkView
from kotx.race.table import View as RaceView

_QUESTIONS = {
    "roll": "Roll again?",
    "yield": "Stay, or yield your place?",
    "keep": "Which evolution do you keep?",
    "before-roll": "You are about to roll.",
    "after-roll": "Your dice are about to resolve.",
    "at-zero": "You have no health left, and are about to be eliminated.",
    "after-yield": "You have yielded.",
    "before-enter": "Another monster is about to move, and the centre is empty.",
    "buy": "Your turn is about to end.",
    "resolving": "Your dice are about to resolve. Use a card on them first?",
    "new-cards": "The market has turned up something new. Buy it at once?",
    "choice": "A card or a rule has you choose.",
}
_IN_ANOTHERS_TURN = {
    "before-roll": "{} is about to roll.",
    "after-roll": "{} has finished rolling.",
    "resolving": "{}'s dice are about to resolve.",
    "buy": "{}'s turn is about to end.",
}
_WITH_DICE = ("roll", "after-roll", "resolving", "resolve", "destroy", "choice")
_NEW_YORK_QUESTIONS = _QUESTIONS | {
    "start": "In which borough do you start?",
    "resolve": "The order of these faces can matter. Which do you resolve next?",
    "move": "You cannot enter Manhattan. Stay, or move to another borough?",
    "leave": "You must leave Manhattan. For which borough?",
    "yield": "You were attacked. Stay in Manhattan, or flee to another borough?",
    "after-yield": "You have fled.",
    "before-enter": "Another monster is about to move, and Manhattan is empty.",
}


class Quit(Exception):
    """The person asked to stop."""


class Person:
    """Like a bot, it is shown a view and nothing else. `understand` reads what is typed."""

    def __init__(self, understand: Callable[[str], Action]) -> None:
        self.understand = understand
        self.board_turn: int | None = None

    def choose(self, view: View | RaceView) -> Action:
        if view.turn != self.board_turn or view.moment == "yield":
            self.board_turn = view.turn
            _show(view)
        listable = (action for action in view.actions if action.verb != "reroll")
        menu = {str(number): action for number, action in enumerate(listable, start=1)}
        _ask(view, menu)
        me = view.players[view.seat] if isinstance(view, RaceView) else view.me
        while True:
            typed = _read(f"{me.name}> ")
            if not typed and view.moment == "spin":
                return view.actions[0]
            if typed.lower() in ("quit", "q", "exit"):
                raise Quit
            if typed.lower() in ("", "?", "help"):
                _show(view)
                _ask(view, menu)
                continue
            try:
                return menu.get(typed) or self.understand(typed)
            except IllegalAction:
                say(_why_not(typed, view), "red")


def _read(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    typed = input(prompt)
    if not sys.stdin.isatty():
        say(typed)  # as a terminal would have echoed it
    return typed.strip()


def _show(view: View | RaceView) -> None:
    if isinstance(view, RaceView):
        race.show_race(view)
    else:
        show_board(view)


def _ask(view: View | RaceView, menu: Mapping[str, Action]) -> None:
    say()
    if isinstance(view, RaceView):
        say(race.question(view))
    else:
        _ask_a_monster(view)
    for line in _choices(view, menu):
        show_line(line)


def _ask_a_monster(view: View) -> None:
    if view.dice and view.moment in _WITH_DICE:
        left = f"   ({counted(view.rolls_left, 'reroll')} left)" if view.moment == "roll" else ""
        say(f"Dice: {' '.join(view.dice)}{left}", "bold cyan")
    if view.moment == "resolving" and isinstance(view, NewYorkView):
        say(f"Yet to resolve: {' '.join(view.unresolved)}")
    if view.moment == "buy":
        for line in market.shop_window(view):
            show_line(line)
    if any(choice.verb in ("buy", "sweep", "use") for choice in view.actions):
        say(f"You have {view.me.energy} energy.")
    if isinstance(view.about, BeforeLoss):
        say(f"You have {view.me.health} health, and are about to lose {view.about.amount}.")
    elif isinstance(view.about, Destroy):
        say(f"What do you destroy? You have {counted(view.about.faces, 'face')} left to spend.")
    else:
        show_line(_question(view, view.moment or ""))


def _question(view: View, moment: str) -> str:
    if view.seat != view.active and moment in _IN_ANOTHERS_TURN:
        return _IN_ANOTHERS_TURN[moment].format(view.monsters[view.active].name)
    if moment == "buy" and Cards.name in view.plugins:
        return "What do you buy or use? Passing ends your turn."
    questions = _NEW_YORK_QUESTIONS if isinstance(view, NewYorkView) else _QUESTIONS
    return questions.get(moment, "What do you do?")


def _choices(view: View | RaceView, menu: Mapping[str, Action]) -> Iterator[str]:
    width = max((len(action) for action in menu.values() if _meaning(view, action)), default=0)
    told: set[str] = set()  # one card may make dozens of offers
    for number, action in menu.items():
        yield f"  {number}  {action:{width}}   {_meaning(view, action)}".rstrip()
        texts = _card_texts(view, action) if isinstance(view, View) else []
        yield from (f"       {text}" for text in texts if text not in told)
        told.update(texts)
    if isinstance(view, View) and (free := _rerollable(view)):
        yield f"  or reroll FACES, naming each die to throw again: reroll {' '.join(free[:2])}"
        if locked := sorted({*view.dice} - {*free}):
            yield f"  ({listed(locked)} cannot be rerolled this turn)"


def _card_texts(view: View, choice: Action) -> list[str]:
    if choice.verb not in ("play", "keep"):
        return market.texts(view, choice)
    evolutions = view.plugins.get(Evolutions.name)
    cards = evolutions.cards[view.seat] if evolutions else {}
    return [card_text(cards[word]) for word in choice.args if word in cards]


def _meaning(view: View | RaceView, choice: Action) -> str:
    if isinstance(view, RaceView):
        return race.meaning(view, choice)
    in_the_city = meaning(view, choice) if isinstance(view, NewYorkView) else ""
    return in_the_city or market.meaning(view, choice)


def _rerollable(view: View) -> tuple[str, ...]:
    return max((a.args for a in view.actions if a.verb == "reroll"), key=len, default=())


def _why_not(typed: str, view: View | RaceView) -> str:
    verb, *faces = map(slug, typed.replace(",", " ").split() or [""])
    if verb == "reroll" and isinstance(view, View) and (free := _rerollable(view)):
        for face in faces:
            if face not in view.city.faces:
                return unknown("face", face, view.city.faces)
        return f"After reroll, name some of these dice: {' '.join(free)}"
    return f"{brief(typed)} is not a choice now. Type one, or its number; ? shows them again."
