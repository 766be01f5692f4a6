"""`kotx web`."""

from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Option, echo

from kotx.cli.data_folder import data_folder
from kotx.cli.user_code import PluginOption, import_plugins
from kotx.core.errors import BadInput

_LIBRARIES = ("filelock", "starlette", "uvicorn", "websockets")


def web(
    port: Annotated[int, Option(min=0, max=65535, help="With 0, any free port.")] = 8963,
    host: Annotated[
        str | None,
        Option(
            metavar="ADDRESS",
            help="Let other machines join at this address of yours, or with 0.0.0.0 at any. "
            "By default only this machine can.",
        ),
    ] = None,
    folder: Annotated[
        Path | None,
        Option("--dir", metavar="FOLDER", help="Keep the games here, not in your data folder."),
    ] = None,
    browser: Annotated[bool, Option(help="Open the first page.")] = True,
    expansion: Annotated[
        list[str] | None,
        Option(
            metavar="NAME|FILE",
            help="Also offer this installed package or pack file. May be repeated.",
        ),
    ] = None,
    plugin: PluginOption = None,
) -> None:
    """Play in the browser, alone or with others."""
    import webbrowser
    from importlib.util import find_spec

    if not all(map(find_spec, _LIBRARIES)):
        raise BadInput("this needs kotx's extra `web`: pip install 'PATH/TO/CLONE[web]'")
    if host is not None and not host.strip():
        raise BadInput("host: expected an address, such as 0.0.0.0")
    from kotx.web.app import run

    games = folder or data_folder() / "tables"

    def announce(address: str) -> None:
        echo(f"kotx is at {address}\nGames are kept in {games}. Ctrl-C stops the server.")
        if host:
            echo("Keep that address to yourself, since it opens every seat.")
        if browser:  # in a thread, as a browser in the terminal would hold the server up
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    run(games, host, port, expansion or (), import_plugins(plugin), announce)
