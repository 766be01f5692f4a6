"""What a person is asked at each decision, and the choices that are listed."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from kotx.cards import Sweep
from kotx.cli.play import boroughs, cards, dice, race
from kotx.cli.screen import label_grid, wrap_items
from kotx.core.actions import PASS, Action
from kotx.core.words import pluralize
from kotx.evolutions import Evolutions
from kotx.kaiju import BeforeLoss, BeforePurchase, Card
from kotx.kaiju.view import CityView
from kotx.new_york.destruction import Destroy
from kotx.new_york.view import NewYorkView
from kotx.race.table import RaceView

_MAX_ROWS = 8  # a longer menu is set side by side, under its cards' texts
_EVOLUTION_KINDS = ("temporary", "permanent")
_QUESTIONS = {
    "yield": "Stay, or yield your place?",
    "keep": "Which evolution do you keep?",
    "draft": "Which evolution do you draft for your deck? The rest pass to the left.",
    "before-turn": "Your turn is about to start.",
    "before-move": "Your dice have resolved, and you are about to move.",
    "after-enter": "You have had your chance to move, and are about to buy.",
    "turn-ending": "Your turn is ending. This is the last chance to play a card in it.",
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
    "before-move": "A place in the centre has been given up, and {} is about to move.",
    "turn-ending": "{}'s turn is ending. This is the last chance to play a card in it.",
}
_USES = {
    "bamboo-supply put": "Put energy on the card.",
    "bamboo-supply take": "Take all the energy that is on the card.",
    "bamboozle": "Have it bought instead.",
    "chest-thumping": "Force {0} out, if your attack wounds it.",
    "deep-dive": "Take it for free.",
    "encased-in-ice": "Freeze a die that shows {0}.",
    "freeze-ray": "Freeze {0}.",
    "gamma-breath": "Turn one {0}.",
    "icy-reflection": "Copy it.",
    "mega-purr": "Give up 1 {0}.",
    "play-with-your-food": "Spare {0} some health, and rob it.",
    "saurian-adaptability": "Turn every {0} into {1}.",
    "superior-alien-technology": "Buy it at half price, and risk losing it each turn.",
    "tail-sweep": "Turn one {0} into {1}.",
}
"""What `use CARD WORDS` does, for the evolutions that take words."""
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


def menu(view: CityView | RaceView) -> dict[str, Action]:
    """Return the legal actions by menu number, without rerolls, which are too many to list."""
    listable = (a for a in view.actions if a.verb != "reroll" or view.moment != "roll")
    return {str(number): action for number, action in enumerate(listable, start=1)}


def default_action(view: CityView | RaceView) -> Action | None:
    """Return the action for a bare Enter: a spin, or a pass that loses no card and is not fatal."""
    if isinstance(view, RaceView):
        return view.actions[0] if view.moment == "spin" else None
    if view.actions == (PASS,):
        return PASS
    if isinstance(view.about, BeforeLoss) and view.about.amount >= view.me.health:
        return None
    seen = view.plugins.get(Evolutions.name)
    hand = [seen.cards[view.seat][card] for card in seen.hand] if seen else []
    can_wait = {f"play {card.id}" for card in hand if card.play == "any-time"}
    return PASS if set(view.actions) - can_wait == {PASS} else None


def shows_dice(view: CityView | RaceView) -> bool:
    """Return True if the current question is shown with the dice."""
    return isinstance(view, CityView) and bool(view.dice) and view.moment in _WITH_DICE


def question(view: CityView | RaceView) -> Iterator[RenderableType]:
    """Yield the dice, the prompt and the menu for the current decision."""
    if isinstance(view, RaceView):
        yield Text(race.question(view), "bold")
        if view.moment != "spin":
            yield from _choices(view)
        return
    if shows_dice(view):
        yield dice.draw_dice(view)
    if view.moment == "resolving" and isinstance(view, NewYorkView):
        yield Text(f"Yet to resolve: {' '.join(view.unresolved)}")
    if view.moment != "roll":
        yield Text(_sentence(view), "bold")
    yield from _choices(view)


def _sentence(view: CityView) -> str:
    moment = view.moment or ""
    if isinstance(view.about, BeforeLoss):
        return f"You have {view.me.health} health, and are about to lose {view.about.amount}."
    if isinstance(view.about, Destroy):
        return f"What do you destroy? You have {pluralize(view.about.faces, 'face')} left to spend."
    if isinstance(view.about, BeforePurchase):
        buyer, card = view.monsters[view.about.seat].name, view.about.card
        return f"{buyer} is about to buy {cards.name_of_word(view, card)}."
    if asking := _asking_card(view):
        return f"{cards.name(asking)}: {asking.text}"
    if view.seat != view.active and moment in _IN_ANOTHERS_TURN:
        return _IN_ANOTHERS_TURN[moment].format(view.monsters[view.active].name)
    if moment == "buy" and any(choice.verb in ("buy", "sweep") for choice in view.actions):
        return f"You have {view.me.energy} energy. What do you buy? Passing ends your turn."
    questions = _NEW_YORK_QUESTIONS if isinstance(view, NewYorkView) else _QUESTIONS
    return questions.get(moment, "What do you do?")


def _asking_card(view: CityView) -> Card | None:
    """Return the card that has the seat choose, if every choice but a pass is a use of it."""
    uses = [choice for choice in view.actions if choice != PASS]
    if view.moment != "choice" or len({tuple(choice.split()[:2]) for choice in uses}) != 1:
        return None
    return _used_evolution(view, uses[0])


def _used_evolution(view: CityView, choice: Action) -> Card | None:
    named = cards.cards_in_action(view, choice) if choice.verb == "use" else []
    return named[0] if named and named[0].kind in _EVOLUTION_KINDS else None


def _explain_use(view: CityView, choice: Action) -> str:
    """Return what the words after an evolution's name mean, or "" if the action has none."""
    if not _used_evolution(view, choice):
        return ""
    card, *words = choice.args
    sentence = _USES.get(" ".join(choice.args)) or _USES.get(card, "")
    if sentence.count("{") > len(words):  # a user's own card of the same name
        return ""
    return sentence.format(*(cards.name_of_word(view, word) for word in words))


