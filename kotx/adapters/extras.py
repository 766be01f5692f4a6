"""What to say when an adapter's framework is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from kotx.core.errors import KotxError


class MissingExtra(KotxError, ImportError):
    """An adapter was imported without the packages of its extra."""


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        command = f"pip install 'path/to/kotx[{extra}]'"
        message = f"kotx.adapters.{extra} needs {error.name}; install it with: {command}"
        raise MissingExtra(message, name=error.name) from error
