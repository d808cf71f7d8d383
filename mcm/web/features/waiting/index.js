// Coming back: what waits in all one's rooms, and the unread lines that were passed over.

/** @import {Feature} from "../../core/registry.js" */
import { recap } from "../../core/calls.js";
import { state } from "../../core/state.js";
import { capitalized } from "../../core/words.js";
import { DONE } from "../../net/send.js";
import { startAsking } from "./asking.js";
import { inTheHall, isWaitingOpen, openWaiting, railButton, waitingButton } from "./list.js";
import { skippedNote } from "./skipped.js";

const TITLES = new Set(
  (
    "the old young little big sir dame lord lady king queen " +
    "brother sister father mother captain doctor master mrs miss"
  ).split(" "),
);

/** @type {Feature} */
export default {
  parts: [
    { slot: "rail", order: 12, draw: railButton },
    { slot: "hall", order: 5, draw: inTheHall },
    { slot: "behind", order: 10, draw: waitingButton },
    { slot: "behind", order: 20, draw: skippedNote },
  ],
  notices: { "info/recap": ({ data }) => recap.set(data.rooms) },
  typed: {
    "/recap"(words) {
      if (words.length || state.sharing) return null;
      openWaiting();
      return DONE;
    },
  },
  aliases: namesOfMyCharacters,
  starts: [() => startAsking(isWaitingOpen)],
};

/** Each in full, and by its first word with the capital. */
function namesOfMyCharacters() {
  return (state.panels.sheet?.mine ?? []).flatMap((name) => {
    const first = name.split(/[ .,]+/).find((word) => !TITLES.has(word.toLowerCase())) ?? "";
    return [{ name }, { name: first.length > 2 ? capitalized(first) : "", asWritten: true }];
  });
}
