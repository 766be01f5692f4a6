"""The cases as tests in an engine's own pytest run."""

from collections.abc import Callable, Iterable
from functools import cache, partial, update_wrapper
from typing import Any

import pytest

from kotx.conformance.case import Case
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.certifying import certify
from kotx.conformance.protocol import Message
from kotx.conformance.reports import explain
from kotx.conformance.results import FAILS_RUN, GENERATED, Verdict, load_known_failures
from kotx.conformance.verdicts import read_waivers
from kotx.formats.files import FilePath


def case_tests(
    engine: Callable[[Message], Any],
    cases: Iterable[Case] | None = None,
    *,
    strict: bool = False,
    known_failures: FilePath | None = None,
    waive: Iterable[str] = (),
    scenarios: int | None = None,
) -> Callable[[Case | str], None]:
    """Make a test of each case, and one of the scenarios. Assign the result to a `test_` name.

    An unsupported case is skipped. A known failure is an xfail, and so is a waived one, and
    a difference from our rulings unless the run is strict. `scenarios` is as for `certify`.
    """
    generates = cases is None if scenarios is None else scenarios > 0
    cases = bundled_cases() if cases is None else tuple(cases)
    known = load_known_failures(known_failures, cases) if known_failures else ()
    run = partial(certify, engine, strict=strict, known=known, waive=read_waivers(waive, cases))
    whole = cache(partial(run, cases, scenarios=0))

    @pytest.mark.parametrize("case", [*cases, *[GENERATED] * generates], ids=str)
    def test(case: Case | str) -> None:
        if isinstance(case, Case):
            results = [r for r in whole().results if r.case is case]
        else:
            found = run(None if cases is bundled_cases() else cases, scenarios=scenarios).results
            results = [result for result in found if result.case.generated]
        if failures := [explain(result) for result in results if result.verdict in FAILS_RUN]:
            pytest.fail("\n\n".join(failures), pytrace=False)
        for result in results:
            if result.verdict == Verdict.UNSUPPORTED:
                pytest.skip(result.reason)
            if result.verdict != Verdict.PASS:
                pytest.xfail(result.reason)

    # With collect_imported_tests = false, pytest drops a plain function from another module.
    return update_wrapper(partial(test), test)
