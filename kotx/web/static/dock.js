// The strip at the bottom: whose move it is, the dice, and what this seat can do.

/** @import { Event, Hint, UndoRequest, ViewRace } from "schema" */
/** @import { Table } from "./types.js" */

import { cardFace, showCard } from "./cards.js";
import { dieFaces, drawDice, keepDice, rerollButton, rerollsOf } from "./dice.js";
import { art, button, h } from "./dom.js";
import { setsPace } from "./menu.js";
import { optionButton } from "./options.js";
import { pieceOf } from "./seats.js";

const MOST_FOR_A_CARD = 4; // more options than this open in a dialog
const LATEST_EVENTS = 2;

/** @param {Table} table @param {Event[]} story */
export function drawDock(table, story) {
  const { view, undo, waiting } = table.update;
  const latest = story.filter((event) => !event.minor && !("dice" in event)).slice(-LATEST_EVENTS);
  const isMine = table.options.length > 0;
  const result = story.find((event) => event.type === "event.game-ended")?.text;
  const text = (isMine ? view.prompt?.text : waiting?.text) ?? result;
  const seat = waiting?.seat ?? view.outcome?.winners[0];
  const advice = h("small", {}, adviceFor(table));
  const pieces =
    view.type === "view.race"
      ? spinner(view)
      : view.dice.length > 0 && !view.outcome && drawDice(table, view);
  return [
    undo && undoRequest(table, undo, story),
    !result &&
      h("p.latest", { "aria-hidden": "true" }, latest.map((event) => event.text).join(" ")),
    h(
      `div.asking.${isMine ? "mine" : ""}`,
      {},
      seat !== undefined && pieceOf(table, seat),
      h(
        "h2",
        { id: "question", tabindex: -1, "aria-live": "polite" },
        isMine && h("span.flag", {}, "Your move"),
        text,
        advice,
      ),
    ),
    h(
      `div.playing.${table.review ? "reviewing" : ""}`,
      {},
      pieces,
      h("div.options", {}, controls(table)),
    ),
    table.hint && drawHint(table, table.hint),
  ];
}

/** @param {Table} table */
function adviceFor(table) {
  const verbs = new Set(table.options.map((option) => option.verb));
  if (rerollsOf(table).length) return "Click the dice that you keep.";
  if (!verbs.has("pass") || verbs.has("buy") || verbs.has("sweep") || verbs.has("attack"))
    return "";
  return verbs.size > 1
    ? "Use a card, or pass."
    : "You have nothing to play, and pass in a moment.";
}

/** @param {Table} table */
function controls(table) {
  const { options, played_by: players, update } = table;
  if (update.view.outcome || table.review) return reviewControls(table);
  if (options.length) {
    const hint = button("quiet", "hint", () => table.send({ type: "hint" }), art("hint"), "Hint");
    return [
      rerollsOf(table).length > 0 && rerollButton(table),
      ...optionButtons(table),
      options.length > 1 && hint,
    ];
  }
  const waitsForBot = !update.undo && update.waiting && players[update.waiting.seat] !== "human";
  const maySkip = waitsForBot && setsPace(table);
  return [
    maySkip && button("", "skip", () => table.send({ type: "skip" }), "Skip the bots' moves"),
  ];
}

/** @param {Table} table */
function* optionButtons(table) {
  const rerolls = rerollsOf(table);
  const options = table.options.filter((option) => !rerolls.includes(option));
  for (const option of options) {
    const card = option.card && table.catalogue.cards[option.card];
    const ofCard = options.filter((other) => option.card && other.card === option.card);
    if (card && option.verb === "keep") {
      const call = h("span.card-call", {}, "Keep");
      yield button(
        `card.option.offered.kind-${card.kind}`,
        option.action,
        () => table.choose(option),
        cardFace(card),
        call,
      );
    } else if (!card || ofCard.length <= MOST_FOR_A_CARD) {
      yield optionButton(table, option);
    } else if (option === ofCard[0]) {
      const open = () => showCard(table, { key: `${option.card}`, place: "play" }, ofCard);
      yield button("option", `use ${option.card}`, open, h("b", {}, `Use ${card.name}…`));
    }
  }
}

/** @param {ViewRace} view */
function spinner({ spin }) {
  const dial = (/** @type {number} */ number, /** @type {string} */ label) =>
    h("span.die-slot", {}, h("span.die.dial", {}, h("b", {}, number)), h("small", {}, label));
  return (
    spin.length > 0 &&
    h(
      "div.dice",
      { role: "group", "aria-label": "The last spin" },
      dial(spin[0], "player"),
      dial(spin[1], "Kong"),
    )
  );
}

/** @param {Table} table @param {Hint} hint */
function drawHint(table, { bot, option, reason, goals }) {
  const isReroll = rerollsOf(table).some(({ action }) => action === option.action);
  const pick =
    isReroll &&
    button("", "advice", () => keepDice(table, option.dice ?? [], false), "Pick those dice");
  const rows = goals.map(({ label, figure, keep }) =>
    button(
      "goal",
      label,
      () => keepDice(table, keep),
      `${label}: `,
      h("b", {}, figure),
      keep.length ? ["keep", h("span.faces", {}, dieFaces(table.catalogue, keep))] : "keep none",
    ),
  );
  const choice = isReroll
    ? ["reroll ", ...dieFaces(table.catalogue, option.dice ?? [])]
    : option.label;
  return h(
    "div.hint-box",
    { role: "status" },
    h("p", {}, art("hint"), h("b", {}, `The ${bot} bot's choice: `, choice), " ", reason),
    (pick || rows.length > 0) && h("div.row", {}, pick, rows),
  );
}

/** @param {Table} table @param {UndoRequest} request @param {Event[]} story */
function undoRequest({ catalogue, seat, send, update }, request, story) {
  const first = story[request.start];
  const name = (/** @type {number} */ each) => catalogue.players[each].name;
  const answer = (/** @type {boolean} */ agree) => () =>
    send({ type: "answer-undo", revision: update.revision, agree });
  const when = request.turn ? `turn ${request.turn}` : "the set-up";
  const isAsked = seat !== null && request.waiting_for.includes(seat);
  return h(
    "div.undo.row",
    { role: "alert" },
    `${name(request.seat)} asks to take back a choice made in ${when}, and all since. `,
    first && `It began with: “${first.text}” `,
    !isAsked && `Waiting for ${request.waiting_for.map(name).join(" and ")}.`,
    isAsked && [
      button("primary", "agree", answer(true), "Agree"),
      button("", "refuse", answer(false), "Refuse"),
    ],
    seat === request.seat && button("", "withdraw", answer(false), "Withdraw"),
  );
}

/** @param {Table} table */
function reviewControls({ review, send }) {
  const goTo = (/** @type {number} */ step) => send({ type: "review", step });
  if (!review) return [button("primary", "next", () => goTo(0), "Step through the game")];
  const { step, steps } = review;
  /** @param {string} key @param {string} label @param {number} to */
  const stepper = (key, label, to) =>
    button("", key, () => goTo(Math.max(0, Math.min(to, steps - 1))), label);
  const slide = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    goTo(target.valueAsNumber);
  return [
    stepper("first", "Start", 0),
    stepper("back", "Back", step - 1),
    stepper("next", "Next", step + 1),
    stepper("last", "End", steps - 1),
    h("input", {
      type: "range",
      min: 0,
      max: steps - 1,
      value: step,
      "aria-label": "Step",
      "data-key": "slider",
      change: slide,
    }),
    h("span", { id: "step" }, `Step ${step + 1} of ${steps}`),
  ];
}
