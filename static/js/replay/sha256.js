// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Browsers withhold crypto.subtle from a page on
// plain HTTP, which is how a home network serves the site. Nothing secret is hashed here.

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let candidate = 2; PRIMES.length < 64; candidate++) {
  if (PRIMES.every((prime) => candidate % prime)) PRIMES.push(candidate);
}
/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/**
 * @param {number} word
 * @param {number} bits
 */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {readonly number[]} bytes */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);

  let state = START;
  for (let offset = 0; offset < padded.length; offset += BLOCK) {
    const words = Array.from({ length: 16 }, (_, index) => message.getInt32(offset + 4 * index));
    state = compress(state, words);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/**
 * @param {number[]} state
 * @param {number[]} words One block, which is extended to a word for each round.
 */
function compress(state, words) {
  while (words.length < ROUNDS.length) {
    const index = words.length;
    const [far, near] = [words[index - 15], words[index - 2]];
    const farMix = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const nearMix = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words.push((words[index - 16] + farMix + words[index - 7] + nearMix) | 0);
  }
  const mixed = words.reduce(([a, b, c, d, e, f, g, h], word, round) => {
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const carried = h + choice + ROUNDS[round] + word;
    return [(carried + majority) | 0, a, b, c, (d + carried) | 0, e, f, g];
  }, state);
  return mixed.map((word, index) => (word + state[index]) | 0);
}

/**
 * @param {readonly number[]} key Of 64 bytes at most.
 * @param {readonly number[]} message
 */
export function hmac(key, message) {
  /** @param {number} mask */
  const masked = (mask) => Array.from({ length: BLOCK }, (_, index) => (key[index] ?? 0) ^ mask);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...message])]);
}
