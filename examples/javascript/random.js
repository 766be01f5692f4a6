// Seeded chance, since Math.random cannot repeat a game.

/** Returns a function that picks a random item of a list. The generator is Mulberry32. */
export function seededPicker(seed) {
  let state = seed;
  return (items) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return items[Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * items.length)];
  };
}
