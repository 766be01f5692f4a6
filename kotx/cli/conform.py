"""`kotx conform`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, echo

CASES_FAIL = 1


def conform(
    files: Annotated[
        list[Path] | None, Argument(help="Case files. With none, the bundled cases.")
    ] = None,
) -> None:
    """Run rules cases against kotx's engine."""
    from kotx import conformance

    cases = conformance.load_cases(*files) if files else conformance.bundled_cases()
    failed = 0
    for case in cases:
        if difference := conformance.check(case):
            failed += 1
            echo(f"FAILED {case.id} ({case.source})\n  {case.says}\n  {difference}\n")
    echo(f"{len(cases) - failed} passed, {failed} failed")
    if failed:
        raise Exit(CASES_FAIL)
