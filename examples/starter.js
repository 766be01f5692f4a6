// King of Tokyo with Tokyo Tower, and its adapter. Copy it, and put your engine in `playTurn`.
//   kotx conform --engine "node examples/starter.js"

const CAPABILITIES = {
  protocol: 1,
  name: "JavaScript starter",
  games: ["tokyo"],
  parts: ["tower"],
  refuses: true,
  keys: ["health", "stars", "energy", "place", "eliminated", "levels"],
};

// The rules.

const LEVELS = ["bottom", "middle", "top"];
const inTokyo = (monster) => monster.place !== "outside";
const living = (game) => game.monsters.filter((monster) => !monster.eliminated);
const occupant = (game, place) => game.monsters.find((monster) => monster.place === place);
const heal = (monster, amount) => (monster.health = Math.min(10, monster.health + amount));

function rivals(game, me) {
  const seat = game.monsters.indexOf(me);
  const clockwise = [...game.monsters.slice(seat + 1), ...game.monsters.slice(0, seat)];
  return clockwise.filter((monster) => !monster.eliminated);
}

/** Plays one turn. Returns the winners, or null if the game goes on. */
function playTurn(game, me, script) {
  if (inTokyo(me)) me.stars += 2;
  if (me.levels.includes("bottom")) heal(me, 1);
  if (me.levels.includes("middle")) {
    heal(me, 1);
    me.energy += 1;
  }

  const dice = roll(me, script);
  const count = (face) => dice.filter((die) => die === face).length;
  const claims = game.tower && inTokyo(me) && count("1") >= 4;
  for (const number of [1, 2, 3]) {
    if (count(`${number}`) >= 3) me.stars += number + count(`${number}`) - 3;
  }
  if (!inTokyo(me)) heal(me, count("heart"));
  me.energy += count("energy");
  const wounded = count("smash") ? attack(game, me, count("smash")) : [];
  if (claims && claim(game, me) === "top") return [me];

  for (const monster of wounded.filter(inTokyo)) {
    if (script.ask(monster, "yield", ({ verb }) => verb === "yield")) monster.place = "outside";
  }
  const places = living(game).length >= 5 ? ["city", "bay"] : ["city"];
  const free = places.find((place) => !occupant(game, place));
  if (free && !inTokyo(me)) Object.assign(me, { place: free, stars: me.stars + 1 });

  const most = Math.max(...living(game).map((monster) => monster.stars));
  if (me.stars >= 20) return [me];
  if (most >= 20 || living(game).length < 2) return living(game).filter((m) => m.stars === most);
  return null;
}

function roll(me, script) {
  let dice = script.firstRoll(6);
  for (let rerolls = 0; rerolls < 2; rerolls++) {
    const choice = script.ask(me, "roll", ({ verb, args }) => verb === "reroll" && less(dice, args));
    if (!choice) break;
    dice = [...less(dice, choice.args), ...script.throw(choice.args.length)];
  }
  return dice;
}

/** The dice without these faces, or null if they do not show them all. */
function less(dice, faces) {
  const kept = [...dice];
  for (const face of faces) {
    if (!kept.includes(face)) return null;
    kept.splice(kept.indexOf(face), 1);
  }
  return kept;
}

function attack(game, me, smashes) {
  const targets = rivals(game, me).filter((monster) => inTokyo(monster) !== inTokyo(me));
  for (const monster of targets) {
    monster.health = Math.max(0, monster.health - smashes);
    if (monster.health > 0) continue;
    Object.assign(monster, { eliminated: true, place: "outside", energy: 0, levels: [] });
  }
  const inBay = occupant(game, "bay");
  if (inBay && living(game).length < 5) inBay.place = occupant(game, "city") ? "outside" : "city";
  return targets;
}

function claim(game, me) {
  const level = LEVELS.find((level) => !me.levels.includes(level));
  for (const monster of game.monsters) monster.levels = monster.levels.filter((l) => l !== level);
  me.levels.push(level);
  return level;
}

// The adapter.

class Stuck extends Error {}

/** One turn's dice and choices, handed out as the rules ask for them. */
class Script {
  constructor({ dice, throws, choices, attempts }) {
    this.dice = dice.length ? [dice] : [];
    this.throws = throws;
    this.choices = choices;
    this.attempts = attempts;
  }

  firstRoll = (count) => this.next(this.dice, count);
  throw = (count) => this.next(this.throws, count);

  next(queue, count) {
    if (queue[0]?.length !== count) throw new Stuck(`the script has no throw of ${count} dice`);
    return queue.shift();
  }

  /** The monster's next choice at this moment if it is legal, or null to do nothing. */
  ask(monster, moment, isLegal) {
    const due = (choice) => choice.seat === monster.id && (choice.moment ?? moment) === moment;
    const passive = ({ verb }) => verb === { roll: "stop", yield: "stay" }[moment];
    const allowed = (choice) => passive(choice) || isLegal(choice);
    for (const attempt of this.attempts.filter(due)) attempt.accepted ||= allowed(attempt);
    const choice = this.choices.find(due);
    if (!choice || !allowed(choice)) return null;
    this.choices.splice(this.choices.indexOf(choice), 1);
    return passive(choice) ? null : choice;
  }

  report() {
    const choices = this.choices.map(({ seat, verb, args }) => [seat, verb, ...args]);
    const throws = [...this.dice, ...this.throws].map((faces) => ["roll", ...faces]);
    return {
      attempts: this.attempts.map((attempt) => (attempt.accepted ? "accepted" : "refused")),
      leftovers: [...choices, ...throws].map((words) => words.join(" ")),
    };
  }
}

function run({ parts, seats, position, turns }) {
  const monsters = seats.map((id) => ({ id, levels: [], ...position.seats[id] }));
  const game = { monsters, tower: parts.includes("tower") };
  const played = [];
  let me = monsters.find((monster) => monster.id === turns[0].by);
  for (const turn of turns) {
    const script = new Script(turn);
    try {
      const winners = playTurn(game, me, script)?.map((monster) => monster.id) ?? null;
      const state = { seats: Object.fromEntries(monsters.map((m) => [m.id, structuredClone(m)])) };
      played.push({ by: me.id, state, winners, ...script.report() });
      if (winners) break;
    } catch (error) {
      if (!(error instanceof Stuck)) throw error;
      return [...played, { by: me.id, stuck: error.message }];
    }
    me = rivals(game, me)[0];
  }
  return played;
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { type, seq, case: given } = JSON.parse(line);
    console.log(JSON.stringify(type === "hello" ? CAPABILITIES : { seq, turns: run(given) }));
  });
