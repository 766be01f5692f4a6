// The transport to kotx inside Pyodide, for Node and browsers. It needs no Python installed.

import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs";

/** `read(url)` resolves to a file's bytes. `npm run wheels` fills the folder that it reads. */
export async function pyodide(read) {
  const folder = new URL("wheels/", import.meta.url);
  const names = new TextDecoder().decode(await read(new URL("list.txt", folder)));
  const python = await loadPyodide();
  for (const name of names.trim().split(/\s+/)) {
    const wheel = new Uint8Array(await read(new URL(name, folder)));
    python.unpackArchive(wheel, "zip", { extractDir: "/wheels" });
  }
  python.runPython("import sys; sys.path.append('/wheels')");
  return ({ onLine }) => {
    const handle = python.runPython("from kotx.server import Server; Server().handle");
    return { send: (line) => onLine(handle(line)), close: () => handle.destroy() };
  };
}
