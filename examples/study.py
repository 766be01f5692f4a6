"""Is the tower worth going for, and what is each of King Kong's evolutions worth?

./dev python examples/study.py --plot docs/study.png
"""

import argparse
from functools import partial
from itertools import pairwise
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

import attrs

import kotx
from kotx.bots import make_bot
from kotx.simulation import Summary

MONSTERS = ["king-kong", "gigazaur"]
KONG = 0
Z_95 = NormalDist().inv_cdf(0.975)


class Ignorer:
    """The strong bot, shown a table with no tower. It still claims a level by accident."""

    def __init__(self, seed):
        self.strong = make_bot("strong", seed)

    def choose(self, view):
        others = {name: seen for name, seen in view.plugins.items() if name != "tower"}
        return self.strong.choose(attrs.evolve(view, plugins=others))


class Chaser:
    """The strong bot, but in Tokyo, with `start` 1s or more, it rerolls all else for a claim."""

    def __init__(self, seed, start=0):
        self.strong, self.start = make_bot("strong", seed), start

    def choose(self, view):
        tower = view.plugins["tower"].tower
        if view.me.inside and self.start <= view.dice.count(tower.face) < tower.count:
            rerolls = [a for a in view.actions if a.verb == "reroll" and tower.face not in a.args]
            if rerolls:
                return max(rerolls, key=lambda reroll: len(reroll.args))
        return self.strong.choose(view)


STYLES = {
    "Ignores the tower": Ignorer,
    "Chases it from two 1s": partial(Chaser, start=2),
    "Always chases it": Chaser,
}


class Change(NamedTuple):
    """In King Kong's win rate, in percentage points, with half the width of its 95% interval."""

    points: float
    margin: float

    @classmethod
    def between(cls, before, after):
        """Games with the same number have the same seed, so they are compared in pairs."""
        gains = [100 * (b.won - a.won) for a, b in zip(before, after, strict=True)]
        return cls(fmean(gains), Z_95 * stdev(gains) / len(gains) ** 0.5)

    @property
    def clear(self):
        return abs(self.points) > self.margin


class Played(NamedTuple):
    """Whether King Kong won a game, whether the tower ended it, and both seats' claims."""

    won: int
    by_tower: int
    claims: int


def play(kong, games, seed, jobs, **options):
    """Each game by itself: with chunks of one, it is the step between two running totals."""
    totals = [Summary(0, (0, 0))]
    options |= {"jobs": jobs, "chunk": 1, "progress": totals.append}
    kotx.simulate("tokyo", MONSTERS, [kong, "strong"], games, seed, **options)
    counts = [(total.wins[KONG], total.reasons.get("tower", 0), total.claims) for total in totals]
    return [Played(*(b - a for a, b in zip(*pair, strict=True))) for pair in pairwise(counts)]


def tower_study(games, seed, jobs):
    """The games of each way of playing. The first is the one that the others are held against."""
    styles = {"Strong as it is": "strong", **STYLES}
    return {name: play(bot, games, seed, jobs) for name, bot in styles.items()}


def evolution_study(games, seed, jobs):
    """The games of each starting hand, the empty one first. Each seat starts half of them."""
    cards = kotx.new_game("tokyo", MONSTERS).view(KONG).plugins["evolutions"].cards[KONG]
    hands = {"Nothing": []} | {card.name: [card_id] for card_id, card in cards.items()}

    def half(hand, first):
        position = {"active": first, "seats": {"king-kong": {"hand": hand}}}
        return play("strong", games // 2, seed + 1 + first, jobs, position=position)

    return {name: half(hand, 0) + half(hand, 1) for name, hand in hands.items()}


def changes(study):
    """Against the first entry, the best first."""
    (_, base), *others = study.items()
    found = {name: Change.between(base, games) for name, games in others}
    return dict(sorted(found.items(), key=lambda item: -item[1].points))


def table(heading, study):
    found = changes(study)
    yield f"| {heading} | Wins | Change | 95% interval | Claims a game | Tops, his : rival's |"
    yield "|---|---|---|---|---|---|"
    for name in (next(iter(study)), *found):
        games, change = study[name], "| "
        if name in found:
            points, margin = found[name]
            change = f"{points:+.1f} | {points - margin:+.1f} to {points + margin:+.1f} "
        wins, claims = fmean(g.won for g in games), fmean(g.claims for g in games)
        summits = [g.won for g in games if g.by_tower]
        tower = f"{summits.count(1)} : {summits.count(0)}"
        yield f"| {name} | {wins:.1%} | {change}| {claims:.2f} | {tower} |"


def draw(tower, evolutions, path):
    from matplotlib.figure import Figure  # only a plot needs the `plot` extra

    panels = {
        "How he treats the tower, against the strong bot's way": changes(tower),
        "The evolution that he starts with, against none": changes(evolutions),
    }
    figure = Figure(figsize=(8, 5), layout="constrained")
    rows = [len(found) for found in panels.values()]
    both = figure.subplots(2, sharex=True, height_ratios=rows)
    for axes, (title, found) in zip(both, panels.items(), strict=True):
        axes.axvline(0, color="black", linewidth=0.8)
        for row, change in enumerate(found.values()):
            colour = "tab:blue" if change.clear else "grey"
            axes.errorbar(change.points, row, xerr=change.margin, fmt="o", color=colour)
            dot, label = (change.points, row), f"{change.points:+.1f}"
            axes.annotate(label, dot, (0, 5), textcoords="offset points", ha="center")
        axes.set_yticks(range(len(found)), found)
        axes.set_ylim(len(found) - 0.5, -0.7)
        axes.set_title(title, loc="left", fontsize=11, fontweight="bold")
        axes.tick_params(left=False)
        axes.spines[["left", "right", "top"]].set_visible(False)
    both[-1].set_xlabel(
        "Change in King Kong's win rate, in percentage points\n"
        "Bars are 95% intervals. Grey is within noise."
    )
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=900, help="for each of 13 rows; even")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1933)
    parser.add_argument("--plot", metavar="FILE")
    options = parser.parse_args()
    if options.games < 2 or options.games % 2:
        parser.error("--games: expected an even number from 2, as each seat starts half of them")
    try:
        tower = tower_study(options.games, options.seed, options.jobs)
        print(*table("King Kong", tower), "", sep="\n", flush=True)
        evolutions = evolution_study(options.games, options.seed, options.jobs)
        print(*table("He starts with", evolutions), sep="\n")
        if options.plot:
            draw(tower, evolutions, options.plot)
    except (kotx.KotxError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
