// Unpacks the rules' wasm module. The platforms' own decoders must be awaited, and gzip would leave it a quarter larger.
// It reads only what `cargo xtask npm` writes: `.lzma` with its size, 3 bits of literal context, and no position bits.

const HEADER_BYTES = 13;
const SIZE_AT = 5;
const CHANCE_BITS = 11;
const STATES = 12;
/** From this state on, the last thing was a match. */
const FIRST_MATCH_STATE = 7;
const SHORTEST_MATCH = 2;
/** From this slot on, the middle bits of a distance have no model. */
const FIRST_DIRECT_SLOT = 14;

/** @type {(count: number) => Uint16Array} The chances that bits are 0, all even at first. */
const chances = (count) => new Uint16Array(count).fill(1 << (CHANCE_BITS - 1));
const lengthModel = () => ({ choice: chances(2), short: chances(8), middle: chances(8), long: chances(256) });

class RangeDecoder {
  // Both are unsigned, and kept as signed 32-bit numbers, which are far quicker.
  range = -1;
  code = 0;
  at = HEADER_BYTES;

  /** @param {Uint8Array} input */
  constructor(input) {
    this.input = input;
    for (let count = 0; count < 5; count++) this.code = (this.code << 8) | input[this.at++];
  }

  /** @param {number} bound Gives 1 if the code lies above it. */
  split(bound) {
    const isAbove = (this.code ^ (1 << 31)) >= (bound ^ (1 << 31));
    if (isAbove) this.code = (this.code - bound) | 0;
    return isAbove ? 1 : 0;
  }

  /** @param {number} range */
  narrow(range) {
    this.range = range;
    if (range >> 24 !== 0) return;
    this.range = range << 8;
    this.code = (this.code << 8) | this.input[this.at++];
  }

  /** @type {(model: Uint16Array, index: number) => number} */
  bit(model, index) {
    const chance = model[index];
    const bound = Math.imul(this.range >>> CHANCE_BITS, chance);
    const bit = this.split(bound);
    model[index] = bit ? chance - (chance >> 5) : chance + (((1 << CHANCE_BITS) - chance) >> 5);
    this.narrow(bit ? (this.range - bound) | 0 : bound);
    return bit;
  }

  /** @param {number} count */
  direct(count) {
    let value = 0;
    for (let done = 0; done < count; done++) {
      const half = this.range >>> 1;
      value = (value << 1) | this.split(half);
      this.narrow(half);
    }
    return value;
  }

  /** @type {(model: Uint16Array, count: number) => number} The highest bit first. */
  tree(model, count) {
    let node = 1;
    while (node >> count === 0) node = (node << 1) | this.bit(model, node);
    return node - (1 << count);
  }

  /** @type {(model: Uint16Array, count: number) => number} The lowest bit first. */
  reversedTree(model, count) {
    const forwards = this.tree(model, count);
    let value = 0;
    for (let done = 0; done < count; done++) value = (value << 1) | ((forwards >> done) & 1);
    return value;
  }

  /** @type {(model: Uint16Array, expected: number) => number} A byte, whose bits have own models while they are as expected. */
  literal(model, expected) {
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const guess = (expected >> place) & 1;
      const bit = this.bit(model, expected < 0 ? node : node + ((1 + guess) << 8));
      if (bit !== guess) expected = -1;
      node = (node << 1) | bit;
    }
    return node & 0xff;
  }

  /** @param {ReturnType<typeof lengthModel>} model */
  length(model) {
    if (!this.bit(model.choice, 0)) return SHORTEST_MATCH + this.tree(model.short, 3);
    if (!this.bit(model.choice, 1)) return SHORTEST_MATCH + 8 + this.tree(model.middle, 3);
    return SHORTEST_MATCH + 16 + this.tree(model.long, 8);
  }
}

/** @type {(packed: Uint8Array) => Uint8Array<ArrayBuffer>} */
export function unpack(packed) {
  const out = new Uint8Array(new DataView(packed.buffer).getUint32(SIZE_AT, true));
  const decoder = new RangeDecoder(packed);
  const several = (/** @type {number} */ count, /** @type {number} */ size) =>
    Array.from({ length: count }, () => chances(size));
  const [isMatch, isRepeat, isOlder, isThird, isFourth, isLong] = several(6, STATES);
  const literals = several(8, 0x300);
  const slots = several(4, 64);
  const lowBits = several(FIRST_DIRECT_SLOT + 1, 32);
  const newLength = lengthModel();
  const repeatLength = lengthModel();
  /** The last four distances, less 1. */
  const recent = [0, 0, 0, 0];

  /** @param {number} length */
  function distance(length) {
    const slot = decoder.tree(slots[Math.min(length - SHORTEST_MATCH, 3)], 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < FIRST_DIRECT_SLOT) return base + decoder.reversedTree(lowBits[slot], bits);
    return base + (decoder.direct(bits - 4) << 4) + decoder.reversedTree(lowBits[FIRST_DIRECT_SLOT], 4);
  }

  /** @type {(index: number, value: number) => void} */
  function putFirst(index, value) {
    for (let older = index; older > 0; older--) recent[older] = recent[older - 1];
    recent[0] = value;
  }

  for (let at = 0, state = 0; at < out.length;) {
    const followsMatch = state >= FIRST_MATCH_STATE;
    let length = 0;
    if (!decoder.bit(isMatch, state)) {
      out[at] = decoder.literal(literals[at > 0 ? out[at - 1] >> 5 : 0], followsMatch ? out[at - recent[0] - 1] : -1);
      at++;
      state = state < 10 ? Math.max(state - 3, 0) : state - 6;
    } else if (!decoder.bit(isRepeat, state)) {
      length = decoder.length(newLength);
      putFirst(3, distance(length));
      state = followsMatch ? 10 : 7;
    } else {
      const index = decoder.bit(isOlder, state) && (decoder.bit(isThird, state) ? 2 + decoder.bit(isFourth, state) : 1);
      const isOneByte = index === 0 && !decoder.bit(isLong, state);
      length = isOneByte ? 1 : decoder.length(repeatLength);
      putFirst(index, recent[index]);
      state = followsMatch ? 11 : isOneByte ? 9 : 8;
    }
    for (const end = at + length; at < end; at++) out[at] = out[at - recent[0] - 1];
  }
  return out;
}
