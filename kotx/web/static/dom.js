// Making elements. Text goes in only as text nodes, so a name or a card is never read as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */

const SVG = "http://www.w3.org/2000/svg";
const PORTRAITS = `alienoid captain-fish cyber-bunny cyber-kitty drakonis gigazaur king-kong kong
  kraken mantis meka-dragon pandakai rob sheriff space-penguin the-king`.split(/\s+/);

/**
 * Makes an element, as in `h("p.note", { title: "Hi" }, "text")`. A function is a listener.
 * @param {string} selector
 * @param {Record<string, unknown>} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, (event) => value(event));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @param {HTMLElement} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child != null && child !== false);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Makes a button. `key` lets it keep the focus when the page is drawn again.
 * @param {string} classes
 * @param {string} key
 * @param {() => void} act
 * @param {(Child | Child[])[]} children
 */
export function button(classes, key, act, ...children) {
  return h(`button.${classes}`, { type: "button", "data-key": key, click: act }, ...children);
}

/**
 * Makes a picture from art.svg. Without a label, it is decoration.
 * @param {string} id
 */
export function art(id, label = "") {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", `art art-${id}`);
  svg.setAttribute(label ? "aria-label" : "aria-hidden", label || "true");
  svg.setAttribute("role", "img");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `art.svg#${id}`);
  return svg;
}

/**
 * Makes a seat's piece: its monster, or in the race its number.
 * @param {number} seat
 * @param {string | null} monster
 */
export function piece(seat, monster) {
  if (monster === null) return h(`span.piece.marker.seat-${seat}`, {}, seat + 1);
  const portrait = art(`monster-${PORTRAITS.includes(monster) ? monster : "unknown"}`);
  return h(`span.piece.seat-${seat}`, {}, portrait);
}

/**
 * Opens the page's dialog, which any of its buttons closes unless it has the class `stays`.
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function showDialog(title, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
  const close = h("button.close", { type: "button" }, "Close");
  fill(dialog, h("header", {}, h("h2", { id: "dialog-title" }, title), close), ...children);
  dialog.onclick = ({ target }) => {
    if (target instanceof Element && target.closest("button:not(.stays)")) dialog.close();
  };
  dialog.showModal();
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} one
 */
export function plural(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}
