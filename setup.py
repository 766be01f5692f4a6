"""With `KOTX_COMPILE=1`, a wheel has the compiled engine. Any other build is pure Python."""

import os
import sys
from tempfile import TemporaryDirectory

from setuptools import setup

compiled = {}
if os.environ.get("KOTX_COMPILE") == "1" and "bdist_wheel" in sys.argv:
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
    from compiling.extensions import BuildOnEveryCore, extensions

    compiled = {"ext_modules": extensions(), "cmdclass": {"build_ext": BuildOnEveryCore}}

with TemporaryDirectory() as folder:  # a wheel would get all that an earlier build left in build/
    setup(options={"build": {"build_base": folder}}, **compiled)
