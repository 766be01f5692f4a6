// The connection to a seat, which comes back by itself when it is lost.

/** @import { Message, Request } from "./types.js" */

const REFUSED = 4000;
const LONGEST_WAIT = 3000; // milliseconds

/**
 * Joins the seat that a link opens, and returns the function that sends a request.
 * @param {string} link
 * @param {(message: Message) => void} onMessage
 * @param {(again: boolean) => void} onLost is told whether another try will follow.
 */
export function connect(link, onMessage, onLost) {
  /** @type {WebSocket} */
  let socket;
  let wait = 0;

  function open() {
    socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => socket.send(JSON.stringify({ type: "join", link }));
    socket.onmessage = ({ data }) => {
      wait = 0;
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      onLost(code !== REFUSED);
      wait = Math.min(2 * wait + 200, LONGEST_WAIT);
      if (code !== REFUSED) setTimeout(open, wait);
    };
  }

  open();
  return (/** @type {Request} */ request) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  };
}
