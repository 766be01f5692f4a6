"""Random games with everything on, to find what goes wrong once in many thousands.

./dev python benchmarks/soak.py --games 100000 --jobs 2

A game's number fixes its seats, luck and choices, so `--first N --games 1` plays one again.
"""

import argparse
import os
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random

import attrs

import kotx
from kotx.assembly.packs import CITIES, load_content
from kotx.assembly.roster import boxes
from kotx.assembly.setups import SEATS
from kotx.cards import CardBought
from kotx.core.effects import Call
from kotx.core.steps import Step
from kotx.core.words import slug
from kotx.evolutions import STAND_IN, DrawEvolution, EvolutionPlayed
from kotx.kaiju import IN_PLAY, Choose, GainEnergy, Interpreter, Offer, Plugin, Remember, hook, step

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from playing import EXPANSIONS, check

PROBED = 0.03  # the share of decisions
MAX_DECISIONS = 20_000  # a long game has about a thousand
BATCH = 100
PILES = (
    *("market", "deck", "discards", "cards"),
    *("hand", "evolutions", "evolution_deck", "evolution_discards"),
)
SHOWN = 5  # games named for each kind of fault
acted = Counter()


@step("soak.taken")
class Taken(Step):
    """Comes first among the effects of a card's offer."""

    card: str

    def run(self, game):
        acted[self.card] += 1


def watch_cards():
    """Have each card's rule count the times that it acts."""
    register, resume_at = Interpreter.register, Interpreter.resume_at

    def watched(rule, listener, kind):
        key = rule.behaviour.key
        watch = partial(changing, key) if kind == "value" else partial(giving, key, rule.rule_id())
        return attrs.evolve(listener, call=partial(watch, listener.call))

    Interpreter.register = lambda rule, hooks: tuple(
        watched(rule, one, hooks[one.hook]) for one in register(rule, hooks)
    )
    Interpreter.resume_at = lambda rule, name: partial(
        giving, rule.behaviour.key, rule.rule_id(), resume_at(rule, name)
    )


def changing(card, function, table, subject, value):
    changed = function(table, subject, value)
    acted[card] += changed != value
    return changed


def giving(card, rule, function, *arguments):
    """A note is no act, and a question or a call to the rule itself is judged by what follows."""
    answer = []
    for item in function(*arguments) or ():
        if isinstance(item, Offer):
            if item.action != "pass":
                item = Offer(item.seat, item.action, Taken(card), *item.effects)
        elif not isinstance(item, Remember | Choose):
            acted[card] += not (isinstance(item, Call) and item.rule == rule)
        answer.append(item)
    return answer


class Allowance(Plugin):
    """Random players seldom save up or roll three hearts, so rare cards need this to meet."""

    name = "allowance"

    @hook
    def start_of_turn(self, table, event):
        yield GainEnergy(event.seat, 4, "the allowance")
        yield DrawEvolution(event.seat)


SPOILED = [Allowance()]


@cache
def monsters_for(name):
    """Each monster with a deck of its own, and enough that borrow the stand-in."""
    own = [monster for monster in load_content(name).evolutions if monster != STAND_IN]
    return [*own, *map(slug, boxes()["new-york"][: max(2, max(SEATS) - len(own))])]


def expansions_for(name):
    return EXPANSIONS if name == "tokyo" else ()


