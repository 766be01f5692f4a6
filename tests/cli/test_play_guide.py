"""The screens in the guide to playing are those that its commands print."""

import re
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs" / "guides" / "play.md").read_text("utf-8")


def test_the_guides_game_goes_as_it_shows(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lesson = GUIDE[GUIDE.index("## Take a seat") : GUIDE.index("## Choose monsters")]
    command = re.search(r"```sh\n\./dev kotx (.*)", lesson)[1]
    screens = re.findall(r"(?s)```text\n(.*?)```", lesson)
    typed = [re.search(r"Type `(\w+)` and press", lesson)[1], *re.findall(r"Kong> (.*)", lesson)]
    printed = " ".join(run(command, "\n".join(typed) + "\n").out.split())
    printed = re.sub(r"\S+\.json", "FILE", printed)  # each game has a name of its own
    assert len(screens) == 3
    for screen in screens:
        assert re.sub(r"\S+\.json", "FILE", " ".join(screen.split())) in printed
