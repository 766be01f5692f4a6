"""Count the planted faults that the cases catch. See docs/measurements/mutation-testing.md.

./dev python benchmarks/mutation
"""

import argparse
import compileall
import gc
import os
import pickle
import shutil
import signal
import sys
from collections import Counter
from functools import cache
from importlib.util import cache_from_source
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from attrs import evolve
from games import course, deal
from mutants import Mutant, in_module, in_pack

CHECKOUT = Path(__file__).resolve().parents[2]
MONSTERS, RACE = ("tokyo", "new-york"), ("race",)
AREAS = {
    "Towers": (MONSTERS, ["towers/*.py"]),
    "Evolutions and Beauty": (MONSTERS, ["evolutions/**/*.py"]),
    "Abilities": (MONSTERS, ["kaiju/runtime/abilities.py", "kaiju/runtime/occasions.py"]),
    "Pack figures": (MONSTERS, ["data/kingkong_pack.toml"]),
    "Power Up! figures": (MONSTERS, ["data/evolutions.toml"]),
    "Expansions": (MONSTERS, ["expansions/**/*.py"]),
    "Expansions' figures": (MONSTERS, ["expansions/*/*.toml"]),
    "Race": (RACE, ["race/turn.py", "race/board.py"]),
}
VERDICTS = {  # by whether a case fails, and whether a game differs
    (True, True): "Killed, play changed",
    (False, True): "Survived, play changed",
    (True, False): "Killed, play the same",
    (False, False): "Survived, play the same",
    None: "Did not load",
}
CAUGHT, MISSED = VERDICTS[True, True], VERDICTS[False, True]
PATIENCE = 0.5  # CPU seconds for one case or game, which take milliseconds
TARGET = 0.95


class Trial(NamedTuple):
    """A case or a game, with the lines that it runs and the cards that it names."""

    item: object
    lines: set[tuple[str, int]]
    text: str


class Original(NamedTuple):
    cases: list[Trial]
    """Each is pickled, so that a mutant gets it in its own classes."""
    games: list[Trial]
    """Each is a set-up, a seed and the course of the game."""


def traced(function, *arguments) -> tuple[object, set[tuple[str, int]]]:
    """What a function returns, and the lines that it runs in the files to be mutated."""
    lines = set()

    def trace(frame, event, arg):
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return trace if is_mutated(frame.f_code.co_filename) else None

    sys.settrace(trace)
    result = function(*arguments)
    sys.settrace(None)
    return result, lines


@cache
def is_mutated(name: str) -> bool:
    patterns = (pattern for _, patterns in AREAS.values() for pattern in patterns)
    return any(f"/kotx/{pattern.partition('*')[0]}" in name for pattern in patterns)


def observe(games: tuple[str, ...], setups: list[dict]) -> Original:
    forget_kotx()  # or its caches would hide lines that a fresh start runs
    original = Original([], [])
    for seed, setup in enumerate(setups):
        played, lines = traced(list, course(setup, seed))
        original.games.append(Trial((setup, seed, played), lines, repr(played)))
    forget_kotx()
    from kotx.conformance import bundled_cases, check

    for case in bundled_cases():
        if case.game in games:
            original.cases.append(Trial(pickle.dumps(case), traced(check, case)[1], repr(case)))
    forget_kotx()
    return original


def concerned(trials: list[Trial], path: Path, mutant: Mutant) -> list[Trial]:
    """The trials that run a mutant's lines, or that name its card. Failing that, all."""
    if mutant.lines is not None:
        lines = {(str(path), line) for line in mutant.lines}
        return [trial for trial in trials if not lines.isdisjoint(trial.lines)]
    return [trial for trial in trials if mutant.card in trial.text]


def forget_kotx() -> None:
    for name in [name for name in sys.modules if name.split(".")[0] in ("kotx", "playing")]:
        del sys.modules[name]


def judge(original: Original) -> str:
    """The verdict on kotx as it now is on disk, from a process that loads it afresh."""
    if not (child := os.fork()):
        gc.disable()
        os._exit([*VERDICTS].index(_judge(original)))
    return [*VERDICTS.values()][os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])]