def play(name, number, tally, gained):
    """Play one game, and return its fault, if any. The table is checked as each turn begins."""
    rng, table = Random(number), Random(number // BATCH)  # a batch shares its rules, for speed
    game = kotx.new_game(
        name,
        table.sample(monsters_for(name), table.choice(SEATS)),
        seed=number,
        draft=table.random() < 0.25,
        plugins=SPOILED if table.random() < 0.5 else (),
        expansions=expansions_for(name),
    )
    cards, turn, twin = count_cards(game), game.turn, None
    for _ in range(MAX_DECISIONS):
        if game.over:
            tally["turns"] += game.turn
            return None if count_cards(game) == cards else "a card was lost or doubled"
        if not (actions := game.legal_actions()):
            return "a decision with no legal action"
        if turn < (turn := game.turn):
            game.rules.check(game.table, "an impossible table")
        if rng.random() < PROBED:
            tally["probes"] += 1
            check(game)
            if leaks(game, rng.randrange(len(game.players))):
                return "a view or a question depends on a secret"
            twin = kotx.loads(kotx.dumps(game), plugins=SPOILED)
        events = game.apply(action := rng.choice(actions))
        if twin and twin.apply(action) != events:
            return "a loaded game departs from the one that was saved"
        gained.update(e.card for e in events if isinstance(e, CardBought | EvolutionPlayed))
        tally["decisions"] += 1
    return f"no end after {MAX_DECISIONS:,} decisions"


def leaks(game, seat):
    """Return True if dealing anew what a seat cannot see changes what it is shown or asked."""
    shown = [each.view(seat) for each in (game, game.clone(0, seen_by=seat))]
    one, other = (attrs.evolve(view, actions=sorted(view.actions)) for view in shown)
    return one != other


def count_cards(game):
    position = game.position()
    places = (position, *position["seats"].values())
    return Counter(card for keys in places for pile in PILES for card in keys.get(pile, ()))


def play_batch(name, numbers):
    tally, bought, faults = Counter(), Counter(), []
    acted.clear()
    for number in numbers:
        try:
            fault = play(name, number, tally, bought)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {frame.filename}:{frame.lineno}: {error}"
        if fault:
            faults.append((fault, number))
    return tally, bought, +acted, faults


def soak(name, numbers, pool):
    """Print a game's report, and return whether it is clean."""
    tally, bought, acts, faults = Counter(), Counter(), Counter(), {}
    batches = (numbers[first : first + BATCH] for first in range(0, len(numbers), BATCH))
    for *counts, found in pool.map(partial(play_batch, name), batches):
        for total, more in zip((tally, bought, acts), counts, strict=True):
            total.update(more)
        for fault, number in found:
            faults.setdefault(fault, []).append(number)
    problems = [
        f"{fault} (in {len(ns):,} games, first {ns[:SHOWN]})" for fault, ns in faults.items()
    ]
    print(f"{name}: {len(numbers):,} games, {tally['turns']:,} turns, ", end="")
    print(f"{tally['decisions']:,} decisions, {tally['probes']:,} probes, ", end="")
    print(f"{bought.total():,} cards bought or played")
    duels = (
        kotx.new_game(name, [monster, None], expansions=expansions_for(name))
        for monster in monsters_for(name)
    )
    keys = {
        key: card for duel in duels for key, card in duel.view(0).plugins[IN_PLAY].catalogue.items()
    }
    cards = {card.id for card in keys.values() if card.kind not in ("token", "table")}
    for verb, counts, ids in (("bought or played", bought, cards), ("acted", acts, keys)):
        rarest = sorted(ids, key=counts.__getitem__)
        print(f"  least {verb}: " + ", ".join(f"{card} {counts[card]:,}" for card in rarest[:3]))
        if never := [card for card in rarest if not counts[card]]:
            problems.append(f"never {verb}: {', '.join(never)}")
    print("\n".join(f"  FAULT {problem}" for problem in problems) or "  no faults", flush=True)
    return not problems


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500, help="of each base game")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--only", choices=CITIES, help="one base game")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.jobs) < 1 or arguments.first < 0:
        parser.error("--games and --jobs start at 1, and --first at 0")

    numbers = range(arguments.first, arguments.first + arguments.games)
    with ProcessPoolExecutor(arguments.jobs, initializer=watch_cards) as pool:
        names = [arguments.only] if arguments.only else CITIES
        clean = [soak(name, numbers, pool) for name in names]
    sys.exit(0 if all(clean) else 1)


if __name__ == "__main__":
    main()
