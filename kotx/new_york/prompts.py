"""New York's own decisions in words."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

from kotx.core.actions import Action
from kotx.core.chance import Dice
from kotx.core.table import replace
from kotx.core.view import Option
from kotx.core.words import pluralize
from kotx.kaiju.prompts import Prompter
from kotx.kaiju.view import CityView
from kotx.new_york.board import BOROUGH_OF, BOROUGHS, NAMES, TILES
from kotx.new_york.destruction import Destroy, Wreck


class NewYorkPrompter(Prompter):
    """Words the decision of one view of New York."""

    questions: ClassVar[Mapping[str, str]] = {
        **Prompter.questions,
        "start": "In which borough do you start?",
        "resolve": "The order of these faces can matter. Which do you resolve next?",
        "move": "You cannot enter Manhattan. Stay, or move to another borough?",
        "leave": "You must leave Manhattan. For which borough?",
        "yield": "You were attacked. Stay in Manhattan, or flee to another borough?",
        "after-yield": "You have fled.",
        "before-enter": "Another monster is about to move, and Manhattan is empty.",
    }

    def __init__(
        self, view: CityView, units: Mapping[str, tuple[str, ...]], unresolved: Dice
    ) -> None:
        super().__init__(view)
        self.units = units
        self.unresolved = unresolved

    def question(self) -> str:
        if isinstance(about := self.view.about, Destroy):
            return f"What do you destroy? You have {pluralize(about.faces, 'face')} left to spend."
        return super().question()

    def option(self, action: Action) -> Option:
        option, view = super().option(action), self.view
        for word in action.args:
            if word in BOROUGHS:
                option = replace(option, place=word)
            elif word in TILES:
                option = replace(option, tile=word)
        match action.split(), view.effects.get(action):
            case ["move" | "flee" as verb, borough], _ if borough in BOROUGHS:
                toll = f"Pay {option.price} energy. " if option.price else ""
                detail = toll + (self._occupants(borough) or "no monsters or units")
                return replace(option, label=f"{verb.title()} to {NAMES[borough]}", detail=detail)
            case ["stay"], _ if view.me.place in BOROUGH_OF:
                here = BOROUGH_OF[view.me.place]
                return replace(option, detail=self._occupants(here), place=here)
            case ["resolve", face], _:
                dice = (face,) * self.unresolved.count(face)
                return replace(option, detail=pluralize(len(dice), "die", "dice"), dice=dice)
            case ["destroy", _, *where], [Wreck() as wreck, *_]:
                places = (f" in {NAMES[w]}" if w in NAMES else f" (stack {w})" for w in where)
                label = f"Destroy {wreck.tile}{''.join(places)}"
                option = replace(option, label=label, detail=_cost_and_reward(wreck))
        for effect in view.effects.get(action, ()):
            if isinstance(effect, Wreck):
                return replace(option, place=effect.borough, tile=effect.tile, stack=effect.stack)
        return option

    def name_of(self, word: str) -> str:
        return NAMES[word] if word in BOROUGHS else super().name_of(word)

    def _occupants(self, borough: str) -> str:
        others = (m for m in self.view.monsters if m.seat != self.seat)
        monsters = [m.name for m in others if BOROUGH_OF.get(m.place) == borough]
        return "; ".join(filter(None, (", ".join(monsters), count_units(self.units[borough]))))


def count_units(units: tuple[str, ...]) -> str:
    """Return the units of a borough in words, such as `2 infantry, 1 jet`."""
    return ", ".join(f"{count} {unit}" for unit, count in sorted(Counter(units).items()))


def _cost_and_reward(wreck: Wreck) -> str:
    tile = TILES[wreck.tile]
    gains = (
        (tile.stars, pluralize(tile.stars, "star")),
        (tile.energy, f"{tile.energy} energy"),
        (tile.heal, f"{tile.heal} health"),
    )
    reward = ", ".join(words for amount, words in gains if amount)
    arrival = f"; brings 1 {TILES[tile.back].name}" if tile.back else ""
    return f"{pluralize(wreck.cost, 'face')} for {reward}{arrival}"
