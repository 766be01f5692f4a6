"""Train the strong bot's nets by self-play, and write them to kotx/data.

./dev python training/nets.py
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

import kotx
from kotx.assembly.roster import roster
from kotx.bots.changes import NOTHING
from kotx.bots.strong import Strong, net
from kotx.bots.strong.appraisal import copies
from kotx.bots.strong.bot import rerolls_left
from kotx.bots.strong.evaluator import Inputs
from kotx.bots.strong.net import Net
from kotx.bots.strong.turn import pool_of
from kotx.core.chance import less
from kotx.kaiju import IN_PLAY
from kotx.kaiju.base.events import Rerolled

DATA = Path(__file__).resolve().parents[1] / "kotx" / "data"
CITIES = ("tokyo", "new-york")
ROUNDS = (150, 250, 400, 600, 1000, 1600, 2400, 3000, 3600, 4000)
"""The games of each round, in each city. A round's net is fitted to the latest few rounds."""
ROUNDS_KEPT = 5
SEATS, WIDTH, MAX_CARDS = 6, 32, 12
SEAT_COUNTS = (2, 2, 2, 2, 3, 4, 4, 4, 5, 6)
MAX_TURNS = 200
LAMBDA = 0.8
"""The lambda of TD(lambda): how far a position's target rests on later ones than the next."""
BATCH, DECAY = 512, 0.1
CARD_SCALE = 6
"""How much faster than a weight a card's correction may move."""
RATE_PENALTY = 5e-4
"""The pull of the rates for energy and points towards the usual one."""
CARD_PENALTY = 0.5
"""The pull of each correction towards 0, which matters for the cards that are seldom held."""


class Samples(NamedTuple):
    """The positions between the turns of some games. The last axis of each is the position."""

    board: np.ndarray
    energy: np.ndarray
    points: np.ndarray
    """Without the corrections."""
    prior: np.ndarray
    cards: np.ndarray
    """The numbers of each monster's cards and tokens, and then 0s."""
    luck: np.ndarray
    """What the dice of the turn that follows added to each chance, which is 0 on average."""
    result: np.ndarray
    left: np.ndarray
    """The number of positions still to come in the game."""

    @classmethod
    def joined(cls, some):
        """Return several sets of samples as one."""
        return cls._make(np.concatenate(arrays, -1) for arrays in zip(*some, strict=True))


def cards_of(city):
    """Return the names of a city's cards that stay in play, after one name for no card."""
    games = [kotx.new_game(city, [monster, "rob"], seed=0) for monster in roster()]
    cards = [c for game in games for c in game.view(0).plugins[IN_PLAY].catalogue.values()]
    return ["", *sorted({card.name for card in cards if card.stays})]


def new_game(city, random):
    """Return a game with random monsters and options. Some start late, or with cards dealt."""
    seats, names = random.choice(SEAT_COUNTS), [*roster()]
    own = [name for name in names if city == "tokyo" and random.random() < 0.3] or names
    monsters = {f"seat-{n}": random.choice(own) for n in range(seats)}
    if random.random() < 0.5:
        monsters[f"seat-{random.randrange(seats)}"] = "king-kong"
    options = {name: random.random() < 0.88 for name in ("tower", "cards", "evolutions")}
    options["two_player_variant"] = city == "tokyo" and seats == 2 and random.random() < 0.1
    options |= {"seed": random.getrandbits(53), "stepwise": True}
    game = kotx.new_game(city, monsters, **options)
    if random.random() < 0.6:
        return game
    deck = game.view(0).plugins.get("cards")
    keeps = [name for name, card in deck.cards.items() if card.kind == "keep"] if deck else []
    random.shuffle(keeps)
    start = {}
    for n, player in enumerate(monsters):
        seat = start[player] = {"health": random.randint(3, 10), "stars": random.randrange(14)}
        if deck:
            seat |= {"cards": keeps[2 * n :][: random.randrange(3)], "energy": random.randrange(8)}
        if city == "new-york":
            seat["place"] = ("bronx", "queens", "brooklyn", "staten-island")[n % 4]
    if options["tower"] and random.random() < 0.5:
        start[random.choice([*start])]["levels"] = ["bottom", "middle"][: random.randint(1, 2)]
    return kotx.new_game(city, monsters, position={"seats": start}, **options)


