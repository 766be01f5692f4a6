// The log of events, with a heading for each turn.

/** @import { Event } from "schema" */
/** @import { Table } from "./types.js" */

import { dieFaces } from "./dice.js";
import { find, h } from "./dom.js";
import { pieceOf } from "./seats.js";

/** The events that the log has, each with its line if it has one. */
const drawn = /** @type {{ event: Event, line: HTMLElement | null }[]} */ ([]);

/** Adds only the new events, so that a screen reader reads no others. @param {Table} table @param {Event[]} story */
export function drawLog(table, story) {
  const log = find("#log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  while (drawn.length && drawn[drawn.length - 1].event !== story[drawn.length - 1])
    drawn.pop()?.line?.remove();
  for (const event of story.slice(drawn.length)) {
    const line = event.minor ? null : lineFor(table, event);
    drawn.push({ event, line });
    if (line) log.append(line);
  }
  if (isAtEnd || table.review) log.scrollTop = log.scrollHeight;
}

/** @param {Table} table @param {Event} event */
function lineFor(table, event) {
  const { catalogue } = table;
  const faces = (/** @type {string[]} */ dice) => h("span.faces", {}, dieFaces(catalogue, dice));
  switch (event.type) {
    case "event.turn-started":
      return h(
        "h3",
        {},
        pieceOf(table, event.seat),
        `Turn ${event.turn}: ${catalogue.players[event.seat].name}`,
      );
    case "event.rolled":
      return h(
        "p",
        {},
        `${catalogue.players[event.seat].name} rolls `,
        faces(event.dice),
        event.why && ` for ${event.why}`,
      );
    case "event.rerolled":
      return h(
        "p",
        {},
        event.kept.length ? ["Keeps ", faces(event.kept), " and has "] : "Rerolls all, and has ",
        faces(event.dice),
      );
    case "event.dice-changed":
      return h("p", {}, "The dice are now ", faces(event.dice), event.why && ` from ${event.why}`);
    case "event.evolution-played":
    case "event.card-bought":
    case "event.card-gained":
    case "event.table-card-turned-up":
      return h("p.notable", {}, event.text, h("small", {}, catalogue.cards[event.key]?.text));
    case "event.danger-drawn":
    case "event.eliminated":
    case "event.level-claimed":
    case "event.game-ended":
      return h("p.notable", {}, event.text);
    default:
      return h("p", {}, event.text);
  }
}
