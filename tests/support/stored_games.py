"""What the stored files were played with, and how a stored game is played on."""

import random

from kotx.kaiju import Choose, Offer, Plugin, call, hook, resumable


class Question(Plugin):
    """The plugin `pauses` as a race has it, with no hook."""

    name = "pauses"

    @resumable
    def options(self, table):
        return [Offer(table.active, "pass"), Offer(table.active, "choose on")]


class PausesOnce(Question):
    """The same as a host has it."""

    @hook
    def before_resolve(self, table, event):
        yield Choose(call(self.options))


class Pauses(PausesOnce):
    """Stops the game in every trigger, so that a save can hold whatever is waiting there."""

    start_of_turn = after_resolve = end_of_turn = on_attack = on_threat = PausesOnce.before_resolve
    on_zero = on_damage = on_elimination = on_move = PausesOnce.before_resolve
    before_buy = on_purchase = on_reveal = PausesOnce.before_resolve

    @hook
    def on_gain(self, table, event):
        """This was `on_energy`."""
        if event.kind == "energy" and event.cause != "stored":
            yield Choose(call(self.options))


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
    for keys in seats:  # positions did not yet say these of an eliminated monster
        keys.update({"resigned": False, "peeked": 0} if keys.get("eliminated") else {})
    return [{k: v for k, v in keys.items() if v and "evolution_" not in k} for keys in seats]
