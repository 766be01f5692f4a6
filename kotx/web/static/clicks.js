// The page changes under the pointer, so these keep a click from being lost or from going astray.

const DOUBLE_CLICK = 350; // milliseconds, as are the rest
const TIME_TO_AIM = 300;
const TIME_TO_NOTICE = 700;

let isSecondClick = false;
let lastClick = 0;
let ignoreUntil = 0;
let isPressed = false;
/** @type {(() => void) | null} */
let waiting = null;

/** Returns true for a click that was meant for an earlier question. */
export function isStrayClick() {
  return isSecondClick || performance.now() < ignoreUntil;
}

/** The server has passed for this seat, so a click on Pass may be on its way. @param {number} shownAt */
export function noteForcedPass(shownAt) {
  const now = performance.now();
  if (now - shownAt > TIME_TO_AIM) ignoreUntil = now + TIME_TO_NOTICE;
}

/** Draws once no button is held down, since a replaced one gets no click. @param {() => void} draw */
export function whenReleased(draw) {
  if (isPressed) waiting = draw;
  else draw();
}

function drawIfWaiting() {
  const draw = waiting;
  waiting = null;
  if (draw) whenReleased(draw);
}

/** @param {MouseEvent} event */
function noteClick(event) {
  isSecondClick = event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK;
  lastClick = event.timeStamp;
}

addEventListener("pointerdown", (event) => (isPressed = event.button === 0));
addEventListener("click", noteClick, { capture: true });
for (const type of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(type, () => {
    isPressed = false;
    setTimeout(drawIfWaiting, 50); // after the click, if one follows
  });
}
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
