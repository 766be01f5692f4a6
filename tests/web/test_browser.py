"""People play in Chromium, by clicking or by keyboard."""

import json
import os
import random
import shutil
from contextlib import ExitStack

import pytest
from leaks import leaks
from race_boards import TINY
from web_server import WebServer

import kotx
from kotx.formats.records import history

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium"),
]

DUEL = ["king-kong", "gigazaur"]
QUIET = "1 1 2 2 3 3"
PHONE = {"width": 360, "height": 740}
MY_MOVE, THE_END = "#dock .mine", "text=Step through the game"
MARKUP = "<img src=x onerror=alert(1)>"
CLICK_STOP_AT_ONCE = """async () => {
  const stop = () => document.querySelector("[data-key=stop]");
  while (!stop()) await new Promise(requestAnimationFrame);
  stop().click();
}"""
POT = """
import kotx
from kotx.kaiju import GainStars, Offer

class Pot(kotx.Plugin):
    name = "pot"
    new_verbs = ("gamble",)

    @kotx.hook
    def buy(self, table, moment):
        return [Offer(moment.seat, "gamble", GainStars(moment.seat, 7))]

    def public_view(self, table):
        return {"prize": "<b>7</b>"}
"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with WebServer(tmp_path_factory.mktemp("tables")) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Open an address in a browser of its own. No page may have an error or ask another host."""
    faults = []

    def visit(url, viewport=None):
        context = browser.new_context(viewport=viewport, reduced_motion="reduce")
        page = stack.enter_context(context).new_page()
        page.frames_received, page.fetched = [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: page.fetched.append(request.url))
        page.on("request", lambda r: "//127.0.0.1:" not in r.url and faults.append(r.url))
        page.on(
            "websocket", lambda s: s.on("framereceived", lambda f: page.frames_received.append(f))
        )
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield visit
    assert faults == []


def at_a_roll(server, kong=None, played_by="human", dice=(QUIET,), table=None, **options):
    position = {"active": 0, "seats": [kong or {}, {}], **(table or {})}
    return server.add("tokyo", DUEL, played_by, position=position, dice=dice, seed=1, **options)


def revision_of(page):
    return int(page.get_attribute("body", "data-revision"))


def wait_past(page, revision):
    page.wait_for_selector(f"body:not([data-revision='{revision}'])")


def click_something(page, luck):
    """Make a move: with a die and the dock, or on the board or a card where there is one."""
    revision = revision_of(page)
    if (dice := page.locator("button.die-slot:enabled")).count():
        dice.nth(luck.randrange(dice.count())).click()
    on_table = page.locator("#board .offered, #cards .offered")
    choices = on_table if on_table.count() else page.locator("#dock .option:enabled")
    choices.nth(luck.randrange(choices.count())).click()
    if page.locator("dialog[open]").count():
        page.locator("dialog .option").first.click()
    wait_past(page, revision)


def play_to_the_end(page, seed=1):
    luck = random.Random(seed)
    while True:
        page.locator(MY_MOVE).or_(page.locator(THE_END)).wait_for()
        if page.is_visible(THE_END):
            return
        click_something(page, luck)


def stored_game(server, page):
    return server.stored(page.url.partition("#")[2].partition("/")[0]).game


@pytest.mark.parametrize(
    ("title", "viewport"),
    [("King of Tokyo", None), ("King of New York", PHONE), ("King Kong (1963)", None)],
)
def test_a_game_is_set_up_played_to_its_end_by_clicking_and_stepped_through(
    server, visit, title, viewport
):
    page = visit(server.address, viewport)
    page.get_by_role("radio", name=title).check()
    page.get_by_role("button", name="Add a seat").click()
    if title == "King of Tokyo":
        for expansion in ("Anubis", "Berserk", "Transformation"):
            page.get_by_label(expansion).check()
    page.get_by_role("button", name="Start the game").click()
    play_to_the_end(page)

    game = stored_game(server, page)
    assert (game.rules.title, len(game.players)) == (title, 3)
    expect(page.locator("#question")).to_have_text(str(game.story[-1]))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("link", name="Games").click()
    page.get_by_role("link", name="Replay").first.click()
    page.click(THE_END)
    expect(page.locator("#step")).to_contain_text("Step 1 of")
    expect(page.locator("#log")).not_to_contain_text(str(game.story[-1]))
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator("#step")).to_contain_text("Step 2 of")
    page.get_by_role("button", name="End", exact=True).click()
    expect(page.locator("#log")).to_contain_text(str(game.story[-1]))


