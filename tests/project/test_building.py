"""Building kotx: what goes into a wheel, and what the compiled build refuses."""

import os
import runpy
import shutil
import subprocess
import sys
import types
import zipfile
from pathlib import Path

import pytest

import kotx

ROOT = Path(__file__).parents[2]


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "kotx", tmp_path / "kotx", ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, tmp_path)
    return tmp_path


def build(clone, kind, compiled):
    """Return the wheel or sdist that setuptools makes of a clone."""
    code = f"from setuptools import build_meta; build_meta.build_{kind}('dist')"
    environment = os.environ | {"KOTX_COMPILE": str(int(compiled))}
    subprocess.run([sys.executable, "-c", code], cwd=clone, env=environment, check=True)
    return next((clone / "dist").iterdir())


@pytest.mark.slow
def test_a_wheel_has_nothing_from_an_earlier_build(clone):
    (clone / "build/lib/kotx").mkdir(parents=True)
    (clone / "build/lib/kotx/deleted.py").touch()
    wheel = build(clone, "wheel", compiled=False)
    assert wheel.name == f"kotx-{kotx.__version__}-py3-none-any.whl"
    assert "kotx/deleted.py" not in zipfile.ZipFile(wheel).namelist()


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "ending"), [("editable", "-any.whl"), ("sdist", ".tar.gz")])
def test_only_a_wheel_is_compiled(clone, kind, ending):
    assert build(clone, kind, compiled=True).name.endswith(ending)


@pytest.mark.parametrize(
    ("decorator", "body", "named"),
    [
        ("attrs.define(order=True)", "x: int", "order"),
        ("attrs.mutable", "x: int", "attrs.mutable"),
        ("attrs.frozen", "x: int = attrs.field(validator=attrs.validators.ge(0))", "validator"),
        ("attrs.frozen", "x: int = attrs.field(kw_only=True)", "kw_only"),
        ("attrs.frozen", "x: int = attrs.Factory(id, takes_self=True)", "made from self"),
        ("attrs.frozen", "x: str = attrs.field(eq=str.lower)", "comparison key"),
        ("attrs.frozen", "_x: int", "alias"),
        ("attrs.define", "x: int = attrs.field(converter=int)", "converter"),
        ("attrs.define", "def __attrs_post_init__(self): pass", "__attrs_post_init__"),
        ("attrs.define", "def __repr__(self): pass", "__repr__"),
    ],
)
def test_a_feature_of_attrs_that_is_not_written_out_fails_the_build(decorator, body, named):
    expand = runpy.run_path(str(ROOT / "compiling" / "expand.py"))["expand"]
    source = f'"""A module."""\nimport attrs\n@{decorator}\nclass Record:\n    {body}'
    module = types.ModuleType("sample")
    exec(source, vars(module))
    with pytest.raises(NotImplementedError, match=f"Record: cannot compile .*{named}"):
        expand(source, module)
