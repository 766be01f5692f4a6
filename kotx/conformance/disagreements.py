"""Sending dealt games to an engine, and cutting each disagreement down to a case file."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from random import Random

import attrs

from kotx.conformance.case_files import read_cases
from kotx.conformance.dealing import Deal, deal
from kotx.conformance.results import WRONG, Result
from kotx.conformance.runner import Runner
from kotx.conformance.selection import Selection
from kotx.formats.files import write_text

MAX_DISAGREEMENTS = 3


def random_games(
    runner: Runner, count: int, seed: int, selection: Selection, folder: Path
) -> Iterator[Result]:
    """A result for each game, up to the third disagreement. Those are saved in the folder."""
    found = 0
    for number in range(1, count + 1):
        dealt = deal(runner.capabilities, selection, Random(f"{seed} {number}"))
        name = f"random-{seed}-{number}"
        text = dealt.text(name, 0, len(dealt.turns) - 1)
        result = runner.run(*read_cases(text, "a dealt game"))
        if result.verdict in WRONG:
            found += 1
            text, result = _cut(runner, dealt, text, result)
            path = folder / f"{name}-{zlib.crc32(text.encode()):08x}.toml"
            write_text(path, text)
            result = attrs.evolve(result, case=attrs.evolve(result.case, source=str(path)))
        yield result
        if found == MAX_DISAGREEMENTS:
            return


def _cut(runner: Runner, dealt: Deal, whole: str, result: Result) -> tuple[str, Result]:
    """The fewest turns that still go wrong: one, unless the engine carries something over."""
    if (last := result.turn) is None:  # a crash does not say in which turn
        spans = [(turn, turn) for turn in range(len(dealt.turns))]
    else:
        spans = [(first, last) for first in range(last, -1, -1)]
    for span in spans:
        text = dealt.text(result.case.id, *span)
        if (cut := runner.run(*read_cases(text))).verdict == result.verdict:
            return text, cut
    return whole, result