def positions_at(game, seat, updates):
    """Return the referee's position at each update, whose view must be the seat's own."""
    passed = iter([*history(game.rules, game.record)])
    then, told = next(passed)
    for update in updates:
        length = update["start"] + len(update["events"])
        while told != length or then.view(seat).to_dict() != update["view"]:
            then, told = next(passed)
        yield then.position()


def test_two_people_play_in_two_browsers_and_neither_is_sent_a_secret(server, visit):
    players = {"Ann": "king-kong", "Bob": "space-penguin"}
    name, links = server.add("tokyo", players, "human", seed=3)
    pages, luck = {seat: visit(server.url(link)) for seat, link in links.items()}, random.Random(1)
    for page in pages.values():
        # After a forced pass that a slow disk has held up, a page ignores a click as quick as ours.
        page.evaluate("() => { performance.now = () => Infinity; }")
    while not (match := server.stored(name)).game.over:
        if not match.due:
            page = pages[match.game.decider]
            page.wait_for_selector(f"body[data-revision='{match.revision}']")
            click_something(page, luck)

    game, owner = match.game, (server.folder / "secret").read_text()
    assert any(event.tag == "event.evolution-played" for event in game.story)
    for seat, page in pages.items():
        page.wait_for_selector(THE_END)
        welcome, *later = map(json.loads, page.frames_received)
        assert welcome["catalogue"] == kotx.catalogue(game).to_dict()
        assert {*welcome} == {"type", "seat", "catalogue", "played_by", "notices"}
        assert {(*message,) for message in later} == {("type", "update", "stuck")}
        updates = [message["update"] for message in later]
        positions = [*positions_at(game, seat, updates)]
        assert leaks(seat, welcome["catalogue"], updates, positions) == set()
        keys = [link.rpartition("/")[2] for link in links.values()]
        for secret in (str(game.record.start.key), "checksum", owner, *keys):
            assert secret not in "".join(page.frames_received)
        assert {url.rpartition(".")[2] for url in page.fetched} <= {"html", "css", "js", "svg"}


def test_neither_a_reload_nor_a_killed_server_loses_a_move(tmp_path, visit):
    with WebServer(tmp_path) as server:
        name, links = server.add("tokyo", DUEL, ["human", "brawler"], seed=2)
        page, luck = visit(server.url(links[0])), random.Random(1)
        for _ in range(3):
            page.wait_for_selector(MY_MOVE)
            click_something(page, luck)
        page.wait_for_selector(MY_MOVE)
        seen = revision_of(page), page.inner_text("#log")
        page.reload()
        page.wait_for_selector(MY_MOVE)
        assert (revision_of(page), page.inner_text("#log")) == seen
        expect(page.locator("#status")).to_contain_text("You are King Kong")

        for _ in range(3):
            click_something(page, luck)
            server.kill()
            expect(page.locator("#connection")).to_contain_text("connection is lost")
            assert server.stored(name).revision >= revision_of(page)
            told = page.inner_text("#log")
            server.start()
            expect(page.locator("#connection")).to_be_hidden(timeout=20_000)
            page.wait_for_selector(MY_MOVE)
            assert page.inner_text("#log").startswith(told)


def test_clicked_dice_are_kept_and_a_clicked_card_is_bought_or_explained(server, visit):
    table, dice = {"market": ["wings", "heal"]}, [QUIET, "1 2 energy smash"]
    name, links = at_a_roll(server, {"energy": 2}, dice=dice, table=table)
    page = visit(server.url(links[0]))
    for number in range(2):
        page.locator("#dock").get_by_role("button", name="3", exact=True).nth(number).click()
    page.get_by_role("button", name="Reroll 4 dice").click()
    expect(page.locator("[aria-pressed=true]")).to_have_count(2)
    page.get_by_role("button", name="Stop").dblclick()  # which must not also pass
    page.wait_for_selector("text=What do you buy?")
    page.locator("#cards").get_by_role("button", name="Wings").click()
    expect(page.locator("dialog")).to_contain_text("Wings costs 6, and you have 3.")
    page.keyboard.press("Escape")
    page.locator("#cards").get_by_text("Heal", exact=True).click()
    expect(page.locator("#log")).to_contain_text("King Kong buys Heal.")
    assert "king-kong: reroll 1 1 2 2" in server.stored(name).game.record.moves


def test_a_turn_is_played_by_keyboard_alone(server, visit):
    name, links = at_a_roll(server, dice=[QUIET, "heart heart heart heart heart"], evolutions=False)
    page = visit(server.url(links[0]))
    page.wait_for_selector(MY_MOVE)

    def press(key, tab="Tab"):
        for _ in range(40):
            if page.evaluate("document.activeElement.dataset.key") == key:
                return page.keyboard.press("Enter")
            page.keyboard.press(tab)
        pytest.fail(f"the keyboard never reaches {key}")

    press("die 0")
    press("reroll")
    wait_past(page, 0)
    press("hint")
    page.wait_for_selector(".hint-box")
    press("stop", "Shift+Tab")
    wait_past(page, 1)
    assert page.evaluate("document.activeElement.id") == "question"
    assert "king-kong: reroll 1 2 2 3 3" in server.stored(name).game.record.moves