def _judge(original: Original) -> tuple[bool, bool] | None:
    try:
        from kotx import new_game
        from kotx.assembly.discovery import bundled_expansions, installed_expansion
        from kotx.assembly.packs import load_content
        from kotx.conformance import check

        for game in MONSTERS:
            load_content(game)
        new_game("tokyo", [None, None], expansions=bundled_expansions(), chance="manual")
    except Exception:
        return None

    def fails(case):
        case = pickle.loads(case.item)  # with the original text of each expansion
        texts = tuple(
            (name, installed_expansion(name)[0] if name in bundled_expansions() else text)
            for name, text in case.setup.expansions
        )
        return check(evolve(case, setup=evolve(case.setup, expansions=texts)))

    def differs(game):
        setup, seed, expected = game.item
        return any(a != b for a, b in zip_longest(course(setup, seed), expected))

    return any_goes_wrong(fails, original.cases), any_goes_wrong(differs, original.games)


def any_goes_wrong(fault_in, trials) -> bool:
    """A crash or a hang goes wrong too."""
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    try:
        for trial in trials:
            signal.setitimer(signal.ITIMER_PROF, PATIENCE)
            if fault_in(trial):
                return True
    except (Exception, KeyboardInterrupt):
        return True
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return False


def mutate(path: Path, original: Original, only: str | None):
    """Each mutant of a file in the copy, as its verdict and its name."""
    text = path.read_text("utf-8")
    Path(cache_from_source(path)).unlink(missing_ok=True)
    for mutant in (in_module if path.suffix == ".py" else in_pack)(text):
        name = f"{path.parent.name}/{path.name} {mutant.name}"
        if only is None or name in only:
            path.write_text(mutant.text, "utf-8")
            cases, games = (concerned(trials, path, mutant) for trials in original)
            verdict = judge(Original(cases, games))
            if verdict == MISSED:  # a cache may have hidden its lines from the case that kills it
                verdict = judge(Original(original.cases, games))
            yield verdict, name
    path.write_text(text, "utf-8")
    compileall.compile_file(path, quiet=1)


def row(area: str, tally: Counter) -> str:
    changed = tally[CAUGHT] + tally[MISSED]
    rate = f"{tally[CAUGHT] / changed:.1%}" if changed else ""
    cells = (area, tally.total(), *(tally[verdict] for verdict in VERDICTS.values()), rate)
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=160, help="random games for each mutant")
    parser.add_argument("--only", type=Path, help="try only the mutants named in this file")
    arguments = parser.parse_args()
    only = arguments.only and arguments.only.read_text("utf-8")
    tallies = {area: Counter() for area in AREAS}
    with TemporaryDirectory() as folder:
        package = Path(folder, "kotx")
        shutil.copytree(CHECKOUT / "kotx", package)
        compileall.compile_dir(package, quiet=1, force=True)
        sys.dont_write_bytecode = True
        sys.path[:0] = [folder, str(CHECKOUT / "tests" / "support")]
        dealt = {games: deal(games, arguments.games) for games in (MONSTERS, RACE)}
        originals = {games: observe(games, setups) for games, setups in dealt.items()}
        for area, (games, patterns) in AREAS.items():
            if judge(originals[games]) != VERDICTS[False, False]:
                sys.exit("With no fault planted, a case fails or a game does not repeat.")
            for path in sorted(path for pattern in patterns for path in package.glob(pattern)):
                for verdict, name in mutate(path, originals[games], only):
                    tallies[area][verdict] += 1
                    print(f"{verdict}: {name}", flush=True)
    total = tallies["All"] = sum(tallies.values(), Counter())
    print("\n| Area | Mutants |", " | ".join(VERDICTS.values()), "| Kill rate |")
    print("|---" * (len(VERDICTS) + 3) + "|")
    print(*(row(area, tally) for area, tally in tallies.items()), sep="\n")
    sys.exit(total[CAUGHT] < TARGET * (total[CAUGHT] + total[MISSED]))


if __name__ == "__main__":
    main()
