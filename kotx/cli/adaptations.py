"""Warning that a game uses our adaptations in place of printed components."""

from typing import Any

from kotx import Game
from kotx.evolutions import Evolutions
from kotx.games.roster import roster
from kotx.race import Race, bundled_board

_OUR_BOARD = "This board, its spinner and its cards are our invention, not the printed ones."


def adaptation_warnings(game: Game[Any]) -> list[str]:
    """Return a sentence for the bundled race board, or for each deck with adapted evolutions."""
    if isinstance(game.rules, Race):
        return [_OUR_BOARD] if game.rules.board.plan == bundled_board().plan else []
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
