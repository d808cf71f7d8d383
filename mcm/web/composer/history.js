// Earlier lines, for the arrow keys. They are held in memory only.

import { commandOf, isCommand } from "../core/commands.js";
import { holdsPassword } from "../core/passwords.js";
import { state } from "../core/state.js";

const MOST = 100;

/** Lines are recalled only in their own room and thread.
 * @type {Map<string, History>} */
const histories = new Map();

export function historyHere() {
  const place = `${state.room} ${state.thread}`;
  const history = histories.get(place) ?? new History();
  histories.set(place, history);
  return history;
}

export function forgetHistories() {
  histories.clear();
}

class History {
  /** @type {string[]} */
  #lines = [];
  #place = 0;

  /** The line that the arrows have reached, if they have left the draft.
   * @returns {string | undefined} */
  get recalled() {
    return this.#lines[this.#place];
  }

  /** A mistyped command is left out too: it may be a mistyped /login. @param {string} line */
  add(line) {
    const isUnsafe = holdsPassword(line) || (isCommand(line) && !commandOf(line));
    if (!isUnsafe && line !== this.#lines.at(-1)) this.#lines = [...this.#lines, line].slice(-MOST);
    this.leave();
  }

  /** @param {-1 | 1} step @returns {boolean} False at either end. */
  move(step) {
    const place = this.#place + step;
    if (place < 0 || place > this.#lines.length) return false;
    this.#place = place;
    return true;
  }

  leave() {
    this.#place = this.#lines.length;
  }
}
