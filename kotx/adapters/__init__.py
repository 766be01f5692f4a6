"""kotx's games in other frameworks. Each adapter needs its extra."""

from collections.abc import Iterator
from contextlib import contextmanager

from kotx.core.errors import KotxError


class MissingExtra(KotxError, ImportError):
    """An adapter was imported without the packages of its extra."""


@contextmanager
def requires_extra(extra: str) -> Iterator[None]:
    """Turn a missing module in the block into a MissingExtra that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        command = f"pip install 'path/to/kotx[{extra}]'"
        message = f"kotx.adapters.{extra} needs {error.name}; install it with: {command}"
        raise MissingExtra(message, name=error.name) from error
