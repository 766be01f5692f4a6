"""A monster game's decisions in words, worked out from a view and nothing else."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from kotx.core.actions import Action
from kotx.core.table import replace
from kotx.core.view import Option, Prompt
from kotx.core.words import capitalise, join_words, pluralize
from kotx.kaiju.base.effects import VisibleStep
from kotx.kaiju.base.hooks import BeforeLoss
from kotx.kaiju.runtime.card import Card
from kotx.kaiju.runtime.effects import CardAsks
from kotx.kaiju.runtime.held import id_of
from kotx.kaiju.runtime.hooks import BeforePurchase
from kotx.kaiju.runtime.plugin import InPlayView

if TYPE_CHECKING:
    from kotx.kaiju.view import CityView

_IN_ANOTHERS_TURN = {
    "before-roll": "{} is about to roll.",
    "after-roll": "{} has finished rolling.",
    "resolving": "{}'s dice are about to resolve.",
    "buy": "{}'s turn is about to end.",
    "before-move": "A place in the centre has been given up, and {} is about to move.",
    "turn-ending": "{}'s turn is ending. This is the last chance to play a card in it.",
}


class Prompter:
    """Words the decision of one view."""

    questions: ClassVar[Mapping[str, str]] = {
        "begin": "Your turn is about to begin.",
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

    def __init__(self, view: "CityView") -> None:
        self.view = view
        self.seat = view.my_seat
        self.in_play = view.plugins.of(InPlayView) or InPlayView((), {}, ({},) * len(view.monsters))
        self.cards = self.in_play.catalogue

    def prompt(self) -> Prompt:
        """Return the question, what is behind it, and the options."""
        view, about = self.view, self.view.about
        card = attacker = None
        if isinstance(about, CardAsks):
            card = about.key
        elif isinstance(about, BeforePurchase):
            card = f"cards:{about.card}"
        if isinstance(about, BeforeLoss):
            attacker = about.source
        elif view.moment in ("yield", "after-yield"):
            attacker = view.active
        return Prompt(self.question(), self._options(), card, attacker)

    def _options(self) -> tuple[Option, ...]:
        """Return the options. Two whose effects read alike are told apart by their words."""
        options = tuple(map(self.option, self.view.actions))
        labels = Counter([option.label for option in options])
        return tuple(
            [
                replace(o, label=f"{o.label} ({' '.join(o.action.args[1:] or o.action.args)})")
                if labels[o.label] > 1
                else o
                for o in options
            ]
        )

    def question(self) -> str:
        """Return the sentence that the seat answers."""
        view, about, moment = self.view, self.view.about, self.view.moment or ""
        if moment == "roll":
            return f"{pluralize(view.rolls_left, 'reroll')} left{self._granted_reroll()}."
        if isinstance(about, BeforeLoss):
            by = about.source if about.attack else None
            cause = "" if by is None else f" to {view.monsters[by].name}'s attack"
            return f"You have {view.me.health} health, and are about to lose {about.amount}{cause}."
        if isinstance(about, BeforePurchase):
            card = self.cards[f"cards:{about.card}"]
            return f"{view.monsters[about.seat].name} is about to buy {card.name}."
        if isinstance(about, CardAsks):
            card = self.cards[about.key]
            is_anothers = card.kind == "table" and about.holder != self.seat  # the text's "you"
            whose = f", on {view.monsters[about.holder].name}" if is_anothers else ""
            return f"{card.title}{whose}: {card.text}".rstrip(": ")
        if self.seat != view.active and moment in _IN_ANOTHERS_TURN:
            return _IN_ANOTHERS_TURN[moment].format(view.monsters[view.active].name)
        if moment == "buy" and any(action.verb in ("buy", "sweep") for action in view.actions):
            return f"You have {view.me.energy} energy. What do you buy? Passing ends your turn."
        return self.questions.get(moment, "What do you do?")

    def _granted_reroll(self) -> str:
        """Return a clause that names the card that offers a reroll when none is left."""
        for action in () if self.view.rolls_left else self.view.actions:
            for effect in self.view.effects.get(action, ()) if action.verb == "reroll" else ():
                if why := getattr(effect, "why", ""):
                    return f", but {why} gives you one"
        return ""

    def option(self, action: Action) -> Option:
        """Return one action with its label, its cards, its dice, its price and its target."""
        if action.startswith("reroll ") and action not in self.view.effects:
            return _reroll(action)
        verb, words = action.verb, action.args
        effects = [e for e in self.view.effects.get(action, ()) if isinstance(e, VisibleStep)]
        price = sum(effect.price_to(self.seat) for effect in effects)
        dice = tuple(face for effect in effects for face in effect.dice_used())
        made = tuple(face for effect in effects for face in effect.dice_made())
        card, target = self._key(words[0], verb) if words else None, None
        seat = self._aimed_at(words[1:] if card else words, effects)
        if card is None:
            label = capitalise(" ".join((verb, *map(self.name_of, words))))
            dice = words if verb == "reroll" else dice
            detail = self.detail(action, price)
        elif verb != "use":
            data = self.cards[card]
            label = f"{capitalise(verb)} {data.name}"
            if seat is not None or words[1:]:
                label += f" from {self._name(words[1] if seat is None else seat)}"
            detail = data.summary(price if verb in ("buy", "play") else data.cost)
        else:
            data, target = self.cards[card], self._key(words[1], verb) if words[1:] else None
            label = f"Use {data.name}: {self._meaning(data, words[1:], effects)}".rstrip(": ")
            asks = isinstance(self.view.about, CardAsks) and self.view.about.key == card
            # The question has the text of the card that asks.
            detail = self.cards[target].text if target else "" if asks else data.text
        return Option(action, label, detail, card, target, dice, price, seat, made)

    def _aimed_at(self, words: tuple[str, ...], effects: list[VisibleStep]) -> int | None:
        """Return the seat that these words name, or else the seat that sells the card."""
        for monster in self.view.monsters:
            if monster.id in words and monster.id not in self.view.city.dice_by_face:
                return monster.seat
        sellers: list[int | None] = [getattr(effect, "seller", None) for effect in effects]
        return sellers[0] if sellers else None

    def detail(self, action: Action, price: int) -> str:
        """Return what an action that names no card does, or "" if its label says enough."""
        return f"Pay {price} energy for a new market." if action == "sweep" else ""

    def name_of(self, word: str) -> str:
        """Return the name of the monster or card with this id, or else the word itself."""
        for monster in self.view.monsters:
            if monster.id == word and word not in self.view.city.dice_by_face:
                return monster.name
        return self.cards[key].name if (key := self._key(word, "use")) else word

    def _key(self, word: str, verb: str) -> str | None:
        """Return the key of the card that a word names. Two decks may use one id."""
        own, power_card = self.in_play.evolutions[self.seat].get(word), f"cards:{word}"
        keys = [own] if verb in ("play", "keep") else [power_card] if verb == "buy" else []
        if verb in ("use", "choose"):
            about, held = self.view.about, self.in_play.held
            keys += [about.key] if isinstance(about, CardAsks) else []
            keys += [h.acts_as for h in sorted(held, key=lambda h: h.holder != self.seat)]
            keys += [
                *self.in_play.on_table,
                power_card,
                own,
                *(deck.get(word) for deck in self.in_play.evolutions),
            ]
        return next((k for k in keys if k and k in self.cards and id_of(k) == word), None)

    def _meaning(self, card: Card, words: tuple[str, ...], effects: list[VisibleStep]) -> str:
        """Return what the words after `use CARD` mean: the card's label, or else their effects."""
        names, seat = [*map(self.name_of, words)], self.seat
        if not names and card.kind != "table":  # a held card's name says enough
            return ""
        if card.label and names:
            return re.sub(r"\{([1-9])\}", lambda n: "".join(names[int(n[1]) - 1 :][:1]), card.label)
        said = [(effect, effect.in_words(seat, self._name)) for effect in effects]
        gifts = [text for e, text in said if text and getattr(e, "seat", seat) != seat]
        deeds = gifts or [text for _, text in said if text]
        return join_words(deeds) if deeds else " ".join(names)

    def _name(self, what: int | str) -> str:
        return self.view.monsters[what].name if isinstance(what, int) else self.name_of(what)


@lru_cache(maxsize=4096)
def _reroll(action: Action) -> Option:
    return Option(action, capitalise(action), dice=action.args)
