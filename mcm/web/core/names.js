// Names from the panels, as choices offer them and commands take them.

import { state } from "./state.js";
import { quoted } from "./words.js";

/** @param {{name: string}[]} [things] */
export function namesIn(things = []) {
  return things.map(({ name }) => name);
}

/** The members, players first. */
export function memberNames() {
  const members = state.panels.members?.members ?? [];
  return [...members]
    .sort(
      (first, second) =>
        Number(first.leader) - Number(second.leader) || first.name.localeCompare(second.name),
    )
    .map(({ name }) => name);
}

/** As a command takes it. The @ tells a member from a character of that name.
 * @param {string} name */
export function whom(name) {
  return memberNames().includes(name) ? `@${name}` : quoted(name);
}

/** A game's. @param {string} id */
export function titleOf(id) {
  return state.panels.room?.games.find((game) => game.id === id)?.title ?? id;
}

/** @param {string | null} name */
export function isLeader(name) {
  return Boolean(state.panels.members?.members.some((each) => each.leader && each.name === name));
}