def _choices(view: CityView | RaceView) -> Iterator[RenderableType]:
    choices, passive = menu(view), default_action(view)
    labels = [
        Text.assemble((number, "bold cyan"), f" {choice}", " (Enter)" if choice == passive else "")
        for number, choice in choices.items()
    ]
    meanings = [_explain_choice(view, choice) for choice in choices.values()]
    if isinstance(view, CityView) and view.moment == "roll":
        left = Text(f"{pluralize(view.rolls_left, 'reroll')} left:", "bold")
        yield wrap_items([left, *labels, *dice.reroll_help(view)])
        if plays := [c for c in choices.values() if c.verb == "play"]:
            yield label_grid(((c, Text(_explain_choice(view, c), "dim")) for c in plays), "")
        return
    if (len(labels) <= _MAX_ROWS or view.moment == "draft") and any(meanings):
        yield label_grid(zip(labels, (Text(m, "dim") for m in meanings), strict=True), "")
        return
    yield wrap_items(labels)
    if isinstance(view, CityView):
        named = {card.id: card for c in choices.values() for card in cards.cards_in_action(view, c)}
        if _asking_card(view):
            yield Text(f"For example, {[*choices.values()][-1]}: {meanings[-1]}", "dim")
            return
        if len(named) > _MAX_ROWS // 2:
            named = {id: card for id, card in named.items() if card.kind in _EVOLUTION_KINDS}
        if named:
            yield label_grid(((cards.name(c), Text(c.text, "dim")) for c in named.values()), "")


def _explain_choice(view: CityView | RaceView, choice: Action) -> str:
    if isinstance(view, RaceView):
        return race.explain_choice(view, choice)
    if named := cards.cards_in_action(view, choice):
        card = named[-1]
        use = _explain_use(view, choice)
        if choice.verb != "use" or (use and len(named) > 1):
            return f"{use} {cards.summary(card)}".lstrip()
        return use if _asking_card(view) else f"{use} {card.text}".lstrip()
    if isinstance(sweep := view.effects.get(choice, [None])[0], Sweep):
        return f"Pay {sweep.price} energy for a new market."
    return boroughs.explain_choice(view, choice) if isinstance(view, NewYorkView) else ""
