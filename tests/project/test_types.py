"""The manual's examples pass `mypy --strict`, and a user's mistakes do not."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from manual import PAGES, ROOT, as_module

USAGE = Path(__file__).with_name("typed_usage.py")
JACKPOT = ROOT / "examples" / "jackpot" / "jackpot.py"

CONFIG = """
[mypy]
# A page uses a name such as `game` again, and each use has the type of the last assignment.
allow_redefinition = True
# mypy checks nothing in code that it takes to be unreachable.
warn_unreachable = True

# As for an installed package: use its types, and report nothing inside it.
[mypy-kotx.*]
follow_imports = silent

[mypy-pettingzoo.*,pyspiel]
ignore_missing_imports = True
"""


def mypy_errors(sources, folder):
    """Check the code of each file in one run, and return (file, line, message) for each error."""
    files = {f"checked_{number}.py": file for number, file in enumerate(sources)}
    for name, file in files.items():
        (folder / name).write_text(sources[file], "utf-8")
    (folder / "mypy.ini").write_text(CONFIG, "utf-8")
    options = ["--strict", f"--config-file={folder / 'mypy.ini'}", f"--cache-dir={folder}/cache"]
    command = [sys.executable, "-m", "mypy", *options, *(folder / name for name in files)]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    errors = re.findall(r"(checked_\d+\.py):(\d+): error: (.*)", run.stdout)
    assert run.returncode in (0, 1), run.stdout + run.stderr
    assert len(errors) == run.stdout.count(": error: "), run.stdout
    assert not run.stderr
    return [(files[name], int(line), message) for name, line, message in errors]


@pytest.mark.slow
def test_mypy_accepts_the_examples_and_rejects_mistakes(tmp_path):
    pytest.importorskip("mypy")
    sources = {page: code for page in PAGES if (code := as_module(page))}
    sources |= {file: file.read_text("utf-8") for file in (JACKPOT, USAGE)}
    assert [file for file in sources if re.search(r"# *(type: *ignore|mypy:)", sources[file])] == []
    expected = {
        (USAGE, number): line.partition("  # error: ")[2]
        for number, line in enumerate(sources[USAGE].splitlines(), start=1)
        if "  # error: " in line
    }

    errors = mypy_errors(sources, tmp_path)
    faults = [error for error in errors if error[:2] not in expected]
    for place, words in expected.items():
        messages = [message for file, line, message in errors if (file, line) == place]
        if not any(words in message for message in messages):
            faults.append((*place, f"expected an error with {words!r}, but got {messages}"))

    report = [f"{file.relative_to(ROOT)}:{line}: {message}" for file, line, message in faults]
    assert not report, "\n".join(report)


def test_a_page_becomes_a_module_with_the_same_line_numbers(tmp_path):
    lines = [
        ("# Title", ""),
        ("```python", ""),
        ("x = 1", "x = 1"),
        ("```", ""),
        ("```sh", ""),
        ("ls", ""),
        ("```", ""),
        ("```pycon", ""),
        (">>> for n in range(x):", "for n in range(x):"),
        ("...     print(n)", "    print(n)"),
        ("0", ""),
        (">>> x", "x"),
    ]
    page = tmp_path / "page.md"
    page.write_text("".join(f"{text}\n" for text, _ in lines) + "1\n```\n", "utf-8")
    assert as_module(page).splitlines() == [code for _, code in lines]
