"""Reading and writing the files that users bring and keep."""

import json
import os
import pkgutil
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import Any, BinaryIO

from kotx.core.errors import BadInput, quote

FilePath = str | os.PathLike[str]
MAX_FILE_SIZE = 8_000_000
"""In characters. The bundled pack has some 6,000, and a long game record some 50,000."""
MAX_DEPTH = 250
"""Lists and tables within one another. Python's own recursion goes some four times as deep."""
FILES_ALLOWED = ContextVar("files allowed", default=True)
"""False while a server answers a message, so that no path in one is ever opened."""
_LARGEST_EXACT_FLOAT = 2**53 - 1  # a larger one may have been rounded on its way here
_TOO_DEEP = f"nested too deeply: the limit is {MAX_DEPTH} levels"
_ENDLESS_KEY = rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH + 1}}}"""


def _check_path(path: object) -> None:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise BadInput(f"expected the path of a file, not {quote(path)}")


def is_file(path: FilePath) -> bool:
    """Return True if there is a file at this path, and files may be read."""
    return FILES_ALLOWED.get() and os.path.isfile(path)


def read_text(path: FilePath) -> str:
    """Read a UTF-8 file, up to just past the limit on size."""
    _check_path(path)
    if not FILES_ALLOWED.get():
        raise BadInput(f"{quote(path)}: no file is read here; send its contents as an object")
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read(MAX_FILE_SIZE + 1)
    except UnicodeDecodeError:
        raise BadInput("the file is not UTF-8 text; save it as UTF-8", source=str(path)) from None
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", source=str(path)) from None


def bundled_text(name: str) -> str:
    """Return the text of a file in kotx's data folder."""
    data = pkgutil.get_data("kotx.data", name)  # importlib.resources is slow to import
    assert data is not None
    return data.decode().replace("\r\n", "\n")


@cache
def bundled_toml(name: str) -> dict[str, Any]:
    """Return the contents of a file in kotx's data folder. They are shared, so never edit them."""
    return tomllib.loads(bundled_text(name))


def write_text(path: FilePath, text: str) -> None:
    """Write a UTF-8 file. A failure leaves the old file whole."""
    with replacing(path) as file:
        file.write(text.encode())


def create_text(path: Path, text: str) -> bool:
    """Write a new file, or return False if the name is taken. A failure leaves no file."""
    try:
        path.touch(exist_ok=False)  # claimed at once, as another process may want the name too
    except FileExistsError:
        return False
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror}", source=str(path)) from None
    try:
        write_text(path, text)
    except BaseException:
        path.unlink()
        raise
    return True


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Raise BadInput if an output is the same file as an input, or as another output."""
    taken = {_identity(path): f"the input {path}" for path in inputs if path}
    for path in filter(None, outputs):
        if (file := _identity(path)) in taken:
            raise BadInput(f"it would replace {taken[file]}; name another file", source=str(path))
        taken[file] = f"the output {path}"


def same_file(one: Path, other: Path) -> bool:
    """Return True if two paths lead to one file, which need not exist yet."""
    return _identity(one) == _identity(other)


def _identity(path: Path) -> object:
    target = os.path.realpath(path)  # as `replacing` finds it, even past a missing folder
    if not os.path.exists(target):
        return target
    status = os.stat(target)
    return status.st_dev, status.st_ino


@contextmanager
def replacing(path: FilePath, *, rehearsal: bool = False) -> Iterator[BinaryIO]:
    """Write beside the file and then swap, so that a failure leaves the old file whole.

    A rehearsal does all but the swap.
    """
    _check_path(path)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:100]}.{os.urandom(4).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise BadInput("cannot be written: it is not an ordinary file", source=str(path))
        if target.exists() and _is_write_protected(target):
            raise BadInput("cannot be written: it is write-protected", source=str(path))
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not rehearsal:
            draft.replace(target)
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror}", source=str(path)) from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def _is_write_protected(file: Path) -> bool:
    """A swap needs no right to the file itself, and root has every right, so ask its mode too."""
    return not file.stat().st_mode & 0o222 or not os.access(file, os.W_OK)


def as_int(value: Any) -> Any:
    """Return a whole number, such as 1.0 or one of NumPy's, as an int, and all else as it is."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) <= _LARGEST_EXACT_FLOAT else value
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def with_ints(data: Any) -> Any:
    """Return a copy of some dicts and lists, with `as_int` applied to every value."""
    if isinstance(data, Mapping):
        return {key: with_ints(item) for key, item in data.items()}
    return [*map(with_ints, data)] if isinstance(data, list | tuple) else as_int(data)


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Parse TOML text, or raise BadInput that names the source and the line."""
    document: dict[str, Any] = _parse(_toml, "TOML", text, source)
    return document


def parse_json(text: str, source: str) -> dict[str, Any]:
    """Parse the text of a JSON object, or raise BadInput that names the source."""
    if not isinstance(document := parse_any_json(text, source), dict):
        raise BadInput(f"expected a JSON object, not {quote(document)}", source=source)
    return document


def parse_any_json(text: str, source: str) -> Any:
    """Parse JSON text, or raise BadInput that names the source.

    JSON has one kind of number, so 1.0 is read as 1.
    """
    return _parse(_json, "JSON", text, source)


def _toml(text: str) -> Any:
    if re.search(_ENDLESS_KEY, text):  # tomllib takes the square of a dotted key's length
        raise RecursionError
    return _shallow(tomllib.loads(text))


_decode = json.JSONDecoder(parse_float=lambda number: as_int(float(number))).decode


def _json(text: str) -> Any:
    document = _decode(text)
    return _shallow(document) if text.count("[") + text.count("{") > MAX_DEPTH else document


def _shallow(document: Any) -> Any:
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(MAX_DEPTH):
        inner = (item for at in level for item in (at.values() if type(at) is dict else at))
        if not (level := [item for item in inner if type(item) in (dict, list)]):
            return document
    raise RecursionError


def _parse(loads: Callable[[str], Any], language: str, text: str, source: str) -> Any:
    if not isinstance(text, str):
        raise BadInput(f"expected {language} text, not {quote(text)}", source=source)
    if len(text) > MAX_FILE_SIZE:
        raise BadInput(f"larger than the limit of {MAX_FILE_SIZE:,} characters", source=source)
    try:
        return loads(text.removeprefix("\ufeff"))
    except ValueError as error:
        cause = f"not valid {language}: {error}{_line_at_fault(text, error)}"
        raise BadInput(cause, source=source) from None
    except RecursionError:
        raise BadInput(_TOO_DEEP, source=source) from None


def _line_at_fault(text: str, error: ValueError) -> str:
    """Quote the line of a syntax error with escapes, which shows up a no-break space."""
    found = re.search(r"line (\d+),? column", str(error))
    if not found or "\n" not in text:
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip(" \t\r")
    return f": {quote(line)}" if line else ""


def check_version(version: object, newest: int, source: str) -> None:
    """Raise BadInput unless this kotx can read the format version."""
    if type(version) is not int or version < 1:
        cause = f"expected a whole number such as {newest}, not {quote(version)}"
        raise BadInput(f"version: {cause}", source=source)
    if version > newest:
        cause = f"written in format {quote(version)} by a newer version of kotx"
        raise BadInput(f"{cause}; this one reads up to format {newest}", source=source)
