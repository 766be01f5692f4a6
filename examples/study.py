"""How does each monster fare against each other in a duel, and is the tower worth going for?

./dev --all python examples/study.py --plot docs/study.png
"""

import argparse
from functools import partial
from itertools import combinations, pairwise
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

import attrs

import kotx
from kotx import odds
from kotx.bots import make_bot
from kotx.simulation import Summary

MONSTERS = ["king-kong", "gigazaur"]
KONG = 0
DECKS = {
    "king-kong": "King Kong",
    "alienoid": "Alienoid",
    "cyber-kitty": "Cyber Kitty",
    "gigazaur": "Gigazaur",
    "meka-dragon": "Meka Dragon",
    "pandakai": "Pandakai",
    "space-penguin": "Space Penguin",
    "the-king": "The King",
    "rob": "Stand-in deck",
}
LEVELS = {
    "The tower is free": (),
    "The first player holds the bottom": ("bottom",),
    "The first player holds the bottom and the middle": ("bottom", "middle"),
}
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
        return cls.mean_of(gains)

    @classmethod
    def mean_of(cls, gains):
        return cls(fmean(gains), Z_95 * stdev(gains) / len(gains) ** 0.5)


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


def given_away(bot, seed, tower=True):
    """The points of winning chance that a bot's choices lose in a plain duel with perfect play."""
    game = kotx.new_game("tokyo", MONSTERS, seed=seed, tower=tower, cards=False, evolutions=False)
    player, lost = make_bot(bot), 0
    while not game.over:
        if game.decider == KONG:
            chances, choice = odds.move_chances(game), player.choose(game.view(KONG))
            lost += max(chances.values()) - chances[choice]
        else:
            choice = odds.best_move(game)
        game.apply(choice)
    return 100 * lost


def exact_tables(games, seed):
    """What the solved duel says of the tower: each level's worth, and each strategy's cost."""
    yield "| As a plain duel starts | The first player wins |"
    yield "|---|---|"
    for name, levels in (("No tower", None), *LEVELS.items()):
        first = odds.Duelist(levels=levels or ())
        chance = odds.solve_duel(first, odds.Duelist(), tower=levels is not None).value()
        yield f"| {name} | {chance:.4%} |"
    yield "\n| King Kong | Points given away in a game | 95% interval |"
    yield "|---|---|---|"
    for name, bot in STYLES.items():
        cost, margin = Change.mean_of([given_away(bot, seed + n) for n in range(games)])
        yield f"| {name} | {cost:.2f} | {cost - margin:.2f} to {cost + margin:.2f} |"


def duel_study(games, seed, jobs):
    """Each deck's win rate against each other, the best deck first. Each starts half the games."""
    rates = {name: {} for name in DECKS.values()}
    for number, pair in enumerate(combinations(DECKS, 2)):
        one, other = (
            kotx.simulate(
                "tokyo", pair, "strong", games // 2, seed + 1 + 2 * number + n, jobs=jobs, first=n
            )
            for n in (0, 1)
        )
        a, b = (DECKS[monster] for monster in pair)
        rates[a][b], rates[b][a] = (one + other).win_rates
    return dict(sorted(rates.items(), key=lambda item: -fmean(item[1].values())))


def ranking(rates, games):
    yield "| Deck | Wins | 95% interval |"
    yield "|---|---|---|"
    for name, row in rates.items():
        mean = fmean(row.values())
        margin = Z_95 * (mean * (1 - mean) / games / len(row)) ** 0.5
        yield f"| {name} | {mean:.1%} | {mean - margin:.1%} to {mean + margin:.1%} |"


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


def draw(rates, games, path):
    from matplotlib.figure import Figure  # only a plot needs the `plot` extra

    grid = [
        [100 * row.get(rival, float("nan")) for rival in rates] + [100 * fmean(row.values())]
        for row in rates.values()
    ]
    figure = Figure(figsize=(8, 6.4), layout="constrained")
    axes = figure.subplots()
    axes.imshow(grid, cmap="RdBu", vmin=10, vmax=90, aspect="auto")
    for y, row in enumerate(grid):
        for x, rate in enumerate(row):
            if x != y:
                colour = "white" if abs(rate - 50) > 25 else "black"
                weight = "bold" if x == len(rates) else "normal"
                axes.text(x, y, f"{rate:.0f}", ha="center", va="center", c=colour, weight=weight)
    axes.axvline(len(rates) - 0.5, color="white", linewidth=6)
    axes.set_xticks(range(len(rates) + 1), [name.replace(" ", "\n") for name in (*rates, "All")])
    axes.set_yticks(range(len(rates)), rates)
    axes.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=9)
    axes.spines[:].set_visible(False)
    axes.set_title("Tokyo duels that the row wins against the column, in %", weight="bold", pad=12)
    axes.set_xlabel(
        f"Strong bots, {games} games a pair. "
        f"A pair's 95% interval is about ±{50 * Z_95 / games**0.5:.0f} points."
    )
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=160, help="for each of 36 pairs; even")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1933)
    parser.add_argument("--plot", metavar="FILE")
    options = parser.parse_args()
    if options.games < 2 or options.games % 2:
        parser.error("--games: expected an even number from 2, as each seat starts half of them")
    try:
        rates = duel_study(options.games, options.seed, options.jobs)
        print(*ranking(rates, options.games), "", sep="\n", flush=True)
        if options.plot:
            draw(rates, options.games, options.plot)
        tower = tower_study(4 * options.games, options.seed, options.jobs)
        print(*table("King Kong", tower), "", sep="\n", flush=True)
        print(*exact_tables(options.games, options.seed), sep="\n")
    except (kotx.KotxError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
