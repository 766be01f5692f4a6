"""How many planted faults the bundled cases catch. docs/mutation-testing.md gives the method.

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
from importlib.util import cache_from_source
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from games import course, deal
from mutants import in_module, in_pack

CHECKOUT = Path(__file__).resolve().parents[2]
MONSTERS, RACE = ("tokyo", "new-york"), ("race",)
AREAS = {
    "Towers": (MONSTERS, ["towers/*.py"]),
    "Evolutions and Beauty": (MONSTERS, ["evolutions/**/*.py"]),
    "Abilities": (MONSTERS, ["kaiju/cards/abilities.py", "kaiju/cards/occasions.py"]),
    "Pack figures": (MONSTERS, ["data/kingkong_pack.toml"]),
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
TARGET = 0.9


class Original(NamedTuple):
    cases: bytes
    """Pickled, so that each mutant gets them in its own classes."""
    games: list[tuple[dict, list]]
    reached: set[tuple[str, int]]
    """The lines that the games run."""


def observe(games: tuple[str, ...], setups: list[dict]) -> Original:
    forget_kotx()  # or its caches would hide lines that a fresh start runs
    reached = set()

    def trace(frame, event, arg):
        reached.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    sys.settrace(trace)
    played = [(setup, [*course(setup, seed)]) for seed, setup in enumerate(setups)]
    sys.settrace(None)
    from kotx.conformance import bundled_cases

    cases = pickle.dumps([case for case in bundled_cases() if case.game in games])
    forget_kotx()
    return Original(cases, played, reached)


def forget_kotx() -> None:
    for name in [name for name in sys.modules if name.split(".")[0] in ("kotx", "playing")]:
        del sys.modules[name]


def judge(original: Original, reached: bool) -> str:
    """The verdict on kotx as it now is on disk, from a process that loads it afresh."""
    if not (child := os.fork()):
        gc.disable()
        os._exit([*VERDICTS].index(_judge(original, reached)))
    return [*VERDICTS.values()][os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])]


def _judge(original: Original, reached: bool) -> tuple[bool, bool] | None:
    try:
        from kotx.conformance import check
        from kotx.games.packs import load_content

        for game in MONSTERS:
            load_content(game)
        cases = pickle.loads(original.cases)
    except Exception:
        return None

    def differs(game):
        seed, (setup, expected) = game
        return any(a != b for a, b in zip_longest(course(setup, seed), expected))

    games = enumerate(original.games) if reached else ()
    return any_goes_wrong(check, cases), any_goes_wrong(differs, games)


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
            lines = mutant.lines
            reached = lines is None or any((str(path), n) in original.reached for n in lines)
            yield judge(original, reached), name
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
        shutil.copytree(CHECKOUT / "data", package / "data")
        compileall.compile_dir(package, quiet=1, force=True)
        sys.dont_write_bytecode = True
        sys.path[:0] = [folder, str(CHECKOUT / "tests" / "support")]
        dealt = {games: deal(games, arguments.games) for games in (MONSTERS, RACE)}
        originals = {games: observe(games, setups) for games, setups in dealt.items()}
        for area, (games, patterns) in AREAS.items():
            if judge(originals[games], True) != VERDICTS[False, False]:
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
