// The dice that a key fixes. docs/building/verifier.md gives the scheme.

/** @import {Draw} from "./dice/rolling.js" */
import { fromHex, hmac, sha256, toHex, utf8 } from "../sha256.js";

const NUMBERS = 2n ** 64n;

/** @param {string} key */
export function hashOf(key) {
  return toHex(sha256(fromHex(key)));
}

/** The dice of roll `n` of a key.
 * @param {string} key @param {number} n @param {string} notation @returns {Draw} */
export function sealedDice(key, n, notation) {
  const bytes = fromHex(key);
  /** @type {bigint[]} */
  let unused = [];
  let block = 0;
  return (sides) => {
    const size = BigInt(sides);
    for (;;) {
      if (!unused.length) {
        const digest = new DataView(hmac(bytes, utf8(`${n}:${block++}:${notation}`)).buffer);
        unused = [24, 16, 8, 0].map((at) => digest.getBigUint64(at));
      }
      const number = /** @type {bigint} */ (unused.pop());
      // Numbers past the last whole multiple of the sides would favour the low faces.
      if (number < NUMBERS - (NUMBERS % size)) return Number(number % size) + 1;
    }
  };
}
