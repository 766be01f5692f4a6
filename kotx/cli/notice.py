"""Saying which of a game's cards are not the printed ones."""

from typing import Any

from kotx import Game
from kotx.evolutions import Evolutions
from kotx.roster import roster


def adaptations(game: Game[Any]) -> list[str]:
    """A sentence for each monster in this game whose deck has adapted evolutions."""
    evolutions = game.view(0).plugins.get(Evolutions.name)
    if evolutions is None:
        return []
    city = game.rules.title.removeprefix("King of ")
    sentences = {}
    for player, cards in zip(game.players, evolutions.cards, strict=True):
        if adapted := sum(card.basis == "adapted" for card in cards.values()):
            deck = f"{roster().get(player.monster, player.name)}'s {city} evolutions"
            which = deck if adapted == len(cards) else f"Some of {deck}"
            sentences[player.monster] = f"{which} are our adaptation, not the printed cards."
    return [*sentences.values()]
