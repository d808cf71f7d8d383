// Text from a file's bytes, in the encodings that editors and spreadsheets save.
// mcm/core/model/files.py does the same for the terminal, and says what each sign stands for.

import { Refused } from "../ui/refusals.js";

const GARBLED = [
  /[¡-ÿ]{4}(?<!····|××××)/,
  /(?<![A-Za-zÀ-ÿ])(?![þÞ][úáóæ]|çà)[À-ÿ]{2,3}(?![A-Za-zÀ-ÿ])|ƒ|[\x80-\x9f]/,
  /[A-Za-zÀ-ÿ][‚„†‡ˆ‰‹›”˜¡-©ª-¬®¯±-³µ¶¸-¼¾¿÷][A-Za-zÀ-ÿ]/,
  /[a-z][¹³¿¾][\s.,;]|(?<![^\s,;])[£¯³¥][a-zà-ÿ]{2}|œ[cæ]/,
  /[a-z][ŠŒŽŸÀ-ÖØ-Þ]/,
  /[ÂÃ][¡-¿]|â€/,
  /ø[íáì]|[pt]øe[dbs]|è[aáeíkou]/,
  /ñ(?![aeiouáéíóúAEIOU])|[aiouêœ]æ(?!t)|[ey]æ(?![a-z])|iê(?![nt])|ê[gkzw]|[kwj]ê(?![nst])|zê[bcd]|œ[lmpwr]|[a-z][¹³¿]/,
  /[ìù][a-zà-ÿ]|[aouáéíìý]ø|[aeuáí]è(?![a-zà-ÿ])|[áí]ò|è[nl][íý]/,
  /õ(?!e)|û[zv]|[yz]û|ã[b-df-hj-np-rt-y]|º[a-zã]{3}/,
];
const NEVER_TOGETHER = [
  [/ý/, /[èìøùçü]/],
  [/[šž]/, /[èìøùæ]/],
  [/þ/, /[ãºîâçüøëà]/],
  [/ð/, /ë/],
];

/** Throws what is wrong with the file, in words that follow its name.
 * @param {Uint8Array} bytes @param {boolean} [workbook] An .xlsx file will do, as base64. */
export function decodeFile(bytes, workbook = false) {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  if (workbook && start.startsWith("PK\x03\x04")) return base64Of(bytes);
  const text = /^(PK\x03\x04|SQLite format|%PDF-|\{\\rtf)/.test(start) ? null : decoded(bytes);
  if (text === null || text.includes("\0"))
    throw new Refused(
      `is not a text file. Save it as plain text${workbook ? ", CSV or .xlsx" : " or CSV"}.`,
    );
  return text.replace(/\r\n?/g, "\n").replace(/\x1a$/, "");
}

/** @param {Uint8Array} bytes */
function decoded(bytes) {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== "utf-8" || bytes.includes(0)) return null;
  }
  const text = new TextDecoder("windows-1252").decode(bytes);
  if (!isGarbled(text)) return text;
  throw new Refused(
    "is in an encoding that can't be told for sure, such as Windows-1250 or 1251. " +
      "Save it as UTF-8; Excel calls that CSV UTF-8.",
  );
}

/** @param {string} text */
function isGarbled(text) {
  const isTurkish = text.includes("ý") && !/[áéíóú]/.test(text);
  const clashes = NEVER_TOGETHER.some((both) => both.every((letters) => letters.test(text)));
  return isTurkish || clashes || text.startsWith("ï»¿") || GARBLED.some((sign) => sign.test(text));
}

/** @param {Uint8Array} bytes */
function encodingOf(bytes) {
  const start = bytes.subarray(0, 200);
  // UTF-16 with no mark: mostly Latin text has a zero in every other byte.
  /** @param {number} side */
  const hasZeros = (side) =>
    start.filter((byte, at) => !byte && at % 2 === side).length > start.length / 4;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (hasZeros(1)) return "utf-16le";
  return hasZeros(0) ? "utf-16be" : "utf-8";
}

/** @param {Uint8Array} bytes */
export function base64Of(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
