"""`KOTX_COMPILE=1 pip install .` compiles the engine. Any other install is pure Python."""

import os
import sys

from setuptools import setup

if os.environ.get("KOTX_COMPILE") == "1":
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
    from compiling.extensions import BuildOnEveryCore, extensions

    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildOnEveryCore})
else:
    setup()
