// The room's threads, as far as this member knows of them and the screen may show them.

/** @import {ThreadRow} from "../protocol.js" */
import { isLeader } from "./names.js";
import { MAIN, state } from "./state.js";
import { isSameName } from "./words.js";

/** Where something belongs. What names no thread is of the main room.
 * @param {{thread?: string | null}} thing */
export function threadOf({ thread }) {
  return thread ?? MAIN;
}

/** A shared screen has no private ones. */
export function knownThreads() {
  return (state.panels.threads?.threads ?? []).filter((row) => !(row.private && state.sharing));
}

/** @param {string} name */
export function threadNamed(name) {
  return knownThreads().find((row) => isSameName(row.name, name));
}

/** Whether the screen may show that there is such a thread. @param {string} name */
export function mayShowThread(name) {
  return name === MAIN || !state.sharing || threadNamed(name) !== undefined;
}

/** Null in the main room. One that is no longer known, as to a demoted leader, counts as closed.
 * @returns {ThreadRow | null} */
export function shownThread() {
  const { thread: name, panels } = state;
  if (name === MAIN) return null;
  const isGone = panels.threads !== undefined;
  const unknown = { name, private: true, revealed: false, members: [] };
  return threadNamed(name) ?? { ...unknown, closed: isGone, member: !isGone };
}

/** For the middle of a sentence. @param {string} name */
export function placeName(name) {
  return name === MAIN ? "the main room" : name;
}

/** What a choice of who sees a roll calls the widest one. */
export function widestSight() {
  return shownThread()?.private ? "This thread" : "Everyone";
}

/** Who reads a thread, in words. @param {ThreadRow | null} row
 * @param {string[]} [among] Of its members, only these. */
export function readersOf(row, among = row?.members) {
  if (!row?.private) return "everyone";
  const leaders = (state.panels.members?.members ?? []).filter(({ leader }) => leader);
  const players = row.members.filter((name) => among?.includes(name) && !isLeader(name));
  return inWords([...players, leaders.length > 1 ? "the GMs" : "the GM"]);
}

/** @param {string[]} names */
export function inWords(names) {
  const others = names.filter((name) => name !== state.me);
  const all = others.length < names.length ? ["you", ...others] : others;
  return [all.slice(0, -1).join(", "), all.at(-1)].filter(Boolean).join(" and ");
}
