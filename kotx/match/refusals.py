"""Why a seat may not take an action, worked out from its own view."""

from typing import Any

from kotx.cards import Cards, CardsView
from kotx.core.actions import Action, action
from kotx.core.chance import less
from kotx.core.game import Game
from kotx.core.words import capitalise, join_words, pluralize
from kotx.evolutions import EvolutionsView
from kotx.kaiju.view import CityView
from kotx.new_york.board import NAMES, OUTER, ROOM, TILES
from kotx.new_york.destruction import Destroy


def reason_against(game: Game[Any], view: CityView, text: str) -> str | None:
    """Return why an action is not legal, or None if there is no more to say than that."""
    meant = action(text)
    named = "-".join(meant.args)
    market, evolutions = view.plugins.of(CardsView), view.plugins.of(EvolutionsView)
    match meant.verb:
        case "buy" if market and named in market.cards:
            return why_not_bought(view, market, named)
        case "play" if evolutions and named in evolutions.cards[view.my_seat]:
            return why_not_played(view, evolutions, named)
        case "sweep" if market:
            return _why_not_paid(view, "A sweep", game.rules.plugin(Cards).sweep_cost)
        case "reroll":
            return _why_not_rerolled(view, meant)
        case "destroy" if isinstance(view.about, Destroy) and named in TILES:
            return _why_not_destroyed(view.about, named)
        case "move" | "flee" if named in OUTER:
            there = [monster for monster in view.monsters if monster.place == named]
            if view.me in there:
                return f"You are in {NAMES[named]} already."
            return f"{capitalise(NAMES[named])} is full." if len(there) >= ROOM else None
    return None


def why_not_bought(view: CityView, market: CardsView, card: str) -> str:
    """Return why a seat cannot buy a power card now."""
    data = market.cards[card]
    if card not in market.market + market.peeked:
        return f"{data.name} is not on sale."
    if (price := market.prices.get(card, data.cost)) is None:
        return f"You may not buy {data.name}."
    return _why_not_paid(view, data.name, price) or f"You cannot buy {data.name} now."


def why_not_played(view: CityView, evolutions: EvolutionsView, card: str) -> str:
    """Return why a seat cannot play an evolution now."""
    data = evolutions.cards[view.my_seat][card]
    if card not in evolutions.hand:
        return f"{data.name} is not in your hand."
    return _why_not_paid(view, data.name, data.cost) or f"You cannot play {data.name} now."


def _why_not_paid(view: CityView, name: str, price: int) -> str | None:
    energy = view.me.energy
    return f"{name} costs {price}, and you have {energy}." if price > energy else None


def _why_not_rerolled(view: CityView, meant: Action) -> str | None:
    if view.moment != "roll":
        return "You are not rolling now."
    if not view.rolls_left:
        return "You have no rerolls left."
    if missing := less(meant.args, view.dice):
        have = pluralize(view.dice.count(missing[0]), "die", "dice")
        return f"You have {have} showing {missing[0]}."
    locked = sorted({*meant.args} & {*view.locked})
    return f"You may not reroll {join_words(locked)}." if locked else None


def _why_not_destroyed(about: Destroy, tile: str) -> str:
    name, needed = TILES[tile].name, TILES[tile].durability
    if needed > about.faces:
        return f"That {name} takes {needed} faces, and you have {about.faces}."
    return f"No such {name} is within your reach."
