// The transport to a `kotx serve` process. Node only.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** `kotx` is the command that runs kotx, as a list of words. */
export function subprocess(kotx = (process.env.KOTX || "kotx").split(" ")) {
  const [program, ...args] = [...kotx, "serve"];
  return ({ onLine, onEnd }) => {
    const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
    const closed = new Promise((resolve) => child.on("close", resolve));
    createInterface({ input: child.stdout }).on("line", onLine);
    child.on("error", (error) => onEnd(new Error(`cannot run kotx: ${error.message}`)));
    child.on("close", (status, signal) => onEnd(new Error(`kotx exited (${signal ?? status})`)));
    child.stdin.on("error", () => {}); // a broken pipe is reported by "close"
    return {
      send: (line) => child.stdin.write(`${line}\n`),
      close() {
        child.stdin.end(); // a server behind a wrapper may not get the signal
        child.kill();
        return closed;
      },
    };
  };
}
