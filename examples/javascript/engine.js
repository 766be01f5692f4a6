// King of Tokyo for two to six, without power cards. It knows nothing of kotx.

const FACES = ["1", "2", "3", "heart", "energy", "smash"];
const MAX_HEALTH = 10;
const WINNING_STARS = 20;

const count = (dice, face) => dice.filter((die) => die === face).length;
const inTokyo = (monster) => monster.place !== "outside";

/** Returns the dice less these faces, or null if the dice do not show them all. */
export function without(dice, faces) {
  const kept = [...dice];
  for (const face of faces) {
    if (!kept.includes(face)) return null;
    kept.splice(kept.indexOf(face), 1);
  }
  return kept;
}

/** Makes every throw and choice with `pick(list)`. Players of your own may return promises. */
export function randomPlayers(pick) {
  const roll = (size) => Array.from({ length: size }, () => pick(FACES));
  return {
    firstRoll: roll,
    roll,
    draw: pick,
    rerolls: (monster, dice) => dice.filter(() => pick([true, false])),
    choose: (monster, moment, options) => pick(options),
  };
}

class GameOver extends Error {}

export class Engine {
  active = null;
  dice = [];
  mayEnter = false;
  winners = null;

  /** Each monster needs a `name`, and may bring its own health, stars, energy and place. */
  constructor(monsters, players, say = (_line) => {}) {
    const start = { health: MAX_HEALTH, stars: 0, energy: 0, place: "outside", eliminated: false };
    this.monsters = monsters.map((monster, seat) => ({ ...start, ...monster, seat }));
    this.players = players;
    this.say = say;
  }

  get living() {
    return this.monsters.filter((monster) => !monster.eliminated);
  }

  /** The other living monsters, clockwise from the active one. */
  get rivals() {
    const { seat } = this.active;
    const clockwise = [...this.monsters.slice(seat + 1), ...this.monsters.slice(0, seat)];
    return clockwise.filter((monster) => !monster.eliminated);
  }

  occupant(place) {
    return this.living.find((monster) => monster.place === place);
  }

  async play() {
    await this.setUp();
    while (!this.winners) await this.playTurn();
  }

  /** Whoever throws the most smashes starts. */
  async setUp() {
    let tied = this.living;
    while (tied.length > 1) {
      const scores = [];
      for (const _ of tied) scores.push(count(await this.players.roll(6), "smash"));
      tied = tied.filter((_, index) => scores[index] === Math.max(...scores));
    }
    this.active = tied[0];
  }

  async playTurn() {
    try {
      await this.startTurn();
      let wounded = [];
      if (!this.active.eliminated) {
        await this.rollDice();
        wounded = await this.resolveDice();
      }
      for (const monster of wounded.filter(inTokyo)) {
        const choice = await this.players.choose(monster, "yield", ["stay", "yield"]);
        if (choice === "yield") await this.yieldTokyo(monster);
      }
      await this.enterPhase();
      await this.endTurn();
      this.passDice();
    } catch (error) {
      if (!(error instanceof GameOver)) throw error;
    }
  }

  async startTurn() {
    const { name, health, stars } = this.active;
    this.say(`${name}'s turn: ${health} health, ${stars} stars.`);
    if (inTokyo(this.active)) this.active.stars += 2;
    this.mayEnter = true;
  }

  async diceCount() {
    return 6;
  }

  async rerollableDice() {
    return this.dice;
  }

  async rollDice() {
    this.dice = await this.players.firstRoll(await this.diceCount());
    for (let rerolls = 0; rerolls < 2; rerolls++) {
      const picked = await this.players.rerolls(this.active, await this.rerollableDice());
      if (!picked.length) break;
      this.dice = [...without(this.dice, picked), ...(await this.players.roll(picked.length))];
    }
    this.say(`${this.active.name} rolls ${[...this.dice].sort().join(" ")}.`);
  }

  /** Returns the monsters that the attack wounded. */
  async resolveDice() {
    const { active, dice } = this;
    for (const number of [1, 2, 3]) {
      const matches = count(dice, `${number}`);
      if (matches >= 3) active.stars += number + matches - 3;
    }
    active.energy += count(dice, "energy");
    const hearts = inTokyo(active) ? 0 : count(dice, "heart");
    active.health = Math.min(MAX_HEALTH, active.health + hearts);
    const smashes = count(dice, "smash");
    return this.strike(smashes ? await this.targets() : [], smashes, active, true);
  }

  /** Returns the targets that lost health. `source` may be null, unless it is an `attack`. */
  async strike(targets, amount, source, attack) {
    const wounded = [];
    for (const target of targets) {
      if (!target.eliminated && (await this.wound(target, amount, source, attack))) {
        wounded.push(target);
      }
    }
    const inBay = this.occupant("bay");
    if (inBay && this.living.length < 5) inBay.place = this.occupant("city") ? "outside" : "city";
    return wounded;
  }

  async targets() {
    return this.rivals.filter((monster) => inTokyo(monster) !== inTokyo(this.active));
  }

  /** Returns how much health the monster lost. */
  async wound(monster, amount, _source, _attack) {
    if (amount) this.say(`${monster.name} loses ${amount} health.`);
    monster.health = Math.max(0, monster.health - amount);
    if (monster.health === 0) await this.eliminate(monster);
    return amount;
  }

  async eliminate(monster) {
    this.say(`${monster.name} is out.`);
    Object.assign(monster, { eliminated: true, place: "outside", energy: 0 });
  }

  async yieldTokyo(monster) {
    this.say(`${monster.name} yields.`);
    monster.place = "outside";
  }

  async enterPhase() {
    const { active } = this;
    if (this.mayEnter && !active.eliminated && !inTokyo(active)) this.enter(active);
  }

  enter(monster) {
    const places = this.living.length >= 5 ? ["city", "bay"] : ["city"];
    const place = places.find((place) => !this.occupant(place));
    if (!place) return;
    this.say(`${monster.name} enters the ${place}.`);
    Object.assign(monster, { place, stars: monster.stars + 1 });
  }

  async endTurn() {
    const { active } = this;
    if (!active.eliminated && active.stars >= WINNING_STARS) this.endGame([active]);
    const most = Math.max(...this.living.map((monster) => monster.stars));
    if (most >= WINNING_STARS || this.living.length < 2) {
      this.endGame(this.living.filter((monster) => monster.stars === most));
    }
  }

  /** Throws, to abandon the rest of the turn. */
  endGame(winners) {
    this.winners = winners;
    this.say(`Won by ${winners.map((monster) => monster.name).join(" and ") || "nobody"}.`);
    throw new GameOver();
  }

  passDice() {
    this.active = this.rivals[0];
  }
}
