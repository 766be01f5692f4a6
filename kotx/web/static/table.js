// The table's page: it keeps what the server has sent, and draws each part from that.

/** @import { Event, Update } from "schema" */
/** @import { Message, Table, Welcome } from "./types.js" */

import { drawCards, drawCardsInForce } from "./cards.js";
import { isStrayClick, noteForcedPass, whenReleased } from "./clicks.js";
import { drawDock } from "./dock.js";
import { fill, find, h } from "./dom.js";
import { drawLog } from "./log.js";
import { drawMenu, skipsBots } from "./menu.js";
import { drawNewYork } from "./new-york.js";
import { drawRace } from "./race.js";
import { drawSeats } from "./seats.js";
import { connect } from "./socket.js";
import { drawTokyo } from "./tokyo.js";

/** @type {Welcome | null} */
let welcome = null;
/** @type {Table | null} */
let table = null;
/** @type {Event[]} */
const story = [];
let answered = -1; // the revision for which a move is on its way
let shownAt = 0;
let toastTimer = 0;

const send = connect(location.hash.slice(1), receive, (again) => {
  welcome = null;
  find("main").inert = true;
  if (again) showTrouble("The connection is lost. Trying again…");
});

/** @param {Message} message */
function receive(message) {
  if (message.type === "welcome") {
    welcome = message;
  } else if (!welcome) {
    if (message.type === "refused") showTrouble(`${message.text}.`);
  } else if (message.type === "update") {
    const { update } = message;
    const wasRefused = table?.update.undo && !update.undo && update.start >= story.length;
    if (wasRefused && table?.update.undo?.seat === welcome.seat) toast("Nothing was taken back.");
    story.length = update.start;
    for (const event of update.events) story.push(event);
    showTrouble(
      message.stuck ? "The server cannot make or store the next move, and is trying again." : "",
    );
    show(welcome, update, null);
    const waitsForBot = update.waiting && welcome.played_by[update.waiting.seat] !== "human";
    if (waitsForBot && skipsBots()) send({ type: "skip" });
  } else if (message.type === "review") {
    show(welcome, message.update, message);
  } else if (message.type === "hint" && table?.update.revision === message.revision) {
    table.hint = message.hint;
    draw();
    document.querySelector(".hint-box")?.scrollIntoView({ block: "nearest" });
  } else if (message.type === "refused") {
    answered = -1;
    toast(message.stale ? "The game had moved on, so that was not done." : message.text);
  }
}

/** @param {Welcome} joined @param {Update} update @param {Table["review"]} review */
function show(joined, update, review) {
  const offered = [update.shortcut ?? [], update.view.prompt?.options ?? []].flat();
  const before = table?.update ?? null;
  const wasForced = table?.options.length === 1 && table.options[0].verb === "pass";
  if (wasForced && answered < 0) noteForcedPass(shownAt);
  answered = -1;
  shownAt = performance.now();
  /** @type {Table["send"]} */
  const ask = (request) => {
    const isChange = "revision" in request;
    if (isChange && (isStrayClick() || answered === update.revision)) return;
    if (isChange) answered = update.revision;
    send(request);
  };
  table = {
    ...joined,
    update,
    before,
    options: review ? [] : offered,
    hint: null,
    review,
    send: ask,
    redraw: draw,
    choose: ({ action }) => ask({ type: "move", revision: update.revision, action }),
  };
  Object.assign(find("main"), { hidden: false, inert: false });
  draw();
}

function draw() {
  whenReleased(drawNow);
}

function drawNow() {
  if (!table) return;
  const { view, start, events, revision } = table.update;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  document.title = `${table.options.length ? "Your move · " : ""}${table.catalogue.title}`;
  Object.assign(document.body.dataset, { game: view.type.replace("view.", ""), revision });
  drawMenu(table);
  fill(find("#seats"), drawSeats(table));
  if (view.type === "view.race")
    fill(find("#board"), drawRace(table, view, find("#board").clientWidth));
  else if (view.type === "view.tokyo") fill(find("#board"), drawTokyo(table, view));
  else fill(find("#board"), drawNewYork(table, view));
  fill(find("#in-force"), drawCardsInForce(table));
  fill(find("#cards"), drawCards(table));
  fill(
    find("#notices"),
    table.notices.map((notice) => h("p", {}, notice)),
  );
  const told = story.slice(0, start + events.length);
  fill(find("#dock"), drawDock(table, told));
  drawLog(table, told);
  table.before = table.update;
  if (focused && !focused.isConnected) refocus(focused.dataset.key);
}

/** Keeps a keyboard's place: on the same control if it is still there, or else on the question. */
function refocus(key = "") {
  const same = document.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  /** @type {HTMLElement} */ (same ?? find("#question")).focus({ preventScroll: true });
}

/** @param {string} text */
function showTrouble(text) {
  Object.assign(find("#connection"), { hidden: !text, textContent: text });
}

/** @param {string} text */
function toast(text) {
  find("#toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (find("#toast").textContent = ""), 5000);
}

addEventListener("hashchange", () => location.reload());
addEventListener("resize", () => table?.update.view.type === "view.race" && draw());
