// A panel for each player, with its figures and all that it holds.

/** @import { MonsterView, ViewRace } from "schema" */
/** @import { CityView, Table } from "./types.js" */

import { cardChip } from "./cards.js";
import { art, button, capitalise, h, piece, plural, showDialog } from "./dom.js";

/** @param {Table} table */
export function drawSeats(table) {
  const { view } = table.update;
  return table.catalogue.players.map((player, seat) => {
    const out = isOut(table, seat);
    const flag = flagOf(table, seat, out);
    const bot = table.played_by[seat] !== "human" && `${capitalise(table.played_by[seat])} bot`;
    const who = h("small", { title: bot }, bot ? art("bot", bot) : seat === table.seat && "you");
    const hasTurn = !view.outcome && view.turn > 0 && view.active === seat;
    return h(
      `article.seat.panel.seat-${seat}.${hasTurn ? "active" : ""}.${out ? "out" : ""}`,
      { "aria-label": player.name },
      flag && h("span.flag", {}, flag),
      pieceOf(table, seat),
      h("h2", { title: player.name }, player.name, who),
      view.type === "view.race"
        ? racer(table, view, seat)
        : monster(table, view, view.monsters[seat]),
    );
  });
}

/** @param {Table} table @param {number} seat */
export function isOut({ update: { view } }, seat) {
  return view.resigned.includes(seat) || ("monsters" in view && !view.monsters[seat].alive);
}

/** @param {Table} table @param {number} seat */
export function pieceOf({ catalogue }, seat) {
  return piece(seat, catalogue.city ? catalogue.players[seat].monster : null);
}

/** A piece on the board, with its name. @param {Table} table @param {number} seat */
export function namedPiece(table, seat, note = "") {
  const { name } = table.catalogue.players[seat];
  return h(
    "figure.standing",
    { title: name },
    pieceOf(table, seat),
    h("figcaption", {}, name, note && h("small", {}, note)),
  );
}

/** @param {Table} table @param {number} seat @param {boolean} out */
function flagOf({ update: { view } }, seat, out) {
  if (view.outcome?.winners.includes(seat)) return "Winner";
  if (out) return view.resigned.includes(seat) ? "Resigned" : "Eliminated";
  if (view.outcome) return "";
  return view.turn > 0 && view.active === seat ? "▶ Turn" : view.decider === seat ? "Deciding" : "";
}

/** @param {Table} table @param {ViewRace} view @param {number} seat */
function racer({ catalogue }, view, seat) {
  const space = catalogue.board?.spaces[view.markers[seat]];
  return [
    h(
      "p.figures",
      {},
      space &&
        !view.resigned.includes(seat) &&
        `${capitalise(space.name)} · ${space.distance} to go`,
    ),
    h(
      "div.holdings",
      {},
      view.skips[seat] > 0 && h("span.chip", {}, `Misses ${plural(view.skips[seat], "turn")}`),
    ),
  ];
}

/** @param {Table} table @param {CityView} view @param {MonsterView} m */
function monster(table, view, m) {
  const earlier = table.before?.view;
  const was = earlier && "monsters" in earlier ? earlier.monsters[m.seat] : m;
  const figures = h(
    "p.figures",
    {},
    figure("heart", "Health", m.health, was.health, `/${m.max_health}`),
    figure("star", "Stars", m.stars, was.stars),
    figure("energy", "Energy", m.energy, was.energy),
  );
  return [figures, h("div.holdings", {}, [...holdings(table, view, m)])];
}

/** @param {string} icon @param {string} label @param {number} now @param {number} was */
function figure(icon, label, now, was, most = "") {
  const change =
    now !== was &&
    h("i.change", { "aria-hidden": "true" }, now > was ? `+${now - was}` : `−${was - now}`);
  return h(
    "span.figure",
    { title: label },
    art(icon, label),
    now,
    most && h("small", {}, most),
    change,
  );
}

/** @param {Table} table @param {CityView} view @param {MonsterView} m */
function* holdings(table, view, m) {
  const { beauty, evolutions, tower } = view.plugins;
  if (beauty?.holder === m.seat) {
    const side = beauty.side === "king-kong" ? "King Kong" : "Other Monsters";
    yield termChip(table, "beauty", "beauty", "", `The ${side} side is up.`);
  }
  if (view.type === "view.new-york") {
    if (view.superstar === m.seat) yield termChip(table, "superstar", "celebrity");
    if (view.statue === m.seat) yield termChip(table, "statue", "statue");
  }
  const levels = Object.values(tower?.holders ?? {}).filter((seat) => seat === m.seat).length;
  if (levels) yield termChip(table, "tower", "crown", plural(levels, "level"));
  for (const label of m.status) yield h("span.chip.status", {}, label);
  if (m.skips) yield h("span.chip", {}, `Misses ${plural(m.skips, "turn")}`);
  if (m.extra_turns) yield h("span.chip", {}, plural(m.extra_turns, "extra turn"));
  for (const card of table.update.cards) {
    if (card.seat === m.seat && card.place !== "hand" && card.place !== "picked")
      yield cardChip(table, card);
  }
  const inHand = evolutions?.seats[m.seat].hand_size;
  if (inHand) yield h("span.chip.plain", {}, art("card"), `${inHand} in hand`);
}

/** A chip that explains a term of the glossary. @param {Table} table @param {string} id @param {string} icon */
export function termChip({ catalogue }, id, icon, label = "", more = "") {
  const { name, text } = catalogue.glossary[id];
  const explain = () => showDialog(name, h("p", {}, `${text} ${more}`));
  const chip = button("chip.prize", `${id} ${label}`, explain, art(icon), label || name);
  chip.title = text;
  return chip;
}
