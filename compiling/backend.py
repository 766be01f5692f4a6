"""setuptools, which asks for the compiler and kotx's own libraries only when it is to compile."""

import os

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403

_TO_COMPILE = ["mypy~=2.5.0", "attrs>=25.3", "cattrs>=25.2", "tomli-w>=1.0"]


def get_requires_for_build_wheel(config_settings=None):
    if os.environ.get("KOTX_COMPILE") == "1":
        return _TO_COMPILE
    return build_meta.get_requires_for_build_wheel(config_settings)