def test_a_reroll_is_taken_back_once_the_other_person_agrees(server, visit):
    _, links = at_a_roll(server)
    ann, bob = (visit(server.url(links[seat])) for seat in (0, 1))
    expect(bob.locator("#question")).to_have_text("King Kong is rolling.")
    ann.get_by_role("button", name="Reroll 6 dice").click()
    expect(bob.locator("#log")).to_contain_text("Rerolls all")
    wait_past(ann, 0)
    ann.locator("button.die-slot").first.click()
    ann.get_by_role("button", name="Undo").click()
    bob.get_by_role("button", name="Refuse").click()
    expect(ann.locator("#toast")).to_have_text("Nothing was taken back.")
    expect(ann.locator("[aria-pressed=true]")).to_have_count(1)
    ann.get_by_role("button", name="Undo").click()
    bob.get_by_role("button", name="Agree").click()
    expect(ann.locator("#question")).to_contain_text("2 rerolls left")
    expect(bob.locator("#log")).not_to_contain_text("Rerolls all")
    bob.get_by_role("button", name="Resign").click()
    bob.get_by_role("button", name="Yes, resign").click()
    expect(ann.locator("#question")).to_contain_text("King Kong wins")


def test_each_person_gets_a_link_and_names_and_a_board_file_stay_text(server, visit, tmp_path):
    (board := tmp_path / "mine.toml").write_text(TINY.replace("Lane", "<i>Lane"), "utf-8-sig")
    page = visit(server.address)
    page.get_by_role("radio", name="1963").check()
    page.get_by_label("Name 1").fill(MARKUP)
    page.get_by_label("Who plays seat 2").select_option("human")
    page.locator("input[type=file]").set_input_files(board)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("dialog .link b")).to_have_text([MARKUP, "Bob", "Spectators"])
    page.get_by_role("link", name="Open as Bob").click()
    expect(page.locator("#seats")).to_contain_text(MARKUP)
    expect(page.locator("#board")).to_contain_text("<i>Lane")
    assert page.locator("img, i").count() == 0


def test_an_unknown_plugin_gets_buttons_and_text(tmp_path, visit, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pot.py").write_text(POT)
    with WebServer(tmp_path / "tables", "--plugin", "pot:Pot", "--host", "127.0.0.1") as server:
        stranger = visit(server.address.partition("#")[0])
        expect(stranger.locator("#closed")).to_contain_text("Only the person who started kotx")
        page = visit(server.address)
        for option in ("Evolutions", "Power cards"):
            page.get_by_label(option, exact=True).uncheck()
        page.get_by_label("Who plays seat 2").select_option("human")
        page.get_by_role("button", name="Start the game").click()
        page.wait_for_selector("dialog .link")
        links = [field.input_value() for field in page.locator("dialog input").all()]
        page = visit(links[0])
        page.wait_for_selector("#question")
        if not page.is_visible(MY_MOVE):
            page = visit(links[1])
        expect(page.locator("#cards")).to_contain_text("prize: <b>7</b>")
        page.get_by_role("button", name="Stop").click()
        page.get_by_role("button", name="Gamble").click()
        expect(page.locator("#log")).to_contain_text("gains 7 stars")


def test_a_click_is_not_lost_when_an_update_comes_while_the_button_is_down(server, visit):
    _, links = at_a_roll(server)
    ann, bob = (visit(server.url(links[seat])) for seat in (0, 1))
    bob.get_by_role("button", name="Key").hover()
    bob.mouse.down()
    ann.get_by_role("button", name="Reroll 6 dice").click()
    wait_past(ann, 0)
    bob.wait_for_timeout(200)
    bob.mouse.up()
    expect(bob.locator("dialog")).to_contain_text("Key to the table")
    expect(bob.locator("#log")).to_contain_text("Rerolls all")


def test_a_late_click_on_a_forced_pass_does_not_answer_the_next_question(tmp_path, visit):
    with WebServer(tmp_path, quick=False) as server:
        name, links = at_a_roll(server, {"hand": ["son-of-kong-kiko"]})
        page = visit(server.url(links[0]))
        expect(page.locator("#question")).to_contain_text("nothing to play")
        page.evaluate(CLICK_STOP_AT_ONCE)
        page.wait_for_timeout(300)
        assert server.stored(name).game.view(0).moment == "roll"
