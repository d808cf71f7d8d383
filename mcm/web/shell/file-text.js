// The text of a file. A refusal's words follow the file's name, unless the function says otherwise.

import { fitsInAFrame, LARGEST_LINE_BYTES } from "../net/outbox.js";
import { Refused } from "../ui/refusals.js";
import { decodeFile } from "./decoding.js";

const TOO_LARGE = "is too large. Split it into files of at most 256 KiB.";
const TOO_LARGE_A_TABLE = "is too large. Text can have 1 MB, and a workbook 750 kB. Split it.";

/** However long it is. @param {File} file @param {boolean} workbook As for `decodeFile`. */
export async function wholeTextOf(file, workbook) {
  const content = await file.arrayBuffer().catch(() => null);
  if (!content) throw new Refused("can't be read. Close it in other programs, and pick it again.");
  const text = decodeFile(new Uint8Array(content), workbook);
  if (!text.trim()) throw new Refused("is empty.");
  return text;
}

/** If it fits in one line to the server. @param {File} file @param {boolean} workbook */
export async function textOf(file, workbook) {
  const text = file.size <= LARGEST_LINE_BYTES && (await wholeTextOf(file, workbook));
  if (!text || !fitsInAFrame(text)) throw new Refused(workbook ? TOO_LARGE_A_TABLE : TOO_LARGE);
  return text;
}

/** For a box of text. Its refusal is a whole sentence. @param {File} file */
export function textForABox(file, called = file.name) {
  return textOf(file, false).catch((error) => {
    throw error instanceof Refused ? new Refused(`${called} ${error.message}`) : error;
  });
}
