"""How often the strong bot beats other bots, and what it gives away in a solved duel.

./dev python benchmarks/bots.py [--against star-roller brawler earlier blind]
"""

import argparse
import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import attrs

import kotx
from kotx import odds
from kotx.assembly.roster import boxes
from kotx.bots import Brawler
from kotx.bots.strong import Strong
from kotx.core.chance import less
from kotx.core.view import PluginViews
from kotx.kaiju import IN_PLAY
from kotx.simulation.summary import wilson

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from study import Change, given_away

EARLIER = "507f2d8"
"""The last commit at which the strong bot's weights were set by hand."""
PLAIN = {"cards": False, "evolutions": False}
FOR_STARS = odds.solve(odds.number_stars)


class StarRoller(Brawler):
    """Rerolls for the most stars and always yields. It takes offers as the brawler does."""

    def choose_move(self, valuation, moves):
        """Return the reroll with the best mean, or else the way out of Tokyo."""
        view = valuation.view
        if view.moment != "roll":
            return moves[-1]
        solution = (
            FOR_STARS if len(view.dice) == 6 else odds.solve(odds.number_stars, len(view.dice))
        )
        keeps = solution.keeps(view.dice, view.rolls_left)
        return max(moves, key=lambda move: keeps.get(less(view.dice, move.args), 0))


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


def unpack_earlier(folder):
    """Copy the bots of the earlier commit into a folder, as the package `earlier_bots`."""
    command = ["git", "archive", f"{EARLIER}:kotx/bots"]
    archive = subprocess.run(
        command, cwd=Path(__file__).parents[1], capture_output=True, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        for member in filter(tarfile.TarInfo.isfile, tar):
            path = Path(folder, "earlier_bots", member.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(tar.extractfile(member).read().replace(b"kotx.bots", b"earlier_bots"))
    sys.path.append(folder)


def earlier(seed):
    """Return the strong bot of the earlier commit."""
    return importlib.import_module("earlier_bots.strong").Strong()


MATCHES = {
    "star-roller": [(StarRoller, "tokyo", 3, {}), (StarRoller, "tokyo", 3, PLAIN)],
    "brawler": [("brawler", city, n, {}) for city in ("tokyo", "new-york") for n in (1, 3, 5)],
    "earlier": [(earlier, city, n, {}) for city in ("tokyo", "new-york") for n in (1, 3)],
    "blind": [
        (Blind, "tokyo", n, {"expansions": [name]})
        for name in ("anubis", "berserk")
        for n in (1, 3)
    ],
}
"""For each kind of rival: its bot, the game, how many play, and the game's options."""


def line_up(city, seats, seed):
    """Return different monsters, drawn from the pack and from the boxes of a game."""
    others = [name for box, names in boxes().items() if box != "new-york" for name in names]
    names = others if city == "tokyo" else [*boxes()["pack"], *boxes()[city]]
    return Random(seed).sample(names, seats)


def wins_of_a_round(bot, rival, city, rivals, options, seed):
    """Play one game from each seat of a random line-up, and return the bot's wins."""
    monsters, bots = line_up(city, 1 + rivals, seed), [bot, *[rival] * rivals]
    summary = kotx.simulate(city, monsters, bots, 1 + rivals, seed, rotate=True, **options)
    return summary.bot_wins.get(summary.conditions["bots"][0], 0)


def main():
    """Print the table of win rates, and then the chance that is given away."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", nargs="*", choices=MATCHES, default=["star-roller", "brawler"])
    parser.add_argument("--bot", choices=("strong", "earlier"), default="strong")
    parser.add_argument("--games", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=1_933_000)
    options = parser.parse_args()
    bot = earlier if options.bot == "earlier" else "strong"
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        if "earlier" in (options.bot, *options.against):
            unpack_earlier(folder)
        print("| Rivals | Game | Games | Wins | 95% interval |\n|---|---|---|---|---|")
        for name in options.against:
            for rival, city, rivals, rules in MATCHES[name]:
                seeds = range(options.seed, options.seed + max(1, options.games // (1 + rivals)))
                play = partial(wins_of_a_round, bot, rival, city, rivals, rules)
                wins, games = sum(pool.map(play, seeds, chunksize=5)), len(seeds) * (1 + rivals)
                low, high = wilson(wins, games)
                game = " ".join([city, *rules.get("expansions", ()), *["plain"] * (rules == PLAIN)])
                rate = f"{wins / games:.1%} | {low:.1%} to {high:.1%}"
                print(f"| {rivals} {name} | {game} | {games} | {rate} |", flush=True)
        seeds = range(options.seed, options.seed + max(2, options.games // 2))
        towers = [seed % 2 == 0 for seed in seeds]
        lost = [*pool.map(partial(given_away, bot), seeds, towers, chunksize=5)]
        mean, margin = Change.mean_of(lost)
        print(f"\nIt gives away {mean:.4f} ± {margin:.4f} points in each of {len(lost)} duels.")


if __name__ == "__main__":
    main()
