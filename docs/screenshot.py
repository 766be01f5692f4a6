"""Takes table.png, of a seeded game in Chromium: `./dev --all python docs/screenshot.py`."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from kotx.bots import make_bot
from kotx.match import Folder, new_match

PICTURE = Path(__file__).with_name("table.png")
MONSTERS = ["king-kong", "gigazaur", "cyber-kitty", "space-penguin"]


def shows_much(view):
    """It is King Kong's last reroll, he has a card in hand, and a monster is on the tower."""
    is_claimed = view.plugins["tower"].holders["bottom"] is not None
    is_early = view.turn < 18 and all(monster.alive for monster in view.monsters)
    rolling = view.moment == "roll" and view.rolls_left == 1
    return rolling and is_early and is_claimed and view.plugins["evolutions"].hand


def first_such_match():
    for seed in range(10_000):
        bot = make_bot("brawler")
        match = new_match("tokyo", MONSTERS, ["human", *["brawler"] * 3], beauty=True, seed=seed)
        while not match.game.over:
            if shows_much(view := match.game.view(0)):
                return match
            match.move(0, match.revision, bot.choose(view))
    raise LookupError("no game has such a moment")


with TemporaryDirectory() as folder, sync_playwright() as driver:
    Folder(folder).add(first_such_match())
    command = [sys.executable, "-m", "kotx", "web", "--port", "0", "--no-browser", "--dir", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            flags = ["--disable-gpu", "--disable-background-networking"]
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(server.stdout.readline().split()[-1])
            page.get_by_role("link", name="Resume").click()
            page.wait_for_selector(".mine")
            page.wait_for_load_state("networkidle")
            page.screenshot(path=PICTURE, animations="disabled")
        finally:
            server.terminate()
