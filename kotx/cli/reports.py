"""Deciding which files `kotx conform` may replace.

An engine may read any file, and its command does not say which. So a report replaces only an empty
file, or an earlier report of its own kind.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from kotx.conformance import Case
from kotx.conformance.results import load_known_failures
from kotx.core.errors import BadInput
from kotx.formats.files import read_text

_KINDS = {
    "failures": ("a list of known failures", r"\A# Cases that the engine is known to fail"),
    "junit": ("a JUnit report", r"\A(<\?xml[^>]*>\s*)?<testsuite"),
    "json": ("a JSON report", r'(?s)\A\{.*"format": ?"kotx-report"'),
    "log": ("a log of messages", r'\A> \{"type": "hello"'),
    "export": ("an export of cases", r'(?s)\A\{.*"format": ?"kotx-cases"'),
    "schema": ("the schema of an export", r'(?s)\A\{\s*"\$schema".*kotx'),
}


def check_reports(cases: Sequence[Case], **paths: Path | None) -> None:
    """Raise BadInput if a path holds anything but the kind of report that its keyword names."""
    for kind, path in paths.items():
        if path and not _may_replace(os.path.realpath(path), kind, cases):
            cause = f"it exists and is not {_KINDS[kind][0]}; delete it, or name another file"
            raise BadInput(cause, source=str(path))


def _may_replace(path: str, kind: str, cases: Sequence[Case]) -> bool:
    if not os.path.isfile(path):
        return True
    try:
        text = read_text(path).strip()
        if not text or re.search(_KINDS[kind][1], text):
            return True
        return kind == "failures" and load_known_failures(path, cases) is not None
    except BadInput:
        return False
