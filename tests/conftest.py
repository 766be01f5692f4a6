import os
from contextlib import chdir
from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

if os.environ.get("CI"):  # CI installs every optional library, so a missing one is a failure
    pytest.importorskip = import_module


@pytest.fixture(scope="session", autouse=True)
def empty_folder(tmp_path_factory):
    """Work away from the sources, so that a child process imports the kotx that is installed."""
    with chdir(tmp_path_factory.mktemp("cwd")):
        yield
