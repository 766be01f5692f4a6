"""`kotx conform`."""

import shlex
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from attrs import evolve
from typer import Argument, Context, Exit, Option, echo

from kotx.cli.options import refuse_options
from kotx.cli.signals import stop_on_signals
from kotx.cli.user_code import PluginOption, import_plugins
from kotx.core.errors import BadInput
from kotx.core.words import pluralize
from kotx.formats.files import check_outputs, write_text

if TYPE_CHECKING:
    from kotx.conformance import Case, Run
    from kotx.conformance.case_files import Selection

CASES_FAIL = 1
MAX_GAMES = 100_000


def _option(name: str, metavar: str, about: str, **limits: Any) -> Any:
    return Option(name, metavar=metavar, help=about, show_default=False, **limits)


@stop_on_signals()
def conform(
    context: Context,
    files: Annotated[
        list[Path] | None, Argument(help="Case files. With none, the bundled cases.")
    ] = None,
    engine: Annotated[
        str | None, _option("--engine", "COMMAND", "Certify this program, not kotx's engine.")
    ] = None,
    strict: Annotated[
        bool, Option("--strict", help="Also fail it on what is open to dispute.")
    ] = False,
    waive: Annotated[
        list[str] | None,
        _option("--waive", "RULE", "A clause, card or key with a house rule. May be repeated."),
    ] = None,
    every_failure: Annotated[
        bool, Option("--all", help="Show every failure, not only the simplest of each cause.")
    ] = False,
    games: Annotated[
        list[str] | None, _option("--game", "GAME", "Only this game. May be repeated.")
    ] = None,
    parts: Annotated[
        list[str] | None, _option("--part", "PART", "Only with this part. May be repeated.")
    ] = None,
    ids: Annotated[
        list[str] | None, _option("--id", "ID", "Only this case; * is a wildcard. May be repeated.")
    ] = None,
    clauses: Annotated[
        list[str] | None, _option("--rule", "CLAUSE", "Only cases that cite it. May be repeated.")
    ] = None,
    timeout: Annotated[
        float | None, _option("--timeout", "SECONDS", "The wait for each reply; 5 by default.")
    ] = None,
    restarts: Annotated[
        int | None, _option("--restarts", "N", "Give up after N restarts; 10 by default.", min=0)
    ] = None,
    known: Annotated[
        Path | None, _option("--known-failures", "FILE", "Ids of the cases that should fail.")
    ] = None,
    failures: Annotated[
        Path | None, _option("--save-failures", "FILE", "Write a file for --known-failures.")
    ] = None,
    junit: Annotated[Path | None, _option("--junit", "FILE", "Write a JUnit XML report.")] = None,
    json: Annotated[Path | None, _option("--json", "FILE", "Write a JSON report.")] = None,
    random: Annotated[
        int | None,
        _option("--random", "N", "Deal N games in place of cases.", min=1, max=MAX_GAMES),
    ] = None,
    seed: Annotated[int, _option("--seed", "N", "For --random; 0 by default.")] = 0,
    folder: Annotated[
        Path,
        _option(
            "--save-to",
            "FOLDER",
            "An existing folder for --random's case files.",
            exists=True,
            file_okay=False,
        ),
    ] = Path(),
    export: Annotated[
        Path | None, _option("--export", "FILE", "Write the cases as JSON, and run nothing.")
    ] = None,
    schema: Annotated[
        Path | None, _option("--schema", "FILE", "Write the JSON Schema of --export.")
    ] = None,
    plugin: PluginOption = None,
) -> None:
    """Run rules cases against kotx's engine, or against your own."""
    from kotx import conformance
    from kotx.cli.reports import check_reports
    from kotx.conformance import reports, results
    from kotx.conformance.case_files import select

    if random and engine is None:
        raise BadInput("--random needs --engine")
    if waive and engine is None:
        raise BadInput("--waive needs --engine")
    if random and (files or ids or clauses or known or failures):
        raise BadInput("--random deals its own cases: it takes no files, ids, rules or failures")
    if (export or schema) and (engine is not None or known or failures or junit or json):
        raise BadInput("--export and --schema run nothing: they take no engine and write no report")
    if engine is None:
        refuse_options(context, ("timeout", "restarts"), "it needs --engine")
    if not random:
        refuse_options(context, ("seed", "folder"), "it needs --random")
    if export or schema:
        refuse_options(context, ("strict", "every_failure"), "--export and --schema run nothing")
    if schema and not export:
        chosen = ("files", "games", "parts", "ids", "clauses")
        refuse_options(context, chosen, "the schema is the same for all cases; add --export")
    check_outputs([failures, junit, json, export, schema], inputs=[*(files or ()), known])

    selection = select(games or (), parts or (), ids or (), clauses or ())
    plugins = import_plugins(plugin)
    if plugins and not files:
        raise BadInput("--plugin is for your own case files; name them")
    loaded = (
        conformance.load_cases(*files, plugins=plugins) if files else conformance.bundled_cases()
    )
    check_reports(loaded, failures=failures, junit=junit, json=json, export=export, schema=schema)
    if export or schema:
        _export(selection.apply(loaded), export, schema)
        return

    excused = results.load_known_failures(known, loaded) if known else ()
    limits = {k: v for k, v in {"timeout": timeout, "restarts": restarts}.items() if v is not None}
    stop = None
    try:
        if random and engine is not None:
            run = _random(engine, limits, random, seed, selection, waive or ())
        else:
            cases = selection.apply(loaded)
            run = conformance.certify(engine, cases, strict=strict, waive=waive or (), **limits)
    except conformance.Interrupted as error:
        run, stop = error.run, error
    if random:
        from kotx.conformance.random_games import save_causes

        run = save_causes(run, folder)
    run = evolve(run, results=tuple(results.apply_known_failures(r, excused) for r in run.results))

    def rerun(case: "Case") -> str:
        if case.dealt and not case.source.endswith(".toml"):  # only a cause's simplest is saved
            return ""
        which = [*([case.source] if files or random else []), "--id", case.id]
        how = [] if engine is None else ["--engine", engine]
        how += ["--strict"] if strict or random else []
        how += [] if timeout is None else ["--timeout", f"{timeout:g}"]
        how += [word for rule in waive or () for word in ("--waive", rule)]
        how += [word for name in plugin or () for word in ("--plugin", name)]
        return _join(["kotx", "conform", *which, *how])

    echo(reports.as_text(run, rerun, every_failure=every_failure))
    for path, report in ((junit, reports.as_junit), (json, reports.as_json)):
        if path:
            write_text(path, report(run, rerun))
    if stop:
        echo("Interrupted: these are the results so far.", err=True)
        raise stop
    if not run.judged:
        raise BadInput("the engine answered no case, so nothing is certified")
    if failures:
        write_text(failures, results.known_failures_text(run))
    if not run.ok:
        raise Exit(CASES_FAIL)


def _join(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _export(cases: list["Case"], cases_path: Path | None, schema_path: Path | None) -> None:
    from kotx.conformance.export import export, schema

    if cases_path:
        write_text(cases_path, export(cases))
        echo(f"{cases_path}: {pluralize(len(cases), 'case')}")
    if schema_path:
        write_text(schema_path, schema())


def _random(
    engine: str,
    limits: dict[str, Any],
    count: int,
    seed: int,
    selection: "Selection",
    waive: Iterable[str],
) -> "Run":
    from kotx.conformance.causes import read_waivers
    from kotx.conformance.random_games import random_games
    from kotx.conformance.runner import Runner, collect

    waived = read_waivers(waive)
    with Runner(engine, strict=True, **limits) as runner:
        return collect(runner.declared, random_games(runner, count, seed, selection), (), waived)