def observe(bot, view, numbers):
    """Return a view's position as the net sees it, with the seats in their own order."""
    turn = bot.turn(appraisal := bot.valuation(view))
    mover, position = np.zeros(1, int), turn.changed([NOTHING])
    turn.evaluator.pay_income(position, mover)
    inputs = [np.zeros((SEATS, *given.shape[1:]), np.float32) for given in EMPTY]
    for padded, given in zip(inputs, turn.evaluator.inputs(position, mover), strict=True):
        padded[turn.seats] = given
    cards = np.zeros((SEATS, MAX_CARDS, 1), np.uint8)
    for seat in turn.seats:
        held = [h for h in appraisal.held if h.holder == seat and h.zone != "effect"]
        faces = [(appraisal.catalogue[h.acts_as], h.counters) for h in held]
        names = [card.name for card, n in faces for _ in range(copies(card, n))][:MAX_CARDS]
        cards[seat, : len(names), 0] = [numbers[name] for name in names]
        inputs[2][seat] -= sum(appraisal.net.corrections[name] for name in names)
    return (*inputs, cards)


EMPTY = Inputs(np.zeros((0, len(net.INPUTS), 1)), *[np.zeros((0, 1))] * 3)


def play(city, weights, seed):
    """Play one game, and return its samples."""
    random = Random(seed)
    game, numbers = new_game(city, random), {name: n for n, name in enumerate(weights.corrections)}
    bots = [Strong(weights=weights) for _ in game.players]
    seen, movers, luck, thrown = [], [], [], 0
    while not game.over and game.turn < MAX_TURNS:
        seat, actions = game.decider, game.legal_actions()
        if game.pending.moment == "begin":
            viewer = random.choice([m.seat for m in game.table.monsters if m.alive])
            seen.append(observe(bots[viewer], game.view(viewer), numbers))
            movers.append(seat)
            luck.append(0.0)
        if len(actions) == 1:
            game.apply(actions[0])
            continue
        choice = bots[seat].choose(view := game.view(seat))
        events = game.apply(choice)
        if view.moment == "roll" and (pool := pool_of(view.city, view.dice)) and view.rolls_left:
            solution = bots[seat].turn(bots[seat].valuation(view)).solution(pool)
            rolls = rerolls_left(view)
            if thrown != view.turn:
                thrown = view.turn
                luck[-1] += solution.value(view.dice, rolls) - solution.value(None, rolls + 1)
            if choice.verb == "reroll" and isinstance(events[0], Rerolled):
                expected = solution.keeps(view.dice, rolls)[less(view.dice, choice.args)]
                luck[-1] += solution.value(events[0].dice, rolls - 1) - expected
    board, energy, points, prior, cards = (np.concatenate(a, -1) for a in zip(*seen, strict=True))
    result = np.zeros(prior.shape, np.float32)
    result[game.winners] = 1
    if not game.winners:
        result = (prior > 0).astype(np.float32)
    # The roller's luck is taken from its rivals, in proportion to their chances.
    at = movers, np.arange(len(seen))
    shares = net.chances(weights.outputs(board), energy, points, prior)
    shares[at] = 0
    shares /= -np.maximum(shares.sum(0), 1e-9)
    shares[at] = 1
    left = np.arange(len(seen))[::-1]
    return Samples(board, energy, points, prior, cards, shares * luck, result / result.sum(0), left)


def forward(parameters, samples):
    """Return the layers' values, the corrected points and the chances."""
    *matrices, corrections = parameters
    layers = Net(*matrices, {}).layers(samples.board)
    points = samples.points + CARD_SCALE * corrections[samples.cards].sum(1)
    return layers, points, net.chances(layers[-1], samples.energy, points, samples.prior)


