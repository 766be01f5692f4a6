"""What the stored files were played with, and how a stored game is played on."""

import random

from kotx.kaiju import Choose, Offer, Plugin, call, hook, resumable


class Pauses(Plugin):
    """Stops the game in every trigger, so that a save can hold whatever is waiting there."""

    name = "pauses"

    @hook
    def start_of_turn(self, table, event):
        yield Choose(call(self.options))

    before_resolve = after_resolve = end_of_turn = on_attack = on_threat = start_of_turn
    on_zero = on_damage = on_elimination = on_move = on_energy = start_of_turn
    before_buy = on_purchase = on_reveal = start_of_turn

    @resumable
    def options(self, table):
        return [Offer(table.active, "pass"), Offer(table.active, "choose on")]


def finish_turn(game):
    """Take the first action, and fixed dice and cards, until the next turn has its first pause."""
    rng, turn = random.Random(0), game.turn
    while not game.over and game.turn == turn:
        if faces := getattr(game.chance, "faces", None):
            game.apply("roll " + " ".join(rng.choices(faces, k=game.chance.count)))
        elif game.chance:
            game.apply(rng.choice(sorted(game.legal_actions())))
        else:
            game.apply(game.legal_actions()[0])


def scores(game):
    """The keys of each seat that have a value, but for the evolutions that it does not hold."""
    seats = game.position()["seats"].values()
    return [{k: v for k, v in keys.items() if v and "evolution_" not in k} for keys in seats]
