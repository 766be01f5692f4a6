"""The `kotx` command. Each subcommand has a module, which imports slow packages lazily."""

import io
import sys
import traceback
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import kotx
from kotx.cli import check, conform, odds, replay, serve, simulate, web
from kotx.cli.escaping import EscapedStream
from kotx.cli.play import command as play_command
from kotx.core.native import is_compiled

BAD_INPUT = 2
_RENAMED = {"evolutions": "--evolutions-for", "expansions": "--expansion", "plugins": "--plugin"}


class _Command(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        """Run the command. Where an error names an argument of the library, name its option."""
        try:
            return super().invoke(ctx)
        except kotx.BadInput as error:
            flags = (flag for option in self.params for flag in option.opts if flag[:2] == "--")
            names = {flag[2:].replace("-", "_"): flag for flag in flags} | _RENAMED
            if not error.source:  # a file's keys keep their names
                parts = (fault.partition(": ") for fault in error.faults)
                error.faults = tuple("".join([names.get(key, key), *rest]) for key, *rest in parts)
            raise


app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    # Without `color`, Typer would delete control codes from piped text before they are escaped.
    context_settings={"help_option_names": ["-h", "--help"], "color": True},
)
for command in (
    play_command.play,
    web.web,
    simulate.simulate,
    odds.odds,
    replay.replay,
    conform.conform,
    check.check,
    serve.serve,
):
    app.command(cls=_Command)(command)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"kotx {kotx.__version__} ({'compiled' if is_compiled() else 'pure Python'})")
        raise typer.Exit


@app.callback()
def _kotx(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """King of Tokyo, King of New York, the King Kong pack and the 1963 race. Unofficial."""


def main(args: Sequence[str] | None = None) -> None:
    """Run a command, and exit with its status."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # names may be in any script
    sys.stdout, sys.stderr = (
        stream and EscapedStream(stream) for stream in (sys.stdout, sys.stderr)
    )
    try:
        app(args, prog_name="kotx")
    except kotx.KotxError as error:
        typer.echo(error, err=True, color=True)
        sys.exit(BAD_INPUT)
    except Exception:  # Python would colour the traceback, and the colours would be escaped
        sys.exit(traceback.format_exc().rstrip())
