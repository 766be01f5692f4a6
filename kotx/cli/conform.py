"""`kotx conform`."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Exit, Option, echo

from kotx.cli.options import refuse_options
from kotx.cli.progress import progress_bar
from kotx.cli.signals import stop_on_signals
from kotx.cli.user_code import PluginOption, import_plugins
from kotx.core.errors import BadInput
from kotx.core.words import pluralize
from kotx.formats.files import check_outputs, write_text

if TYPE_CHECKING:
    from kotx.conformance import Case, Run

CASES_FAIL = 1
MAX_GAMES = 100_000
MAX_SCENARIOS = 10_000_000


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
    log: Annotated[
        Path | None, _option("--log", "FILE", "Write every message to and from the engine.")
    ] = None,
    scenarios: Annotated[
        int | None,
        _option(
            "--scenarios", "N", "Generate N scenarios, or with 0 none.", min=0, max=MAX_SCENARIOS
        ),
    ] = None,
    expansions: Annotated[
        list[str] | None,
        _option("--expansion", "FILE", "The engine's own cards, for what is generated."),
    ] = None,
    random: Annotated[
        int | None,
        _option("--random", "N", "Deal N games in place of cases.", min=1, max=MAX_GAMES),
    ] = None,
    seed: Annotated[int, _option("--seed", "N", "For what is generated; 0 by default.")] = 0,
    folder: Annotated[
        Path,
        _option(
            "--save-to",
            "FOLDER",
            "An existing folder for the generated cases that fail.",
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
    from kotx.conformance.saving import save_generated

    if (export or schema) and (engine is not None or known or failures or junit or json):
        raise BadInput("--export and --schema run nothing: they take no engine and write no report")
    if engine is None:
        needing = ("random", "waive", "timeout", "restarts", "log", "scenarios")
        refuse_options(context, (*needing, "seed", "folder", "expansions"), "it needs --engine")
    if random:
        refuse_options(
            context, ("files", "ids", "clauses", "scenarios"), "--random deals its own games"
        )
    elif scenarios == 0 or (scenarios is None and (files or ids or clauses)):
        refuse_options(context, ("seed", "folder", "expansions"), "this run generates nothing")
        scenarios = 0
    if export or schema:
        refuse_options(context, ("strict", "every_failure"), "--export and --schema run nothing")
    if schema and not export:
        chosen = ("files", "games", "parts", "ids", "clauses")
        refuse_options(context, chosen, "the schema is the same for all cases; add --export")
    inputs = [*(files or ()), known, *map(Path, expansions or ())]
    check_outputs([failures, junit, json, log, export, schema], inputs=inputs)

    selection = select(games or (), parts or (), ids or (), clauses or ())
    plugins = import_plugins(plugin)
    if plugins and not (files or expansions):
        raise BadInput("--plugin is for your own case files or expansion; name them")
    loaded = conformance.load_cases(*files, plugins=plugins) if files else ()
    if not (files or random):
        loaded = conformance.bundled_cases()
    outputs = {"failures": failures, "junit": junit, "json": json, "log": log}
    check_reports(loaded, **outputs, export=export, schema=schema)
    if export or schema:
        _export(selection.apply(loaded), export, schema)
        return

    excused = results.load_known_failures(known, loaded) if known else ()
    cases, stop = () if random else selection.apply(loaded), None
    options: dict[str, Any] = {"strict": strict or bool(random), "waive": waive or (), "seed": seed}
    options |= {"known": excused, "selection": selection, "plugins": plugins}
    options |= {"expansions": expansions or (), "listing": bool(failures)}
    options |= {
        k: v for k, v in {"timeout": timeout, "restarts": restarts}.items() if v is not None
    }
    try:
        if engine is None:
            run = conformance.certify(None, cases, known=excused)
        else:
            run = _certify(engine, cases, scenarios, random, log, options)
    except conformance.Interrupted as error:
        run, stop = error.run, error
    unsaved = None
    try:
        run = save_generated(run, folder)
    except BadInput as error:  # the report matters more
        unsaved = error

    def rerun(case: "Case") -> str:
        if case.generated and not case.source.endswith(".toml"):
            return ""
        which = [case.source] if case.generated else [*[case.source] * bool(files), "--id", case.id]
        how = [] if engine is None else ["--engine", engine]
        how += ["--strict"] if strict or case.generated else []
        how += [] if timeout is None else ["--timeout", f"{timeout:g}"]
        how += [word for rule in waive or () for word in ("--waive", rule)]
        own = files or case.generated
        how += [word for name in (plugin or () if own else ()) for word in ("--plugin", name)]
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
    if unsaved:
        raise unsaved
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


def _certify(
    engine: str,
    cases: Sequence["Case"],
    scenarios: int | None,
    random: int | None,
    log: Path | None,
    options: dict[str, Any],
) -> "Run":
    from kotx.conformance.certifying import trial

    with (
        log.open("w", encoding="utf-8") if log else nullcontext() as messages,
        progress_bar() as progress,
        trial(engine, cases, log=messages, progress=progress, **options) as run,
    ):
        if random:
            run.try_random_games(random)
        else:
            run.try_cases(cases)
            run.try_scenarios(scenarios)
        return run.so_far()
