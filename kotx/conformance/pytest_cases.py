"""The cases as tests in an engine's own pytest run."""

from collections.abc import Callable, Iterable
from functools import cache, partial, update_wrapper
from typing import Any

import pytest

from kotx.conformance import causes
from kotx.conformance.case import Case
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.protocol import Message
from kotx.conformance.reports import explain
from kotx.conformance.results import FAILS_RUN, Verdict, apply_known_failures, load_known_failures
from kotx.conformance.runner import Runner
from kotx.formats.files import FilePath


def case_tests(
    engine: Callable[[Message], Any],
    cases: Iterable[Case] | None = None,
    *,
    strict: bool = False,
    known_failures: FilePath | None = None,
    waive: Iterable[str] = (),
) -> Callable[[Case], None]:
    """Make a test of each case. Assign the result to a name that starts with `test_`.

    An unsupported case is skipped. A known failure is an xfail, and so is a waived one, and
    a difference from our rulings unless the run is strict.
    """
    cases = bundled_cases() if cases is None else tuple(cases)
    known = load_known_failures(known_failures, cases) if known_failures else ()
    waived = causes.read_waivers(waive, cases)
    runner = cache(lambda: Runner(engine, strict=strict))

    @pytest.mark.parametrize("case", cases, ids=str)
    def test(case: Case) -> None:
        (result,) = causes.waive([runner().run(case)], waived)
        result = apply_known_failures(result, known)
        if result.verdict in FAILS_RUN:
            pytest.fail(explain(result), pytrace=False)
        if result.verdict == Verdict.UNSUPPORTED:
            pytest.skip(result.reason)
        if result.verdict != Verdict.PASS:
            pytest.xfail(result.reason)

    # With collect_imported_tests = false, pytest drops a plain function from another module.
    return update_wrapper(partial(test), test)
