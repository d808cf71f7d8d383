// A connection hears only its own room, so the page asks after the others.

import { state } from "../core/state.js";

/** For one who sits in their only room, what another device did is all that there is to learn. */
const AT_EASE_MILLISECONDS = 60_000;

/** Call `ask` every so often while the page is in sight, and when it comes back into sight.
 * @param {() => unknown} ask @param {number} milliseconds */
export function keepAsking(ask, milliseconds) {
  let waited = 0;
  const askNow = () => {
    waited = 0;
    if (state.stage === "inside" && !document.hidden) ask();
  };
  setInterval(() => {
    waited += milliseconds;
    if (waited >= AT_EASE_MILLISECONDS || !isInTheirOnlyRoom()) askNow();
  }, milliseconds);
  document.addEventListener("visibilitychange", askNow);
}

function isInTheirOnlyRoom() {
  return state.room && state.rooms.every(({ member, name }) => !member || name === state.room);
}