def targets(parameters, samples):
    """Return what each position's chances should be, from the positions that followed it."""
    parts = np.array_split(np.arange(len(samples.left)), len(samples.left) // 1000 + 1)
    chances = np.concatenate([forward(parameters, columns(samples, p))[2] for p in parts], 1)
    found = samples.result - samples.luck
    for left in range(1, samples.left.max() + 1):
        now = np.flatnonzero(samples.left == left)
        later = LAMBDA * found[:, now + 1] + (1 - LAMBDA) * chances[:, now + 1]
        found[:, now] = later - samples.luck[:, now]
    return found.astype(np.float32), np.sqrt(((found - chances) ** 2).sum(0).mean() / 2)


def columns(samples, some):
    """Return what the net reads of some samples."""
    return Samples(*(array.take(some, -1) for array in samples[:5]), None, None, None)


def gradients(parameters, samples, wanted, total):
    """Return the gradient of the cross-entropy in a batch out of `total`, by backpropagation."""
    _, second, last, corrections = parameters
    (features, both, hidden, outputs), points, chances = forward(parameters, samples)
    error = (chances - wanted) * (samples.prior > 0) / BATCH
    error *= abs(net.advantage(outputs, samples.energy, points)) < net.MAX_ADVANTAGE
    rates = net.USUAL_RATE * (1 + outputs[:, 1:] / 2)
    to_rates = error[:, None] * np.sign(rates) * np.stack((samples.energy, points), 1)
    to_rates = to_rates * net.USUAL_RATE / 2 + RATE_PENALTY * outputs[:, 1:] / BATCH
    to_outputs = np.concatenate((error[:, None], to_rates), 1)
    to_hidden = (last.T @ to_outputs) * (hidden > 0)
    to_own, to_rivals = np.split(second.T @ to_hidden, 2, 1)
    to_rivals *= net.share_of_rivals(features)
    to_own = (to_own + to_rivals.sum(0) - to_rivals) * (both[:, :WIDTH] > 0)
    to_points = np.broadcast_to((error * abs(rates[:, 1]))[:, None], samples.cards.shape)
    to_cards = CARD_SCALE * np.bincount(samples.cards.ravel(), to_points.ravel(), len(corrections))
    to_cards += CARD_PENALTY / total * CARD_SCALE**2 * corrections
    to_cards[0] = 0
    pairs = (to_own, features), (to_hidden, both), (to_outputs, hidden)
    return [*((above @ below.transpose(0, 2, 1)).sum(0) for above, below in pairs), to_cards]


def fit(parameters, samples, steps, random):
    """Improve the parameters in place, with Adam and a falling rate. Return the error left."""
    means, squares = ([np.zeros_like(p) for p in parameters] for _ in range(2))
    for step in range(steps):
        if step % (steps // 4) == 0:
            wanted, _ = targets(parameters, samples)
        some = np.sort(random.integers(len(samples.left), size=BATCH))
        slopes = gradients(parameters, columns(samples, some), wanted[:, some], len(samples.left))
        rate = 0.003 * min(step / 100, 1 - step / steps)
        for values, slope, mean, square in zip(parameters, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            values -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * values)
    return targets(parameters, samples)[1]


def first_parameters(cards, random):
    """Return a net that sees no advantage on the board."""
    shapes = (WIDTH, net.FEATURES), (WIDTH, 2 * WIDTH)
    first, second = (random.normal(0, shape[1] ** -0.5, shape) for shape in shapes)
    last = np.zeros((3, WIDTH))
    return [p.astype(np.float32) for p in (first, second, last, np.zeros(len(cards)))]


def in_steps(parameters):
    """Return the parameters as whole numbers of `WEIGHT_STEP`."""
    scaled = (*parameters[:3], CARD_SCALE * parameters[3])
    return [np.rint(values / net.WEIGHT_STEP).astype(np.int16) for values in scaled]


def train(city, scale, folder):
    """Train one city's net from nothing, and write it after each round."""
    cards, random, began = cards_of(city), np.random.default_rng(0), time.monotonic()
    parameters, rounds = first_parameters(cards, random), []
    for number, games in enumerate(ROUNDS):
        *matrices, corrections = (whole * net.WEIGHT_STEP for whole in in_steps(parameters))
        weights = Net(*matrices, dict(zip(cards, corrections.tolist(), strict=True)))
        seeds = [f"{city}/{number}/{game}" for game in range(max(1, round(games * scale)))]
        rounds.append(Samples.joined([play(city, weights, seed) for seed in seeds]))
        samples = Samples.joined(rounds[-ROUNDS_KEPT:])
        error = fit(parameters, samples, 4 + len(samples.left) // 25, random)
        arrays = dict(zip(Net._fields, in_steps(parameters), strict=True))
        np.savez_compressed(folder / net.file_name(city), cards=cards, **arrays)
        minutes = (time.monotonic() - began) / 60
        fitted = f"{len(samples.left):,} positions, error {error:.3f}"
        print(f"{city}, round {number + 1}: {fitted}, {minutes:.1f} minutes", flush=True)


def main():
    """Train both nets at once, each in a process of its own."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--folder", type=Path, default=DATA)
    options = parser.parse_args()
    with ProcessPoolExecutor(len(CITIES)) as pool:
        for job in [pool.submit(train, city, options.scale, options.folder) for city in CITIES]:
            job.result()


if __name__ == "__main__":
    main()
