import os
from contextlib import chdir
from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings
from platformdirs import user_data_path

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


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """Keep the games of every test, and of its child processes, out of the user's own folder."""
    folder = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(folder))  # Linux and macOS
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
        assert user_data_path().is_relative_to(folder), "the tests need a newer platformdirs"
        yield
