"""Where the commands keep a user's games."""

from pathlib import Path


def data_folder() -> Path:
    """Return kotx's folder among the user's data. It need not exist yet."""
    from platformdirs import user_data_path  # imported late, to keep start-up fast

    return user_data_path("kotx", appauthor=False)
