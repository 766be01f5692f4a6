// The script of index.html, which plays games in a browser.

import { Client } from "./client.js";
import { randomPlayers } from "./engine.js";
import { KongGame } from "./glue.js";
import { seededPicker } from "./random.js";

const [status, story] = document.querySelectorAll("#status, #story");
const button = document.querySelector("button");
const pick = seededPicker(Date.now());
const showError = (error) => (status.textContent = `Failed: ${error.message}`);

async function read(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url} (${response.status})`);
  return response.arrayBuffer();
}

async function play(client) {
  button.disabled = true;
  story.textContent = "";
  const monsters = ["King Kong", "Gigazaur", "Alienoid"].map((name) => ({ name }));
  const game = new KongGame(monsters, randomPlayers(pick), (line) => story.append(`${line}\n`));
  await game.openPack(client);
  await game.play();
  await game.closePack();
  status.textContent = `Won by ${game.winners.map((monster) => monster.name).join(" and ")}.`;
  button.disabled = false;
}

try {
  const { pyodide } = await import("./pyodide.js"); // late, to show why if it is not installed
  const client = new Client(await pyodide(read));
  button.onclick = () => play(client).catch(showError);
  await play(client);
} catch (error) {
  showError(error);
}
