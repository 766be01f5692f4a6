// Picks a transport by name, for the scripts that run in Node.

import { readFile } from "node:fs/promises";
import { subprocess } from "./subprocess.js";

export async function loadTransport(name) {
  if (name === "subprocess") return subprocess();
  // Imported late, so that the subprocess works without `npm install`.
  if (name === "pyodide") return (await import("./pyodide.js")).pyodide(readFile);
  throw new Error(`the transport must be subprocess or pyodide, not ${name}`);
}
