"""Which modules mypyc compiles, and how it is run."""

import importlib
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

from mypyc.build import mypycify
from mypyc.primitives.registry import binary_ops
from setuptools.command.build_ext import build_ext

from compiling import generator
from compiling.expand import expand

COMPILED = """
    core/chance core/effects core/events core/game core/hooks core/plain core/plugins core/rules
    core/steps core/table core/turns core/view
    kaiju/** tokyo/** new_york/** towers/** cards/** evolutions/** expansions/**
    race/events race/rules race/table race/turn race/view embed/host
    bots/brawler bots/monster bots/new_york bots/racer odds/solver
    bots/card_values bots/changes bots/situation bots/valuation
"""
"""The rest works in NumPy, or checks files and users' input, for which mypyc has its own errors."""
GCC_OPTIONS = [
    *("-g0", "-w"),  # warnings triple the time
    *("-fno-semantic-interposition", "-fno-plt", "-fvisibility=hidden"),
    "-ffp-contract=off",  # or the bots would round otherwise than Python does
]
HAS_128_BITS = sys.platform != "win32" and sys.maxsize > 2**32
"""GCC and Clang have such an integer on 64-bit machines."""
STAGE = Path("build", "expanded")


def extensions():
    """Write the expanded source to the build folder, and return its extension modules."""
    shutil.rmtree(STAGE, ignore_errors=True)
    shutil.copytree("kotx", STAGE / "kotx", ignore=shutil.ignore_patterns("__pycache__"))
    patterns = (pattern.replace("**", "**/*") + ".py" for pattern in COMPILED.split())
    paths = [path for pattern in patterns for path in sorted((STAGE / "kotx").glob(pattern))]
    paths = [path for path in paths if path.stem != "__init__"]
    sys.path.insert(0, str(STAGE))
    modules = [importlib.import_module(".".join(p.with_suffix("").parts[2:])) for p in paths]
    for path, module in zip(paths, modules, strict=True):
        path.write_text(expand(path.read_text("utf-8"), module), "utf-8")
    # The source passes `mypy --strict`. These two checks object only to what `expand` writes.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    options += ["--disable-error-code=misc", "--disable-error-code=arg-type"]
    _leave_products_to_python()
    number = sys.modules["kotx.core.chance"]._number
    if HAS_128_BITS:
        generator.call_in_c(number)
    level = os.environ.get("KOTX_OPTIMISE", "2")
    modules = mypycify(
        [*options, *map(str, paths)],
        opt_level=level,
        debug_level="0",
        multi_file=True,
        group_name="kotx._engine",
    )
    if HAS_128_BITS:
        generator.add_to_module(number, "build")
    for module in modules:
        module.include_dirs.append("build/kotx")
        if sys.platform != "win32":
            module.extra_compile_args = [f"-O{level}", *GCC_OPTIONS]
    return modules


def _leave_products_to_python():
    """mypyc's own `int * int` aborts the process if Ctrl-C comes during a large product."""
    for sign in ("*", "*="):
        binary_ops[sign] = [
            op for op in binary_ops[sign] if op.c_function_name != "CPyTagged_Multiply"
        ]


class BuildOnEveryCore(build_ext):
    """setuptools compiles the files of one extension in turn, and the engine is one extension."""

    def build_extensions(self):
        compile_files = self.compiler.compile

        def compile_each(sources, **options):
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return [*chain(*pool.map(lambda file: compile_files([file], **options), sources))]

        self.compiler.compile = compile_each
        super().build_extensions()
