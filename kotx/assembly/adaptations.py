"""Warning that a game uses our adaptations in place of printed components."""

from typing import Any

from kotx.assembly.setups import content_of
from kotx.core.game import Game
from kotx.core.words import join_words
from kotx.evolutions import Evolutions
from kotx.race import Race, bundled_board

_OUR_BOARD = "This board, its spinner and its cards are our invention, not the printed ones."


def adaptation_warnings(game: Game[Any], *, with_option: bool = True) -> list[str]:
    """Return what to say of the bundled race board, or of the decks with adapted evolutions.

    `with_option` adds how to replace a stand-in deck on the command line.
    """
    if isinstance(game.rules, Race):
        return [_OUR_BOARD] if game.rules.board.plan == bundled_board().plan else []
    evolutions = game.rules.plugins.get(Evolutions.name)
    if not isinstance(evolutions, Evolutions):
        return []
    setup, city = game.rules.setup, game.rules.title.removeprefix("King of ")
    content = content_of(setup, game.rules.outside)
    sentences, borrowers = [], {}
    for monster in dict.fromkeys(game.players[seat].monster or "" for seat in evolutions.seats):
        name, cards = content.monsters[monster], content.evolutions.get(monster)
        if cards is None:
            borrowers[monster] = name
        elif adapted := sum(card.basis == "adapted" for card in cards):
            deck = f"{name}'s {city} evolutions"
            which = deck if adapted == len(cards) else f"Some of {deck}"
            sentences.append(f"{which} are our adaptation, not the printed cards.")
    if borrowers:
        names, table = join_words(borrowers.values()), f"{setup.game}.evolutions.{min(borrowers)}"
        stand_in = "are a stand-in deck: our adaptation, not printed cards"
        sentences.append(f"The evolutions of {names} {stand_in}.")
        if with_option:
            cure = f"list your cards as [[{table}]] in a file, and add --expansion FILE"
            sentences.append(f"To replace it, {cure}.")
    return sentences
