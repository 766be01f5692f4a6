"""How often the strong bot beats brawlers, or copies of itself that are blind to an expansion.

./dev python benchmarks/bots.py [--expansion NAME]
"""

import argparse
from itertools import product

import attrs

import kotx
from kotx.bots.strong import Strong
from kotx.core.view import PluginViews
from kotx.kaiju import IN_PLAY
from kotx.simulation.summary import wilson


class Blind(Strong):
    """Never rerolls an extra die, sees no table-wide card, and declines such a card's offers."""

    def choose(self, view):
        """Choose from a view with those things taken out."""
        in_play = view.plugins[IN_PLAY]
        uses = tuple(f"use {in_play.catalogue[key].id}" for key in in_play.on_table)
        actions = view.actions
        if "pass" in actions or "stop" in actions:
            actions = tuple(action for action in actions if not action.startswith(uses))
        dice = [attrs.evolve(die, worth={}, harm={}, turns_up={}) for die in view.city.extra_dice]
        seen = attrs.evolve(
            view,
            actions=actions,
            city=attrs.evolve(view.city, extra_dice=tuple(dice)),
            locked=(*view.locked, *(face for die in dice for face in die.faces)),
            plugins=PluginViews({**view.plugins, IN_PLAY: attrs.evolve(in_play, on_table=())}),
        )
        return super().choose(seen)


def row(game, brawlers, monster, games, seed):
    """Return one row of the table. Each game throws for the first player, so seats are equal."""
    monsters = {f"seat-{seat}": monster for seat in range(1 + brawlers)}
    summary = kotx.simulate(game, monsters, ["strong", *["brawler"] * brawlers], games, seed)
    low, high = summary.intervals[0]
    wins = f"{summary.win_rates[0]:.1%} | {low:.1%} to {high:.1%}"
    return f"| {game} | {brawlers} | {monster} | {wins} |"


def row_against_blind(expansion, rivals, games, seed):
    """Return one row of the table for an expansion. The strong bot takes each seat in turn."""
    seats, wins = range(1 + rivals), 0
    each = games // len(seats)
    for seat in seats:
        bots = ["strong" if other == seat else Blind for other in seats]
        monsters = {f"seat-{other}": "gigazaur" for other in seats}
        summary = kotx.simulate("tokyo", monsters, bots, each, seed + seat, expansions=[expansion])
        wins += summary.wins[seat]
    games = each * len(seats)
    low, high = wilson(wins, games)
    return f"| {expansion} | {rivals} | {games} | {wins / games:.1%} | {low:.1%} to {high:.1%} |"


def main():
    """Print the table of win rates."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=250)
    parser.add_argument("--seed", type=int, default=1933)
    parser.add_argument("--game", choices=("tokyo", "new-york"), help="by default both")
    parser.add_argument("--expansion", help="play against bots that are blind to it")
    options = parser.parse_args()
    if options.expansion:
        print("| Expansion | Blind rivals | Games | Strong wins | 95% interval |")
        print("|---|---|---|---|---|")
        for rivals in (1, 3):
            print(row_against_blind(options.expansion, rivals, options.games, options.seed))
        return
    cities = [options.game] if options.game else ["tokyo", "new-york"]
    print("| Game | Brawlers | Every monster | Strong wins | 95% interval |")
    print("|---|---|---|---|---|")
    for setting in product(cities, (1, 3), ("king-kong", "gigazaur")):
        print(row(*setting, options.games, options.seed), flush=True)


if __name__ == "__main__":
    main()
